package bench

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

// asleep has half its agents in a long wait, and half waiting only for events.
func asleep(agents int) Run {
	waiting := ai.MustCompile("waiting", bt.Sequence(bt.Wait(1000*time.Hour), act(1)))
	listening := ai.MustCompile("listening", fsm.Machine(
		fsm.State("idle", nil, fsm.To("alert").Event("alarm")),
		fsm.State("alert", act(2)),
	))
	c := newCrowd(agents, components.Behaviour)
	brains := c.brains(waiting, systems.Options{})
	for agent := range brains.Agents() {
		if agent.Serial()%2 == 0 {
			agent.Swap(listening)
		}
	}
	return c.run(func() { brains.Update(frame) })
}

// spawning creates a generation of entities, lets it live one tick, and removes it.
func spawning(agents int, world donburi.World, create func() donburi.Entity, live func()) Run {
	generation := make([]donburi.Entity, agents)
	var removed uint32
	return Run{Prepare: func(int) {}, Checksum: func() uint32 { return removed + uint32(world.Len()) }, Tick: func() {
		for i := range generation {
			generation[i] = create()
		}
		live()
		for _, e := range generation {
			world.Remove(e)
			removed++
		}
	}}
}

// spawnByHand is donburi's own Create and Remove, of the same components.
func spawnByHand(agents int) Run {
	world, kinds := donburi.NewWorld(), []donburi.IComponentType{agentComponent, components.Behaviour}
	return spawning(agents, world, func() donburi.Entity { return world.Create(kinds...) }, func() {})
}

func spawn(agents int) Run {
	world, kinds := donburi.NewWorld(), []donburi.IComponentType{agentComponent, components.Behaviour}
	brains := systems.NewBehaviours(world, systems.Options{})
	return spawning(agents, world, func() donburi.Entity {
		e := world.Create(kinds...)
		must(brains.Swap(e, guardGraph))
		return e
	}, func() { brains.Update(frame) })
}

// snapshot takes and restores the state of Guard agents. The tick between is not timed.
func snapshot(agents int) Run {
	c := newCrowd(agents, components.Behaviour)
	brains := c.brains(guardGraph, systems.Options{})
	var kept systems.Snapshot
	run := c.run(func() {
		must(brains.Snapshot(&kept))
		_, err := brains.Restore(&kept, nil)
		must(err)
	})
	run.Prepare = func(tick int) {
		c.sense(tick)
		brains.Update(frame)
	}
	return run
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
