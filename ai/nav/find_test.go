package nav

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

const twoWide = `
	...######...
	.S.......###
	.........###
	...####..###
	#######..###
	######....##
	######.T..##
	######....##`

const threeWide = `
	.....#.....
	...........
	..S.....T..
	...........
	.....#.....`

func TestFind(t *testing.T) {
	for name, c := range map[string]struct {
		picture        string
		radius, within float64
		found          bool
		want           []ai.Vec2
	}{
		"open ground":        {"S.... ..... ....T", 0.3, 0, true, []ai.Vec2{xy(4.5, 2.5)}},
		"a wall":             {"S#T", 0, 0, false, nil},
		"a diagonal crack":   {"S# #T", 0, 0, false, nil},
		"round a corner":     {"S# .T", 0, 0, true, []ai.Vec2{xy(0.5, 1.5), xy(1.5, 1.5)}},
		"through cheap mud":  {"S2T .#. ...", 0, 0, true, []ai.Vec2{xy(2.5, 0.5)}},
		"round costly mud":   {"S9T .#. ...", 0, 0, true, []ai.Vec2{xy(0.5, 2.5), xy(2.5, 2.5), xy(2.5, 0.5)}},
		"no cut through mud": {"S222T .....", 0, 0, true, []ai.Vec2{xy(1.5, 1.5), xy(3.5, 1.5), xy(4.5, 0.5)}},
		"an exact door":      {"S.#.. ..... ..#.T", 0.5, 0, true, nil},
		"a tight door":       {"...#... .S...T. ...#...", 0.51, 0, false, nil},
		"two wide":           {twoWide, 0.6, 0, true, nil},
		"exactly two wide":   {twoWide, 1, 0, true, nil},
		"over two wide":      {twoWide, 1.01, 0, false, nil},
		"exactly three wide": {threeWide, 1.5, 0, true, nil},
		"over three wide":    {threeWide, 1.51, 0, false, nil},
		"on a well":          {"S#. ... .#W", 0.3, 0, false, nil},
		"beside a well":      {"S#. ... .#W", 0.3, 0.85, true, nil},
		"short of a well":    {"S#. ... .#W", 0.3, 0.75, false, nil},
		"already there":      {"S.T", 0.3, 2.5, true, []ai.Vec2{xy(0.5, 0.5)}},
	} {
		t.Run(name, func(t *testing.T) {
			g, r := draw(c.picture)
			r.Radius, r.Within = c.radius, c.within
			path, found := new(Finder).Find(g, r, nil)
			if found != c.found || c.want != nil && !slices.Equal(path, c.want) {
				t.Fatalf("got %v, %v; want %v, %v", path, found, c.want, c.found)
			}
			if found {
				checkPath(t, g, r, path)
			}
		})
	}
}

func TestFindAgainstWalls(t *testing.T) {
	g, _ := draw(`
		...#...
		...#...
		.......`)
	for name, r := range map[string]Route{
		"overlapping start":   {From: xy(2.8, 0.2), To: xy(6, 1), Radius: 0.4},
		"start in a wall":     {From: xy(3.1, 0.5), To: xy(6, 1), Radius: 0.4},
		"point on a wall":     {From: xy(3, 0.5), To: xy(6, 1)},
		"target hugs a wall":  {From: xy(1, 1), To: xy(4.05, 0.9), Radius: 0.4, Within: 0.36},
		"target in a corner":  {From: xy(1, 1), To: xy(4.1, 0.1), Radius: 0.4, Within: 0.43},
		"start is the target": {From: xy(1, 1), To: xy(1, 1), Radius: 0.4},
	} {
		t.Run(name, func(t *testing.T) {
			path, _ := new(Finder).Find(g, r, nil)
			checkPath(t, g, r, path)
		})
	}
}

// dijkstra returns the cost, in cells, of reaching each cell that can be reached.
func dijkstra(g *Grid, from Cell) map[Cell]float64 {
	done, open := map[Cell]float64{}, map[Cell]float64{from: 0}
	for len(open) > 0 {
		at, least := Cell{}, math.Inf(1)
		for c, cost := range open {
			if cost < least {
				at, least = c, cost
			}
		}
		delete(open, at)
		done[at] = least
		for i := range 9 {
			dx, dy := i%3-1, i/3-1
			next := Cell{at.X + dx, at.Y + dy}
			if _, seen := done[next]; seen || g.blocked(next) || g.blocked(Cell{at.X, next.Y}) || g.blocked(Cell{next.X, at.Y}) {
				continue
			}
			cost := least + math.Hypot(float64(dx), float64(dy))*(g.Cost(at)+g.Cost(next))/2
			if old, seen := open[next]; !seen || cost < old {
				open[next] = cost
			}
		}
	}
	return done
}

func trailCost(g *Grid, trail []ai.Vec2) (total float64) {
	for i := 1; i < len(trail); i++ {
		cost, _ := g.lineCost(trail[i-1], trail[i])
		total += cost
	}
	return total
}

// unsmoothed returns the path that a Finder's search has found, or nil if it needed none.
func (f *Finder) unsmoothed() []ai.Vec2 {
	if f.status != ai.Success || f.spent <= 1 {
		return nil
	}
	trail := []ai.Vec2{f.question.start}
	for point := range f.own.trace {
		trail = append(trail, point.at)
	}
	end, _ := f.question.lastLeg(trail[len(trail)-1], f.ends[0].central)
	return append(trail, end)
}

func TestSearchMatchesDijkstra(t *testing.T) {
	var f Finder
	eachWorld(t, 600, func(w world) {
		from := w.cell()
		if w.blocked(from) {
			return
		}
		costs := dijkstra(w.Grid, from)
		for range 10 {
			to := w.cell()
			_, found := f.Find(w.Grid, Route{From: w.Center(from), To: w.Center(to), Radius: w.Float64() / 2 * w.cellSize}, nil)
			want, reachable := costs[to]
			if found != reachable {
				t.Fatalf("%v to %v: found is %v", from, to, found)
			}
			if trail := f.unsmoothed(); trail != nil && math.Abs(trailCost(w.Grid, trail)-want) > 1e-4 {
				t.Fatalf("%v to %v costs %v, want %v", from, to, trailCost(w.Grid, trail), want)
			}
		}
	})
}

func TestLineCostMatchesSampling(t *testing.T) {
	eachWorld(t, 300, func(w world) {
		a, b := w.cell().middle(), w.cell().middle().Add(xy(w.Float64()-0.5, w.Float64()-0.5))
		const samples = 20000
		var want float64
		for i := range samples {
			want += w.Cost(cellOf(a.Add(b.Sub(a).Scale((float64(i)+0.5)/samples)))) * a.Dist(b) / samples
		}
		if got, _ := w.sumCosts(a, b); math.Abs(got-want) > 0.05 {
			t.Fatalf("%v to %v costs %v, want %v", a, b, got, want)
		}
	})
}

func TestPathsAreWalkableAndRepeatable(t *testing.T) {
	var warm Finder
	warm.own.epoch = math.MaxUint16 - 99 // wraps during the test
	found := 0
	eachWorld(t, 2000, func(w world) {
		for range 5 {
			r := Route{From: w.point(), To: w.point(), Radius: w.radius(), Within: float64(w.IntN(2)) * w.Float64() * 3 * w.cellSize}
			path, ok := warm.Find(w.Grid, r, nil)
			if again, _ := new(Finder).Find(w.Grid, r, nil); !slices.Equal(path, again) {
				t.Fatalf("%+v: a used Finder gives %v, a new one %v", r, path, again)
			}
			if ok {
				found++
				checkPath(t, w.Grid, r, path)
			}
		}
	})
	if found < 4000 {
		t.Errorf("only %d routes had a path", found)
	}
}

func TestSmoothingNeverRaisesCost(t *testing.T) {
	var f Finder
	eachWorld(t, 4000, func(w world) {
		r := Route{From: w.point(), To: w.point(), Radius: w.radius()}
		f.Find(w.Grid, r, nil)
		if trail := f.unsmoothed(); trail != nil {
			if before, after := trailCost(w.Grid, trail), trailCost(w.Grid, f.trail.points); after > before+1e-6 {
				t.Fatalf("%+v: cost rose from %v to %v", r, before, after)
			}
		}
	})
}

// A body gets wherever its bounding square, rounded up to whole cells, can go;
// one that fits in a cell gets from any spot to any other that is connected.
func TestClearancePromise(t *testing.T) {
	var f Finder
	eachWorld(t, 1500, func(w world) {
		span := 1 + w.IntN(4)
		radius := (float64(span) - float64(w.IntN(2))*w.Float64()) / 2 * w.cellSize
		squares := NewGrid(w.width, w.height, w.cellSize)
		for i := range w.costs {
			c := Cell{i % w.width, i / w.width}
			for j := range span * span {
				if w.blocked(c.add(Cell{j % span, j / span})) {
					squares.SetCost(c, Blocked)
				}
			}
		}
		from, to := w.point(), w.point()
		a, b := w.CellAt(from), w.CellAt(to)
		if span > 1 {
			shift := w.toWorld(xy(1, 1)).Scale(float64(span-1) / 2)
			from, to = w.Center(a).Add(shift), w.Center(b).Add(shift)
		}
		if squares.blocked(a) || !w.Fits(from, radius) || !w.Fits(to, radius) {
			return
		}
		_, connected := dijkstra(squares, a)[b]
		if _, ok := f.Find(w.Grid, Route{From: from, To: to, Radius: radius}, nil); connected && !ok {
			t.Fatalf("no path from %v to %v at radius %v", from, to, radius)
		}
	})
}

func TestWorkFollowsTheWalkAndNotTheMap(t *testing.T) {
	g := NewGrid(1024, 1024, 1)
	g.SetCost(Cell{500, 500}, Blocked)
	for most, r := range map[int]Route{
		40:   {From: xy(497.5, 500.5), To: xy(503.5, 500.5), Radius: 0.3},
		1000: {From: xy(300.5, 400.5), To: xy(700.5, 600.5), Radius: 0.3},
	} {
		var f Finder
		if _, found := f.Find(g, r, nil); !found || f.spent < 2 || f.spent > most {
			t.Errorf("%+v: found is %v after %d units", r, found, f.spent)
		}
	}
}

func TestNoAllocationOnceWarm(t *testing.T) {
	g, r := draw(twoWide)
	r.Within = 0.2
	var f Finder
	var path []ai.Vec2
	allocations := testing.AllocsPerRun(10, func() {
		for _, r.Radius = range [...]float64{0.3, 0.9} {
			path, _ = f.Find(g, r, path)
			g.Slide(xy(0.1, 0.1), xy(9, 3), r.Radius)
		}
	})
	checkPath(t, g, r, path)
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestGoroutinesShareAGrid(t *testing.T) {
	g, r := draw(twoWide)
	want, _ := new(Finder).Find(g, r, nil)
	g.SetCost(Cell{11, 0}, Blocked) // which the first of them must repair
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			g.Reaches(Route{From: r.From, To: r.To, Radius: 0.9})
			if got, ok := new(Finder).Find(g, r, nil); !ok || !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
}

func rooms() *Grid {
	g := NewGrid(256, 256, 1)
	for wall := 16; wall < 256; wall += 16 {
		for i := range 256 {
			if door := 2 + (wall/16*5+i/16*3)%11; i%16 != door && i%16 != door+1 {
				g.SetCost(Cell{wall, i}, Blocked)
				g.SetCost(Cell{i, wall}, Blocked)
			}
		}
	}
	return g
}
