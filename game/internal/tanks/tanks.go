// Package tanks is the tank battle as a scene: its controls and its view. The
// rules and the enemies' AI are in package battle.
package tanks

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/tanks/battle"
)

//go:generate go run ./drawtiles ../../../assets/maps/tanks.png

type tanks struct {
	battle        *battle.Battle
	restarts      []ai.Restart
	ground, walls *image.RGBA
	controls      controls
	view          *view // nil until the first Draw
}

// New returns the scene at the start of its first round, or as it was saved.
func New(config scene.Config) (scene.Scene, error) {
	s := &tanks{}
	var err error
	if config.Saved != nil {
		s.battle, s.restarts, err = battle.Load(config.Assets, config.Saved)
	} else {
		s.battle, err = battle.New(config.Assets, config.Seed)
	}
	if err != nil {
		return nil, err
	}
	if old, ok := config.Replaces.(*tanks); ok {
		s.ground, s.walls, s.controls = old.ground, old.walls, old.controls
		if old.view != nil {
			s.view = old.view.afresh()
		}
		return s, nil
	}
	if s.ground, err = s.battle.Map.Picture("ground", "detail"); err != nil {
		return nil, err
	}
	if s.walls, err = s.battle.Map.Picture("walls"); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *tanks) Play()     { s.step(s.controls.read(s.battle)) }
func (s *tanks) Autoplay() { s.step(s.battle.Autopilot()) }

func (s *tanks) step(in battle.Input) {
	s.battle.Step(in)
	if s.view != nil {
		s.view.effects.advance(s.battle)
	}
}

func (s *tanks) Draw(screen *ebiten.Image) {
	if s.view == nil {
		s.view = newView(s.ground, s.walls)
	}
	s.view.draw(screen, s.battle, &s.controls)
}

func (s *tanks) Report() scene.Report {
	c := s.battle.Counts
	return scene.Report{
		Frame:  s.battle.Frame,
		Counts: map[string]int{"shots": c.Shots, "hits": c.Hits, "swaps": c.Swaps, "kills": c.Kills, "repairs": c.Repairs},
		State:  s.battle,
	}
}

func (s *tanks) Save() ([]byte, error) { return s.battle.MarshalJSON() }

func (s *tanks) Snapshot(reuse sim.Snapshot) (sim.Snapshot, error) { return s.battle.Snapshot(reuse) }

func (s *tanks) Restore(from sim.Snapshot) (err error) {
	if s.restarts, err = s.battle.Restore(from); s.view != nil {
		s.view = s.view.afresh()
	}
	return err
}

func (s *tanks) Cast() scene.Cast {
	b := s.battle
	return scene.Cast{
		World: b.World, Brains: b.Brains, Library: b.Library, Folder: battle.Folder, Restarts: s.restarts,
		Name: func(e donburi.Entity) string {
			if e == b.Player {
				return "You"
			}
			return fmt.Sprintf("Tank %d", battle.Crew.Get(b.World.Entry(e)).Number)
		},
		ToScreen: func(p ai.Vec2) ai.Vec2 { return p.Add(mapOrigin) },
		Facts: func(e donburi.Entity) []ai.Fact {
			entry := b.World.Entry(e)
			return []ai.Fact{
				{Name: "damage", Value: ai.Level(1 - battle.Health.Get(entry).Fraction())},
				{Name: "reload", Value: ai.Level(float64(battle.Gun.Get(entry).Reload) / sim.TicksPerSecond)},
			}
		},
	}
}
