package components

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// track estimates a target's velocity from its positions, so that it needs no Movement.
type track struct {
	_        ai.Versioned
	who      ai.Entity // 0 for a target that is a point
	at       ai.Vec2
	velocity ai.Vec2
	seen     ai.Timer
	samples  uint8 // positions so far, up to 2
}

const (
	trackSmoothing = 100 * time.Millisecond // evens out a target that does not move in every frame
	trackLapse     = 250 * time.Millisecond // a track that is not kept up for this long starts afresh
	teleport       = 20                     // a target this many times faster than its pursuer has jumped
)

func (t *track) knowsVelocity() bool { return t.samples >= 2 }

// note takes a new position. speed is the pursuer's, or 0 if there is none.
func (t *track) note(c *ai.Context, who ai.Entity, at ai.Vec2, speed float64) {
	elapsed := t.seen.Elapsed(c)
	switch {
	case t.samples == 0 || who != t.who || elapsed > max(c.Delta(), trackLapse):
		*t = track{who: who, samples: 1}
	case elapsed <= 0:
		return
	default:
		velocity := at.Sub(t.at).Scale(1 / elapsed.Seconds())
		switch {
		case speed > 0 && velocity.Len() > teleport*speed:
		case t.knowsVelocity():
			t.velocity = t.velocity.Add(velocity.Sub(t.velocity).Scale(1 - math.Exp(-float64(elapsed)/float64(trackSmoothing))))
		default:
			t.velocity = velocity
		}
		t.samples = 2
	}
	t.at = at
	t.seen.Start(c)
}

// tracker finds a target and keeps its track. The track is memory, so a node that restarts at once still has it.
type tracker struct {
	locate Locator
	entity ai.Value[ai.Entity] // not set unless the target is an entity
	track  ai.State[track]
}

func (t target) tracker(b *ai.Builder) tracker {
	tr := tracker{locate: t.locator(b), track: ai.NewMemory[track](b)}
	tr.entity, _ = t.entity()
	return tr
}

// follow returns the target's track as of now, or nil if there is no target.
func (t tracker) follow(c *ai.Context, speed float64) *track {
	at, found := t.locate(c)
	if !found || !(at.Len() < farthest) {
		return nil
	}
	var who ai.Entity
	if t.entity.IsSet() {
		who = t.entity.Get(c)
	}
	track := t.track.Get(c)
	track.note(c, who, at, speed)
	return track
}

// body returns the target's Movement, or nil if it has none.
func (t *track) body(c *ai.Context) *MovementData {
	if t.who == 0 {
		return nil
	}
	return world.Get(world.Of(c), t.who, Movement)
}

// radius returns that of the target's body, or 0.
func (t *track) radius(c *ai.Context) float64 {
	if body := t.body(c); body != nil {
		return body.Radius
	}
	return 0
}
