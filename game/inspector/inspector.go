// Package inspector is an overlay that shows why an agent does what it does,
// for any Ebitengine game. It opens with Tab.
//
//	overlay := inspector.New(brains, inspector.Options{})
//
//	if overlay.Update() { // in Game.Update
//		brains.Update(time.Second / 60) // and the rest of the game's tick
//	}
//	overlay.Draw(screen) // last in Game.Draw
//
// Until an agent is picked, nothing is watched and no agent runs slower.
package inspector

import (
	"image"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/systems"
)

// Options configure an [Inspector]. The zero value works.
type Options struct {
	// Name returns the name to show for an agent or an object. If Name is nil or returns
	// "", the entity's number is shown.
	Name func(donburi.Entity) string
	// ToScreen converts a point in the world to a point on the screen. By default the two
	// are the same.
	ToScreen func(ai.Vec2) ai.Vec2
	// Facts returns extra facts to show for an agent, in addition to its needs. An
	// [ai.Level] is drawn as a bar.
	Facts func(donburi.Entity) []ai.Fact
	// Library offers graphs to swap to, in addition to those that agents are running.
	Library *library.Library

	// Rewind, if given, makes scrubbing move the whole game. It must put the game as it
	// was when [Inspector.Tick] returned tick, or as near as it can, and return the tick
	// that it reached; if that is a different tick, the overlay says so. The user may
	// scrub forward again, so keep later saves, the present included, until Update next
	// returns true. If it makes a new world, it must call [Inspector.Retarget].
	Rewind func(tick int) (reached int, err error)

	Ticks  int          // how far back the history goes; 0 means inspect.DefaultTicks
	Logger *slog.Logger // logs all that the picked agents do; nil logs nothing

	Area   image.Rectangle // of the screen that the panels keep within; empty means all of it
	Toggle func() bool     // reports the press that opens or closes the overlay; nil means Tab
	Scale  float64         // of text and panels; 0 suits the screen's size
}

// Inspector is the overlay. Call its methods from Game.Update and Game.Draw.
type Inspector struct {
	brains  *systems.Behaviours
	options Options
	open    bool

	subjects []*subject // those being recorded, the latest picked first
	picked   *subject
	clock
	breakpoints map[inspect.Breakpoint]bool

	screen
}

// New returns a closed overlay for a system. It makes no image, so a game may
// call it before its window opens.
func New(brains *systems.Behaviours, options Options) *Inspector {
	if brains == nil {
		panic("inspector: New was given no system; use systems.NewBehaviours")
	}
	return &Inspector{brains: brains, options: options, breakpoints: map[inspect.Breakpoint]bool{}, screen: newScreen()}
}

// Update reads the mouse and keys, and reports whether the game is to run a
// tick. Call it once at the start of Game.Update, whether or not the overlay is open.
func (in *Inspector) Update() (tick bool) { return in.update(poll(in.options.Toggle)) }

func (in *Inspector) update(input input) bool {
	in.review()
	in.handle(input)
	in.keepProfiling()
	return in.advance()
}

// Draw draws the overlay. Call it last in Game.Draw.
func (in *Inspector) Draw(screen *ebiten.Image) {
	size := screen.Bounds().Size()
	in.layOut(float64(size.X), float64(size.Y))
	in.canvas.render(screen)
}

// HasMouse reports whether the game should ignore the mouse in this Update.
func (in *Inspector) HasMouse() bool { return in.hasMouse }

// HasKeys reports whether the game should ignore the keys in this Update,
// because the user is typing.
func (in *Inspector) HasKeys() bool { return in.hasKeys }

// IsOpen reports whether the overlay is showing.
func (in *Inspector) IsOpen() bool { return in.open }

// SetOpen shows or hides the overlay. Recording and breakpoints go on while it is hidden.
func (in *Inspector) SetOpen(open bool) {
	in.open, in.prompt, in.dragging = open, prompt{}, nil
}
