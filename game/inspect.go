package game

import (
	"cmp"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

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

// keepHistory saves the scene as often as play can afford while the inspector
// is in use, and whenever play has just been paused.
func (p *play) keepHistory(ticked bool) {
	tick, paused := p.inspector.Tick(), p.inspector.Paused()
	if ticked {
		p.history.forgetFrom(tick) // a future that was rewound
	}
	inUse, stopped := p.inspector.IsOpen() || p.inspector.Recorder() != nil, paused && !p.wasPaused
	p.wasPaused = paused
	if inUse && p.unsavable == nil && (stopped || p.history.due(tick)) {
		if p.unsavable = p.keepPresent(); p.unsavable != nil {
			p.tell(failure("No history is being kept", p.unsavable))
		}
	}
}

func (p *play) keepPresent() error {
	if p.history.has(p.inspector.Tick()) {
		return nil
	}
	began := time.Now()
	state, err := p.scene.Save()
	if err == nil {
		p.history.add(moment{p.inspector.Tick(), state}, time.Since(began))
	}
	return err
}

// rewind is [inspector.Options.Rewind].
func (p *play) rewind(tick int) (reached int, err error) {
	if p.unsavable = p.keepPresent(); p.unsavable != nil {
		return 0, p.unsavable
	}
	m := p.history.nearest(tick)
	if m.tick == p.inspector.Tick() {
		return m.tick, nil
	}
	if err := p.replace(m.state); err != nil {
		return 0, err
	}
	if len(p.cast.Restarts) > 0 {
		p.show(p.restarted("Rewound to before an edit", p.cast.Restarts))
	}
	return m.tick, nil
}

// replace loads a state, and takes the inspector to the new world.
func (p *play) replace(state []byte) error {
	err := p.load(state)
	if err == nil {
		p.inspector.Retarget(p.cast.Brains, p.inspectorOptions(), nil)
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
