package nav

import (
	"math"
	"testing"
)

func TestPricesMatchTheGeometry(t *testing.T) {
	var l lattice
	eachWorld(t, 1500, func(w world) {
		l.fit(w.Grid, w.radius()/w.cellSize)
		for i := range int32(len(w.costs)) {
			c := l.cell(i)
			if !w.passable(l.point(c), l.point(c), l.radius) {
				continue
			}
			var prices [8]float64
			l.price(c, &prices)
			for d, got := range prices {
				want := float64(Blocked)
				if from, to := l.point(c), l.point(c.add(block[d])); w.passable(from, to, l.radius) {
					want, _ = w.lineCost(from, to)
				}
				if math.Abs(got-want) > 1e-6 {
					t.Fatalf("radius %v: from %v by %v costs %v, want %v", l.radius, c, block[d], got, want)
				}
			}
		}
	})
}
