package systems_test

import (
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

func ExampleBehaviours_Agent() {
	say := func(text string) *ai.Graph {
		return ai.MustCompile(text, ai.Do(text, func(*ai.Context) ai.Status {
			fmt.Println(text)
			return ai.Running
		}))
	}
	patrol, stunned := say("patrol"), say("stunned")

	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{Seed: 1})
	agent, err := brains.Agent(world.Create(components.Behaviour))
	if err != nil {
		log.Fatal(err)
	}
	agent.Swap(patrol)
	brains.Update(time.Second / 60)
	agent.Push(stunned)
	brains.Update(time.Second / 60)
	agent.Pop()
	brains.Update(time.Second / 60)
	// Output:
	// patrol
	// stunned
	// patrol
}

// A game keeps its own positions and physics.
func ExampleOptions_position() {
	Place := donburi.NewComponentType[ai.Vec2]()
	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{
		Position: func(e *donburi.Entry) (ai.Vec2, bool) {
			if !e.HasComponent(Place) {
				return ai.Vec2{}, false
			}
			return *Place.Get(e), true
		},
	})
	npc := world.Entry(world.Create(Place, components.Movement, components.Behaviour))
	components.Behaviour.Get(npc).Graph = ai.MustCompile("walk", components.MoveTo(ai.Vec2{X: 25}))

	const step = time.Second / 10
	for range 3 {
		brains.Update(step)
		velocity := components.Movement.Get(npc).Intent
		Place.SetValue(npc, Place.Get(npc).Add(velocity.Scale(step.Seconds())))
		fmt.Println(*Place.Get(npc))
	}
	// Output:
	// {10 0}
	// {20 0}
	// {25 0}
}
