package world_test

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

var Health = donburi.NewComponentType[int](100)

type wounds struct{}

func (wounds) Name() string { return "wounds" }

type woundsState struct{ health world.PerEntity[int] }

func (wounds) Capture(w *world.World, reuse any, saved func(ai.Entity) bool) any {
	s, ok := reuse.(*woundsState)
	if !ok {
		s = new(woundsState)
	}
	world.Gather(w, Health, &s.health, saved, func(into, health *int) { *into = *health })
	return s
}

func (wounds) Reinstate(w *world.World, state any) {
	world.Scatter(w, Health, state.(*woundsState).health, func(health *int, saved int) { *health = saved })
}

func ExampleCapturer() {
	ecs := donburi.NewWorld()
	health := Health.Get(ecs.Entry(ecs.Create(Health)))
	brains := systems.NewBehaviours(ecs, systems.Options{Modules: []world.Module{wounds{}}})

	var before systems.Snapshot
	if err := brains.Snapshot(&before); err != nil {
		panic(err)
	}
	*health = 40
	if _, err := brains.Restore(&before, nil); err != nil {
		panic(err)
	}
	fmt.Println(*health)
	// Output: 100
}
