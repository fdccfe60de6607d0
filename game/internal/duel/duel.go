// Package duel is the turn-based duel as a scene: its controls and its view.
// The rules and both sides' AI are in package fight.
package duel

import (
	"encoding/json"
	"image"
	"log/slog"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

type duel struct {
	fight    *fight.Fight
	restarts []ai.Restart
	controls controls
	art      *art // nil until the first Draw
}

// New returns the scene at the first turn against the first foe, or as it was saved.
func New(config scene.Config) (scene.Scene, error) {
	var d duel
	var err error
	if config.Saved != nil {
		d.fight, d.restarts, err = fight.Load(config.Assets, config.Saved)
	} else {
		d.fight, err = fight.New(config.Assets, config.Seed)
	}
	if err != nil {
		return nil, err
	}
	if old, ok := config.Replaces.(*duel); ok {
		d.art, d.controls = old.art, old.controls
	}
	return &d, nil
}

func (d *duel) Play()     { d.fight.Step(d.controls.read(d.fight)) }
func (d *duel) Autoplay() { d.fight.Step(d.fight.Autopilot()) }

// Draw keeps no animation of its own: every pose and spark follows from the
// fight's state, so a loaded game looks as it did.
func (d *duel) Draw(screen *ebiten.Image) {
	if d.art == nil {
		d.art = newArt()
	}
	d.art.drawArena(screen, d.fight)
	drawHUD(screen, d.fight)
	drawSidebar(screen, d.fight)
	d.art.drawHand(screen, d.fight, &d.controls)
}

func (d *duel) Report() scene.Report {
	record, err := d.fight.Record()
	if err != nil {
		slog.Warn("the report leaves out the AI", "error", err)
	}
	c := d.fight.Counts
	return scene.Report{
		Frame:  d.fight.Frame,
		Counts: map[string]int{"turns": c.Turns, "wins": c.Wins, "losses": c.Losses, "escapes": c.Escapes, "traps": c.Traps},
		State:  record,
	}
}

func (d *duel) Save() ([]byte, error) {
	record, err := d.fight.Record()
	if err != nil {
		return nil, err
	}
	return json.Marshal(record)
}

func (d *duel) Snapshot(reuse sim.Snapshot) (sim.Snapshot, error) { return d.fight.Snapshot(reuse) }

func (d *duel) Restore(from sim.Snapshot) (err error) {
	d.restarts, err = d.fight.Restore(from)
	return err
}

func (d *duel) Cast() scene.Cast {
	f := d.fight
	return scene.Cast{
		World: f.World, Brains: f.Brains, Library: f.Library, Folder: fight.Folder, Restarts: d.restarts, ID: f.ID,
		Panel: image.Rect(arenaWidth-6, 0, scene.Width, scene.Height-ui.FooterHeight), // over the sidebar, and clear of the cards
		Name: func(e donburi.Entity) string {
			if side := slices.Index(f.Entities[:], e); side >= 0 {
				return f.Name(fight.Side(side))
			}
			return ""
		},
	}
}
