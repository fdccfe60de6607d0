package nav

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

func xy(x, y float64) ai.Vec2 { return ai.Vec2{X: x, Y: y} }

// draw builds a grid of unit cells: # is a wall, a digit is a cost, S is the
// route's start, T its target, and W a target on a wall.
func draw(picture string) (*Grid, Route) {
	rows := strings.Fields(picture)
	g := NewGrid(len(rows[0]), len(rows), 1)
	var r Route
	for y, row := range rows {
		for x, char := range row {
			c := Cell{x, y}
			switch {
			case char == '#' || char == 'W':
				g.SetCost(c, Blocked)
			case char >= '1' && char <= '9':
				g.SetCost(c, float64(char-'0'))
			case char == 'S':
				r.From = g.Center(c)
			}
			if char == 'T' || char == 'W' {
				r.To = g.Center(c)
			}
		}
	}
	return g, r
}

// world is a random grid and the source that made it.
type world struct {
	*Grid
	*rand.Rand
}

// eachWorld runs check on seeded grids, and names the seed that fails.
func eachWorld(t *testing.T, count uint64, check func(world)) {
	t.Helper()
	var seed uint64
	defer func() {
		if t.Failed() {
			t.Logf("seed %d", seed)
		}
	}()
	for ; seed < count; seed++ {
		random := rand.New(rand.NewPCG(seed, 1))
		g := NewGrid(4+random.IntN(14), 4+random.IntN(14), []float64{1, 32, 0.1, 7.3}[random.IntN(4)])
		walls, mud := random.Float64()*random.Float64()*0.5, float64(random.IntN(3))*0.2
		for y := range g.height {
			for x := range g.width {
				if random.Float64() < walls {
					g.SetCost(Cell{x, y}, Blocked)
				} else if random.Float64() < mud {
					g.SetCost(Cell{x, y}, 1+random.Float64()*8)
				}
			}
		}
		check(world{g, random})
	}
}

func (w world) cell() Cell { return Cell{w.IntN(w.width), w.IntN(w.height)} }

// point favours corners, edges and middles of cells, where rounding matters.
func (w world) point() ai.Vec2 {
	if w.IntN(3) == 0 {
		return w.toWorld(xy(float64(w.IntN(2*w.width))/2, float64(w.IntN(2*w.height))/2))
	}
	return w.toWorld(xy(w.Float64()*float64(w.width), w.Float64()*float64(w.height)))
}

func (w world) radius() float64 {
	return w.cellSize * []float64{0, 0.5, 1, w.Float64() / 2, w.Float64() * 1.6}[w.IntN(5)]
}

// bruteGap returns the distance from a segment to the nearest blocked cell,
// by ternary search against every one.
func bruteGap(g *Grid, a, b ai.Vec2) float64 {
	least := math.Inf(1)
	for i, cost := range g.costs {
		if cost != Blocked {
			continue
		}
		center := g.Center(Cell{i % g.width, i / g.width})
		gap := func(t float64) float64 {
			p := a.Add(b.Sub(a).Scale(t)).Sub(center)
			return xy(max(math.Abs(p.X)-g.cellSize/2, 0), max(math.Abs(p.Y)-g.cellSize/2, 0)).Len()
		}
		low, high := 0.0, 1.0
		for range 75 {
			if third := (high - low) / 3; gap(low+third) < gap(high-third) {
				high -= third
			} else {
				low += third
			}
		}
		least = min(least, gap(low))
	}
	return least
}

// checkPath fails unless path is a walkable answer to r.
func checkPath(t *testing.T, g *Grid, r Route, path []ai.Vec2) {
	t.Helper()
	at := r.From
	for i, next := range path {
		if i == 0 && !g.Fits(at, r.Radius) {
			at = next
		}
		if !g.CanWalk(at, next, r.Radius) {
			t.Fatalf("%+v: cannot walk leg %d of %v", r, i, path)
		}
		at = next
	}
	if len(path) == 0 || at.Dist(r.To) > r.Within {
		t.Fatalf("%+v: %v does not arrive", r, path)
	}
}

var badPoints = []ai.Vec2{
	xy(math.NaN(), 1), xy(1, math.NaN()), xy(math.Inf(1), 1), xy(1, math.Inf(-1)),
	xy(1e300, -1e300), xy(-0.01, 1), xy(1, 1000),
}
