package tactics_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

func ExamplePick() {
	foe := ai.Vec2{X: 400}
	spot := ai.NewKey[ai.Vec2]("spot")
	findAShot := tactics.Pick(spot, tactics.Ring(foe, 150, 220)).
		Where(components.InSight(spot, foe)).
		Score(utility.Linear(components.PathCost(spot), -0.002, 1)).
		Reserve(40)

	ecs := donburi.NewWorld()
	brains, archer := systems.NewBehaviours(ecs, systems.Options{}), ai.MustCompile("archer", findAShot)
	for range 2 {
		entry := ecs.Entry(ecs.Create(transform.Transform, components.Movement, components.Behaviour))
		components.Behaviour.Get(entry).Graph = archer
	}
	brains.Update(time.Second / 60)
	for agent := range brains.Agents() {
		fmt.Printf("%.0f\n", spot.Get(agent))
	}
	// Output:
	// {193 26}
	// {190 -48}
}

func ExamplePick_ownPoints() {
	windows := []ai.Vec2{{X: 40, Y: 10}, {X: 90, Y: 10}}
	atWindows := ai.ListPoints("Windows", func(_ *ai.Context, list []ai.Point) []ai.Point {
		for _, at := range windows {
			list = append(list, ai.Point{At: at})
		}
		return list
	})
	lib := systems.NewLibrary(atWindows) // files can now write {pick: Windows, into: $spot}

	_ = lib
	// Output:
}
