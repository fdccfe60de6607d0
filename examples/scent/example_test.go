package scent_test

import (
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/examples/scent"
	"github.com/ebimiso/ebimiso/game/inspector"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

var (
	den       = ai.Vec2{X: 210, Y: 190}
	foxGraph  = ai.MustCompile("fox", bt.Sequence(components.MoveTo(ai.Vec2{X: 210, Y: 10}), components.MoveTo(den), bt.Idle()))
	dogGraph  = ai.MustCompile("dog", bt.Sequence(bt.Wait(5*time.Second), scent.Track, announce, bt.Idle()))
	announce  = ai.Instant("Bark", func(c *ai.Context) { fmt.Println("found the fox after", c.Now().Round(time.Second)) })
	startLine = ai.Vec2{X: 10, Y: 10}
)

func newGame(foxAt ai.Vec2) (*systems.Behaviours, donburi.Entity) {
	ecs := donburi.NewWorld()
	brains := systems.NewBehaviours(ecs, systems.Options{Modules: []world.Module{&scent.Scent{}}})

	fox := ecs.Create(transform.Transform, components.Movement, components.Behaviour, scent.Smelly)
	dog := ecs.Create(transform.Transform, components.Movement, components.Behaviour)
	brains.World().SetPosition(ai.Entity(fox), foxAt)
	brains.World().SetPosition(ai.Entity(dog), startLine)
	check(brains.Swap(fox, foxGraph))
	check(brains.Swap(dog, dogGraph))
	return brains, dog
}

func play(brains *systems.Behaviours, seconds int) {
	for range 10 * seconds {
		brains.Update(time.Second / 10)
		brains.Move(time.Second / 10)
	}
}

// The fox has gone to ground by the time of the save, so only the saved scent can lead the dog to it.
func Example() {
	brains, _ := newGame(startLine)
	play(brains, 4)
	save, err := brains.Save(nil)
	check(err)

	brains, dog := newGame(den)
	_, err = brains.Load(save, nil)
	check(err)
	overlay := inspector.New(brains, inspector.Options{})
	check(overlay.Pick(dog))
	for _, fact := range overlay.Recorder().View().Facts {
		fmt.Printf("%s: %.2f\n", fact.Name, fact.Level)
	}

	var snapshot systems.Snapshot
	check(brains.Snapshot(&snapshot))
	play(brains, 6)
	brains.World().SetPosition(ai.Entity(dog), startLine)
	_, err = brains.Restore(&snapshot, nil)
	check(err)
	play(brains, 6)
	// Output:
	// scent here: 0.76
	// found the fox after 9s
	// found the fox after 9s
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
