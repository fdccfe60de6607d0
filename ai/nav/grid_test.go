package nav

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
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
		"origin is {NaN 0}":  func() { NewGridAt(xy(math.NaN(), 0), 2, 2, 1) },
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

func TestAnOriginShiftsEverythingAndNothingElse(t *testing.T) {
	origin := xy(-1024, 512)
	eachWorld(t, 400, func(w world) {
		if w.cellSize != 32 { // at which the shift is exact
			return
		}
		moved := NewGridAt(origin, w.width, w.height, w.cellSize)
		for i, cost := range w.costs {
			moved.SetCost(Cell{i % w.width, i / w.width}, cost)
		}
		if moved.Revision() == w.Revision() || moved.Origin() != origin || moved.CellAt(origin.Add(xy(40, -1))) != (Cell{1, -1}) {
			t.Fatalf("the origin is %v, and its cell %v", moved.Origin(), moved.CellAt(origin))
		}
		for range 10 {
			r := Route{From: w.Center(w.cell()), To: w.Center(w.cell()), Radius: w.radius(), Closest: true}
			want, _ := new(Finder).Find(w.Grid, r, nil)
			slid := w.Slide(r.From, xy(70, 50), r.Radius)
			r.From, r.To = r.From.Add(origin), r.To.Add(origin)
			got, _ := new(Finder).Find(moved, r, nil)
			shifted := func(a, b ai.Vec2) bool { return a.Dist(b.Add(origin)) < 1e-6 }
			if !slices.EqualFunc(got, want, shifted) || !shifted(moved.Slide(r.From, xy(70, 50), r.Radius), slid) {
				t.Fatalf("%+v gives %v, and with no origin %v", r, got, want)
			}
		}
	})
}

func TestACopyChangesApart(t *testing.T) {
	var kept *Grid
	eachWorld(t, 200, func(w world) {
		for range 3 {
			kept = w.Copy(kept)
			r := Route{From: w.point(), To: w.point(), Radius: w.radius()}
			want, _ := new(Finder).Find(w.Grid, r, nil)
			revision := w.Revision()
			w.SetCost(w.cell(), 77+w.Float64())
			if got, _ := new(Finder).Find(kept, r, nil); kept.Revision() != revision || !slices.Equal(got, want) {
				t.Fatalf("%+v: the copy gives %v, want %v", r, got, want)
			}
		}
	})
}
