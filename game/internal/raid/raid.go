// Package raid is the raid as a scene: its controls and its view. The rules and the foes' leaves are in package fort.
package raid

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/raid/fort"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

//go:generate go run ./drawtiles ../../../assets/maps/raid.png

type raid struct {
	fort          *fort.Fort
	ground, walls *image.RGBA
	shown         layerSet
	view          *view // nil until the first Draw
}

// New returns the scene at the start of a raid, or as it was saved.
func New(config scene.Config) (scene.Scene, error) {
	s := &raid{}
	var err error
	if config.Saved != nil {
		s.fort, err = fort.Load(config.Assets, config.Saved)
	} else {
		s.fort, err = fort.New(config.Assets, config.Seed)
	}
	if err != nil {
		return nil, err
	}
	if old, ok := config.Replaces.(*raid); ok {
		if s.ground, s.walls, s.shown = old.ground, old.walls, old.shown; old.view != nil {
			s.view = old.view.afresh()
		}
		return s, nil
	}
	if s.ground, err = s.fort.Map.Picture("ground"); err != nil {
		return nil, err
	}
	if s.walls, err = s.fort.Map.Picture("walls"); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *raid) Play() {
	for i := range s.shown {
		s.shown[i] = s.shown[i] != ui.Pressed(ebiten.KeyDigit1+ebiten.Key(i))
	}
	s.step(fort.Input{
		Walk: ai.Vec2{
			X: axis(ui.Held(ebiten.KeyA, ebiten.KeyArrowLeft), ui.Held(ebiten.KeyD, ebiten.KeyArrowRight)),
			Y: axis(ui.Held(ebiten.KeyW, ebiten.KeyArrowUp), ui.Held(ebiten.KeyS, ebiten.KeyArrowDown)),
		},
		Slash:   ui.Held(ebiten.KeySpace, ebiten.KeyJ),
		Roll:    ui.Held(ebiten.KeyShiftLeft, ebiten.KeyShiftRight, ebiten.KeyK),
		Throw:   ui.Pressed(ebiten.KeyF, ebiten.KeyL),
		Door:    ui.Pressed(ebiten.KeyE),
		Restart: s.fort.Over() && ui.Pressed(ebiten.KeyEnter, ebiten.KeyR),
	})
}

func axis(less, more bool) float64 {
	switch {
	case less == more:
		return 0
	case less:
		return -1
	}
	return 1
}

var hints = []ui.Hint{
	{Keys: "WASD", Does: "move"}, {Keys: "Space", Does: "slash"}, {Keys: "Shift", Does: "roll"},
	{Keys: "F", Does: "fire pot"}, {Keys: "E", Does: "door"},
}

func (s *raid) Autoplay() { s.step(s.fort.Autopilot()) }

func (s *raid) step(in fort.Input) {
	if s.fort.Step(in); s.view != nil {
		s.view.effects.advance(s.fort)
	}
}

func (s *raid) Draw(screen *ebiten.Image) {
	if s.view == nil {
		s.view = newView(s.ground, s.walls)
	}
	s.view.draw(screen, s.fort, s.shown)
}

func (s *raid) Report() scene.Report {
	c := s.fort.Counts
	return scene.Report{Frame: s.fort.Frame, State: s.fort, Counts: map[string]int{
		"kills": c.Kills, "wins": c.Wins, "deaths": c.Deaths, "alarms": c.Alarms,
		"stuck": c.Stuck, "overlaps": c.Overlaps, "leaked_claims": c.LeakedClaims,
	}}
}

func (s *raid) Save() ([]byte, error) { return s.fort.MarshalJSON() }

func (s *raid) Snapshot(reuse sim.Snapshot) (sim.Snapshot, error) { return s.fort.Snapshot(reuse) }

func (s *raid) Restore(from sim.Snapshot) error {
	if s.view != nil {
		s.view = s.view.afresh()
	}
	return s.fort.Restore(from)
}

func (s *raid) Cast() scene.Cast {
	f := s.fort
	fighter := func(e donburi.Entity) *fort.FighterData {
		if f.World.Valid(e) && f.World.Entry(e).HasComponent(fort.Fighter) {
			return f.Get(e)
		}
		return nil
	}
	return scene.Cast{
		World: f.World, Brains: f.Brains, Library: f.Library, Folder: fort.Folder, Restarts: f.Restarts, ID: f.ID,
		Name: func(e donburi.Entity) string {
			switch who := fighter(e); {
			case who == nil:
				return "The captain"
			case who.Kind == fort.Raider:
				return "You"
			default:
				return fmt.Sprint(looks[who.Kind].title, " ", who.ID)
			}
		},
		ToScreen: func(p ai.Vec2) ai.Vec2 { return p.Add(originOf(f)) },
		Facts: func(e donburi.Entity) []ai.Fact {
			if who := fighter(e); who != nil {
				return []ai.Fact{{Name: "wounds", Value: ai.Level(1 - healthOf(who))}}
			}
			return nil
		},
	}
}

func healthOf(who *fort.FighterData) float64 { return float64(who.HP) / float64(who.Kind.Health()) }
