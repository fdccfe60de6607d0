package tactics_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

func ExampleLayer() {
	ecs := donburi.NewWorld()
	brains := systems.NewBehaviours(ecs, systems.Options{Grid: nav.NewGrid(20, 20, 32)})

	turret := ecs.Entry(ecs.Create(transform.Transform, tactics.Influences))
	tactics.Influences.SetValue(turret, []tactics.Source{{Layer: "danger", Strength: 1, Radius: 256}})
	transform.SetWorldPosition(turret, math.Vec2{X: 16, Y: 16})
	brains.Update(time.Second / 10)

	blast := ai.Vec2{X: 400, Y: 400}
	danger := tactics.LayerOf(brains.World(), "danger")
	danger.Mark(blast, 3, 100)

	fmt.Println(danger.At(ai.Vec2{X: 144, Y: 16}))
	fmt.Println(danger.Peak(ai.Vec2{}, 1000))
	// Output:
	// 0.5
	// {400 400} 3
}
