package nav_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

func takesOneWay(g *nav.Grid, from ai.Vec2, path []ai.Vec2) bool {
	for _, to := range path {
		if link, _ := g.LinkBetween(from, to); link.OneWay {
			return true
		}
		from = to
	}
	return false
}

func TestCostsFromOneStartShareASearchAndHonourOneWayLinks(t *testing.T) {
	shared := 0
	for seed := range uint64(30) {
		random, g := rand.New(rand.NewPCG(seed, 2)), nav.NewGrid(24, 24, 1)
		anywhere := func() ai.Vec2 { return g.Center(nav.Cell{X: random.IntN(24), Y: random.IntN(24)}) }
		for range 170 {
			g.SetCost(g.CellAt(anywhere()), [...]float64{nav.Blocked, nav.Blocked, nav.Blocked, 2}[random.IntN(4)])
		}
		for i := range seed % 3 {
			if link := (nav.Link{From: anywhere(), To: anywhere(), Cost: 1, OneWay: i == 0}); link.Check() == nil {
				g.SetLink(string(rune('a'+i)), link)
			}
		}
		var finder nav.SharedFinder
		from, _ := g.NearestOpen(anywhere(), 0.3)
		for range 80 {
			to := anywhere()
			got, found := finder.Cost(g, from, to, 0.3)
			alone, _ := new(nav.SharedFinder).Cost(g, from, to, 0.3)
			path, exists := g.FindPath(nav.Route{From: from, To: to, Radius: 0.3}, nil)
			back, _ := g.FindPath(nav.Route{From: to, To: from, Radius: 0.3}, nil)
			either := !takesOneWay(g, from, path) && !takesOneWay(g, to, back) && got == g.PathCost(to, back)
			if want := g.PathCost(from, path); found != exists || found && (got != alone || got != want && !either) {
				t.Fatalf("seed %d, %v to %v: %v (%v), alone %v; the path costs %v (%v)", seed, from, to, got, found, alone, want, exists)
			}
		}
		shared += len(slices.Collect(finder.Fields(g)))
	}
	if shared < 15 {
		t.Errorf("only %d searches were shared", shared)
	}
}

func TestWhatAShapeContains(t *testing.T) {
	notch := nav.Polygon(ai.Vec2{}, ai.Vec2{X: 10}, ai.Vec2{X: 10, Y: 10}, ai.Vec2{X: 5, Y: 2}, ai.Vec2{Y: 10})
	bend := nav.Line(2, ai.Vec2{}, ai.Vec2{X: 10}, ai.Vec2{X: 10, Y: 10})
	for i, c := range []struct {
		nav.Shape
		x, y float64
		want bool
	}{
		{notch, 1, 2, true}, {notch, 5, 5, false}, {notch, 0, 5, true}, {notch, -1, 2, false},
		{bend, 5, 0.9, true}, {bend, 8, 3, false}, {bend, 5, 5, false}, {bend, 10, 10.9, true},
		{nav.Circle(ai.Vec2{X: 3}, 2), 4, 1, true}, {nav.Circle(ai.Vec2{X: 3}, 2), 5, 1, false}, {nav.Shape{}, 0, 0, false},
	} {
		if c.Contains(ai.Vec2{X: c.x, Y: c.y}) != c.want {
			t.Errorf("case %d: want %v", i, c.want)
		}
	}
	if low, high := bend.Bounds(); low != (ai.Vec2{X: -1, Y: -1}) || high != (ai.Vec2{X: 11, Y: 11}) {
		t.Errorf("the bounds are %v and %v", low, high)
	}
}
