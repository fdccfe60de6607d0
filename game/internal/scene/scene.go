// Package scene is the contract between the demo's shell and its scenes.
package scene

import (
	"image"
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/systems"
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
	Agents int   // for a scene with a crowd; 0 means its default

	// Saved is what Save returned, for a scene that is to go on from there. It
	// makes a world of its own, so a load that fails leaves the old scene whole.
	Saved []byte
	// Replaces is the scene of the same kind that this one is to succeed, or nil.
	// Take over its pictures and the state of its controls, and leave it fit to
	// play on, in case the load fails.
	Replaces Scene
}

// A Scene is a simulation and a view of it. The shell keeps Esc, P, Tab and the
// function keys for itself. A scene reads all other input through package ui.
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
	// Save returns the whole simulation, its AI included, as JSON. Scenes in
	// the same state give the same bytes, whatever their entities' ids.
	Save() ([]byte, error)
	// Snapshot copies the whole simulation. reuse is nil, or an earlier snapshot whose storage is free.
	Snapshot(reuse sim.Snapshot) (sim.Snapshot, error)
	// Restore goes back to a snapshot of this scene, or of another of its kind.
	// Entities may be made again. After an error, nothing has changed.
	Restore(from sim.Snapshot) error
	// Cast gives the shell the scene's AI, to reload and inspect.
	Cast() Cast
}

// A Canceller is a scene in which the player can be in the middle of something, such as placing an object.
type Canceller interface {
	// Cancel ends that, and reports whether there was anything to end. Esc tries it first, even in a pause.
	Cancel() bool
}

// Report is a scene's account of itself.
type Report struct {
	Frame  int            // ticks so far
	Counts map[string]int // what has happened, by the names in the JSON line
	// State is the whole simulation as data for encoding/json, with no entity
	// ids. The shell hashes it. It is valid until the next tick.
	State any
}

// Cast is a scene's AI.
type Cast struct {
	World   donburi.World
	Brains  *systems.Behaviours
	Library *library.Library
	Folder  string // of the assets, from which Library was loaded

	ID       func(donburi.Entity) uint64    // of a live agent or object, as in a save
	Name     func(donburi.Entity) string    // what the player would call an agent or object
	ToScreen func(ai.Vec2) ai.Vec2          // nil if the world's units are the screen's
	Facts    func(donburi.Entity) []ai.Fact // more for the inspector to show of an agent, or nil
	Panel    image.Rectangle                // for the inspector to keep within; empty lets it lie over the whole scene

	// Restarts are the agents' nodes that did not fit the behaviours when the scene was last loaded or restored.
	Restarts []ai.Restart
}
