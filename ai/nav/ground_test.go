package nav

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

var (
	window = Ground{Name: "window", Blocked: true}
	smoke  = Ground{Name: "smoke", Opaque: true}
	water  = Ground{Name: "water", Blocked: true}
	mud    = Ground{Name: "mud", Cost: 4}
)

func TestGroundBlocksFeetAndEyesApart(t *testing.T) {
	for _, c := range []struct {
		ground       Ground
		walks, sight bool
	}{{Ground{}, true, true}, {window, false, true}, {smoke, true, false}, {Wall(), false, false}} {
		g, r := draw("S...T")
		g.SetGround(Cell{2, 0}, c.ground)
		got := fmt.Sprint(g.Reaches(r), g.InTouch(r.From, r.To), g.LineOfSight(r.From, r.To), g.InSight(r.From, r.To), g.Ground(Cell{2, 0}))
		if want := fmt.Sprint(c.walks, c.walks, c.sight, c.sight, c.ground); got != want {
			t.Errorf("got %s; want %s", got, want)
		}
	}
}

func TestTallGrassHidesButDoesNotBlind(t *testing.T) {
	g, r := draw("S...T")
	g.SetGround(g.CellAt(r.To), smoke)
	if g.InSight(r.From, r.To) || !g.InSight(r.To, r.From) || !g.InSight(xy(3.6, 0.5), r.To) {
		t.Errorf("seen %v, sees %v, seen from beside %v", g.InSight(r.From, r.To), g.InSight(r.To, r.From), g.InSight(xy(3.6, 0.5), r.To))
	}
}

func TestAnArcherStopsAtThePit(t *testing.T) {
	g, r := draw(`
		S#.......
		.#.......
		........T
		.........
		.........
		.........`)
	g.Paint(Rect(xy(6, 0), xy(7, 5)), window)
	r.Within, r.InSight = 3.5, true
	if path, _ := g.FindPath(r, nil); g.PathCost(r.From, path) > 7 {
		t.Errorf("it goes round by %v", path)
	}
}

func TestEachMoverHasItsOwnCosts(t *testing.T) {
	g, r := draw("S...T")
	g.SetMover("fish", Costs{"water": 1, "": Blocked})
	g.SetGround(Cell{2, 0}, water)
	g.SetGround(Cell{3, 0}, mud)
	g.SetMover("flyer", Costs{"water": 1, "mud": 1})
	g.For("fish").SetGround(Cell{1, 0}, water)
	g.SetLink("bridge", Link{From: r.From, To: xy(3.5, 0.5), Kind: "bridge", Movers: []string{"guard", "ogre", "porter"}})
	g.SetMover("ogre", Costs{"bridge": Blocked})
	g.SetMover("porter", Costs{"bridge": 2})
	for mover, want := range map[string]float64{"": 0, "cat": 0, "fish": 0, "ogre": 0, "flyer": 4, "guard": 5.5, "porter": 8.5} {
		if path, _ := g.For(mover).FindPath(r, nil); g.For(mover).PathCost(r.From, path) != want {
			t.Errorf("%q goes by %v, for %v; want %v", mover, path, g.For(mover).PathCost(r.From, path), want)
		}
	}
	if !g.For("fish").CanWalk(xy(1.5, 0.5), xy(2.5, 0.5), 0.4) || !slices.Equal(g.Movers(), []string{"fish", "flyer", "guard", "ogre", "porter"}) {
		t.Errorf("the fish cannot swim, or the movers are %q", g.Movers())
	}
}

func (w world) shape() Shape {
	a, b := w.point(), w.point()
	return []Shape{
		Rect(a, b), Circle(a, w.radius()+w.cellSize/8), Polygon(a, b, w.point(), w.point(), w.point()), Line(w.cellSize*(0.1+w.Float64()), a, b, w.point()),
		Ellipse(ai.Vec2{}, xy(3, 1).Scale(w.cellSize)).Placed(a, 360*w.Float64()),
	}[w.IntN(5)]
}

// Whatever the order of changes, a grid must equal one that is built from what is left.
func TestObstaclesRestoreTheGround(t *testing.T) {
	grounds := []Ground{{}, window, smoke, water, mud, Wall(), {Blocked: true}, {Cost: 2, Opaque: true}}
	swimmer := Costs{"water": 2, "mud": Blocked, "wall": 9, "": 3}
	type placed struct {
		Shape
		Ground
	}
	eachWorld(t, 150, func(w world) {
		under, down := map[Cell]Ground{}, map[string]placed{}
		for i := range w.costs {
			under[Cell{i % w.width, i / w.width}] = w.Ground(Cell{i % w.width, i / w.width})
		}
		for step := range 30 {
			name, ground := fmt.Sprint(w.IntN(5)), grounds[w.IntN(len(grounds))]
			switch c := w.cell(); w.IntN(3) {
			case 0:
				w.SetGround(c, ground)
				under[c] = ground
			case 1:
				down[name] = placed{w.shape(), ground}
				w.SetObstacle(name, down[name].Shape, ground)
			default:
				delete(down, name)
				w.RemoveObstacle(name)
			}
			if step == 10 {
				w.SetMover("swimmer", swimmer)
			}
		}
		for mover, own := range map[string]Costs{"": nil, "swimmer": swimmer} {
			want := NewGrid(w.width, w.height, w.cellSize)
			for c, ground := range under {
				if w.Ground(c) != ground {
					t.Fatalf("the ground of %v is %+v; want %+v", c, w.Ground(c), ground)
				}
				cost, opaque := own.of(ground), ground.Opaque
				for _, o := range down {
					if added := own.of(o.Ground); slices.Contains(slices.Collect(w.Cells(o.Shape)), c) {
						if o.Name == "" {
							added = o.cost()
						}
						cost, opaque = max(cost, added)*min(cost, added, 1), opaque || o.Opaque
					}
				}
				want.SetGround(c, groundOf("", cost, opaque))
			}
			got := w.For(mover)
			if !slices.Equal(got.costs, want.costs) || got.Revision() != want.Revision() || got.Copy(w.Copy(nil)).Revision() != want.Revision() {
				t.Fatalf("to %q the costs are %v; want %v, and the same revision", mover, got.costs, want.costs)
			}
		}
	})
}

func TestShapesCoverTheCellsThatTheyOverlap(t *testing.T) {
	for name, c := range map[string]struct {
		Shape
		want string
	}{
		"an aligned box":  {Rect(xy(1, 1), xy(3, 2)), "..... .##.. ....."},
		"a sliver":        {Rect(xy(0.9, 1.4), xy(2.1, 1.5)), "..... ###.. ....."},
		"a turned box":    {Rect(xy(0, 0), xy(2, 1)).Placed(xy(2, 0), 90), ".#... .#... ....."},
		"a triangle":      {Polygon(xy(0, 0), xy(3, 3), xy(0, 3)), "#.... ##... ###.."},
		"a circle":        {Circle(xy(2.5, 1.5), 0.6), "..#.. .###. ..#.."},
		"a snug circle":   {Circle(xy(2.5, 1.5), 0.5), "..... ..#.. ....."},
		"an ellipse":      {Ellipse(xy(2.5, 1.5), xy(2, 0.5)), "..... ##### ....."},
		"a thin line":     {Line(0, xy(0.5, 0.5), xy(2.5, 0.5), xy(2.5, 2.5)), "###.. ..#.. ..#.."},
		"a line on edges": {Line(0, xy(1, 0.5), xy(1, 1.5)), "##... ##... ....."},
		"a huge box":      {Rect(xy(-1e30, 2), xy(1e30, 1e30)), "..... ..... #####"},
		"off the grid":    {Circle(xy(-9, 1), 2), "..... ..... ....."},
		"not a number":    {Circle(xy(math.NaN(), 1), 2), "..... ..... ....."},
		"nothing":         {Shape{}, "..... ..... ....."},
	} {
		picture := []byte("..... ..... .....")
		for cell := range NewGrid(5, 3, 1).Cells(c.Shape) {
			picture[cell.Y*6+cell.X] = '#'
		}
		if string(picture) != c.want {
			t.Errorf("%s covers %s; want %s", name, picture, c.want)
		}
	}
}

func TestMisuseOfGroundAndLinksPanicsWithTheRemedy(t *testing.T) {
	g := NewGrid(2, 2, 1)
	for want, misuse := range map[string]func(){
		"the cost is 0.5; use 1 to":     func() { g.Paint(Shape{}, Ground{Cost: 0.5}) },
		"outside the grid":              func() { g.SetGround(Cell{2, 0}, mud) },
		"give this kind of mover":       func() { g.SetMover("", nil) },
		`"mud" to "cat" is -1`:          func() { g.SetMover("cat", Costs{"mud": -1}) },
		`link "a": its two ends`:        func() { g.SetLink("a", Link{}) },
		"its cost is NaN; use a finite": func() { g.SetLink("a", Link{To: xy(1, 1), Cost: math.NaN()}) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q; want %q", got, want)
				}
			}()
			misuse()
		}()
	}
}
