package components

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// LineStates tells the external tests which of the states that are hard to save a world's line is in.
func LineStates(w *world.World) map[string]bool {
	l := stock[*pathsModule](w).lines.open("")
	some := func(is func(*pathSearch) bool) bool {
		return slices.ContainsFunc(l.waiting, func(s *pathSearch) bool { return isWaiting(s) && is(s) })
	}
	alone := some(func(s *pathSearch) bool { return !s.Shared && s.Spent > 0 })
	shared := some(func(s *pathSearch) bool { return s.Shared && l.head.hasField(goalOf(s.Route)) })
	return map[string]bool{
		"a search under way":               alone && !l.head.isFrozen(),
		"a search on a frozen grid":        alone && l.head.isFrozen(),
		"a shared search":                  shared && !l.head.isFrozen(),
		"a shared search on a frozen grid": shared && l.head.isFrozen(),
		"a crowd partly answered":          shared && l.head.Answered > 0,
	}
}

// lineRig is a searchLine with no world, on rough ground, where a search cannot jump.
type lineRig struct {
	searchLine
	grid *nav.Grid
}

const rigSide = 48

func newLineRig() *lineRig {
	r, random := &lineRig{grid: nav.NewGrid(rigSide, rigSide, 1)}, rand.New(rand.NewPCG(1, 2))
	for i := range rigSide * rigSide {
		r.grid.SetCost(nav.Cell{X: i % rigSide, Y: i / rigSide}, 2+float64(random.IntN(4)))
	}
	for y := range rigSide - 2 {
		r.grid.SetCost(nav.Cell{X: rigSide / 2, Y: y}, nav.Blocked)
	}
	return r
}

func (r *lineRig) ask(from, to nav.Cell) *pathSearch {
	s := &pathSearch{Route: nav.Route{From: r.grid.Center(from), To: r.grid.Center(to)}, Status: ai.Running}
	r.waiting = append(r.waiting, s)
	return s
}

// askFar asks for a way round the wall. Searches with the same last argument have one goal.
func (r *lineRig) askFar(start, goal int) *pathSearch {
	return r.ask(nav.Cell{X: start % 8, Y: start / 8}, nav.Cell{X: rigSide - 1, Y: goal})
}

func (r *lineRig) askCrowd(size int) (crowd []*pathSearch) {
	for i := range size {
		crowd = append(crowd, r.askFar(i, 0))
	}
	return crowd
}

func (r *lineRig) askNear() *pathSearch { return r.ask(nav.Cell{X: 2, Y: 40}, nav.Cell{X: 3, Y: 41}) }

func (r *lineRig) churn() {
	corner := nav.Cell{X: 0, Y: rigSide - 1}
	r.grid.SetCost(corner, r.grid.Cost(corner)+1)
}

// alone returns the path of a search and its work, with no line.
func (r *lineRig) alone(s *pathSearch) ([]ai.Vec2, int) {
	var finder nav.Finder
	finder.Begin(r.grid, s.Route)
	path, _, work := finder.Continue(1<<30, nil)
	return path, work
}

func isWaiting(s *pathSearch) bool { return s.Status == ai.Running }

// drain serves until the line is empty, and returns the work.
func (r *lineRig) drain(t *testing.T, budget int) (work int) {
	t.Helper()
	for updates := 0; slices.ContainsFunc(r.waiting, isWaiting); updates++ {
		if work += r.serve(r.grid, budget); updates > 10_000 {
			t.Fatal("the line never empties")
		}
	}
	return work
}

func TestAnUpdateDoesABudgetOfWorkHoweverTheMapChanges(t *testing.T) {
	for _, budget := range []int{9, 100, 700} {
		for _, every := range []int{1, 3, 1 << 30} {
			t.Run(fmt.Sprint(budget, every), func(t *testing.T) {
				r := newLineRig()
				all := append([]*pathSearch{r.askFar(0, 1), r.askNear(), r.askFar(1, 2)}, r.askCrowd(12)...)
				for update := 1; slices.ContainsFunc(all, isWaiting); update++ {
					if update%every == 0 {
						r.churn()
					}
					if update%4 == 0 {
						r.askNear()
					}
					r.expectBudgetedUpdate(t, budget)
					if update > 5000 {
						t.Fatal("the searches never end")
					}
				}
			})
		}
	}
}

// expectBudgetedUpdate does not trust serve's count alone. A finder does again all that a search
// has spent if its grid changes, so what is spent on one revision must also grow by no more than the budget.
func (r *lineRig) expectBudgetedUpdate(t *testing.T, budget int) {
	t.Helper()
	r.tidy()
	line, before, spent := slices.Clone(r.waiting), r.head, map[*pathSearch]int{}
	for _, s := range line {
		spent[s] = s.Spent
	}
	work, longest := r.serve(r.grid, budget), 0
	if r.begunOn != nil && r.begunOn.Revision() != r.head.Revision {
		t.Fatal("the head's grid has changed under its finder")
	}
	if r.head.Revision != before.Revision {
		clear(spent)
		before.FieldWork = 0
	}
	if r.begun != nil && r.begun.Spent-spent[r.begun] > budget || r.head.FieldWork-before.FieldWork > budget {
		t.Fatalf("the head has spent %d, from %d, and its field %d, from %d", r.begun.Spent, spent[r.begun], r.head.FieldWork, before.FieldWork)
	}
	for _, s := range line {
		longest = max(longest, len(s.Path))
	}
	if work > budget+perWaypoint*longest || work < budget && slices.ContainsFunc(line, isWaiting) {
		t.Fatalf("the work is %d, with a path of %d waypoints", work, longest)
	}
}

func TestAShortSearchPassesLongOnes(t *testing.T) {
	r := newLineRig()
	for i := range 30 {
		r.askFar(i, i)
	}
	first := r.waiting[0]
	for range 3 {
		short := r.askNear()
		if r.serve(r.grid, 200); short.Status != ai.Success || !isWaiting(first) {
			t.Fatalf("the short search is %v, and the first long one %v", short.Status, first.Status)
		}
	}
}

func TestALongSearchEndsAmongShortOnesOnAChangingMap(t *testing.T) {
	for _, budget := range []int{1, 8, 12, 20, 100, 400} {
		r := newLineRig()
		long := r.askFar(0, 0)
		_, work := r.alone(long)
		limit := work/(budget-budget/2) + 5 // with half of each budget, and a few restarts
		for update := 0; update < limit && isWaiting(long); update++ {
			for len(r.waiting) < 40 {
				r.ask(nav.Cell{X: 2, Y: len(r.waiting)}, nav.Cell{X: 3, Y: len(r.waiting)})
			}
			r.churn()
			r.serve(r.grid, budget)
			r.tidy()
		}
		if long.Status != ai.Success {
			t.Errorf("budget %d: after %d updates the search has spent %d of %d", budget, limit, long.Spent, work)
		}
	}
}

func TestACrowdSharesOneSearch(t *testing.T) {
	r, each := newLineRig(), 0
	crowd := r.askCrowd(60)
	work := r.drain(t, 300)
	for i, s := range crowd {
		path, alone := r.alone(s)
		work -= perWaypoint * len(path) // which is the same either way
		if each += alone; !slices.Equal(s.Path, path) {
			t.Errorf("member %d has the path %v; want %v", i, s.Path, path)
		}
		if i > 0 && s.Spent > alone/4 {
			t.Errorf("member %d spent %d, against %d alone", i, s.Spent, alone)
		}
	}
	if work > each/10 {
		t.Errorf("the crowd took %d work, against %d for a search each", work, each)
	}
}

func TestTheLastOfACrowdSearchesAlone(t *testing.T) {
	for _, stays := range []int{0, 11} { // at the head of the line, and behind it
		r := newLineRig()
		crowd := r.askCrowd(12)
		r.serve(r.grid, 50)
		for i, s := range crowd {
			if i != stays {
				s.Status = ai.None
			}
		}
		last := crowd[stays]
		path, want := r.alone(last)
		if work := r.drain(t, 50) - perWaypoint*len(path); work != want || !slices.Equal(last.Path, path) {
			t.Errorf("member %d took %d work for %v; want %d for %v", stays, work, last.Path, want, path)
		}
	}
}
