// Package duel is the turn-based duel as a scene: its controls and its view.
// The rules and both sides' AI are in package fight.
package duel

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/scene"
)

type duel struct {
	fight    *fight.Fight
	controls controls
	art      *art // nil until the first Draw
}

// New returns the scene at the first turn against the first foe.
func New(config scene.Config) (scene.Scene, error) {
	f, err := fight.New(config.Assets, config.Seed)
	if err != nil {
		return nil, err
	}
	return &duel{fight: f}, nil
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
	c := d.fight.Counts
	return scene.Report{
		Frame:  d.fight.Frame,
		Counts: map[string]int{"turns": c.Turns, "wins": c.Wins, "losses": c.Losses, "escapes": c.Escapes, "traps": c.Traps},
		State:  d.fight.State,
	}
}
