// Package swarm is the swarm as a scene: its controls, its view and its
// stopwatch. The rules and the animals' AI are in package herd.
package swarm

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/swarm/herd"
)

type swarm struct {
	herd    *herd.Herd
	overlay overlay
	meter   meter
	view    *view // nil until the first Draw
}

// New returns the scene, with config.Agents animals.
func New(config scene.Config) (scene.Scene, error) {
	var h *herd.Herd
	var err error
	if config.Saved != nil {
		h, err = herd.Load(config.Assets, config.Saved)
	} else {
		h, err = herd.New(config.Assets, config.Seed, config.Agents)
	}
	if err != nil {
		return nil, err
	}
	s := &swarm{herd: h}
	if old, ok := config.Replaces.(*swarm); ok {
		s.overlay, s.meter, h.Workers = old.overlay, old.meter, old.herd.Workers
		if old.herd.Seed == h.Seed {
			s.view = old.view // the land is the same, and slow to paint
		}
	}
	return s, nil
}

func (s *swarm) Play()     { s.step(s.readControls()) }
func (s *swarm) Autoplay() { s.step(s.herd.Autopilot()) }

func (s *swarm) step(in herd.Input) {
	var thinking time.Duration
	began := time.Now()
	s.herd.Step(in, func(think func()) {
		began := time.Now()
		think()
		thinking = time.Since(began)
	})
	s.meter.record(sample{ai: thinking, world: time.Since(began) - thinking, paradigm: s.herd.Paradigm})
}

func (s *swarm) Draw(screen *ebiten.Image) {
	if s.view == nil {
		s.view = newView(s.herd)
	}
	began := time.Now()
	s.view.draw(screen, s.herd, s.overlay)
	drawPanel(screen, s.herd, &s.meter, s.overlay)
	s.meter.recordDrawing(time.Since(began))
}

func (s *swarm) Report() scene.Report {
	h := s.herd
	report := scene.Report{
		Frame:  h.Frame,
		Counts: map[string]int{"agents": len(h.Animals), "workers": h.Workers, "meals": h.Counts.Meals, "drinks": h.Counts.Drinks, "scares": h.Counts.Scares},
	}
	var err error
	if report.State, err = h.Record(); err != nil {
		report.State = failure{err}
	}
	return report
}

// failure is a state that could not be taken. Whoever encodes it gets the reason.
type failure struct{ err error }

func (f failure) MarshalJSON() ([]byte, error) { return nil, f.err }

func (s *swarm) Save() ([]byte, error) {
	record, err := s.herd.Record()
	if err != nil {
		return nil, err
	}
	return json.Marshal(record)
}

func (s *swarm) Snapshot(reuse sim.Snapshot) (sim.Snapshot, error) { return s.herd.Snapshot(reuse) }

func (s *swarm) Restore(from sim.Snapshot) (err error) {
	seed := s.herd.Seed
	if err = s.herd.Restore(from); s.herd.Seed != seed {
		s.view = nil // it has a picture of another land
	}
	return err
}

func (s *swarm) Cast() scene.Cast {
	h := s.herd
	return scene.Cast{
		World: h.World, Brains: h.Brains, Library: h.Library, Folder: herd.Folder, Restarts: h.Restarts,
		ID: h.ID, Name: func(e donburi.Entity) string { return fmt.Sprintf("Animal %d", h.ID(e)) },
	}
}
