// Package village is the village as a scene: its controls and its view. The
// simulation and its AI are in package life.
package village

import (
	"encoding/json"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
)

//go:generate go run ./drawtiles ../../../assets/maps/village.png

type village struct {
	life     *life.Village
	layers   layers
	controls controls
	view     *view // nil until the first Draw
}

// New returns the scene on its first morning, or as it was saved.
func New(config scene.Config) (scene.Scene, error) {
	s := &village{}
	var err error
	if config.Saved != nil {
		s.life, err = life.Load(config.Assets, config.Saved)
	} else {
		s.life, err = life.New(config.Assets, config.Seed)
	}
	if err != nil {
		return nil, err
	}
	if old, ok := config.Replaces.(*village); ok {
		s.inherit(old)
	} else if s.layers, err = readLayers(s.life.Map); err != nil {
		return nil, err
	}
	return s, nil
}

// inherit takes over the pictures and the controls of a scene, and leaves it usable.
func (s *village) inherit(old *village) {
	s.layers, s.controls = old.layers, old.controls
	if old.view != nil {
		s.view = &view{life: s.life, controls: &s.controls, pictures: old.view.pictures}
	}
}

// Cancel puts down the tool.
func (s *village) Cancel() bool {
	held := s.controls.tool != looking
	s.controls.tool = looking
	return held
}

func (s *village) Play() {
	s.step(s.controls.read(s.life))
	for range s.life.Speed - 1 {
		s.step(life.Input{})
	}
}

func (s *village) Autoplay() { s.step(s.life.Autopilot()) }

func (s *village) step(in life.Input) {
	s.life.Step(in)
	if s.view != nil {
		s.view.notice()
	}
}

func (s *village) Draw(screen *ebiten.Image) {
	if s.view == nil {
		s.view = newView(s.life, &s.controls, s.layers)
	}
	s.view.draw(screen)
}

func (s *village) Report() scene.Report {
	state, err := s.life.Save()
	if err != nil {
		slog.Error("the village's state is left out of its report", "error", err)
	}
	c := s.life.Counts
	return scene.Report{
		Frame: s.life.Frame,
		Counts: map[string]int{
			"interactions": c.Interactions, "leaked_claims": c.LeakedClaims + s.life.Audit(),
			"tools": c.Tools, "screams": c.Screams, "wolves": c.Wolves, "placed": c.Placed, "removed": c.Removed,
		},
		State: json.RawMessage(state),
	}
}

func (s *village) Save() ([]byte, error) { return s.life.Save() }

func (s *village) Snapshot(reuse sim.Snapshot) (sim.Snapshot, error) { return s.life.Snapshot(reuse) }

func (s *village) Restore(from sim.Snapshot) (err error) {
	err = s.life.Restore(from)
	s.inherit(s) // which drops the effects that were under way
	return err
}

func (s *village) Cast() scene.Cast {
	v := s.life
	return scene.Cast{
		World: v.World, Brains: v.Brains, Library: v.Library, Folder: life.Folder, Restarts: v.Restarts,
		ID: v.ID, Name: v.Name, ToScreen: func(p ai.Vec2) ai.Vec2 { return p.Add(mapOrigin) },
	}
}
