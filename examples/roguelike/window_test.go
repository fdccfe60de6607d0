//go:build window

package main

import (
	"testing"

	"github.com/ebimiso/ebimiso/internal/test/windowtest"
)

// This plays the built game: xvfb-run -a go test -tags window ./examples/roguelike
func TestInAWindow(t *testing.T) {
	game := windowtest.Start(t, "Roguelike")
	game.StartXdotool("key", "--delay", "100", "--repeat", "500", "r", "space")
	game.Await("The rat hits the hero.")
}
