package components_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

// slowGround is a module that makes costly ground slow to cross.
type slowGround struct{}

func (slowGround) Name() string { return "slow ground" }

func (slowGround) Think(w *world.World, _ time.Duration) {
	for e, body := range world.Each(w, components.Movement) {
		at, _ := w.Position(e)
		if cost := components.MapOf(w, body.Mover).CostAt(at); cost != nav.Blocked {
			body.Speed = 100 / cost
		}
	}
}

func Example_slowGround() {
	grid := nav.NewGrid(20, 1, 32)
	grid.Paint(nav.Rect(ai.Vec2{}, ai.Vec2{X: 96, Y: 32}), nav.Ground{Name: "mud", Cost: 4})

	ecs := donburi.NewWorld()
	brains := systems.NewBehaviours(ecs, systems.Options{Grid: grid, Modules: []world.Module{slowGround{}}})
	walker := ecs.Entry(ecs.Create(transform.Transform, components.Movement, components.Behaviour))
	transform.GetTransform(walker).LocalPosition.X = 16
	transform.GetTransform(walker).LocalPosition.Y = 16
	components.Behaviour.Get(walker).Graph = ai.MustCompile("walker", components.MoveTo(ai.Vec2{X: 600, Y: 16}))
	for range 2 {
		for range 150 {
			brains.Update(time.Second / 60)
			brains.Move(time.Second / 60)
		}
		fmt.Printf("%.0f units a second\n", components.Movement.Get(walker).Velocity.Len())
	}
	// Output:
	// 25 units a second
	// 100 units a second
}
