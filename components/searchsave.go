package components

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// pathsState is what a searchLine saves.
type pathsState struct {
	searches []pathSearch // the line in order, then the uncollected results
	head     headState
	frozen   savedGrid // if the head is on one
}

func (l *searchLine) capture(w *world.World, state *pathsState, saved func(ai.Entity) bool) {
	state.searches = state.searches[:0]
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

func (l *searchLine) reinstate(w *world.World, state *pathsState) {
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
}

type costRun struct {
	Cells int
	Cost  float64
}

func (f *frozenGrid) take(live *nav.Grid) { f.grid, f.saved = live.Copy(f.grid), savedGrid{} }

func (f *frozenGrid) save() savedGrid {
	if s := &f.saved; s.Runs == nil {
		s.Origin, s.CellSize = f.grid.Origin(), f.grid.CellSize()
		s.Width, s.Height = f.grid.Size()
		for i := range s.Width * s.Height {
			cost := f.grid.Cost(nav.Cell{X: i % s.Width, Y: i / s.Width})
			if i == 0 || cost != s.Runs[len(s.Runs)-1].Cost {
				s.Runs = append(s.Runs, costRun{Cost: cost})
			}
			s.Runs[len(s.Runs)-1].Cells++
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
			grid.SetCost(nav.Cell{X: i % s.Width, Y: i / s.Width}, run.Cost)
		}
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
	return min(s.Width, s.Height) > 0 && max(s.Width, s.Height) <= mostSide && cells == s.Width*s.Height &&
		s.CellSize > 0 && s.CellSize+s.Origin.Len() < math.Inf(1)
}
