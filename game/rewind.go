package game

import (
	"bytes"
	"crypto/sha256"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// This file takes a scene back to an earlier tick: it restores a moment, and replays the ticks after it.

const (
	// maxReplay is the most ticks that are replayed at once.
	maxReplay = 20 * sim.TicksPerSecond
	// replayWork bounds a replay's ticks times its agents, so that a crowd does not stall the window.
	replayWork = 1_000_000
	// checkTicks is how many ticks cost as much as the saves that check a replay.
	checkTicks = 50
	// warmUp is how long a replay is at least, so that agents work out the scores that snapshots do not hold.
	warmUp = sim.TicksPerSecond
)

// rewind is [inspector.Options.Rewind].
func (p *play) rewind(tick int) (reached int, err error) {
	if p.unsavable = p.keepPresent(); p.unsavable != nil {
		return 0, p.unsavable
	}
	if now := p.inspector.Tick(); tick == now || tick < now && p.history.nearest(tick).tick == now {
		return now, nil // there is nothing earlier
	}
	reached, err = p.travel(tick)
	if p.retarget(); err == nil && len(p.cast.Restarts) > 0 {
		p.show(p.restarted("Rewound to before an edit", p.cast.Restarts))
	}
	return reached, err
}

// travel goes to a tick if it can, and else to the nearest moment. After an error, the scene is as it was.
func (p *play) travel(tick int) (reached int, err error) {
	early, nearest := p.history.nearest(tick-warmUp), p.history.nearest(tick)
	if early.tick < nearest.tick && p.replay(early, tick) || nearest.tick < tick && p.replay(nearest, tick) {
		return tick, nil
	}
	if err = p.restore(nearest.state); err != nil {
		_ = p.restore(p.history.nearest(p.inspector.Tick()).state) // a replay may have left it; the first error is the one to show
	}
	return nearest.tick, err
}

// longestReplay returns the most ticks that may be replayed at once.
func (p *play) longestReplay() int {
	agents := 1
	for range p.cast.Brains.Agents() {
		agents++
	}
	return min(maxReplay, replayWork/agents-checkTicks)
}

// replay plays from a moment to a tick, and reports whether that is how it went the first time. It knows
// by playing on to the next moment, which differs if there was input, an order or an edit in between.
func (p *play) replay(start moment, tick int) bool {
	end := p.history.from(tick)
	tooLong := func() bool { return end.tick-start.tick > p.longestReplay() }
	if end.tick < tick || tooLong() || p.restore(end.state) != nil || tooLong() { // there may have been more agents then
		return false
	}
	want, err := p.scene.Save()
	if err != nil || !p.playFrom(start, end.tick) {
		return false
	}
	got, err := p.scene.Save()
	return err == nil && bytes.Equal(got, want) && (end.tick == tick || p.playFrom(start, tick))
}

// playFrom restores a moment, and plays to a tick with no input.
func (p *play) playFrom(start moment, tick int) (restored bool) {
	if p.restore(start.state) != nil {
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
	if tick, ok := p.history.tickOf(sha256.Sum256(state)); ok && tick != p.inspector.Tick() {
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

// retarget takes the inspector to the scene's new world or entities.
func (p *play) retarget() { p.inspector.Retarget(p.cast.Brains, p.inspectorOptions(), nil) }
