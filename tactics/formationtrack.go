package tactics

import (
	"math"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// leaderTrack is how a leader moves, and the trail that it has left.
type leaderTrack struct {
	at, velocity ai.Vec2
	forward      ai.Vec2       // a unit vector, which the slots turn with
	hasMoved     bool          // until then, forward is a guess
	rest         time.Duration // since it last moved or wished to
	crossed      bool          // it has been on a link since it was at at
	crumbs       []crumb       // the oldest first; the last is where it is
}

// crumb is a point of the trail.
type crumb struct {
	at  ai.Vec2
	leg float64 // from the one before; 0 over a link
}

const (
	velocitySmoothing = 100 * time.Millisecond
	wheelRate         = 120 // degrees a second at which a formation turns
	restAfter         = 400 * time.Millisecond
)

func (t *leaderTrack) isResting() bool { return t.rest >= restAfter }

// handOver begins the track of a new leader.
func (f *formation) handOver(w *world.World) {
	f.at, _ = w.Position(f.leader)
	f.crumbs, f.crossed = append(f.crumbs[:0], crumb{at: f.at}, crumb{at: f.at}), false
	if f.forward != (ai.Vec2{}) {
		return
	}
	var away ai.Vec2
	for _, member := range f.members {
		at, _ := w.Position(member.entity)
		away = away.Add(f.at.Sub(at))
	}
	if body := world.Get(w, f.leader, components.Movement); body != nil && body.Heading != (ai.Vec2{}) {
		away = body.Heading
	}
	if f.forward = away.Unit(); f.forward == (ai.Vec2{}) {
		f.forward.X = 1
	}
}

// track takes the leader's new position. gap is the distance between two in single file.
func (f *formation) track(w *world.World, dt time.Duration, gap float64) {
	if body := world.Get(w, f.leader, components.Movement); body != nil && body.Crossing {
		f.crossed, f.velocity = true, ai.Vec2{}
		return
	}
	at, _ := w.Position(f.leader)
	if step := at.Sub(f.at); f.crossed || step.Len() > 4*f.spacing && step.Len() > 4*f.velocity.Len()*dt.Seconds() {
		f.crumbs = append(f.crumbs, crumb{at: at}, crumb{at: at})
	} else if dt > 0 {
		f.velocity = f.velocity.Add(step.Scale(1 / dt.Seconds()).Sub(f.velocity).Scale(1 - math.Exp(-float64(dt)/float64(velocitySmoothing))))
	}
	f.at, f.crossed = at, false
	f.extendTrail(gap)
	if f.velocity.Len() < f.spacing/100 {
		f.velocity = ai.Vec2{}
	}
	f.turn(dt)
}

func (f *formation) extendTrail(gap float64) {
	last := len(f.crumbs) - 1
	if f.crumbs[last] = (crumb{f.at, f.at.Dist(f.crumbs[last-1].at)}); f.crumbs[last].leg < gap/3 {
		return
	}
	f.crumbs = append(f.crumbs, crumb{at: f.at})
	f.crumbs = slices.Delete(f.crumbs, 0, max(0, len(f.crumbs)-4*(len(f.members)+2), f.fold()))
}

// fold returns the crumb at which the trail doubles back toward the leader, or 0. To follow it farther would be a detour.
func (t *leaderTrack) fold() int {
	farthest, apex := 0.0, 0
	for i := len(t.crumbs) - 2; i >= 0; i-- {
		if distance := t.crumbs[i].at.Dist(t.at); distance >= farthest {
			farthest, apex = distance, i
		} else if distance < farthest*0.7 {
			return apex
		}
	}
	return 0
}

// turn wheels the formation toward the way that the leader goes. It turns about at once, as members then swap slots.
func (f *formation) turn(dt time.Duration) {
	way := f.wish
	if f.member(f.leader) == nil && f.velocity.Len() > f.spacing/4 {
		way = f.velocity
	}
	if way == (ai.Vec2{}) {
		f.rest = min(f.rest+dt, restAfter)
		return
	}
	if !f.hasMoved || way.Unit().Dot(f.forward) < -0.5 {
		f.forward, f.reshaped = way.Unit(), true
	}
	f.forward, f.hasMoved, f.rest = steer.Turn(f.forward, way, wheelRate*dt.Seconds()), true, 0
}

// behind returns the point that is a distance back along the trail, or its end, and the way that the leader went there.
func (t *leaderTrack) behind(distance float64) (at, way ai.Vec2) {
	for i := len(t.crumbs) - 1; i > 0; i-- {
		if c := t.crumbs[i]; c.leg > 0 {
			if way = c.at.Sub(t.crumbs[i-1].at).Unit(); distance <= c.leg {
				return c.at.Sub(way.Scale(max(distance, 0))), way
			}
			distance -= c.leg
		}
	}
	return t.crumbs[0].at, way
}

// nearest returns the crumb that is nearest to a point, and how far back along the trail the point is level with.
func (t *leaderTrack) nearest(p ai.Vec2) (at ai.Vec2, back float64) {
	least, along := math.Inf(1), 0.0
	for i := len(t.crumbs) - 1; i >= 0; i-- {
		c, into := t.crumbs[i], 0.0
		if c.leg > 0 && i > 0 {
			leg := t.crumbs[i-1].at.Sub(c.at).Scale(1 / c.leg)
			into = min(max(p.Sub(c.at).Dot(leg), 0), c.leg)
			c.at = c.at.Add(leg.Scale(into))
		}
		if off := p.Sub(c.at); off.Dot(off) < least {
			least, at, back = off.Dot(off), c.at, along+into
		}
		along += c.leg
	}
	return at, back
}
