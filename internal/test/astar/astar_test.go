package astar_test

import (
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/internal/test/astar"
)

func TestFindFollowsADoor(t *testing.T) {
	// A wall runs down column 2, with a gap in row 3 and a door in row 0.
	grid, door := nav.NewGrid(5, 4, 10), nav.Cell{X: 2}
	grid.SetCost(nav.Cell{X: 2, Y: 1}, nav.Blocked)
	grid.SetCost(nav.Cell{X: 2, Y: 2}, nav.Blocked)
	finder := astar.New(grid)
	route := nav.Route{From: ai.Vec2{X: 5, Y: 5}, To: ai.Vec2{X: 45, Y: 5}, Radius: 4}
	const stepsByGap, costByGap = 6 + 2*math.Sqrt2, 83.2455532
	for _, want := range []struct {
		door, steps, cost float64
		searched          bool
	}{
		{1, 0, 40, false},
		{3, 6, 60, true},
		{9, stepsByGap, costByGap, true},
		{nav.Blocked, stepsByGap, costByGap, true},
	} {
		grid.SetCost(door, want.door)
		path, ok := finder.Find(route, nil)
		steps, searched := finder.Steps()
		cost := astar.Cost(grid, route.From, path)
		if !ok || searched != want.searched || math.Abs(steps-want.steps) > 1e-6 || math.Abs(cost-want.cost) > 1e-6 {
			t.Errorf("got path %v, steps %v, searched %v and cost %v; want %+v", path, steps, searched, cost, want)
		}
	}

	grid.SetCost(nav.Cell{X: 2, Y: 3}, nav.Blocked)
	if path, ok := finder.Find(route, nil); ok {
		t.Errorf("found %v through a closed wall", path)
	}
}

func TestWideBodyNeedsAWideGap(t *testing.T) {
	grid := nav.NewGrid(9, 6, 1)
	for y := 2; y < 6; y++ {
		grid.SetCost(nav.Cell{X: 4, Y: y}, nav.Blocked)
	}
	finder := astar.New(grid)
	for radius, want := range map[float64]bool{0: true, 1: true, 1.1: false} {
		route := nav.Route{From: ai.Vec2{X: 2, Y: 4}, To: ai.Vec2{X: 7, Y: 4}, Radius: radius}
		if _, ok := finder.Find(route, nil); ok != want {
			t.Errorf("radius %v: found a way through a gap of 2: %v", radius, ok)
		}
	}
}
