package components

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components/internal/escape"
)

// retreat is the way by which an agent is getting away from a threat.
type retreat struct {
	_           ai.Versioned
	corners     [8]ai.Vec2 // a longer way is chosen again at the last of these
	next, count uint8
	outcome     escape.Outcome // of the search for the way; 0 while it runs straight
	thorough    bool           // that search was a full one
	from        ai.Vec2        // where the present leg began
	lost        time.Duration  // by being held up on the last stretch

	chosen   ai.Timer
	hold     time.Duration // until the choice is reviewed
	threat   ai.Vec2       // where it was at the choice
	revision uint64        // of the grid then
	landings uint16        // of the pilot then, in a platformer
}

const (
	// A choice holds for between one and two of these. Agents differ, which spreads their searches over frames.
	retreatHold = 250 * time.Millisecond
	// glance is the size of a search that cannot wait for a review, as when a whole crowd takes fright.
	glance = 64
)

// run writes the intent that takes the agent toward a safe distance from a threat.
func (r *retreat) run(w *Walker, threat ai.Vec2, safe float64) {
	if w.board != nil {
		r.runOnTiles(w, threat, safe)
		return
	}
	w.Arrival = 0
	if m := platformsOf(w.Map); m != nil {
		r.runOnPlatforms(w, m, threat, safe)
		return
	}
	if w.Map.IsOpen() || !(w.Speed > 0) {
		w.head(awayFrom(w, threat))
		return
	}
	if r.advance(w); r.isCrowdedOut(w) {
		r.next, r.from = r.count, w.At
	}
	switch {
	case r.outcome == 0, r.outcome == escape.Out && r.next >= r.count:
		r.choose(w, threat, safe, false)
	case !r.chosen.Passed(w.c, r.hold):
	case r.isStale(w, threat):
		r.choose(w, threat, safe, true)
	default:
		r.chosen.Start(w.c)
	}
	switch ahead := r.ahead(); {
	case r.outcome == 0 || r.outcome == escape.Stuck:
		w.head(awayFrom(w, threat))
	case len(ahead) > 0:
		w.rushes = r.outcome == escape.Out
		w.steerAtMost(ahead[0], lengthOf(w.At, ahead), w.corneringSpeed(ahead))
	}
}

func awayFrom(w *Walker, threat ai.Vec2) ai.Vec2 {
	if away := w.At.Sub(threat).Unit(); away != (ai.Vec2{}) {
		return away
	}
	return turned(ai.Vec2{X: 1}, 2*math.Pi*w.c.Rand().Float64())
}

func (r *retreat) ahead() []ai.Vec2 {
	count := min(int(r.count), len(r.corners))
	return r.corners[min(int(r.next), count):count]
}

// asWalk shows the way to [Path].
func (r *retreat) asWalk(c *ai.Context) *Walk {
	view := ai.Scratch[retreatView](c)
	view.path = r.ahead()
	return &view.Walk
}

type retreatView struct{ Walk }

// advance passes the corners that the agent has reached.
func (r *retreat) advance(w *Walker) {
	for ahead := r.ahead(); len(ahead) > 0; ahead = ahead[1:] {
		corner, distance := ahead[0], w.At.Dist(ahead[0])
		passed := w.At.Sub(corner).Dot(corner.Sub(r.from)) >= 0 || distance <= min(w.waypointTolerance(), w.Reach())
		switch isRough := w.Solid || w.Acceleration > 0 || w.turnsSlowly(); {
		case !isRough:
		case len(ahead) > 1: // such a body cannot be sure to touch a corner
			passed = (passed || distance < 3*w.Radius+w.TurnRadius) && w.hasRoom(ahead[1].Sub(w.At)) || distance < w.waypointTolerance()
		default: // nor the end
			passed = passed || distance < w.Radius+w.TurnRadius
		}
		if !passed {
			return
		}
		if r.from, r.next = corner, r.next+1; len(ahead) == 1 {
			r.from = w.At
		}
	}
}

// isCrowdedOut reports whether a solid agent has lost so much time on its last stretch that others must be standing at the end.
func (r *retreat) isCrowdedOut(w *Walker) bool {
	ahead := r.ahead()
	if !w.Solid || r.outcome == escape.Out || len(ahead) == 0 {
		return false
	}
	if rest := ahead[len(ahead)-1].Sub(w.At); rest.Len() < 6*w.Radius || w.hasRoom(rest) {
		gain := min(1, max(0, 2*w.Velocity.Dot(rest.Unit())/w.Speed)) // half speed counts as no loss
		r.lost += time.Duration((1 - gain) * float64(w.c.Delta()))
	}
	return r.lost.Seconds() > max(1, 12*w.Radius/w.Speed)+w.limits().TurningTime(w.Speed)
}

// isStale reports whether another search could give another answer.
func (r *retreat) isStale(w *Walker, threat ai.Vec2) bool {
	if r.revision != w.Map.Revision() || threat.Dist(r.threat) > w.At.Dist(threat)/16 {
		return true
	}
	if !r.thorough && r.outcome == escape.Unsure || r.outcome == escape.Stuck {
		return true
	}
	if ahead := r.ahead(); len(ahead) > 0 {
		return !w.Map.CanWalk(w.At, ahead[0], w.Radius*0.9) // it has been pushed off its way
	}
	// It has arrived. There may be more to see from here, unless it has seen everything.
	isCut := int(r.count) == len(r.corners)
	return isCut || r.outcome == escape.Unsure && r.count > 0 || w.At.Dist(r.from) > w.cellSize()+4*w.Radius+w.TurnRadius
}

// choose runs straight if nothing is in the way, and otherwise searches.
func (r *retreat) choose(w *Walker, threat ai.Vec2, safe float64, thorough bool) {
	distance, run := w.At.Dist(threat), min(safe, 3*w.Speed)
	goal := min(safe*1.001, distance+max(run, 16*w.cellSize()))
	if r.revision != 0 && threat != r.threat {
		goal = max(goal, distance+run/3) // a threat that moves may follow, so it looks further
	}
	r.next, r.count, r.outcome, r.thorough, r.lost = 0, 0, 0, thorough, 0
	r.from, r.threat, r.revision = w.At, threat, w.Map.Revision()
	if distance > 0 && w.isClear(w.At.Add(awayFrom(w, threat).Scale(goal-distance))) {
		return
	}
	question := escape.Question{
		Map: w.Map, Cell: w.cellSize(), From: w.At, Threat: threat, Radius: w.Radius,
		Safe: goal, Wary: run / 2, Berth: max(2*w.Radius, run/12), Places: glance,
	}
	if thorough && w.Map.Grid() != nil {
		question.Places = escape.MaxPlaces
	} else if thorough {
		question.Places = escape.MaxPlaces / 8 // other maps take far longer over each question
	}
	way, outcome := ai.Scratch[escape.Finder](w.c).Find(question, r.corners[:0])
	r.count, r.outcome = uint8(len(way)), outcome

	turn := scatter(distance / w.cellSize() * 97.3)
	if r.hold = time.Duration(turn * float64(retreatHold)); thorough || outcome != escape.Unsure {
		r.hold += retreatHold
	}
	r.chosen.Start(w.c)
}
