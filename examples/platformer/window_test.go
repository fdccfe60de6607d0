//go:build window

package main

import (
	"testing"

	"github.com/ebimiso/ebimiso/internal/test/windowtest"
)

// This plays the built game: xvfb-run -a go test -tags window ./examples/platformer
func TestInAWindow(t *testing.T) {
	game := windowtest.Start(t, "Platformer")
	game.Xdotool("keydown", "Right") // the player runs into the pit
	game.Await("lost a life")
	game.Xdotool("keyup", "Right", "key", "g")
	game.Await(`graph "hopper"`)
}
