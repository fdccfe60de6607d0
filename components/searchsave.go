package components

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// pathsState is what the searchLines save.
type pathsState struct {
	searches []pathSearch // those of the usual mover, as in a lineState
	head     headState
	frozen   savedGrid
	others   []lineState
}

type lineState struct {
	mover    string
	searches []pathSearch // the line in order, then the uncollected results
	head     headState
	frozen   savedGrid // if the head is on one
}

func (ls searchLines) capture(w *world.World, state *pathsState, saved func(ai.Entity) bool) {
	usual, others := lineState{searches: state.searches[:0]}, state.others[:0]
	for _, l := range ls {
		if l.mover == "" {
			l.capture(w, &usual, saved)
		} else {
			others = slices.Grow(others, 1)[:len(others)+1]
			l.capture(w, &others[len(others)-1], saved)
		}
	}
	state.searches, state.head, state.frozen, state.others = usual.searches, usual.head, usual.frozen, others
}

func (ls *searchLines) reinstate(w *world.World, state *pathsState) {
	for _, l := range *ls {
		l.reinstate(w, &lineState{})
	}
	ls.open("").reinstate(w, &lineState{searches: state.searches, head: state.head, frozen: state.frozen})
	for i := range state.others {
		ls.open(state.others[i].mover).reinstate(w, &state.others[i])
	}
}

func (l *searchLine) capture(w *world.World, state *lineState, saved func(ai.Entity) bool) {
	state.mover, state.searches = l.mover, state.searches[:0]
	kept := func(s *pathSearch) bool { return w.Agent(s.Agent) != nil && (saved == nil || saved(s.Agent)) }
	for _, s := range l.waiting {
		if s.Status == ai.Running && kept(s) {
			state.searches = append(state.searches, *s)
		}
	}
	waiting := len(state.searches)
	for _, s := range l.byAgent {
		if s.Status.Finished() && kept(s) {
			state.searches = append(state.searches, *s) // a finished search's path never changes
		}
	}
	slices.SortFunc(state.searches[waiting:], func(a, b pathSearch) int { return cmp.Compare(w.Order(a.Agent), w.Order(b.Agent)) })
	if state.head, state.frozen = l.head, (savedGrid{}); l.head.isFrozen() {
		state.frozen = l.frozen.save()
	}
}

func (l *searchLine) reinstate(w *world.World, state *lineState) {
	clear(l.byAgent)
	l.waiting, l.begunOn, l.head = nil, nil, state.head
	if l.head.isFrozen() && !l.frozen.load(state.frozen, l.head.Revision) {
		l.head = headState{}
	}
	for _, s := range state.searches {
		if s.Status == ai.Running {
			s.Path = nil
		}
		l.submit(w, s)
	}
}

// frozenGrid is a copy of the map as it once was.
type frozenGrid struct {
	grid  *nav.Grid
	saved savedGrid // of grid, once asked for; snapshots share it
}

type savedGrid struct {
	Origin        ai.Vec2
	Width, Height int
	CellSize      float64
	Runs          []costRun // row after row
	Links         []savedLink
}

type savedLink struct {
	Name     string
	From, To ai.Vec2
	OneWay   bool
	Cost     float64
}

func (l savedLink) link() nav.Link {
	return nav.Link{From: l.From, To: l.To, OneWay: l.OneWay, Cost: l.Cost}
}

type costRun struct {
	Cells  int
	Cost   float64
	Opaque bool
}

func (f *frozenGrid) take(live *nav.Grid) { f.grid, f.saved = live.Copy(f.grid), savedGrid{} }

func (f *frozenGrid) save() savedGrid {
	if s := &f.saved; s.Runs == nil {
		s.Origin, s.CellSize = f.grid.Origin(), f.grid.CellSize()
		s.Width, s.Height = f.grid.Size()
		for i := range s.Width * s.Height {
			cell := nav.Cell{X: i % s.Width, Y: i / s.Width}
			cost, opaque := f.grid.Cost(cell), f.grid.Opaque(cell)
			if i == 0 || cost != s.Runs[len(s.Runs)-1].Cost || opaque != s.Runs[len(s.Runs)-1].Opaque {
				s.Runs = append(s.Runs, costRun{Cost: cost, Opaque: opaque})
			}
			s.Runs[len(s.Runs)-1].Cells++
		}
		for name, link := range f.grid.Links() {
			s.Links = append(s.Links, savedLink{name, link.From, link.To, link.OneWay, link.Cost})
		}
	}
	return f.saved
}

// load reports whether the grid now has that revision.
func (f *frozenGrid) load(s savedGrid, revision uint64) bool {
	if f.grid != nil && f.grid.Revision() == revision {
		return true
	}
	if !s.isSound() {
		return false
	}
	grid, i := nav.NewGridAt(s.Origin, s.Width, s.Height, s.CellSize), 0
	for _, run := range s.Runs {
		for end := i + run.Cells; i < end; i++ {
			grid.SetGround(nav.Cell{X: i % s.Width, Y: i / s.Width}, nav.Ground{Cost: run.Cost, Blocked: run.Cost == nav.Blocked, Opaque: run.Opaque})
		}
	}
	for _, l := range s.Links {
		grid.SetLink(l.Name, l.link())
	}
	f.take(grid)
	return grid.Revision() == revision
}

// isSound keeps a save that was edited from making nav panic.
func (s savedGrid) isSound() bool {
	const mostSide, mostCost = 1 << 15, 1e6
	cells := 0
	for _, run := range s.Runs {
		if cells += run.Cells; run.Cells < 1 || run.Cells > mostSide*mostSide || run.Cost != nav.Blocked && !(run.Cost >= 1 && run.Cost <= mostCost) {
			return false
		}
	}
	if len(s.Links) > nav.MaxLinks || slices.ContainsFunc(s.Links, func(l savedLink) bool { return l.link().Check() != nil }) {
		return false
	}
	return min(s.Width, s.Height) > 0 && max(s.Width, s.Height) <= mostSide && cells == s.Width*s.Height &&
		s.CellSize > 0 && s.CellSize+s.Origin.Len() < math.Inf(1)
}
