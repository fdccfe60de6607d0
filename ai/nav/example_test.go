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
