package game

import (
	"cmp"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebimiso/ebimiso/game/inspector"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// This file connects a scene to the inspector.

func (p *play) inspectorOptions() inspector.Options {
	return inspector.Options{
		Name: p.cast.Name, ToScreen: p.cast.ToScreen, Facts: p.cast.Facts, Library: p.cast.Library,
		Rewind: p.rewind, Ticks: historyTicks,
		Area: cmp.Or(p.cast.Panel, image.Rect(0, 0, int(playArea.W), int(playArea.H))),
	}
}

// noteTaken works out which input the inspector has just used.
func (p *play) noteTaken() {
	if p.taken.Mouse = p.inspector.HasMouse(); !p.taken.Mouse {
		p.taken.Pointer = ui.Pointer()
	}
	p.taken.Key = func(key ebiten.Key) bool {
		switch key {
		case ebiten.KeyComma, ebiten.KeyPeriod, ebiten.KeySlash:
			return p.inspector.IsOpen()
		case ebiten.KeyArrowUp, ebiten.KeyArrowDown, ebiten.KeyArrowLeft, ebiten.KeyArrowRight:
			return p.inspector.HasKeys() || p.inspector.IsOpen() && p.inspector.Paused()
		}
		return p.inspector.HasKeys()
	}
}

// keepHistory takes a snapshot as often as play can afford while the inspector
// is in use, and whenever play has just been paused.
func (p *play) keepHistory() {
	tick, paused := p.inspector.Tick(), p.inspector.Paused()
	stopped := paused && !p.wasPaused
	p.wasPaused = paused
	if p.keepsHistory() && (stopped || p.history.due(tick)) {
		if p.unsavable = p.keepPresent(); p.unsavable != nil {
			p.tell(failure("No history is being kept", p.unsavable))
		}
	}
}

// playTick runs the scene's tick. A replay has no input, so a tick with a click or
// a key press has a moment on both sides, unless moments are too far apart for replays anyway.
func (p *play) playTick(pressed bool) {
	tick := p.inspector.Tick()
	p.history.forgetFrom(tick) // a future that was rewound
	keeps := pressed && p.keepsHistory() && p.history.gap <= p.longestReplay()
	if keeps {
		_ = p.keep(tick - 1) // keepHistory reports a scene that cannot be copied
	}
	ui.Without(p.taken, p.scene.Play)
	if keeps {
		_ = p.keep(tick)
	}
}

// isPressed reports whether a button or a key has just gone down for the scene.
func (p *play) isPressed() (pressed bool) {
	ui.Without(p.taken, func() {
		pressed = ui.Clicked() || ui.RightClicked() || ui.Pressed(inpututil.AppendJustPressedKeys(nil)...)
	})
	return pressed
}

func (p *play) keepsHistory() bool {
	return (p.inspector.IsOpen() || p.inspector.Recorder() != nil) && p.unsavable == nil
}

func (p *play) keepPresent() error { return p.keep(p.inspector.Tick()) }

// keep takes a snapshot as the moment of a tick, unless there is one.
func (p *play) keep(tick int) error {
	if p.history.has(tick) {
		return nil
	}
	began := time.Now()
	state, err := p.scene.Snapshot(p.history.spare)
	if p.history.spare = nil; err == nil {
		p.history.add(moment{tick: tick, state: state}, time.Since(began))
	}
	return err
}

func (p *play) inspectorState() map[string]any {
	state := map[string]any{"open": p.inspector.IsOpen(), "tick": p.inspector.Tick(), "shown": p.inspector.Shown(), "moments": len(p.history.moments)}
	if e, ok := p.inspector.Picked(); ok {
		state["picked"] = p.cast.Name(e)
	}
	return state
}
