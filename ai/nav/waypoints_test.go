package nav_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

var _ interface {
	nav.Map
	nav.Reviser
	nav.Reacher
	nav.Slider
	nav.Coster
	nav.Sizer
	nav.Linker
	nav.Varier
} = (*nav.Waypoints)(nil)

func xy(x, y float64) ai.Vec2 { return ai.Vec2{X: x, Y: y} }

// town is a shaken square of roads 20 wide, with some missing, one-way, costly or blocked, and a few links.
func town(random *rand.Rand, side int) *nav.Waypoints {
	w := nav.NewWaypoints(20)
	grounds := []nav.Ground{{}, {}, {}, {}, {Name: "mud", Cost: 4}, {Cost: 1.5}, {Name: "water", Blocked: true}, nav.Wall()}
	for i := range side * side {
		w.Add(xy(float64(i%side)*100+random.Float64()*30-500, float64(i/side)*100+random.Float64()*30), grounds[random.IntN(len(grounds))])
		for _, other := range []int{i - 1, i - side} {
			switch kind := random.IntN(10); {
			case other < 0 || other == i-1 && i%side == 0 || kind == 0:
			case kind == 1:
				w.ConnectOneWay(i, other)
			case kind == 2:
				w.ConnectOneWay(other, i)
			default:
				w.Connect(i, other)
			}
		}
	}
	w.SetMover("boat", nav.Costs{"water": 2, "mud": nav.Blocked, "ladder": nav.Blocked})
	for i := range random.IntN(5) {
		if a, b := random.IntN(w.Len()), random.IntN(w.Len()); a != b {
			w.SetLink(fmt.Sprint(i), nav.Link{From: w.At(a), To: w.At(b), Cost: float64(random.IntN(400)), OneWay: i%2 == 0, Kind: []string{"", "ladder"}[i/2]})
		}
	}
	return w
}

// cheapestWays is Dijkstra's algorithm at its plainest.
func cheapestWays(w *nav.Waypoints, mover string, from int) []float64 {
	price := func(i int) float64 {
		switch ground := w.Ground(i); {
		case mover == "boat" && ground.Name == "water":
			return 2
		case ground.Blocked || mover == "boat" && ground.Name == "mud":
			return math.Inf(1)
		default:
			return max(ground.Cost, 1)
		}
	}
	costs, done := slices.Repeat([]float64{math.Inf(1)}, w.Len()), make([]bool, w.Len())
	if !math.IsInf(price(from), 1) {
		costs[from] = 0
	}
	for range costs {
		a := slices.Index(done, false)
		for i := range costs {
			if !done[i] && costs[i] < costs[a] {
				a = i
			}
		}
		done[a] = true
		for b := range w.Neighbours(a) {
			costs[b] = min(costs[b], costs[a]+w.At(a).Dist(w.At(b))*(price(a)+price(b))/2)
		}
		for b := range costs {
			if link, ok := nav.ViewOf(w, mover).LinkBetween(w.At(a), w.At(b)); ok && !math.IsInf(price(b), 1) {
				if link.Cost == 0 {
					link.Cost = link.From.Dist(link.To)
				}
				costs[b] = min(costs[b], costs[a]+link.Cost)
			}
		}
	}
	return costs
}

func TestWaypointsFindTheCheapestWay(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		w, mover := town(random, 6), []string{"", "boat"}[seed%2]
		for range 3 {
			view, from := nav.ViewOf(w, mover), random.IntN(w.Len())
			for to, want := range cheapestWays(w, mover, from) {
				r := nav.Route{From: w.At(from), To: w.At(to), Radius: float64(seed % 11)}
				path, found := view.FindPath(r, nil)
				if found == math.IsInf(want, 1) || found != view.Reaches(r) {
					t.Fatalf("seed %d, %+v: found is %v and the reason %q; the cost is %v", seed, r, found, view.WhyNot(r), want)
				}
				if got := view.PathCost(r.From, path); found && (math.Abs(got-want) > 1e-6 || !view.CanFollow(r.From, path, r.Radius)) {
					t.Fatalf("seed %d, %+v: %v costs %v; want %v, and that it can be followed", seed, r, path, got, want)
				}
			}
			w.SetGround(random.IntN(w.Len()), nav.Ground{Blocked: random.IntN(2) == 0})
			w.Disconnect(from/2, from/2+1)
		}
	}
}

func TestWaypointsHonourEveryFieldOfARoute(t *testing.T) {
	paths := 0
	for seed := range uint64(80) {
		random := rand.New(rand.NewPCG(seed, 2))
		w := town(random, 5)
		if seed%2 == 0 {
			w = nav.Hexes{Columns: 7, Rows: 7, Side: 20, Flat: seed%4 == 0}.Waypoints()
			for i := range w.Len() {
				w.SetGround(i, []nav.Ground{{}, {}, {Cost: 3}, nav.Wall()}[random.IntN(4)])
			}
		}
		somewhere := func(off float64) ai.Vec2 {
			a := random.IntN(w.Len())
			ends := append(slices.Collect(w.Neighbours(a)), a)
			along := w.At(ends[random.IntN(len(ends))]).Sub(w.At(a)).Scale(random.Float64())
			return w.At(a).Add(along).Add(xy(random.Float64()-0.5, random.Float64()-0.5).Scale(off))
		}
		w.SetLink("x", nav.Link{From: somewhere(8), To: somewhere(0), Cost: 10})
		w.SetLink("y", nav.Link{From: somewhere(8), To: somewhere(8), OneWay: true})
		view := nav.ViewOf(w, "")
		for range 60 {
			r := nav.Route{
				From: somewhere(30), To: somewhere(30), Radius: float64(random.IntN(11)), Within: []float64{0, 8, 90}[random.IntN(3)],
				InSight: random.IntN(3) == 0, InTouch: random.IntN(3) == 0, Closest: random.IntN(4) == 0,
			}
			path, found := w.FindPath(r, nil)
			if why := w.WhyNot(r); found != (why == "") {
				t.Fatalf("seed %d, %+v: found is %v, and the reason %q", seed, r, found, why)
			}
			if !found {
				continue
			}
			paths++
			end, exact := path[len(path)-1], r
			if exact.Closest = false; !view.CanFollow(r.From, path, r.Radius) || view.Reaches(exact) != view.Ends(r, end) && !r.InSight && !r.InTouch || !r.Closest && !view.Ends(r, end) {
				t.Fatalf("seed %d, %+v: %v cannot be followed, or ends in the wrong place", seed, r, path)
			}
			for i := 0; i < w.Len() && !view.Reaches(exact); i++ {
				if w.At(i).Dist(r.To) < end.Dist(r.To)-1e-3 && view.Reaches(nav.Route{From: r.From, To: w.At(i), Radius: r.Radius}) {
					t.Fatalf("seed %d, %+v: it ends at %v, though %v is closer", seed, r, end, w.At(i))
				}
			}
			if step := somewhere(50).Sub(end).Scale(random.Float64() / 4); view.Fits(end, r.Radius) {
				slid := w.Slide(end, step, r.Radius)
				if !view.Fits(slid, r.Radius) || w.CanWalk(end, end.Add(step), r.Radius) && slid.Dist(end.Add(step)) > 1e-3 {
					t.Fatalf("seed %d: a body of radius %v at %v slides by %v to %v", seed, r.Radius, end, step, slid)
				}
			}
		}
	}
	if paths < 1500 {
		t.Fatalf("only %d routes had a path", paths)
	}
}

// bend is a road from (0, 0) through (100, 0) to (100, 100), and a waypoint on its own.
func bend() *nav.Waypoints {
	w := nav.NewWaypoints(20)
	for _, at := range []ai.Vec2{{}, xy(100, 0), xy(100, 100), xy(300, 0)} {
		w.Add(at, nav.Ground{})
	}
	w.Connect(0, 1)
	w.ConnectOneWay(1, 2)
	return w
}

func TestWaypointsSayWhyNot(t *testing.T) {
	w := bend()
	wall := w.At(w.Add(xy(500, 0), nav.Wall()))
	for want, r := range map[nav.Reason]nav.Route{
		"":               {From: xy(50, 25), To: xy(125, 50), Within: 16},
		nav.BadRoute:     {Within: math.NaN()},
		nav.StartOffMap:  {From: xy(50, 35)},
		nav.StartBlocked: {From: wall},
		nav.GoalOffMap:   {To: xy(50, 11)},
		nav.GoalBlocked:  {To: wall},
		nav.TooNarrow:    {To: xy(50, 8), Radius: 5},
		nav.WalledOff:    {From: xy(100, 60), To: xy(100, 40)},
	} {
		if got := w.WhyNot(r); got != want {
			t.Errorf("%+v: %q; want %q", r, got, want)
		}
	}
	if path, _ := w.FindPath(nav.Route{From: xy(50, 25), To: xy(100, 50), Radius: 4}, nil); !slices.Equal(path, []ai.Vec2{xy(50, 6), xy(100, 0), xy(100, 50)}) {
		t.Errorf("from beside the road the path is %v", path)
	}
	if w.CanWalk(xy(50, 0), xy(100, 50), 0) || w.CanWalk(xy(100, 60), xy(100, 40), 0) || !w.CanWalk(xy(90, 0), xy(100, 10), 4) {
		t.Error("a body can leave the road or go the wrong way, or cannot cut a corner within the road")
	}
	if at := w.Slide(xy(20, 0), xy(30, 30), 4); at != xy(50, 6) {
		t.Errorf("it slides to %v", at)
	}
	if at, _ := nav.ViewOf(w, "").NearestOpen(xy(50, -900), 4); at.Dist(xy(50, -6)) > 1e-9 {
		t.Errorf("the nearest open place is %v", at)
	}
}

func TestWaypointsSight(t *testing.T) {
	hexes := nav.Hexes{Columns: 9, Rows: 9, Side: 10}
	w := hexes.Waypoints()
	at := func(x, y int) ai.Vec2 { return hexes.Center(nav.Cell{X: x, Y: y}) }
	for x := range 9 {
		w.SetGround(4*9+x, nav.Wall())
	}
	for a := range 4 * 9 {
		if b := 80 - a*7%36; a%9 > 0 && a%9 < 8 && w.InSight(w.At(a), w.At(b)) || !w.InSight(w.At(a), w.At(a*5%36)) {
			t.Fatalf("hex %d sees through the wall, or not on its own side", a)
		}
	}
	w.SetGround(4, nav.Ground{Opaque: true})
	if !w.InSight(at(4, 0), at(8, 0)) || w.InSight(at(8, 0), at(4, 0)) || !w.InSight(at(5, 0), at(4, 0)) || !w.InSight(at(4, 2), at(4, 4)) {
		t.Error("one in tall grass should see out and be seen only from beside it, and a wall should be seen")
	}
	if w.SetSight(nav.NewGrid(50, 50, 10)); !w.InSight(at(4, 0), at(4, 8)) {
		t.Error("sight does not come from the other map")
	}
}

func TestWaypointsRevisionIsAHashOfTheContents(t *testing.T) {
	w := bend()
	seen := []uint64{w.Revision()}
	for i, change := range []func(){
		func() { w.Connect(1, 2) }, func() { w.SetGround(1, nav.Ground{Cost: 2}) }, func() { w.SetGround(1, nav.Ground{Opaque: true}) },
		func() { w.SetLink("a", nav.Link{To: xy(300, 0), Movers: []string{"", "cat"}}) }, func() { w.Disconnect(0, 1) },
	} {
		if change(); slices.Contains(seen, w.Revision()) {
			t.Errorf("change %d went unnoticed", i)
		}
		seen = append(seen, w.Revision())
	}
	w.Connect(1, 0)
	w.RemoveLink("a")
	w.SetGround(1, nav.Ground{})
	if w.ConnectOneWay(1, 2); w.Revision() != seen[0] || nav.ViewOf(w, "cat").Revision() != seen[0] {
		t.Error("undoing the changes did not bring the revision back")
	}
}

func TestWaypointsServeManyReadersWithNoAllocation(t *testing.T) {
	w := nav.Hexes{Columns: 20, Rows: 20, Side: 10}.Waypoints()
	w.SetGround(210, nav.Ground{Cost: 9, Opaque: true})
	r := nav.Route{From: w.At(0), To: w.At(399), Radius: 2, Within: 5, InSight: true}
	var paths [4][]ai.Vec2
	var group sync.WaitGroup
	for i := range paths {
		group.Go(func() { paths[i], _ = w.FindPath(r, nil) })
	}
	if group.Wait(); len(paths[0]) == 0 || !slices.Equal(paths[0], paths[3]) {
		t.Fatalf("the paths are %v", paths)
	}
	least := math.Inf(1)
	for range 20 { // under the race detector, a pool drops some of what it is given
		least = min(least, testing.AllocsPerRun(1, func() {
			w.FindPath(r, paths[0])
			w.WhyNot(r)
			w.Slide(xy(-3, 0), r.To, 2)
			w.LineCost(r.From, r.To)
			w.InSight(r.From, r.To)
			w.CanWalk(r.From, r.To, 1)
		}))
	}
	if least > 0 {
		t.Errorf("%v allocations", least)
	}
}

func TestHexes(t *testing.T) {
	for i := range 8 {
		h := nav.Hexes{Columns: 6, Rows: 5, Side: 10, Origin: xy(-40, 7), Flat: i&1 != 0, Even: i&2 != 0}
		if i&4 != 0 {
			h.Size = xy(32, 24)
		}
		w, random := h.Waypoints(), rand.New(rand.NewPCG(1, 1))
		for n := range w.Len() {
			if back, ok := h.Waypoint(h.CellAt(w.At(n))); !ok || back != n {
				t.Fatalf("%+v: waypoint %d lies in the hex of %d", h, n, back)
			}
		}
		middle := h.Center(nav.Cell{X: 2, Y: 2})
		if around := slices.Collect(w.Neighbours(14)); len(around) != 6 || slices.ContainsFunc(around, func(n int) bool { return w.At(n).Dist(middle) > 33 }) {
			t.Fatalf("%+v: the neighbours of 14 are %v", h, around)
		}
		for range 200 {
			p := middle.Add(xy(random.Float64()-0.5, random.Float64()-0.5).Scale(30))
			if !w.CanWalk(middle, p, w.Width()/2) {
				t.Fatalf("%+v: open ground has a hole on the way to %v", h, p)
			}
			for other := range h.Neighbours(h.CellAt(p)) {
				if i&4 == 0 && h.Center(other).Dist(p) < h.Center(h.CellAt(p)).Dist(p) {
					t.Fatalf("%+v: %v is in hex %v, not %v", h, p, other, h.CellAt(p))
				}
			}
		}
	}
}

func TestMisuseOfWaypointsPanics(t *testing.T) {
	for want, misuse := range map[string]func(){
		"finite width":    func() { nav.NewWaypoints(0) },
		"finite numbers":  func() { bend().Add(xy(math.NaN(), 0), nav.Ground{}) },
		"no waypoint 4":   func() { bend().Connect(0, 4) },
		"use two":         func() { bend().Connect(1, 1) },
		"the cost is 0.5": func() { bend().SetGround(0, nav.Ground{Cost: 0.5}) },
		"side above zero": func() { nav.Hexes{Columns: 1, Rows: 1}.Waypoints() },
		"in all":          func() { nav.Hexes{Columns: math.MaxInt, Rows: 2, Side: 1}.Waypoints() },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %q; want %q", got, want)
				}
			}()
			misuse()
		}()
	}
}
