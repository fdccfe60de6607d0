package components_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

func ExampleFollowFlow() {
	// c # W
	// . . .
	grid := nav.NewGrid(3, 2, 32)
	grid.SetCost(nav.Cell{X: 1, Y: 0}, nav.Blocked)
	water := grid.Center(nav.Cell{X: 2, Y: 0})

	var flow nav.Flow
	toWater := components.FollowFlow("ToWater", &flow)

	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{Grid: grid})
	cow := world.Entry(world.Create(transform.Transform, components.Movement, components.Behaviour))
	transform.SetWorldPosition(cow, math.Vec2{X: 16, Y: 16})
	components.Behaviour.Get(cow).Graph = ai.MustCompile("cow", toWater)
	for range 120 {
		if flow.Stale() { // at first, and after the grid changes
			flow.Build(grid, nav.Destination{To: []ai.Vec2{water}, Within: 8})
		}
		brains.Update(time.Second / 60)
		brains.Move(time.Second / 60)
	}
	fmt.Println(components.Behaviour.Get(cow).Status(), "in", grid.CellAt(ai.Vec2(transform.WorldPosition(cow))))
	// Output: success in {2 0}
}
