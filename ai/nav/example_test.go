package nav_test

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

func Example() {
	// . . # . .
	// . . # . .
	// . . . . .
	grid := nav.NewGrid(5, 3, 32)
	grid.SetCost(nav.Cell{X: 2, Y: 0}, nav.Blocked)
	grid.SetCost(nav.Cell{X: 2, Y: 1}, nav.Blocked)
	guard, thief := ai.Vec2{X: 48, Y: 16}, ai.Vec2{X: 112, Y: 16}

	fmt.Println("seen:", grid.LineOfSight(guard, thief))
	fmt.Println("walking straight ends at", grid.Slide(guard, thief.Sub(guard), 12))

	var finder nav.Finder
	path, ok := finder.Find(grid, nav.Route{From: guard, To: thief, Radius: 12}, nil)
	fmt.Println("path:", path, ok)
	// Output:
	// seen: false
	// walking straight ends at {52 16}
	// path: [{48 80} {112 80} {112 16}] true
}

func ExampleFinder_Continue() {
	grid := nav.NewGrid(5, 3, 32)
	grid.SetCost(nav.Cell{X: 2, Y: 0}, nav.Blocked)

	var finder nav.Finder
	finder.Begin(grid, nav.Route{From: ai.Vec2{X: 16, Y: 16}, To: ai.Vec2{X: 144, Y: 16}})
	var path []ai.Vec2
	for status := ai.Running; status == ai.Running; {
		path, status, _ = finder.Continue(4, path) // once a frame
		fmt.Println(status, len(path))
	}
	// Output:
	// running 0
	// success 2
}

func ExampleFlow() {
	// . # W
	// . . .
	grid := nav.NewGrid(3, 2, 32)
	grid.SetCost(nav.Cell{X: 1, Y: 0}, nav.Blocked)
	water := grid.Center(nav.Cell{X: 2, Y: 0})

	var flow nav.Flow
	flow.Build(grid, nav.Destination{To: []ai.Vec2{water}, Radius: 12})

	cow := ai.Vec2{X: 16, Y: 16}
	fmt.Println(flow.Direction(cow))
	fmt.Println(flow.Cost(cow))
	// Output:
	// {0 1} true
	// 128 true
}
