//go:build !js

package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// A shot is one scene's part of the animation.
type shot struct {
	scene  string
	start  int // the tick at which the script takes over from the built-in player
	script func(*take)
}

// meadow is a part of the swarm that leaves out its panel, whose timings differ from run to run.
var meadow = gifBounds.Add(image.Pt(150, 195))

var shots = []shot{
	{"raid", 200, func(t *take) {
		t.tap(ebiten.Key5, ebiten.Key6, ebiten.Key7) // shows picks, slots and formations
		t.record(25, wholeScreen)
	}},
	{"tanks", 480, func(t *take) {
		t.PressKey(ebiten.KeySpace)
		t.record(30, wholeScreen)
	}},
	{"duel", 400, func(t *take) {
		t.tap(ebiten.Key1)
		t.record(22, wholeScreen)
	}},
	{"village", 600, func(t *take) {
		t.tap(ebiten.KeyTab)
		t.run(1)
		t.click(240, 432) // picks the villager on the swing
		t.MoveCursor(0, 0)
		t.run(30)
		t.record(5, wholeScreen)
		t.still = t.pixels()
		t.record(27, wholeScreen)
	}},
	{"swarm", 900, func(t *take) {
		for i := range 16 {
			t.MoveCursor(float64(640+10*i), float64(570+2*i)) // leads the wolf
			t.record(1, meadow)
		}
	}},
}
