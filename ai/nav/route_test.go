package nav

import (
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
)

const pens = `
	.......###...
	.......#.#...
	.......###...
	.............
	####.########
	......#...###
	......#...###
	......#...###`

func TestWhyNot(t *testing.T) {
	g, _ := draw(pens)
	home := xy(2, 2)
	for want, r := range map[Reason]Route{
		"":           {From: home, To: xy(2, 6.5), Radius: 0.5},
		BadRoute:     {From: home, To: home, Within: -1},
		StartOffMap:  {From: xy(-1, 2), To: home},
		StartBlocked: {From: xy(11.5, 6.5), To: home},
		GoalOffMap:   {From: home, To: xy(2, 80)},
		GoalBlocked:  {From: home, To: xy(7.5, 0.5)},
		TooNarrow:    {From: home, To: xy(2, 6.5), Radius: 0.6},
		WalledOff:    {From: home, To: xy(8.5, 1.5), Radius: 0.2},
	} {
		if got := g.WhyNot(r); got != want || g.Reaches(r) != (want == "") {
			t.Errorf("%+v: the reason is %q, and Reaches %v; want %q", r, got, g.Reaches(r), want)
		}
	}
}

func TestIslandsFollowDoorsAndSizes(t *testing.T) {
	g, _ := draw(pens)
	home, cellar, vault := xy(2, 2), xy(2, 6.5), xy(8.5, 6.5)
	joined := func(a, b ai.Vec2, radius float64) bool {
		return g.Island(a, radius) != 0 && g.Island(a, radius) == g.Island(b, radius)
	}
	if !joined(home, cellar, 0.5) || joined(home, cellar, 0.6) || joined(home, vault, 0) || g.Island(xy(7.5, 0.5), 0) != 0 {
		t.Error("the islands are wrong at first")
	}
	g.SetCost(Cell{6, 6}, 3)
	g.SetCost(Cell{5, 4}, 1)
	if !joined(home, cellar, 0.6) || !joined(home, vault, 0.5) || joined(home, vault, 0.6) {
		t.Error("the islands are wrong once doors have opened")
	}
}

func TestAGoalThatCannotBeReachedTakesNoSearch(t *testing.T) {
	g := rooms()
	for y := range g.height {
		g.SetCost(Cell{128, y}, Blocked)
	}
	var f Finder
	r := Route{From: xy(4, 4), To: xy(250, 250), Radius: 0.4, Within: 3}
	f.Begin(g, r)
	if _, status, work := f.Continue(math.MaxInt, nil); status != ai.Failure || work != 1 {
		t.Errorf("%v after %d units", status, work)
	}
	if allocations := testing.AllocsPerRun(5, func() { g.WhyNot(r) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestWhereAPathEnds(t *testing.T) {
	g, _ := draw(pens)
	for name, c := range map[string]struct {
		Route
		want ai.Vec2
	}{
		"across a wall":       {Route{From: xy(1.5, 0.5), To: xy(1.5, 5.5), Within: 2}, xy(1.5, 3.5)},
		"in sight":            {Route{From: xy(1.5, 0.5), To: xy(1.5, 5.5), Within: 2, InSight: true}, xy(3.5, 5.5)},
		"closest to a pen":    {Route{From: xy(1.5, 1.5), To: xy(8.4, 1.5), Radius: 0.25, Closest: true}, xy(6.75, 1.5)},
		"closest to the edge": {Route{From: xy(5.5, 2.5), To: xy(-50, 2.5), Radius: 0.25, Closest: true}, xy(0.25, 2.5)},
		"closest to a door":   {Route{From: xy(1, 1), To: xy(1, 6.5), Radius: 0.9, Closest: true}, xy(1, 3.1)},
	} {
		if path, found := new(Finder).Find(g, c.Route, nil); !found || path[len(path)-1].Dist(c.want) > 0.11 {
			t.Errorf("%s: the path is %v; want it to end at %v", name, path, c.want)
		}
	}
}

func TestNearestOpenIsOpenAndNear(t *testing.T) {
	moved := 0
	eachWorld(t, 1500, func(w world) {
		p, radius := w.point().Sub(xy(w.cellSize, 0)), w.radius()
		open, found := w.NearestOpen(p, radius)
		if found && !w.Fits(open, radius) || w.Fits(p, radius) && open != p {
			t.Fatalf("for %v at radius %v it gives %v", p, radius, open)
		}
		if open != p {
			moved++
		}
		for range 20 {
			other := w.Center(w.cell())
			if 2*radius <= w.cellSize && w.Fits(other, radius) && (!found || other.Dist(p) < open.Dist(p)-w.cellSize) {
				t.Fatalf("for %v at radius %v it gives %v, %v; but %v is open", p, radius, open, found, other)
			}
		}
	})
	if moved < 300 {
		t.Errorf("only %d points had to move", moved)
	}
}

func TestACrowdWithOneGoalSharesASearch(t *testing.T) {
	g, goal := rooms(), xy(136.3, 120.8)
	var shared SharedFinder
	var alone Finder
	var path []ai.Vec2
	sharedWork, aloneWork := 0, 0
	crowd := func() {
		for i := range 1000 {
			// Its members differ in size and in how near they must come.
			r := Route{From: xy(float64(i*37%16*16+8), float64(i*11%253)+1.5), To: goal, Radius: 0.2 + float64(i%7)/30, Within: 0.5 + float64(i%11)/20, InSight: true}
			path, _ = shared.Find(g, r, path)
			path, _ = alone.Find(g, r, path)
			sharedWork, aloneWork = sharedWork+shared.finder.spent, aloneWork+alone.spent
		}
	}
	if crowd(); sharedWork*5 > aloneWork {
		t.Errorf("%d units shared, and %d alone", sharedWork, aloneWork)
	}
	fields := 0
	for field := range shared.Fields(g) {
		if way, ok := field.Direction(xy(136.5, 125.5)); field.Goal() != goal || !ok || way.Y >= 0 {
			t.Errorf("a field to %v leads %v, %v", field.Goal(), way, ok)
		}
		fields++
	}
	if allocations := allocs.Steady(crowd); fields != 1 || allocations != 0 {
		t.Errorf("%d fields, and %v allocations once warm", fields, allocations)
	}
}
