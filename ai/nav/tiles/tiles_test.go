package tiles_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
)

func cell(x, y int) nav.Cell { return nav.Cell{X: x, Y: y} }

var rules = []tiles.Options{{}, {Diagonal: true}, {Diagonal: true, DiagonalCost: 1.5}, {Diagonal: true, DiagonalCost: math.Sqrt2, CutCorners: true}}

// cave is a square grid with walls, pits, mud and smoke in so many of each hundred cells.
func cave(random *rand.Rand, side, percent int) (grid *nav.Grid, all []nav.Cell) {
	grid = nav.NewGridAt(ai.Vec2{X: -50, Y: 3}, side, side, 16)
	grounds := []nav.Ground{nav.Wall(), nav.Wall(), {Name: "pit", Blocked: true}, {Cost: 3}, {Opaque: true}}
	for i := range side * side {
		if all = append(all, cell(i%side, i/side)); random.IntN(100) < percent {
			grid.SetGround(all[i], grounds[random.IntN(len(grounds))])
		}
	}
	return grid, all
}

// plainCosts relaxes every step until nothing changes. It knows the rules apart from the board.
func plainCosts(grid *nav.Grid, o tiles.Options, from nav.Cell, taken tiles.Occupants) map[nav.Cell]float64 {
	costs, queue := map[nav.Cell]float64{}, []nav.Cell{}
	offer := func(c nav.Cell, cost float64) {
		if old, has := costs[c]; grid.Cost(c) != nav.Blocked && (c == from || !taken.Has(c)) && (!has || cost < old-1e-9) {
			costs[c], queue = cost, append(queue, c)
		}
	}
	for offer(from, 0); len(queue) > 0; queue = queue[1:] {
		a := queue[0]
		for i := range 9 {
			b := cell(a.X+i%3-1, a.Y+i/3-1)
			one, other := grid.Cost(cell(a.X, b.Y)) > 0, grid.Cost(cell(b.X, a.Y)) > 0
			if a.X == b.X || a.Y == b.Y {
				offer(b, costs[a]+grid.Cost(b))
			} else if o.Diagonal && (one && other || o.CutCorners && (one || other)) {
				offer(b, costs[a]+grid.Cost(b)*max(o.DiagonalCost, 1))
			}
		}
		for _, l := range grid.Links() {
			if grid.CellAt(l.From) == a {
				offer(grid.CellAt(l.To), costs[a]+l.Cost/16)
			} else if grid.CellAt(l.To) == a && !l.OneWay {
				offer(grid.CellAt(l.From), costs[a]+l.Cost/16)
			}
		}
	}
	return costs
}

func costOf(t *testing.T, board *tiles.Board, from nav.Cell, path []nav.Cell) (end nav.Cell, sum float64) {
	t.Helper()
	for _, c := range path {
		points, ok := board.StepCost(from, c)
		if !ok {
			t.Fatalf("%v has no step from %v to %v", path, from, c)
		}
		from, sum = c, sum+points
	}
	return from, sum
}

func TestPathsAndRangesAreTheCheapest(t *testing.T) {
	var finder tiles.Finder
	var reach tiles.Range
	for seed := range 120 {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		grid, all := cave(random, 14, 50)
		somewhere := func() nav.Cell { return all[random.IntN(len(all))] }
		grid.SetMover("bat", nav.Costs{"pit": 1})
		board := tiles.New(grid, rules[seed%4]).Mover([]string{"", "", "bat"}[seed%3])
		board.StepCost(all[0], all[1]) // so that it has to notice the links
		for i := range []int{0, 0, 2, 3, 20}[seed%5] {
			if a, b := somewhere(), somewhere(); a != b {
				grid.SetLink(fmt.Sprint(i), nav.Link{From: grid.Center(a).Add(ai.Vec2{X: 3}), To: grid.Center(b), Cost: float64(8 + random.IntN(90)), OneWay: i%2 == 0})
			}
		}
		from, taken := somewhere(), tiles.Occupants{}
		for range seed % 7 * 2 {
			taken[somewhere()] = 1
		}
		want := plainCosts(board.Grid(), rules[seed%4], from, taken)
		reach.Build(board, from, 7, taken.Has)
		for _, to := range all {
			cost, can := want[to]
			points, in := reach.Cost(to)
			way, _ := reach.Path(to, nil)
			if _, sum := costOf(t, board, from, way); in != (can && cost < 7.0001) || in && math.Abs(points-cost)+math.Abs(sum-cost) > 1e-6 {
				t.Fatalf("seed %d: %v is in reach: %v, for %v by %v; want %v", seed, to, in, points, way, cost)
			}
			r := tiles.Route{From: from, To: to, Within: []float64{0, 1, 2.5}[random.IntN(3)], InSight: to.X%2 == 0, InTouch: to.Y%3 == 0, Occupied: taken.Has}
			least := math.Inf(1)
			for c, cost := range want {
				if board.Ends(r, c) {
					least = min(least, cost)
				}
			}
			path, found := finder.Find(board, r, nil)
			if end, sum := costOf(t, board, from, path); found == math.IsInf(least, 1) || found && (math.Abs(sum-least) > 1e-6 || !board.Ends(r, end)) {
				t.Fatalf("seed %d, %+v: %v costs %v; want %v", seed, r, path, sum, least)
			}
		}
	}
}

func TestRoughPathsAreNearlyTheCheapest(t *testing.T) {
	var finder tiles.Finder
	for i, options := range rules {
		random := rand.New(rand.NewPCG(uint64(i), 2))
		grid, all := cave(random, 60, 35)
		grid.SetLink("gate", nav.Link{From: grid.Center(cell(5, 5)), To: grid.Center(cell(50, 50)), Cost: 16})
		board, rough, exact := tiles.New(grid, options), 0.0, 0.0
		for range 150 {
			r := tiles.Route{From: all[random.IntN(len(all))], To: all[random.IntN(len(all))], Within: float64(random.IntN(4)), Closest: random.IntN(2) == 0}
			best, can := finder.Find(board, r, nil)
			route := nav.Route{From: grid.Center(r.From), To: grid.Center(r.To), Within: r.Within * 16, Closest: r.Closest}
			points, found := board.FindPath(route, nil)
			if found != can || found != (board.WhyNot(route) == "") || !nav.ViewOf(board, "").CanFollow(route.From, points, 5) {
				t.Fatalf("%+v, %+v: found is %v and %v, by %v", options, r, can, found, points)
			}
			if end, cost := costOf(t, board, r.From, best); can && board.Ends(r, end) != board.Ends(r, grid.CellAt(points[len(points)-1])) {
				t.Fatalf("%+v, %+v: %v ends in the wrong place", options, r, points)
			} else {
				rough, exact = rough+nav.ViewOf(board, "").PathCost(route.From, points)/16, exact+cost
			}
		}
		if t.Logf("%+v: %.3f", options, rough/exact); !(rough >= exact && rough < 1.1*exact) {
			t.Errorf("%+v: rough paths cost %v, and exact ones %v", options, rough, exact)
		}
	}
}

func TestClosestAndLimit(t *testing.T) {
	grid := nav.NewGrid(9, 3, 1)
	for y := range 3 {
		grid.SetCost(cell(6, y), nav.Blocked)
	}
	var finder tiles.Finder
	board := tiles.New(grid, tiles.Options{})
	if path, _ := finder.Find(board, tiles.Route{To: cell(8, 2), Closest: true}, nil); len(path) != 7 || path[6] != cell(5, 2) {
		t.Errorf("the closest way is %v", path)
	}
	if _, found := finder.Find(board, tiles.Route{To: cell(5, 2), Limit: 5}, nil); found {
		t.Error("the search went past its limit")
	}
	for want, r := range map[nav.Reason]nav.Route{
		nav.WalledOff: {To: ai.Vec2{X: 8}}, nav.GoalBlocked: {To: ai.Vec2{X: 6}}, nav.GoalOffMap: {To: ai.Vec2{X: math.NaN()}, Within: 3},
		nav.StartBlocked: {From: ai.Vec2{X: 6}}, nav.StartOffMap: {From: ai.Vec2{X: -1}}, nav.BadRoute: {Within: -1}, "": {To: ai.Vec2{X: 6}, Within: 1},
	} {
		if got := board.WhyNot(r); got != want {
			t.Errorf("%+v: %q; want %q", r, got, want)
		}
	}
}

func TestTheFieldOfViewIsSymmetricAndAgreesWithSight(t *testing.T) {
	for seed := range 40 {
		grid, all := cave(rand.New(rand.NewPCG(uint64(seed), 3)), 15, 5+seed)
		board, radius := tiles.New(grid, tiles.Options{}), []float64{math.Inf(1), 6.5}[seed%2]
		var lit [15 * 15][15 * 15]int
		for a, from := range all {
			for c := range board.FieldOfView(from, radius) {
				lit[a][c.Y*15+c.X]++
			}
		}
		for a, from := range all {
			for b, to := range all {
				sees := board.InSight(grid.Center(from), grid.Center(to))
				shown, isWall := sees && grid.Center(from).Dist(grid.Center(to)) <= radius*16, grid.Ground(to) == nav.Wall()
				if sees != board.Sees(to, from) || lit[a][b] > 1 || shown != (lit[a][b] == 1) && (shown || !isWall) {
					t.Fatalf("seed %d: %v sees %v: %v, and is seen: %v; it is lit %d times", seed, from, to, sees, board.Sees(to, from), lit[a][b])
				}
			}
		}
	}
}

func TestTheFieldOfViewShowsARoomWhole(t *testing.T) {
	rows := strings.Fields(`
		###########
		#.........#
		#@..#.....#
		#.........#
		###########
		...........`)
	want := `
		###########
		#.........#
		#@..#______
		#.........#
		###########
		___________`
	grid := nav.NewGrid(11, 6, 1)
	for y, row := range rows {
		for x := range row {
			if row[x] == '#' {
				grid.SetCost(cell(x, y), nav.Blocked)
			}
		}
	}
	got := []byte(strings.Repeat("___________\n", 6))
	for c := range tiles.New(grid, tiles.Options{}).FieldOfView(cell(1, 2), 20) {
		got[c.Y*12+c.X] = rows[c.Y][c.X]
	}
	// The pillar's shadow widens to take in the far ends of the rows beside it.
	want = strings.ReplaceAll(want, "#.........#", "#.......___")
	if !slices.Equal(strings.Fields(string(got)), strings.Fields(want)) {
		t.Errorf("it sees\n%s", got)
	}
}

func TestWarmSearchesDoNotAllocate(t *testing.T) {
	grid := nav.NewGrid(60, 60, 8)
	grid.SetCost(cell(30, 30), nav.Blocked)
	board, taken := tiles.New(grid, rules[1]), tiles.Occupants{cell(1, 1): 1}
	var finder tiles.Finder
	var reach tiles.Range
	var path []nav.Cell
	work := func() {
		path, _ = finder.Find(board, tiles.Route{To: cell(59, 59), Rough: true}, path)
		path, _ = finder.Find(board, tiles.Route{To: cell(59, 59), Occupied: taken.Has}, path)
		reach.Build(board, cell(9, 9), 6, taken.Has)
		for c := range board.FieldOfView(cell(9, 9), 3) {
			path = append(path, c)
		}
	}
	for range 5 {
		work()
	}
	if count := testing.AllocsPerRun(5, work); count > 0 {
		t.Errorf("%v allocations", count)
	}
}

func TestBadOptionsPanic(t *testing.T) {
	for want, options := range map[string]tiles.Options{"set Diagonal too": {CutCorners: true}, "use 1 to 2": {Diagonal: true, DiagonalCost: 14}} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %q; want %q", got, want)
				}
			}()
			tiles.New(nav.NewGrid(1, 1, 1), options)
		}()
	}
}
