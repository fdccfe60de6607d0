//go:build window

package main

import (
	"testing"

	"github.com/ebimiso/ebimiso/internal/test/windowtest"
)

// This plays the built game: xvfb-run -a go test -tags window ./examples/stealth
func TestInAWindow(t *testing.T) {
	folder, edit := editable(t)
	game := windowtest.Start(t, "Stealth", "-edit", folder)
	edit("Arrest", "Arest")
	game.Await(`did you mean "Arrest"?`) // so Update is running
	edit("speed: 110", "speed: 120")
	game.Await("reloaded")
	game.Xdotool("key", "Tab", "F5")
	game.Await("saved")
	game.Xdotool("key", "F9")
	game.Await(" loaded")
}
