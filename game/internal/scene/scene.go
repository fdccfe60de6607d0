// Package scene is the contract between the demo's shell and its scenes.
package scene

import (
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
)

// The logical size of the screen, in pixels.
const (
	Width  = 1280
	Height = 720
)

// Config is what a scene is made from.
type Config struct {
	Seed   uint64
	Assets fs.FS // laid out like the assets folder
}

// A Scene is a simulation and a view of it. The shell keeps Esc, P and the
// function keys for itself.
type Scene interface {
	// Play advances one tick on input from the keys and the mouse.
	Play()
	// Autoplay advances one tick on input from the built-in player.
	Autoplay()
	// Draw changes nothing in the simulation. No other method may make an
	// image, since a headless run has no graphics.
	Draw(screen *ebiten.Image)
	// Report describes the simulation as it is now.
	Report() Report
}

// Report is a scene's account of itself.
type Report struct {
	Frame  int            // ticks so far
	Counts map[string]int // what has happened, by the names in the JSON line
	// State is the whole simulation as data for encoding/json, with no entity
	// ids. The shell hashes it. It is valid until the next tick.
	State any
}
