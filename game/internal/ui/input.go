package ui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebimiso/ebimiso/ai"
)

// Taken is the input that something in front of the scene has used.
type Taken struct {
	Key     func(ebiten.Key) bool // nil for none
	Mouse   bool
	Pointer ai.Vec2 // where the mouse seems to rest while it is taken
	Picking bool    // the inspector is open, so a click on or near an agent is meant for it
}

// taken is global, like the input that it hides.
var taken Taken

// Without runs f with some input hidden from this package's functions, which
// is why scenes read none from Ebitengine itself.
func Without(t Taken, f func()) {
	defer func(before Taken) { taken = before }(taken)
	taken = t
	f()
}

func anyKey(keys []ebiten.Key, is func(ebiten.Key) bool) bool {
	return slices.ContainsFunc(keys, func(k ebiten.Key) bool { return is(k) && (taken.Key == nil || !taken.Key(k)) })
}

// Held reports whether any of the keys is down, or was tapped within this tick.
func Held(keys ...ebiten.Key) bool { return anyKey(keys, ebiten.IsKeyPressed) || Pressed(keys...) }

// Pressed reports whether any of the keys went down in this tick.
func Pressed(keys ...ebiten.Key) bool { return anyKey(keys, inpututil.IsKeyJustPressed) }

// Clicked reports whether the left button went down in this tick.
func Clicked() bool {
	return !taken.Mouse && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
}

// Picking reports whether clicks on agents are meant for the inspector, even those that miss.
func Picking() bool { return taken.Picking }

// RightClicked reports whether the right button went down in this tick.
func RightClicked() bool {
	return !taken.Mouse && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight)
}

// RightHeld reports whether the right button is down, or was clicked within this tick.
func RightHeld() bool {
	return !taken.Mouse && ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || RightClicked()
}

// Wheel returns how far the wheel turned in this tick; up is positive.
func Wheel() float64 {
	if taken.Mouse {
		return 0
	}
	_, turn := ebiten.Wheel()
	return turn
}

// Pointer returns the place of the mouse on the screen.
func Pointer() ai.Vec2 {
	if taken.Mouse {
		return taken.Pointer
	}
	x, y := ebiten.CursorPosition()
	return ai.Vec2{X: float64(x), Y: float64(y)}
}
