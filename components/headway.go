package components

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// headway is how a walk is getting on.
type headway struct {
	// In its last tick the agent was left units from a point that it was making for; 0 if it made for none.
	toward ai.Vec2
	left   float64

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

	refuge      ai.Vec2 // where it goes for a while to let a gridlock come apart
	withdrawFor time.Duration
}

const (
	leastGain = 0.01 // the share of what a walk asks for that counts as gaining ground
	mostTries = 6

	// These are in beats.
	tryAfter      = 6
	withdrawAfter = 100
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
	moved, measured := 0.0, h.left > 0 && asked > 0
	if h.left > 0 {
		moved = h.left - w.At.Dist(h.toward)
	}
	if h.left, h.gained = 0, h.gained+moved; h.asideFor > 0 {
		h.asideFor -= dt
		return true
	}
	if h.withdrawFor > 0 {
		h.withdrawFor, h.gained = h.withdrawFor-dt, 0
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
	if h.stalled+h.queued == 0 {
		w.body.course.stalling = false
		return true
	}
	wasStalling := w.course.stalling
	w.body.course.stalling = h.stalled > 0
	stuck, gridlocked := wasStalling && h.stalled > w.patience(tryAfter), h.queued > w.patience(withdrawAfter)+w.lap()
	if !stuck && !gridlocked {
		return true
	}
	if h.tries == 0 {
		h.stuckAt, h.regained = w.At, 0
	}
	if h.stalled, h.tries = 0, h.tries+1; h.tries > mostTries || stuck && w.isTaken(goal, within) {
		return false
	}
	if gridlocked {
		w.withdraw(r)
	} else if w.Map.Grid() == nil || !w.findWayRound(r, goal, within) {
		w.stepAside(r, goal)
	}
	return true
}

// lose notes that a new path is longer than the old one was, as after a slide into a nook. Walking back out is then no gain.
func (h *headway) lose(distance float64) { h.gained -= max(distance, 0) }

func (h *headway) restart() { h.gained, h.owed, h.stalled, h.queued = 0, 0, 0, 0 }

// leeway is farther than a step aside goes on a grid.
func (w *Walker) leeway() float64 {
	if w.Map.IsOpen() {
		return 2 * w.Reach()
	}
	return 2 * (w.cellSize() + w.Radius)
}

// patience differs from place to place, so that a crowd that stalls at once does not search at once.
func (w *Walker) patience(beats float64) time.Duration {
	turning := 2 * w.limits().TurningTime(w.course.asked)
	return w.beats(beats*(1+scatter((w.At.X+w.At.Y*math.Phi)/w.Reach()/4))) + time.Duration(min(turning, 60)*float64(time.Second))
}

// stepAside goes sideways and a little back, farther at each try. Two that are wedged together step differently, which frees them.
func (w *Walker) stepAside(r *Walk, goal ai.Vec2) {
	h, way := &r.headway, goal.Sub(w.At).Unit()
	if ahead := r.ahead(); len(ahead) > 0 {
		way = ahead[0].Sub(w.At).Unit()
	}
	// The first side is left to chance, and it changes at every third try.
	side := ai.Vec2{X: -way.Y, Y: way.X}
	if h.aside == (ai.Vec2{}) && w.c.Rand().IntN(2) == 0 || h.aside != (ai.Vec2{}) && h.aside.Dot(side) < 0 != (h.tries%3 == 0) {
		side = side.Scale(-1)
	}
	seconds := max(0.2, 2*w.Radius/w.course.asked) * float64(h.tries) * (0.5 + w.c.Rand().Float64())
	if w.Map.IsOpen() {
		seconds *= float64(h.tries+1) / 2 // with no map, this is the only way round
	} else {
		seconds = min(seconds, 0.75*w.leeway()/w.Speed)
	}
	h.aside, h.asideFor = side.Sub(way.Scale(0.3)).Unit(), time.Duration(min(seconds, 10)*float64(time.Second))
}

// withdraw leaves a queue that has stopped, for a random place behind. A gridlock in winding passages comes apart only from the outside.
func (w *Walker) withdraw(r *Walk) {
	h, random, farthest := &r.headway, w.c.Rand(), 0.0
	h.refuge, h.withdrawFor = w.At, w.beats(30+50*random.Float64())
	h.restart()
	for range 8 {
		spot := w.At.Add(turned(ai.Vec2{X: 3 * w.leeway() * random.Float64()}, 2*math.Pi*random.Float64()))
		if distance := spot.Dist(h.toward); distance > farthest && w.reachesInFull(spot, w.Reach()) {
			h.refuge, farthest = spot, distance
		}
	}
}
