package game

import (
	"bytes"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// This file takes a scene back to an earlier tick: it loads a moment, and replays the ticks after it.

const (
	// maxReplay is the most ticks that are replayed at once.
	maxReplay = 20 * sim.TicksPerSecond
	// warmUp is how long a replay is at least, so that agents work out the scores that saves do not hold.
	warmUp = sim.TicksPerSecond
)

// rewind is [inspector.Options.Rewind].
func (p *play) rewind(tick int) (reached int, err error) {
	if p.unsavable = p.keepPresent(); p.unsavable != nil {
		return 0, p.unsavable
	}
	before := p.scene
	if reached, err = p.travel(tick); p.scene == before {
		return reached, err
	}
	if p.retarget(); len(p.cast.Restarts) > 0 {
		p.show(p.restarted("Rewound to before an edit", p.cast.Restarts))
	}
	return reached, err
}

// travel goes to a tick if it can, and else to the nearest moment.
func (p *play) travel(tick int) (reached int, err error) {
	before, nearest := p.scene, p.history.nearest(tick)
	if tick == p.inspector.Tick() {
		return tick, nil
	}
	if early := p.history.nearest(tick - warmUp); early.tick < nearest.tick && p.replay(early, tick) || nearest.tick < tick && p.replay(nearest, tick) {
		return tick, nil
	}
	if nearest.tick == p.inspector.Tick() && p.scene == before {
		return nearest.tick, nil
	}
	return nearest.tick, p.load(nearest.state)
}

// replay plays from a moment to a tick, and reports whether that is how it went the first time. It knows
// by playing on to the next moment, which differs if there was input, an order or an edit in between.
func (p *play) replay(start moment, tick int) bool {
	end := p.history.from(tick)
	if end.tick < tick || end.tick-start.tick > maxReplay || !p.playFrom(start, end.tick) {
		return false
	}
	state, err := p.scene.Save()
	return err == nil && bytes.Equal(state, end.state) && (end.tick == tick || p.playFrom(start, tick))
}

// playFrom loads a moment, and plays to a tick with no input.
func (p *play) playFrom(start moment, tick int) (loaded bool) {
	if p.load(start.state) != nil {
		return false
	}
	ui.Without(ui.Taken{Key: func(ebiten.Key) bool { return true }, Mouse: true, Pointer: p.taken.Pointer}, func() {
		for range tick - start.tick {
			p.scene.Play()
		}
	})
	return true
}

// replace loads a state. To one that the history has, that is a rewind, so the inspector still knows what led to it.
func (p *play) replace(state []byte) error {
	if tick, ok := p.history.tickOf(state); ok && tick != p.inspector.Tick() {
		paused := p.inspector.Paused()
		p.inspector.Scrub(tick)
		p.inspector.SetPaused(false) // which forgets what came after
		if p.inspector.SetPaused(paused); p.inspector.Tick() == tick {
			p.history.forgetFrom(tick + 1)
			return nil
		}
	}
	err := p.load(state)
	if err == nil {
		p.retarget()
		p.history.forgetFrom(p.inspector.Tick())
	}
	return err
}

// retarget takes the inspector to the scene's new world.
func (p *play) retarget() { p.inspector.Retarget(p.cast.Brains, p.inspectorOptions(), nil) }
