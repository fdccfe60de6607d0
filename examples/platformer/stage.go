package main

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

var actor = donburi.NewComponentType[Actor]()

// A stage joins the game's physics to the library.
type stage struct {
	world    donburi.World
	grid     *nav.Grid
	ways     *platform.Level
	brains   *systems.Behaviours
	monsters []donburi.Entity
}

func newStage(grid *nav.Grid, bodies platform.Bodies, lib *library.Library) (*stage, error) {
	ways, err := platform.New(grid, bodies)
	if err != nil {
		return nil, err
	}
	s := &stage{world: donburi.NewWorld(), grid: grid, ways: ways}
	s.brains = systems.NewBehaviours(s.world, systems.Options{
		Library:     lib,
		Map:         ways,
		Position:    func(e *donburi.Entry) (ai.Vec2, bool) { return actor.Get(e).At, true },
		SetPosition: func(e *donburi.Entry, at ai.Vec2) { actor.Get(e).At = at },
	})
	return s, nil
}

func (s *stage) actor(e donburi.Entity) *Actor { return actor.Get(s.world.Entry(e)) }

// addMonster makes a kind that has no body a flyer.
func (s *stage) addMonster(kind string, at ai.Vec2, with ...donburi.IComponentType) donburi.Entity {
	e := s.world.Create(append(with, actor, components.Behaviour, components.Movement)...)
	a, movement := s.actor(e), components.Movement.Get(s.world.Entry(e))
	a.At, movement.Mover = at, kind
	if m := s.ways.Mover(kind); m != nil {
		a.Build, movement.Speed = m.Body(), m.Body().Speed
	} else {
		a.Build.Size, movement.Speed, movement.Radius = ai.Vec2{X: 10, Y: 6}, 40, 5
	}
	s.monsters = append(s.monsters, e)
	return e
}

func (s *stage) moveMonsters(dt time.Duration) {
	s.brains.Update(dt)
	for _, e := range s.monsters {
		a, wants := s.actor(e), components.Movement.Get(s.world.Entry(e))
		if a.Build.Gravity == 0 {
			a.At = s.grid.Slide(a.At, wants.Intent.Scale(dt.Seconds()), wants.Radius)
			continue
		}
		a.update(s.grid, keys{run: wants.Intent, jump: wants.Jump, drop: wants.Drop, climb: wants.Climb}, dt.Seconds())
	}
}
