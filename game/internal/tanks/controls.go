package tanks

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/tanks/battle"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

const mouseRestTicks = 4 * sim.TicksPerSecond

// controls turns keys and the mouse into input. The turret follows the mouse
// while that is in use, and otherwise finds a target by itself. The left button
// never fires, or each shot aimed at an enemy would swap its behaviour.
type controls struct {
	started    bool
	pointer    ai.Vec2 // on the map
	mouseTicks int     // until the mouse counts as at rest
	hintTicks  int     // for which the keys that fire stay lit, after a click on nothing
}

func (c *controls) mouseAims() bool { return c.mouseTicks > 0 }

func (c *controls) read(b *battle.Battle) battle.Input {
	rightButton := ui.RightHeld()
	pointer := ui.Pointer().Sub(mapOrigin)
	c.mouseTicks, c.hintTicks = max(0, c.mouseTicks-1), max(0, c.hintTicks-1)
	if c.started && pointer != c.pointer || rightButton || ui.Clicked() {
		c.mouseTicks = mouseRestTicks
	}
	c.started, c.pointer = true, pointer

	in := battle.Input{
		Drive: ai.Vec2{
			X: held(ebiten.KeyD, ebiten.KeyArrowRight) - held(ebiten.KeyA, ebiten.KeyArrowLeft),
			Y: held(ebiten.KeyS, ebiten.KeyArrowDown) - held(ebiten.KeyW, ebiten.KeyArrowUp),
		},
		Aim:     b.PlayerTank().Muzzle(),
		Fire:    ui.Held(ebiten.KeySpace) || rightButton,
		Restart: ui.Pressed(ebiten.KeyR) || b.Phase == battle.GameOver && ui.Pressed(ebiten.KeyEnter),
	}
	if target, ok := b.Target(); ok {
		in.Aim = target.At
		in.Swap, in.SwapAt = ui.Pressed(ebiten.KeyE), target.At
	}
	if c.mouseAims() {
		in.Aim = pointer
	}
	if ui.Clicked() && !ui.Picking() {
		in.Swap, in.SwapAt = true, pointer
		if _, ok := b.EnemyAt(pointer); !ok {
			c.hintTicks = sim.TicksPerSecond
		}
	}
	return in
}

func held(keys ...ebiten.Key) float64 {
	if ui.Held(keys...) {
		return 1
	}
	return 0
}

func (c *controls) hints() []ui.Hint {
	swapKeys := "Click an enemy/E"
	if ui.Picking() {
		swapKeys = "E"
	}
	return []ui.Hint{
		{Keys: "WASD", Does: "drive"},
		{Keys: "Space/Right click", Does: "fire", Lit: c.hintTicks > 0},
		{Keys: "Mouse", Does: "aim"},
		{Keys: swapKeys, Does: "swap behaviour"},
		{Keys: "R", Does: "restart"},
	}
}
