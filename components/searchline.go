package components

import (
	"cmp"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// searchLine shares a budget among path searches, of which an agent has at most
// one. Up to half goes on tries of those that look shortest. The rest goes to
// the head of the line, whose search lasts over updates, so none starves.
//
// What it does depends only on what it saves. A finder's memory is rebuilt from the work that was done.
type searchLine struct {
	mover   string        // the kind whose grid it searches
	waiting []*pathSearch // in order; some may have ended
	byAgent map[ai.Entity]*pathSearch
	head    headState

	finder  nav.Finder  // the head's
	begun   *pathSearch // the search in it
	begunOn *nav.Grid   // nil if it must be rebuilt from head
	frozen  frozenGrid

	tryer  nav.Finder
	trying []*pathSearch
	crowds map[nav.Route]crowd
}

// pathSearch is one search, as plain data.
type pathSearch struct {
	Agent  ai.Entity
	Route  nav.Route
	Spent  int       // the work done so far at the head of the line
	Tried  int       // the most work that a try has been given
	Fresh  bool      // it has come since the line was last served
	Shared bool      // it is one of a crowd with one goal
	Early  bool      // it was waiting when the grid was last frozen, so it may be answered from that copy
	Status ai.Status // Running until it has a result; None once cancelled or collected
	Path   []ai.Vec2
}

// headState is the work at the head of the line.
type headState struct {
	Revision uint64 // of the grid that it was done on
	Restarts int    // by changes to the grid, since a search last ended on the live one

	// The search that a crowd shares, as nav.Finder.Shared gives it.
	Field     nav.Route
	FieldWork int
	Answered  int // the searches that it has ended
}

// hasField reports whether the shared search leads to a goal.
func (h *headState) hasField(goal nav.Route) bool { return h.FieldWork > 0 && goalOf(h.Field) == goal }

// mostRestarts is how often changes to the grid may make the head start again.
// After that it goes on over a frozen copy, and its agent checks the path.
const mostRestarts = 3

func (h *headState) isFrozen() bool { return h.Restarts >= mostRestarts }

func (l *searchLine) submit(w *world.World, s pathSearch) {
	if w.Agent(s.Agent) == nil {
		return
	}
	if l.cancel(s.Agent); l.byAgent == nil {
		l.byAgent = map[ai.Entity]*pathSearch{}
	}
	if l.byAgent[s.Agent] = &s; s.Status == ai.Running {
		l.waiting = append(l.waiting, &s)
	}
}

func (l *searchLine) cancel(agent ai.Entity) {
	if s := l.byAgent[agent]; s != nil {
		s.Status = ai.None
		delete(l.byAgent, agent)
	}
}

// admit puts the fresh searches in the order of their agents. Workers change the order in which they come.
func (l *searchLine) admit(w *world.World) {
	l.tidy()
	first := len(l.waiting)
	for ; first > 0 && l.waiting[first-1].Fresh; first-- {
		l.waiting[first-1].Fresh = false
	}
	slices.SortFunc(l.waiting[first:], func(a, b *pathSearch) int { return cmp.Compare(w.Order(a.Agent), w.Order(b.Agent)) })
}

func (l *searchLine) tidy() {
	l.waiting = slices.DeleteFunc(l.waiting, func(s *pathSearch) bool { return s.Status != ai.Running })
}

// serve does a budget's worth of work, and returns how much that was.
func (l *searchLine) serve(grid *nav.Grid, budget int) (work int) {
	if l.tidy(); len(l.waiting) == 0 {
		l.thaw()
		return 0
	}
	width, height := grid.Size()
	enough := 8 + width*height/4096 // to be worth a search of the whole map
	l.disbandCrowds(enough / 2)
	l.gatherCrowds(enough)
	// The head has its half first, since straightening the paths of tries may take more than theirs.
	share := budget / 2
	work = l.serveInTurn(grid, budget-share)
	work += l.tryShortest(grid, share, budget-work)
	return work + l.serveInTurn(grid, budget-work)
}

func (l *searchLine) serveInTurn(grid *nav.Grid, budget int) (work int) {
	for _, s := range l.waiting {
		for s.Status == ai.Running && work < budget {
			work += l.work(grid, s, budget-work)
		}
	}
	return work
}

// perWaypoint is the work that it takes to straighten a path.
const perWaypoint = 4

// tryShortest gives searches a try each, with more work at each new try, until their share or what is left of the budget is gone.
func (l *searchLine) tryShortest(grid *nav.Grid, share, left int) (work int) {
	if l.tidy(); len(l.waiting) == 0 {
		return 0
	}
	const first, perCell, growth = 32, 8, 4
	allowance := func(s *pathSearch) int {
		cells := min(s.Route.From.Dist(s.Route.To)/grid.CellSize(), 1e6)
		return max(first+int(perCell*cells), growth*s.Tried)
	}
	l.trying = l.trying[:0]
	for _, s := range l.waiting[1:] {
		if s.Tried < share && !s.Shared {
			l.trying = append(l.trying, s)
		}
	}
	slices.SortStableFunc(l.trying, func(a, b *pathSearch) int { return cmp.Compare(allowance(a), allowance(b)) })
	for _, s := range l.trying {
		given, done := min(allowance(s), share), 0
		if work+given > min(share, left) {
			break
		}
		l.tryer.Begin(grid, s.Route)
		s.Path, s.Status, done = l.tryer.Continue(given, s.Path)
		s.Tried, work = given, work+done+perWaypoint*len(s.Path)
	}
	clear(l.trying)
	return work
}

// crowd is the waiting searches that differ only in their starts.
type crowd struct{ first, size int }

func goalOf(r nav.Route) nav.Route {
	r.From = ai.Vec2{}
	return r
}

// countCrowds fills l.crowds from the waiting searches that count, and returns the size of the largest.
func (l *searchLine) countCrowds(counts func(*pathSearch) bool) (largest int) {
	if clear(l.crowds); l.crowds == nil {
		l.crowds = map[nav.Route]crowd{}
	}
	for i, s := range l.waiting {
		if counts(s) {
			c := cmp.Or(l.crowds[goalOf(s.Route)], crowd{first: i})
			c.size++
			l.crowds[goalOf(s.Route)], largest = c, max(largest, c.size)
		}
	}
	return largest
}

// disbandCrowds lets those who are left of a crowd search alone, if they are too few.
// Members that the head's field has answered still count, since it is likely to cover the rest.
func (l *searchLine) disbandCrowds(fewest int) {
	l.countCrowds(func(s *pathSearch) bool { return s.Shared })
	for _, s := range l.waiting {
		if !s.Shared {
			continue
		}
		size := l.crowds[goalOf(s.Route)].size
		if l.head.hasField(goalOf(s.Route)) {
			size += l.head.Answered
		}
		if size < fewest {
			if s.Shared, s.Spent = false, 0; l.begun == s {
				l.begun = nil
			}
		}
	}
}

// gatherCrowds lines up, behind its first, each crowd that has enough members.
func (l *searchLine) gatherCrowds(enough int) {
	isFree := func(s *pathSearch) bool { return !s.Shared && s.Spent == 0 }
	if len(l.waiting) < enough || l.countCrowds(isFree) < enough {
		return
	}
	places := make(map[*pathSearch]int, len(l.waiting))
	for i, s := range l.waiting {
		if c := l.crowds[goalOf(s.Route)]; c.size >= enough && isFree(s) {
			s.Shared, i = true, c.first
		}
		places[s] = i
	}
	slices.SortStableFunc(l.waiting, func(a, b *pathSearch) int { return cmp.Compare(places[a], places[b]) })
}

// work goes on with the search at the head of the line.
func (l *searchLine) work(live *nav.Grid, s *pathSearch, budget int) (work int) {
	l.resume(l.gridFor(live, s), s)
	s.Path, s.Status, work = l.finder.Continue(budget, s.Path)
	s.Spent += work
	goal := goalOf(l.head.Field)
	if l.head.Field, l.head.FieldWork = l.finder.Shared(); !l.head.hasField(goal) {
		l.head.Answered = 0
	}
	if s.Shared && s.Status == ai.Success {
		l.head.Answered++
	}
	switch {
	case s.Status == ai.Running:
	case !l.head.isFrozen():
		l.head.Restarts = 0
	case s.Status == ai.Failure: // which says nothing of the live grid
		s.Status, s.Spent = ai.Running, 0
		l.thaw()
	}
	return max(work, 1) + perWaypoint*len(s.Path)
}

// gridFor returns the grid on which the head's search is to go on, and drops work that was done on another.
func (l *searchLine) gridFor(live *nav.Grid, s *pathSearch) *nav.Grid {
	h := &l.head
	underWay := s.Spent > 0 || s.Shared && h.hasField(goalOf(s.Route))
	switch {
	case h.isFrozen() && underWay && s.Early:
		return l.frozen.grid
	case h.isFrozen():
		l.thaw()
	case h.Revision != live.Revision() && underWay:
		h.Restarts++
	}
	if h.Revision != live.Revision() {
		s.Spent, *h, l.begunOn = 0, headState{Revision: live.Revision(), Restarts: h.Restarts}, nil
	}
	if h.isFrozen() {
		l.frozen.take(live)
		for _, waiting := range l.waiting {
			waiting.Early = true
		}
		return l.frozen.grid
	}
	return live
}

// thaw sends the head back to the live grid, without the work that it did on a frozen one.
func (l *searchLine) thaw() {
	if l.head.isFrozen() {
		l.head, l.begunOn = headState{}, nil
	}
	l.head.Restarts = 0
}

// resume puts a search into the finder. After a load it first does again what had been done, outside the budget.
func (l *searchLine) resume(grid *nav.Grid, s *pathSearch) {
	if l.begunOn != grid {
		l.begun, l.begunOn = nil, grid
		if l.finder.Forget(); l.head.FieldWork > 0 {
			l.finder.BeginShared(grid, l.head.Field)
			l.finder.Continue(l.head.FieldWork, nil)
		}
	}
	if l.begun == s {
		return
	}
	if l.begun = s; s.Shared {
		l.finder.BeginShared(grid, s.Route)
		l.finder.Continue(min(s.Spent, 1), nil)
	} else {
		l.finder.Begin(grid, s.Route)
		l.finder.Continue(s.Spent, nil)
	}
}
