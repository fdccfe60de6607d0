package nav

import (
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

func TestSlide(t *testing.T) {
	g, _ := draw(`
		...#...###
		...#...###
		...#...###
		...#......
		...#...###`)
	for name, c := range map[string]struct {
		from, step ai.Vec2
		radius     float64
		want       ai.Vec2
	}{
		"in the open":           {xy(1, 1), xy(0.5, 1), 0.4, xy(1.5, 2)},
		"head on":               {xy(1, 1), xy(5, 0), 0.4, xy(2.6, 1)},
		"along a wall's seams":  {xy(2.5, 0.5), xy(1, 4), 0.4, xy(2.6, 4.5)},
		"into a corner":         {xy(1, 1), xy(9, 9), 0.4, xy(2.6, 4.6)},
		"a huge step":           {xy(1, 1), xy(1e300, 0), 0.4, xy(2.6, 1)},
		"a point":               {xy(1, 1), xy(5, 1), 0, xy(3, 2)},
		"a point on the edge":   {xy(0, 0), xy(-1, 1), 0, xy(0, 1)},
		"an exact corridor":     {xy(5, 3.5), xy(4, 0), 0.5, xy(9, 3.5)},
		"overlapping, leaving":  {xy(2.8, 1), xy(-1, 0), 0.4, xy(1.6, 1)},
		"overlapping, pressing": {xy(2.8, 1), xy(3, 0), 0.4, xy(2.6, 1)},
		"centre in a wall":      {xy(3.1, 1), xy(0, 0), 0.4, xy(2.6, 1)},
		"wedged":                {xy(8.5, 3.5), xy(-3, 0), 0.7, xy(5.5, 3.5)},
		"buried":                {xy(8.5, 0.5), xy(-3, 0), 0.4, xy(8.5, 0.5)},
		"a NaN step":            {xy(1, 1), xy(math.NaN(), 0), 0.4, xy(1, 1)},
		"an infinite step":      {xy(1, 1), xy(0, math.Inf(1)), 0.4, xy(1, 1)},
		"a negative radius":     {xy(1, 1), xy(1, 0), -1, xy(1, 1)},
		"a huge radius":         {xy(1, 2), xy(5, 0), 1e300, xy(2, 2)},
		"far outside":           {xy(1e300, 1), xy(1, 0), 0.4, xy(1e300, 1)},
	} {
		if got := g.Slide(c.from, c.step, c.radius); !(got.Dist(c.want) < 1e-5) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestSlideNeverEntersOrCrossesAWall(t *testing.T) {
	eachWorld(t, 1500, func(w world) {
		radius := w.radius()
		at := w.Slide(w.point(), ai.Vec2{}, radius)
		if !w.Fits(at, radius) {
			return
		}
		reachable := dijkstra(w.Grid, w.CellAt(at))
		for range 10 {
			step := w.point().Sub(w.point()).Scale([]float64{1, 0.1, 0.01, 1e-10}[w.IntN(4)])
			for range 10 {
				next := w.Slide(at, step, radius)
				if _, ok := reachable[w.CellAt(next)]; !ok || !w.Fits(next, radius) || at.Dist(next) > step.Len()+thin*w.cellSize {
					t.Fatalf("Slide(%v, %v, %v) = %v", at, step, radius, next)
				}
				at = next
			}
		}
	})
}
