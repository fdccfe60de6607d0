// Command first is the README's first NPC: a wolf that roams until it sees a sheep.
package main

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

var (
	sheep = donburi.NewTag("sheep")
	prey  = ai.NewKey[ai.Entity]("prey")
	eat   = ai.Instant("Eat", func(c *ai.Context) {
		fmt.Println("caught a sheep after", c.Now().Round(time.Second))
		c.Despawn(prey.Get(c))
	})
	wolf = ai.MustCompile("wolf", bt.Priority(
		bt.When(components.Sees(sheep, prey), bt.Sequence(components.Chase(prey), eat)),
		bt.Otherwise(bt.Sequence(components.Wander(100), bt.Wait(time.Second))),
	))
)

func main() {
	world := donburi.NewWorld()
	transform.GetTransform(world.Entry(world.Create(sheep, transform.Transform))).LocalPosition.X = 280
	npc := world.Create(transform.Transform, components.Senses, components.Movement, components.Behaviour)
	components.Behaviour.Get(world.Entry(npc)).Graph = wolf

	brains := systems.NewBehaviours(world, systems.Options{Seed: 1})
	for range 600 { // in a game, once in Game.Update
		brains.Update(time.Second / 60)
		brains.Move(time.Second / 60)
	}
}
