// Package tanks is the tank battle as a scene: its controls and its view. The
// rules and the enemies' AI are in package battle.
package tanks

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/tanks/battle"
)

//go:generate go run ./drawtiles ../../../assets/maps/tanks.png

type tanks struct {
	battle        *battle.Battle
	ground, walls *image.RGBA
	controls      controls
	view          *view // nil until the first Draw
}

// New returns the scene at the start of its first round.
func New(config scene.Config) (scene.Scene, error) {
	b, err := battle.New(config.Assets, config.Seed)
	if err != nil {
		return nil, err
	}
	s := &tanks{battle: b}
	if s.ground, err = b.Map.Picture("ground", "detail"); err != nil {
		return nil, err
	}
	if s.walls, err = b.Map.Picture("walls"); err != nil {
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
		State:  s.battle.Snapshot(),
	}
}
