//go:build window

package main

import (
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

type tank struct {
	At, Velocity ai.Vec2
	Angle        float64
}

type battle struct {
	Phase   string
	Arrived int
	Player  tank
	Enemies []tank
	Counts  struct{ Shots, PlayerShots, PlayerSwaps int }
}

func TestTanks(t *testing.T) {
	d := open(t, "-seed", "1")
	d.pick("tanks")

	// On a slow machine the enemies may win while the test waits.
	until := func(what string, done func(battle) bool) battle {
		t.Helper()
		return await(d, what, func(l line[battle]) bool {
			if l.State.Phase == "game over" {
				d.press("Return")
				return false
			}
			return done(l.State)
		}).State
	}

	start := until("the fight", func(b battle) bool { return b.Phase == "fighting" })
	d.holding("d", func() {
		until("D to drive right", func(b battle) bool { return b.Player.At.X > start.Player.At.X+60 })
	})
	d.holding("Up", func() {
		until("the arrow to drive up", func(b battle) bool { return b.Player.At.Y < start.Player.At.Y-10 })
	})

	if b := until("a look", func(battle) bool { return true }); b.Counts.PlayerShots != 0 {
		t.Errorf("the player fired %d shots with no key down", b.Counts.PlayerShots)
	}
	d.holding("space", func() {
		until("Space to fire", func(b battle) bool { return b.Counts.PlayerShots >= 2 })
	})

	nudge := 0.0
	until("the turret to follow the mouse", func(b battle) bool {
		nudge = 1 - nudge
		d.pointAt(b.Player.At.X+nudge, 700)
		return math.Abs(b.Player.Angle-math.Pi/2) < 0.1
	})

	// An enemy may drive out from under the pointer, so click until one is hit.
	before := until("an enemy", func(b battle) bool { return len(b.Enemies) > 0 })
	after := until("a click to swap an enemy's behaviour", func(b battle) bool {
		if b.Counts.PlayerSwaps == 0 && len(b.Enemies) > 0 {
			d.click(b.Enemies[0].At.X, b.Enemies[0].At.Y+tanksMapTop)
		}
		return b.Counts.PlayerSwaps > 0
	})
	if after.Counts.PlayerShots != before.Counts.PlayerShots {
		t.Error("the click also fired")
	}
	d.press("e")
	until("E to swap a behaviour", func(b battle) bool { return b.Counts.PlayerSwaps > after.Counts.PlayerSwaps })

	fought := until("the enemies to fire", func(b battle) bool { return b.Counts.Shots > b.Counts.PlayerShots })
	d.press("r")
	await(d, "R to restart", func(l line[battle]) bool { return l.State.Arrived > fought.Arrived })
}
