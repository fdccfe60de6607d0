//go:build window

package main

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

type raid struct {
	Stage    int
	Fighters []struct{ At ai.Vec2 }
	Counts   struct{ Slashes, Rolls, Throws int }
}

func TestRaid(t *testing.T) {
	d := open(t, "-scene", "raid")
	until := func(what string, done func(raid) bool) raid {
		t.Helper()
		return await(d, what, func(l line[raid]) bool { return done(l.State) }).State
	}
	// The raider keeps to the woods, out of the guards' sight, however slow the machine.
	start := until("a look", func(raid) bool { return true }).Fighters[0].At
	d.holding("a", func() {
		until("A to walk left", func(r raid) bool { return r.Fighters[0].At.X < start.X-30 })
	})
	for _, layer := range "1234567" {
		d.press(string(layer))
	}
	d.press("space")
	until("Space to slash", func(r raid) bool { return r.Counts.Slashes > 0 })
	d.press("Shift_L")
	until("Shift to roll", func(r raid) bool { return r.Counts.Rolls > 0 })
	until("F to throw", func(r raid) bool {
		d.press("f")
		return r.Counts.Throws > 0
	})
}
