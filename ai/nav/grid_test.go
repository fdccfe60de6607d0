package nav

import (
	"math"
	"strings"
	"testing"
)

func TestCells(t *testing.T) {
	g := NewGrid(4, 3, 16)
	if w, h := g.Size(); w != 4 || h != 3 || g.CellSize() != 16 {
		t.Errorf("size is %d by %d of %v", w, h, g.CellSize())
	}
	if got := g.CellAt(xy(16, -0.1)); got != (Cell{1, -1}) {
		t.Errorf("CellAt = %v", got)
	}
	if got := g.Center(Cell{3, 2}); got != xy(56, 40) {
		t.Errorf("Center = %v", got)
	}
	for _, p := range badPoints {
		if cost := g.Cost(g.CellAt(p)); cost != Blocked {
			t.Errorf("cost at %v is %v", p, cost)
		}
	}
}

func TestMisusePanics(t *testing.T) {
	g := NewGrid(2, 2, 1)
	for want, misuse := range map[string]func(){
		"size is 0 by 2":     func() { NewGrid(0, 2, 1) },
		"size is 2 by 40000": func() { NewGrid(2, 40000, 1) },
		"cell size is 0":     func() { NewGrid(2, 2, 0) },
		"cell size is NaN":   func() { NewGrid(2, 2, math.NaN()) },
		"cell size is +Inf":  func() { NewGrid(2, 2, math.Inf(1)) },
		"{2 0} is outside":   func() { g.SetCost(Cell{2, 0}, 1) },
		"{0 0} is 0.5":       func() { g.SetCost(Cell{}, 0.5) },
		"{0 0} is NaN":       func() { g.SetCost(Cell{}, math.NaN()) },
		"{0 0} is +Inf":      func() { g.SetCost(Cell{}, math.Inf(1)) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got, _ := recover().(string); !strings.Contains(got, want) {
					t.Errorf("panic is %q", got)
				}
			}()
			misuse()
		})
	}
}

func TestRevisionFollowsContents(t *testing.T) {
	g := NewGrid(2, 2, 1)
	revisions, contents := map[[4]float64]uint64{}, map[uint64][4]float64{}
	eachWorld(t, 3000, func(w world) {
		g.SetCost(Cell{w.IntN(2), w.IntN(2)}, []float64{Blocked, math.Copysign(0, -1), 1, 2}[w.IntN(4)])
		costs, revision := [4]float64(g.costs), g.Revision()
		if old, seen := revisions[costs]; seen && old != revision {
			t.Fatalf("%v has two revisions", costs)
		}
		if old, seen := contents[revision]; seen && old != costs {
			t.Fatalf("%v and %v share a revision", old, costs)
		}
		revisions[costs], contents[revision] = revision, costs
	})
	plain := NewGrid(2, 3, 1).Revision()
	if plain != NewGrid(2, 3, 1).Revision() || plain == NewGrid(3, 2, 1).Revision() || plain == NewGrid(2, 3, 2).Revision() {
		t.Error("the revision does not follow the grid's shape")
	}
}
