package components

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// headway is how a walk is getting on.
type headway struct {
	at, way ai.Vec2 // where the agent was in its last tick, and the unit vector to its waypoint then

	// These count from when it last gained ground.
	gained, owed float64       // distances: along its way, and what it asked for
	stalled      time.Duration // with nobody to wait for, since its last try at a way round
	queued       time.Duration // behind others who can move

	// These count from its first try at a way round, until it has left that place behind.
	tries    int
	stuckAt  ai.Vec2
	regained float64
	aside    ai.Vec2 // the direction of a step aside
	asideFor time.Duration
}

const (
	leastGain = 0.01 // the share of what a walk asks for that counts as gaining ground
	mostTries = 6

	// These are in beats.
	tryAfter     = 6
	longestQueue = 600
)

// beats is the time in which the agent walks that many of its radii, and at least a tenth of a second for each.
func (w *Walker) beats(count float64) time.Duration {
	seconds := 0.1
	if w.course.asked > 0 {
		seconds = min(max(seconds, w.Radius/w.course.asked), 60)
	}
	return time.Duration(count * seconds * float64(time.Second))
}

// keepsGoing watches a walk's progress, and tries ways round when there is none. It reports false once they have all failed.
func (w *Walker) keepsGoing(r *Walk, goal ai.Vec2, within float64) bool {
	h, dt, asked := &r.headway, w.c.Delta(), w.course.asked
	r.detour.age(dt)
	moved, measured := w.At.Sub(h.at).Dot(h.way), h.way != ai.Vec2{} && asked > 0
	if h.at, h.way, h.gained = w.At, (ai.Vec2{}), h.gained+moved; h.asideFor > 0 {
		h.asideFor -= dt
		return true
	}
	if !measured {
		return true // it was told to stand, or was waiting for a path
	}
	h.owed += asked * dt.Seconds()
	switch {
	case h.gained > leastGain*h.owed:
		if h.regained += h.gained; h.tries > 0 && min(h.regained, w.At.Dist(h.stuckAt)) > w.leeway() {
			h.tries, h.aside = 0, ai.Vec2{}
		}
		h.restart()
	case w.WaitsFor != 0 && !w.course.WalledIn || w.course.backed || w.course.flanks:
		if h.queued += dt; !w.course.backed && !w.course.flanks {
			h.gained = max(h.gained, -w.Radius) // what it gives up to others is not held against it
		}
	case moved < asked*dt.Seconds()/2: // and not making up lost ground
		h.stalled += dt
	}
	w.body.order.presses = h.tries > 0 || h.stalled > w.beats(tryAfter/2) || h.queued > w.lap()
	wasStalling := w.course.stalling
	if w.body.course.stalling = h.stalled > 0; !wasStalling || h.stalled < w.patience() {
		return h.queued < w.beats(longestQueue)
	}
	if h.tries == 0 {
		h.stuckAt, h.regained = w.At, 0
	}
	if h.stalled, h.tries = 0, h.tries+1; h.tries > mostTries {
		return false
	}
	if w.Grid == nil || !w.findWayRound(r, goal, within) {
		w.stepAside(r, goal)
	}
	return true
}

// lose notes that a new path is longer than the old one was, as after a slide into a nook. Walking back out is then no gain.
func (h *headway) lose(distance float64) { h.gained -= max(distance, 0) }

func (h *headway) restart() { h.gained, h.owed, h.stalled, h.queued = 0, 0, 0, 0 }

// leeway is farther than a step aside goes on a grid.
func (w *Walker) leeway() float64 {
	if w.Grid == nil {
		return 2 * w.Reach()
	}
	return 2 * (w.Grid.CellSize() + w.Radius)
}

// patience differs from place to place, so that a crowd that stalls at once does not search at once.
func (w *Walker) patience() time.Duration {
	turning := 2 * w.limits().TurningTime(w.course.asked)
	return w.beats(tryAfter*(1+scatter((w.At.X+w.At.Y*math.Phi)/w.Reach()/4))) + time.Duration(min(turning, 60)*float64(time.Second))
}

// stepAside goes sideways and a little back, farther at each try. Two that are wedged together step differently, which frees them.
func (w *Walker) stepAside(r *Walk, goal ai.Vec2) {
	h, way := &r.headway, goal.Sub(w.At).Unit()
	if ahead := r.ahead(); len(ahead) > 0 {
		way = ahead[0].Sub(w.At).Unit()
	}
	// The side changes at each try, and the first is left to chance.
	side := ai.Vec2{X: -way.Y, Y: way.X}
	if h.aside.Dot(side) > 0 || h.aside == (ai.Vec2{}) && w.c.Rand().IntN(2) == 0 {
		side = side.Scale(-1)
	}
	seconds := max(0.2, 2*w.Radius/w.course.asked) * float64(h.tries) * (0.5 + w.c.Rand().Float64())
	if w.Grid == nil {
		seconds *= float64(h.tries+1) / 2 // with no map, this is the only way round
	} else {
		seconds = min(seconds, 0.75*w.leeway()/w.Speed)
	}
	h.aside, h.asideFor = side.Sub(way.Scale(0.3)).Unit(), time.Duration(min(seconds, 10)*float64(time.Second))
}
