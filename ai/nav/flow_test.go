package nav

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

// arrows draws a flow's direction at each cell's middle: o has arrived, and x has no way.
func arrows(g *Grid, f *Flow) []string {
	rows := make([]string, g.height)
	for i := range g.costs {
		c := Cell{i % g.width, i / g.width}
		switch d, ok := f.Direction(g.Center(c)); {
		case g.blocked(c):
			rows[c.Y] += "#"
		case !ok:
			rows[c.Y] += "x"
		case d == ai.Vec2{}:
			rows[c.Y] += "o"
		default:
			rows[c.Y] += string([]rune("→↘↓↙←↖↑↗")[int(math.Round(math.Atan2(d.Y, d.X)/(math.Pi/4))+8)%8])
		}
	}
	return rows
}

func TestFlow(t *testing.T) {
	for name, c := range map[string]struct {
		picture        string
		radius, within float64
		want           string
	}{
		"open ground":      {"... .T. ...", 0.3, 0, "↘↓↙ →o← ↗↑↖"},
		"round a wall":     {".#T .#. ...", 0.3, 0, "↓#o ↓#↑ →→↑"},
		"a diagonal crack": {".# #T", 0, 0, "x# #o"},
		"round costly mud": {".9.T .##. ....", 0, 0, "↓→→o ↓##↑ →→→↑"},
		"over cheap mud":   {".2.T .##. ....", 0, 0, "→→→o ↑##↑ →→→↑"},
		"beside a well":    {"...W", 0.3, 1.2, "→→o#"},
		"on a well":        {"...W", 0.3, 0, "xxx#"},
		"too wide":         {"...T", 0.6, 0, "xxxx"},
	} {
		t.Run(name, func(t *testing.T) {
			g, r := draw(c.picture)
			var f Flow
			f.Build(g, Destination{To: []ai.Vec2{r.To}, Radius: c.radius, Within: c.within})
			if got := arrows(g, &f); !slices.Equal(got, strings.Fields(c.want)) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestFlowCostsMatchDijkstra(t *testing.T) {
	var f Flow
	eachWorld(t, 400, func(w world) {
		for range w.IntN(30) {
			w.SetCost(w.cell(), math.Pow(10, 4*w.Float64()))
		}
		var places []ai.Vec2
		want := map[Cell]float64{}
		for range 1 + w.IntN(3) {
			to := w.cell()
			if places = append(places, w.Center(to)); w.blocked(to) {
				continue
			}
			for c, cost := range dijkstra(w.Grid, to) {
				if old, seen := want[c]; !seen || cost < old {
					want[c] = cost
				}
			}
		}
		f.Build(w.Grid, Destination{To: places, Radius: w.Float64() / 2 * w.cellSize})
		for i := range w.costs {
			c := Cell{i % w.width, i / w.width}
			cost, reachable := want[c]
			if got, ok := f.Cost(w.Center(c)); !w.blocked(c) && (ok != reachable || math.Abs(got/w.cellSize-cost) > 1e-6) {
				t.Fatalf("%v costs %v, %v; want %v, %v", c, got/w.cellSize, ok, cost, reachable)
			}
		}
	})
}

func TestFollowingAFlowArrives(t *testing.T) {
	var f Flow
	var finder Finder
	walks := 0
	eachWorld(t, 3000, func(w world) {
		r := Route{To: w.point(), Radius: w.radius(), Within: float64(w.IntN(2)) * w.Float64() * 3 * w.cellSize}
		f.Build(w.Grid, Destination{To: []ai.Vec2{r.To}, Radius: r.Radius, Within: r.Within})
		for range 4 {
			r.From = w.point()
			cost, ok := f.Cost(r.From)
			path, found := finder.Find(w.Grid, r, nil)
			// Find also takes a straight line through a gap that the lattice misses.
			if w.Fits(r.From, r.Radius) && !ok && len(path) > 1 {
				t.Fatalf("%+v: the flow says %v, and Find %v", r, ok, path)
			}
			if !ok || !w.Fits(r.From, r.Radius) && !found {
				continue
			}
			walks++
			at, stride := r.From, w.cellSize/8
			for left := 2*cost + 6*w.cellSize; at.Dist(r.To) > r.Within+stride; left -= stride {
				direction, ok := f.Direction(at)
				if !ok || left < 0 || math.Abs(direction.Len()-1) > 1e-9 {
					t.Fatalf("%+v: stuck at %v, heading %v, %v", r, w.toCells(at), direction, ok)
				}
				at = w.Slide(at, direction.Scale(stride), r.Radius)
			}
		}
	})
	if walks < 3000 {
		t.Errorf("only %d walks had a way", walks)
	}
}

func TestFlowKeepsACrowdSpreadOut(t *testing.T) {
	var f Flow
	f.Build(NewGrid(20, 5, 1), Destination{To: []ai.Vec2{xy(18.5, 2.5)}})
	if got, _ := f.Direction(xy(3.2, 2.9)); got != xy(1, 0) {
		t.Errorf("off the middle of its cell, a body heads %v", got)
	}
}

func TestFlowWithBadInputLeadsNowhere(t *testing.T) {
	g, r := draw("S.. ... ..T")
	var f Flow
	nowhere := func(what any, p ai.Vec2) {
		t.Helper()
		_, priced := f.Cost(p)
		if d, ok := f.Direction(p); ok || priced || d != (ai.Vec2{}) {
			t.Errorf("%+v: from %v it gives %v, %v, %v", what, p, d, ok, priced)
		}
	}
	nowhere("the zero Flow", r.From)
	to := []ai.Vec2{r.To}
	for _, d := range []Destination{
		{}, {To: badPoints, Within: 5000}, {To: to, Radius: -1}, {To: to, Radius: math.NaN()},
		{To: to, Radius: 1e12}, {To: to, Within: -1}, {To: to, Within: math.NaN()},
	} {
		f.Build(g, Destination{To: to})
		f.Build(g, d)
		nowhere(d, r.From)
	}
	for _, radius := range []float64{0, 0.8} {
		f.Build(g, Destination{To: to, Radius: radius, Within: math.Inf(1)})
		for _, p := range badPoints {
			nowhere("a bad point", p)
		}
	}
}

func TestFlowGoesStaleWithItsGrid(t *testing.T) {
	g, r := draw("S.T")
	var f Flow
	unbuilt := f.Stale()
	f.Build(g, Destination{To: []ai.Vec2{r.To}})
	built := f.Stale()
	g.SetCost(Cell{1, 0}, Blocked)
	if !unbuilt || built || !f.Stale() {
		t.Errorf("stale before building: %v, after: %v, after a change: %v", unbuilt, built, f.Stale())
	}
}

func TestFlowIsSharedAndDoesNotAllocateOnceWarm(t *testing.T) {
	g, r := draw(twoWide)
	var f Flow
	d := Destination{To: []ai.Vec2{r.To}, Within: 0.8}
	allocations := testing.AllocsPerRun(10, func() {
		for _, d.Radius = range [...]float64{0.3, 0.9} {
			f.Build(g, d)
			f.Direction(xy(0.1, 0.1))
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got, ok := f.Direction(r.From); !ok || got.X <= 0 {
				t.Errorf("the way is %v, %v", got, ok)
			}
		})
	}
	group.Wait()
}

func BenchmarkFlowAcrossRooms(b *testing.B) {
	g, d := rooms(), Destination{To: []ai.Vec2{xy(250, 250)}, Radius: 0.4}
	var f Flow
	for b.Loop() {
		f.Build(g, d)
	}
}
