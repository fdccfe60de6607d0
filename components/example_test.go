package components_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

// A guard patrols until it sees the player.
func Example() {
	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{})
	caught := false
	arrest := ai.Instant("Arrest", func(*ai.Context) { caught = true })

	Player := donburi.NewTag("Player")
	target := ai.NewKey[ai.Entity]("target")
	guard := ai.MustCompile("guard", bt.Priority(
		bt.When(ai.Linger(components.Sees(Player, target), 3*time.Second),
			bt.Sequence(components.Chase(target), arrest)),
		bt.Otherwise(components.Patrol([]ai.Vec2{{X: 400}, {X: 0}})),
	))

	npc := world.Entry(world.Create(transform.Transform, components.Movement, components.Senses, components.Behaviour))
	components.Behaviour.Get(npc).Graph = guard
	senses := components.Senses.Get(npc)
	senses.Sight, senses.Cone = 150, 120

	transform.SetWorldPosition(world.Entry(world.Create(transform.Transform, Player)), math.Vec2{X: 300, Y: 90})
	for frame := 0; frame < 600 && !caught; frame++ {
		brains.Update(time.Second / 60)
		brains.Move(time.Second / 60)
	}
	fmt.Printf("caught: %v, at %.0f\n", caught, ai.Vec2(transform.WorldPosition(npc)))
	// Output: caught: true, at {298 89}
}

func ExampleDo() {
	type HealthData struct{ HP int }
	Health := donburi.NewComponentType[HealthData]().SetName("Health")

	hurt := components.Check("Hurt", Health, func(_ *ai.Context, h *HealthData) bool { return h.HP < 30 })
	heal := components.Do("Heal", Health, func(_ *ai.Context, h *HealthData) ai.Status {
		h.HP += 10
		return ai.Success
	})

	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{})
	npc := world.Entry(world.Create(Health, components.Behaviour))
	components.Behaviour.Get(npc).Graph = ai.MustCompile("medic", bt.If(hurt, heal))

	for range 5 {
		brains.Update(time.Second / 60)
	}
	fmt.Println(Health.Get(npc).HP)
	// Output: 30
}

func ExampleHears() {
	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{})
	npc := world.Entry(world.Create(transform.Transform, components.Movement, components.Senses, components.Behaviour))

	spot := ai.NewKey[ai.Vec2]("spot")
	components.Behaviour.Get(npc).Graph = ai.MustCompile("curious", bt.If(components.Hears("shot").Into(spot), components.MoveTo(spot)))
	brains.MakeNoise(components.Noise{At: ai.Vec2{X: 60, Y: 80}, Radius: 200, Name: "shot"})

	for range 20 {
		brains.Update(time.Second / 10)
		brains.Move(time.Second / 10)
	}
	fmt.Printf("%.0f\n", ai.Vec2(transform.WorldPosition(npc)))
	// Output: {60 80}
}
