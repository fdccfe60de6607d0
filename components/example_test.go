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

// A watchdog patrols until it sees a fox.
func Example() {
	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{})
	caught := false
	bite := ai.Instant("Bite", func(*ai.Context) { caught = true })

	Fox := donburi.NewTag("Fox")
	intruder := ai.NewKey[ai.Entity]("intruder")
	watchdog := ai.MustCompile("watchdog", bt.Selector(
		bt.While(ai.Not(components.Sees(Fox, intruder)), components.Patrol([]ai.Vec2{{X: 400}, {X: 0}})),
		bt.Sequence(components.Chase(intruder), bite),
	))

	npc := world.Entry(world.Create(transform.Transform, components.Movement, components.Senses, components.Behaviour))
	components.Behaviour.Get(npc).Graph = watchdog
	senses := components.Senses.Get(npc)
	senses.Sight, senses.Cone = 150, 120

	transform.SetWorldPosition(world.Entry(world.Create(transform.Transform, Fox)), math.Vec2{X: 300, Y: 90})
	for frame := 0; frame < 600 && !caught; frame++ {
		brains.Update(time.Second / 60)
		brains.Move(time.Second / 60)
	}
	fmt.Printf("caught: %v, at %.0f\n", caught, ai.Vec2(transform.WorldPosition(npc)))
	// Output: caught: true, at {300 90}
}

func ExampleDo() {
	type LampData struct{ Oil int }
	Lamp := donburi.NewComponentType[LampData]().SetName("Lamp")

	low := components.Check("Low", Lamp, func(_ *ai.Context, l *LampData) bool { return l.Oil < 12 })
	refill := components.Do("Refill", Lamp, func(_ *ai.Context, l *LampData) ai.Status {
		l.Oil += 4
		return ai.Success
	})

	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{})
	npc := world.Entry(world.Create(Lamp, components.Behaviour))
	components.Behaviour.Get(npc).Graph = ai.MustCompile("lamplighter", bt.If(low, refill))

	for range 5 {
		brains.Update(time.Second / 60)
	}
	fmt.Println(Lamp.Get(npc).Oil)
	// Output: 12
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

func ExampleSensesData_Recall() {
	world := donburi.NewWorld()
	guard := world.Entry(world.Create(components.Senses))
	thief := world.Create(transform.Transform)

	senses := components.Senses.Get(guard)
	senses.Remember(ai.Entity(thief), ai.Vec2{X: 60, Y: 80}) // a witness tells the guard
	if last, ok := senses.Recall(ai.Entity(thief)); ok {
		fmt.Println("last known at", last.At, last.Age, "ago")
	}
	// Output: last known at {60 80} 0s ago
}

func ExampleMovementData() {
	ecs := donburi.NewWorld()
	brains := systems.NewBehaviours(ecs, systems.Options{})
	var places []*transform.TransformData
	for range 2 {
		npc := ecs.Entry(ecs.Create(transform.Transform, components.Movement, components.Behaviour))
		components.Behaviour.Get(npc).Graph = ai.MustCompile("gather", components.MoveTo(ai.Vec2{X: 200}))
		body := components.Movement.Get(npc)
		body.Solid, body.Radius = true, 10
		places = append(places, transform.GetTransform(npc))
	}
	for range 300 {
		brains.Update(time.Second / 60)
		brains.Move(time.Second / 60)
	}
	fmt.Println(ai.Vec2(places[0].LocalPosition).Dist(ai.Vec2(places[1].LocalPosition)) >= 20)
	// Output: true
}
