package main

import (
	"cmp"
	"fmt"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

const (
	frameTime = time.Second / 60
	side      = 256
	cellSize  = 16
	agents    = 200
	squad     = 10 // agents to a foe
)

const wander = "{wander: 100}"

// A query that waits for its turn delays the next one only if it takes over half a second.
const behaviour = `
blackboard: {foe: entity, spot: vec2}
root:
  parallel:
    - loop: {always_succeed: %s}
    - loop:
        parallel:
          - wait_ticks: 29
          - sequence: [{always_succeed: {sequence: [%s, Found]}}, Asked]`

// scene is squads of agents, each in and around the room of a foe.
type scene struct {
	world          donburi.World
	grid           *nav.Grid
	brains         *systems.Behaviours
	queries, found int
}

func newScene(l load) *scene {
	terrain, _ := ground.Rooms(side)
	s, random := &scene{world: donburi.NewWorld(), grid: terrain.Grid(cellSize)}, ground.Seeded(20)
	lib := systems.NewLibrary(ai.Instant("Asked", func(*ai.Context) { s.queries++ }), ai.Instant("Found", func(*ai.Context) { s.found++ }))
	check(lib.Load(fstest.MapFS{
		"agent.yaml": {Data: fmt.Appendf(nil, behaviour, cmp.Or(l.walk, wander), cmp.Or(l.query, "succeed"))},
		"foe.yaml":   {Data: []byte("root: {wander: 100}")},
	}).Err())
	s.brains = systems.NewBehaviours(s.world, systems.Options{Grid: s.grid, Library: lib, OnFault: func(f *ai.Fault) { panic(f) }})
	land := terrain.Mainland()
	for range agents / squad {
		home := ground.Pick(random, land)
		foe := s.spawn("foe", home)
		for placed := 0; placed < squad; {
			if at := (nav.Cell{X: home.X + ground.Between(random, -12, 12), Y: home.Y + ground.Between(random, -12, 12)}); terrain.IsOpen(at.X, at.Y) {
				ai.NewKey[ai.Entity]("foe").Set(s.spawn("agent", at), foe.Entity())
				placed++
			}
		}
	}
	if l.prepare != nil {
		l.prepare(s)
	}
	return s
}

func (s *scene) spawn(id string, at nav.Cell) *ai.Instance {
	entry := s.world.Entry(s.world.Create(transform.Transform, components.Behaviour, components.Movement, tactics.Influences))
	transform.SetWorldPosition(entry, math.Vec2(s.grid.Center(at)))
	components.Movement.SetValue(entry, components.MovementData{Radius: 5, Speed: 90})
	check(s.brains.SwapID(entry.Entity(), id))
	agent, err := s.brains.Agent(entry.Entity())
	check(err)
	return agent
}

func (s *scene) frame() {
	s.brains.Update(frameTime)
	s.brains.Move(frameTime)
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
