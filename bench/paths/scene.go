package main

import (
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

const (
	frameTime     = time.Second / 60
	sceneCellSize = 16
)

var monsterBody = components.MovementData{Radius: 5, Speed: 90}

// scene is a game's world on a map.
type scene struct {
	world  donburi.World
	grid   *nav.Grid
	brains *systems.Behaviours
}

func newScene(t *ground.Terrain, pathBudget int) *scene {
	s := &scene{world: donburi.NewWorld(), grid: t.Grid(sceneCellSize)}
	s.brains = systems.NewBehaviours(s.world, systems.Options{Grid: s.grid, PathBudget: pathBudget, OnFault: func(f *ai.Fault) { panic(f) }})
	return s
}

func (s *scene) place(at nav.Cell, with ...donburi.IComponentType) *donburi.Entry {
	entry := s.world.Entry(s.world.Create(append(with, transform.Transform)...))
	transform.SetWorldPosition(entry, math.Vec2(s.grid.Center(at)))
	return entry
}

func (s *scene) spawn(at nav.Cell, body components.MovementData, graph *ai.Graph) *ai.Instance {
	entry := s.place(at, components.Behaviour, components.Movement)
	components.Movement.SetValue(entry, body)
	components.Behaviour.Get(entry).Graph = graph
	agent, err := s.brains.Agent(entry.Entity())
	if err != nil {
		panic(err)
	}
	return agent
}

func (s *scene) positionOf(agent *ai.Instance) ai.Vec2 {
	return ai.Vec2(transform.WorldPosition(s.world.Entry(donburi.Entity(agent.Entity()))))
}

func (s *scene) frame() {
	s.brains.Update(frameTime)
	s.brains.Move(frameTime)
}
