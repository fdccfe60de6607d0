package escape_test

import (
	"math/rand/v2"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components/internal/escape"
)

// The grid's own record of what is connected says whether there is a way out.
func TestAWayOutIsFoundOnRandomMapsIfThereIsOne(t *testing.T) {
	random, finder, seen := rand.New(rand.NewPCG(1, 2)), new(escape.Finder), map[escape.Outcome]int{}
	for i := range 3000 {
		cell := []float64{0.05, 16, 900}[i%3]
		grid, radius := nav.NewGridAt(ai.Vec2{X: -3 * cell, Y: cell}, 30, 30, cell), cell*[]float64{0, 0.3, 0.5, 0.9, 1.4}[i%5]
		anyCell := func() nav.Cell { return nav.Cell{X: random.IntN(30), Y: random.IntN(30)} }
		for range int(400 / (1 + 8*radius*radius/cell/cell)) {
			grid.SetCost(anyCell(), nav.Blocked)
		}
		q := escape.Question{Map: nav.ViewOf(grid, ""), Cell: grid.CellSize(), From: grid.Center(anyCell()), Radius: radius, Safe: 12 * cell, Wary: 6 * cell, Places: escape.MaxPlaces}
		if q.Threat = q.From.Add(ai.Vec2{X: cell * random.NormFloat64(), Y: cell}); !grid.Fits(q.From, radius) {
			continue
		}
		way, outcome := finder.Find(q, make([]ai.Vec2, 0, 99))
		seen[outcome]++
		if walkable := grid.CanFollow(q.From, way, radius); !walkable {
			t.Fatalf("map %d: the way %v meets a wall", i, way)
		}
		if outcome == escape.Out {
			if end := way[len(way)-1]; end.Dist(q.Threat) < q.Safe {
				t.Fatalf("map %d: the way ends too near, at %v", i, end)
			}
			continue
		}
		for n := range 900 {
			to := grid.Center(nav.Cell{X: n % 30, Y: n / 30})
			if to.Dist(q.Threat) > q.Safe+cell && grid.Reaches(nav.Route{From: q.From, To: to, Radius: radius}) {
				t.Fatalf("map %d: the outcome is %v, but %v can be reached", i, outcome, to)
			}
		}
	}
	if seen[escape.Out] < 100 || seen[escape.Cornered] < 50 {
		t.Errorf("the outcomes were %v; want plenty of the first two", seen)
	}
}

func BenchmarkFind(b *testing.B) {
	for _, test := range []struct {
		name       string
		cell, safe float64
		places     int
	}{{"glance", 16, 2000, 64}, {"out of a corner", 16, 300, escape.MaxPlaces}, {"shut room", 16, 2000, escape.MaxPlaces}, {"limit", 2, 2000, escape.MaxPlaces}} {
		b.Run(test.name, func(b *testing.B) {
			grid, finder, way := nav.NewGrid(int(640/test.cell), int(640/test.cell), test.cell), new(escape.Finder), make([]ai.Vec2, 0, 8)
			q := escape.Question{Map: nav.ViewOf(grid, ""), Cell: grid.CellSize(), From: ai.Vec2{X: 20, Y: 20}, Threat: ai.Vec2{X: 90, Y: 90}, Radius: 6, Safe: test.safe, Wary: 150, Berth: 25, Places: test.places}
			for b.Loop() {
				finder.Find(q, way)
			}
		})
	}
}
