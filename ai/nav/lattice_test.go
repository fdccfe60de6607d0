package nav

import (
	"math"
	"testing"
)

func TestMovesMatchTheGeometry(t *testing.T) {
	eachWorld(t, 500, func(w world) {
		for range 3 { // bodies of nearly one size share a lattice
			radius := w.radius() / w.cellSize
			l := w.latticeFor(radius)
			for i, moves := range l.moves {
				c := l.cell(int32(i))
				for d, step := range block[:8] {
					from, to := l.point(c), l.point(c.add(step))
					if moves.has(d) != w.passable(from, to, radius) {
						t.Fatalf("radius %v: the move from %v by %v is %v", radius, c, step, moves.has(d))
					}
					if want, _ := w.lineCost(from, to); moves.has(d) && math.Abs(l.moveCost(i, d)-want) > 1e-6 {
						t.Fatalf("radius %v: from %v by %v costs %v, want %v", radius, c, step, l.moveCost(i, d), want)
					}
				}
			}
		}
	})
}

func TestAChangeIsRepairedWhereItFell(t *testing.T) {
	g := rooms()
	l := g.latticeFor(0.4)
	if g.SetCost(Cell{16, 8}, 5); len(l.stale) == 0 || len(l.stale) > 4 {
		t.Errorf("%d of %d tiles are stale", len(l.stale), len(l.tiles))
	}
	if g.latticeFor(0.1) != l || len(l.stale) != 0 {
		t.Errorf("another narrow body has another lattice, or %d tiles are still stale", len(l.stale))
	}
}

func TestEverGrowingBodiesKeepFewLattices(t *testing.T) {
	g := NewGrid(40, 40, 1)
	for radius := 0.0; radius < 12; radius += 0.05 {
		if !g.Reaches(Route{From: xy(20, 20), To: xy(21, 21), Radius: radius}) {
			t.Fatalf("no way at radius %v", radius)
		}
	}
	if got := len(g.lattices.list()); got != mostLattices {
		t.Errorf("%d lattices", got)
	}
}
