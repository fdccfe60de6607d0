package nav

import (
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

func TestLineOfSight(t *testing.T) {
	for picture, want := range map[string]bool{
		"S...T":          true,
		"S.#.T":          false,
		"S989T":          true,
		"S..W":           false,
		"S# #T":          false,
		"S# .T":          false,
		"### S.T ###":    true,
		"S..# .... #.T.": true,
	} {
		if g, r := draw(picture); g.LineOfSight(r.From, r.To) != want {
			t.Errorf("%s: want %v", picture, want)
		}
	}
	if !NewGrid(2, 2, 1).LineOfSight(xy(0, 0), xy(0, 1.5)) {
		t.Error("no sight along the grid's own edge")
	}
}

func TestClearanceMatchesBruteForce(t *testing.T) {
	eachWorld(t, 400, func(w world) {
		for range 20 {
			a, b, radius := w.point(), w.point(), w.radius()
			gap, rounding := bruteGap(w.Grid, a, b), w.cellSize*1e-9
			seen := w.LineOfSight(a, b)
			if seen != (gap > rounding) || seen != w.LineOfSight(b, a) {
				t.Fatalf("sight from %v to %v is %v with a gap of %v", a, b, seen, gap)
			}
			size := w.toWorld(xy(float64(w.width), float64(w.height)))
			gap = min(gap, a.X, a.Y, b.X, b.Y, size.X-max(a.X, b.X), size.Y-max(a.Y, b.Y))
			if got := w.CanWalk(a, b, radius); got != (seen && gap > radius-rounding) {
				t.Fatalf("CanWalk(%v, %v, %v) is %v with a gap of %v", a, b, radius, got, gap)
			}
		}
	})
}

func TestBadInputIsRefused(t *testing.T) {
	g, good := NewGrid(5, 5, 1), xy(2, 2)
	var routes []Route
	for _, p := range badPoints {
		routes = append(routes, Route{From: p, To: good}, Route{From: good, To: p, Within: 2})
	}
	for _, radius := range []float64{-1, math.NaN(), math.Inf(1), 1e300, 3} {
		routes = append(routes, Route{From: good, To: good, Radius: radius})
	}
	for _, r := range routes {
		if g.CanWalk(r.From, r.To, r.Radius) {
			t.Errorf("can walk %+v", r)
		}
	}
	routes = append(routes, Route{From: good, To: good, Within: -1}, Route{From: good, To: good, Within: math.NaN()})
	for _, r := range routes {
		if path, ok := new(Finder).Find(g, r, []ai.Vec2{good}); ok || len(path) != 0 {
			t.Errorf("%+v gives %v, %v", r, path, ok)
		}
	}
}
