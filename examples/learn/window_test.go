//go:build window

package main

import (
	"testing"

	"github.com/ebimiso/ebimiso/internal/test/windowtest"
)

// This plays the built game: xvfb-run -a go test -tags window ./examples/learn
func TestInAWindow(t *testing.T) {
	game := windowtest.Start(t, "Learn")
	game.Await("round 2,") // by now the window takes keys
	game.Xdotool("key", "f")
	game.Await("pupil: round 101,")
	game.Xdotool("key", "l")
	game.Await("frozen: true")
	game.Xdotool("key", "--delay", "100", "Tab", "e", "r")
	game.Await("hunter: round 21,")
}
