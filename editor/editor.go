// Package editor serves a visual editor of behaviour files, and a live
// debugger, to a browser on the same machine. docs/editor.md and
// docs/editor-debugging.md describe the page.
//
//	page, err := editor.Serve("behaviours", editor.Options{Library: lib, Brains: brains})
//	fmt.Println(page.URL())
//
//	if page.Update() { // in Game.Update
//		brains.Update(time.Second / 60) // and the rest of the game's tick
//	}
//
// The game's state is read and changed only inside [Editor.Update], which never waits for the page.
package editor

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/editor/internal/live"
	"github.com/ebimiso/ebimiso/editor/internal/server"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

//go:embed page
var embedded embed.FS

// Options configure an [Editor]. The zero value edits files with no game.
type Options struct {
	// Addr is where to listen, which must be on loopback; by default, a free port of 127.0.0.1.
	Addr string

	// Library has the kinds and leaves that files may use. If it is nil, files may use
	// the stock kinds, and any other name is assumed to be a leaf. If Brains is set too,
	// the library should have loaded the folder from disk, and saving a file reloads the
	// library.
	Library *library.Library
	// Kinds replace the stock kinds of the same names when Library is nil. With
	// onnx.Kind(), the editor reads networks.
	Kinds []ai.Part
	// Brains has the agents to watch.
	Brains *systems.Behaviours

	// Name returns the name to show for an agent or an object. If Name is nil or returns
	// "", the entity's number is shown.
	Name func(donburi.Entity) string
	// Facts returns extra facts to show for an agent, in addition to its needs. An
	// [ai.Level] is drawn as a bar.
	Facts func(donburi.Entity) []ai.Fact

	// Clock is for a game that already has its own pause, such as an
	// *inspector.Inspector. The page then controls that pause, and [Editor.Update] always
	// reports true.
	Clock interface {
		Tick() int // how many ticks have run
		Paused() bool
		SetPaused(paused bool)
		Step() // pause, and run one tick
	}
}

// Editor is a running server. Call its methods from the game's goroutine.
type Editor struct {
	server *server.Server
	game   *live.Game
	clock  clock

	dir      string
	options  Options
	revision uint64 // of the library, when the server was told of it
}

// Serve starts to serve the editor for the behaviour files in dir, and below it.
func Serve(dir string, options Options) (*Editor, error) {
	page, _ := fs.Sub(embedded, "page") // the name is valid
	e := &Editor{game: live.NewGame()}
	e.server = server.New(page, e.game)
	if err := e.Retarget(dir, options); err != nil {
		return nil, err
	}
	if err := e.server.Listen(cmp.Or(options.Addr, "127.0.0.1:0")); err != nil {
		return nil, fmt.Errorf("editor: %w", err)
	}
	return e, nil
}

// URL returns the address to open. It holds a random token, without which every request is refused.
func (e *Editor) URL() string { return e.server.URL() }

// Retarget points the editor at another folder or world, as after a change of
// level or a load. The address stays. In the same folder, the agent that is
// being watched is found again by [ai.Instance.Serial], and keeps the history that
// a load has not undone. After an error nothing has changed.
func (e *Editor) Retarget(dir string, options Options) error {
	if err := e.describe(dir, options); err != nil {
		return fmt.Errorf("editor: %w", err)
	}
	game := live.World{Brains: options.Brains, Library: options.Library, Clock: options.Clock, Name: options.Name}
	if game.Facts = func(agent *ai.Instance) []ai.Fact { return world.OfAgent(agent).Explain(agent.Entity(), options.Facts) }; options.Clock == nil {
		game.Clock = &e.clock
	}
	e.game.Attach(game, dir == e.dir)
	e.dir, e.options = dir, options
	return nil
}

// describe gives the server a copy of what the library knows.
func (e *Editor) describe(dir string, options Options) error {
	subject := server.Subject{Dir: dir, HasGame: options.Brains != nil}
	if lib := options.Library; lib == nil {
		subject.Kinds = systems.NewLibrary(options.Kinds...).Kinds()
	} else {
		var catalog bytes.Buffer
		if err := lib.WriteCatalog(&catalog); err != nil {
			return err
		}
		subject.Kinds, subject.Catalog, e.revision = lib.Kinds(), catalog.Bytes(), lib.Revision()
	}
	return e.server.Show(subject)
}

// Update does what the page has asked of the game, and reports whether the game is to run
// a tick. Call it once at the start of Game.Update. If the page sends nothing for 600
// calls, the game is unpaused, and the watched agent is no longer recorded.
func (e *Editor) Update() (tick bool) {
	e.game.Update()
	if lib := e.options.Library; lib != nil && lib.Revision() != e.revision {
		_ = e.describe(e.dir, e.options) // if the folder has gone, the page says so
	}
	return e.options.Clock != nil || e.clock.advance()
}

// Close stops the server, and lets the game run on.
func (e *Editor) Close() error {
	e.game.Leave()
	return e.server.Close()
}
