package components_test

import (
	"fmt"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

func ExampleMoveAs() {
	grid := nav.NewGrid(20, 10, 32)
	river := nav.Rect(ai.Vec2{X: 288}, ai.Vec2{X: 352, Y: 320})
	grid.Paint(river, nav.Ground{Name: "water", Blocked: true})
	grid.Paint(nav.Circle(ai.Vec2{X: 100, Y: 250}, 40), nav.Ground{Name: "tall grass", Cost: 2, Opaque: true})

	grid.SetMover("flyer", nav.Costs{"water": 1, "tall grass": 1})
	grid.SetMover("fish", nav.Costs{"water": 1, "": nav.Blocked, "tall grass": nav.Blocked})

	across := nav.Route{From: ai.Vec2{X: 50, Y: 50}, To: ai.Vec2{X: 600, Y: 50}}
	fmt.Println(grid.Reaches(across), grid.For("flyer").Reaches(across), grid.InSight(across.From, across.To))

	grid.SetObstacle("smoke bomb", nav.Circle(ai.Vec2{X: 200, Y: 50}, 60), nav.Ground{Opaque: true})
	fmt.Println(grid.InSight(across.From, across.To))
	grid.RemoveObstacle("smoke bomb")
	// Output:
	// false true true
	// false
}

const doorFile = `
format: 1
blackboard: {link_end: {type: vec2}}
root:
  sequence:
    - {face: $link_end}
    - OpenDoor
    - cross
`

func ExampleCross() {
	grid := nav.NewGrid(5, 1, 32)
	grid.SetCost(nav.Cell{X: 2}, nav.Blocked)
	inside, outside := grid.Center(nav.Cell{X: 1}), grid.Center(nav.Cell{X: 3})
	grid.SetLink("front door", nav.Link{From: inside, To: outside, Behaviour: "door", Movers: []string{"guard"}})

	lib := systems.NewLibrary(ai.Do("OpenDoor", func(*ai.Context) ai.Status {
		fmt.Println("creak")
		return ai.Success
	}))
	fmt.Println(lib.Load(fstest.MapFS{"door.yaml": {Data: []byte(doorFile)}}).Err())

	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{Grid: grid, Library: lib})
	guard := world.Entry(world.Create(transform.Transform, components.Movement, components.Behaviour))
	transform.GetTransform(guard).LocalPosition.Y = 16
	components.Movement.Get(guard).Mover = "guard"
	components.Behaviour.Get(guard).Graph = ai.MustCompile("guard", components.MoveTo(grid.Center(nav.Cell{X: 4})))
	for range 120 {
		brains.Update(time.Second / 60)
		brains.Move(time.Second / 60)
	}
	fmt.Println(grid.CellAt(ai.Vec2(transform.WorldPosition(guard))))
	// Output:
	// <nil>
	// creak
	// {4 0}
}
