package components

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
)

// This file is how a Walker goes in a platformer. It keeps the path, and gives the
// next two waypoints to the body's pilot, which works the controls in the Steer stage.

// platformsOf returns nil unless gravity holds the mover.
func platformsOf(view nav.View) *platform.Map {
	if view.Grid() != nil {
		return nil
	}
	m, _ := view.Map().(*platform.Map)
	return m
}

// origin is where a route begins, which in mid-jump is the landing.
func (w *Walker) origin() ai.Vec2 {
	if m := platformsOf(w.Map); m != nil {
		return w.body.course.pilot.Start(m, w.At)
	}
	return w.At
}

// cannotFly warns of a node that needs to move freely, on a body that gravity holds.
func (w *Walker) cannotFly() bool {
	if platformsOf(w.Map) == nil {
		return false
	}
	w.c.Warn("the agent is subject to gravity, so this leaf fails; use it for a flyer, whose Mover has no platform.Body")
	return true
}

func (w *Walker) isAtOnPlatforms(m *platform.Map, goal ai.Vec2, within float64) bool {
	return m.Distance(w.At, goal) <= within && (!w.InSight || m.InSight(w.At, goal)) &&
		(!w.InTouch || m.InSight(w.At, goal) || m.CanWalk(w.At, goal, 0))
}

// pursuit is what a walk in a platformer keeps beside its path.
type pursuit struct {
	landings int           // the pilot's, at planning
	goalAt   ai.Vec2       // in the last tick
	watched  bool          // goalAt is set
	aloft    time.Duration // for which the goal still counts as in the air
	waited   time.Duration // for it to come down where there is a way to it
}

// longestWait is for a goal that is in the air over a place with no way to it.
const longestWait = 3 * time.Second

// foresee returns where a goal that is in the air will land, if there is a way there.
func (p *pursuit) foresee(w *Walker, m *platform.Map, goal ai.Vec2, within float64) ai.Vec2 {
	const fastest = 100 // cells a second; a faster goal has been replaced by another
	dt, step, watched := w.c.Delta(), goal.Sub(p.goalAt), p.watched
	p.goalAt, p.watched, p.aloft = goal, true, max(0, p.aloft-dt)
	if !watched || step.Y == 0 || step.Len() >= fastest*m.CellSize()*dt.Seconds() {
		return goal
	}
	p.aloft = time.Second / 5
	if landing, lands := m.Landing(goal, step.Scale(1/dt.Seconds())); lands && w.reachesInFull(landing, within) {
		return landing
	}
	return goal
}

func (w *Walker) goOnPlatforms(m *platform.Map, r *Walk, goal ai.Vec2, within float64) ai.Status {
	pilot := &w.body.course.pilot
	end := func(why nav.Reason) ai.Status {
		if pilot.Forget(); why != "" {
			r.spoilt = true
			return failWalk(w.c, why)
		}
		return endWalk(w.c)
	}
	switch {
	case !(w.At.Dist(goal) < farthest):
		return end(NoTarget)
	case !pilot.InAir() && w.IsAt(goal, within):
		return end("")
	case pilot.Trouble() == platform.Stuck:
		w.c.Warn("the body does not move as it is told; apply Intent, Jump, Drop and Climb in the game's physics, and put what blocks it on the grid")
		fallthrough
	case pilot.Trouble() != "":
		return end(pilot.Trouble())
	case w.Speed <= 0:
		w.c.Warn("the agent's speed is 0, so it never arrives; set Speed in its Movement component")
	}
	goal = r.pursuit.foresee(w, m, goal, within)
	if r.passWaypoints(w, m); r.needsPlan(w, m, goal) {
		why := r.planOnPlatforms(w, m, goal, within)
		switch {
		case why == "":
			r.pursuit.waited = 0
		case pilot.InAir() && why != nav.StartOffMap && why != nav.StartBlocked:
			r.next = len(r.path) // it may yet come down somewhere better
		case r.pursuit.aloft > 0 && r.pursuit.waited < longestWait:
			if r.pursuit.waited += w.c.Delta(); !r.canResume(w, m) {
				r.next = len(r.path)
			}
		default:
			return end(why)
		}
	}
	ahead := r.ahead()
	if len(ahead) == 0 && !pilot.InAir() && r.pursuit.aloft == 0 {
		return end("")
	}
	w.pilotAlong(ahead)
	return ai.Running
}

// pilotAlong gives the pilot its way. The intent's length is its speed, which a node may yet lessen.
func (w *Walker) pilotAlong(ahead []ai.Vec2) {
	if len(ahead) == 0 {
		return
	}
	o := &w.body.order
	o.aim, o.onward, o.legs = ahead[0], ahead[min(1, len(ahead)-1)], uint8(min(2, len(ahead)))
	if *w.intent = (ai.Vec2{X: w.Speed}); ahead[0].X < w.At.X {
		w.intent.X = -w.Speed
	}
}

// hasPassed reports whether the agent is done with the first of some waypoints. One at which a move begins lasts until the takeoff.
func (w *Walker) hasPassed(m *platform.Map, ahead []ai.Vec2) bool {
	if pilot := &w.body.course.pilot; len(ahead) == 0 || pilot.InAir() {
		return len(ahead) > 1 && pilot.Start(m, w.At) == ahead[1]
	}
	if len(ahead) > 1 {
		if _, isMove := m.LinkBetween(ahead[0], ahead[1]); isMove {
			return false
		}
	}
	return w.At.Dist(ahead[0]) <= w.waypointTolerance() && (len(ahead) == 1 || m.CanWalk(w.At, ahead[1], 0))
}

func (r *Walk) passWaypoints(w *Walker, m *platform.Map) {
	for r.pursuit.landings == w.body.course.pilot.Landings() && w.hasPassed(m, r.ahead()) {
		if len(r.ahead()) == 1 && !r.short {
			return // it arrives on the way there
		}
		r.next = max(r.next, 0) + 1
	}
}

// canResume reports whether the path still starts from where the agent is.
func (r *Walk) canResume(w *Walker, m *platform.Map) bool {
	ahead := r.ahead()
	if len(ahead) == 0 {
		return len(r.path) > 0 && w.At.Dist(r.path[len(r.path)-1]) <= w.waypointTolerance()
	}
	return r.pursuit.landings == w.body.course.pilot.Landings() && m.CanWalk(w.At, ahead[0], 0)
}

func (r *Walk) needsPlan(w *Walker, m *platform.Map, goal ai.Vec2) bool {
	if w.body.course.pilot.InAir() {
		return len(r.path) == 0 || !w.Map.Fits(w.At, 0) // as after a fall out of the level
	}
	return r.spoilt || r.revision != m.Revision() || !r.canResume(w, m) ||
		goal != r.goal && (len(r.ahead()) <= 1 || goal.Dist(r.goal) > w.driftAllowed(goal))
}

// planOnPlatforms keeps the old path if there is no new one.
func (r *Walk) planOnPlatforms(w *Walker, m *platform.Map, goal ai.Vec2, within float64) (why nav.Reason) {
	pilot, spare := &w.body.course.pilot, ai.Scratch[sparePath](w.c)
	*spare, why = pilot.FindPath(m, w.route(goal, within), *spare)
	if r.spoilt = why != ""; why == "" {
		r.path, r.next, r.goal = append(r.path[:0], *spare...), 0, goal
		r.revision, r.pursuit.landings, r.spoilt = m.Revision(), pilot.Landings(), pilot.InAir()
		end := *w
		end.At = r.path[len(r.path)-1]
		r.short = !end.IsAt(goal, within) || r.pursuit.aloft > 0
		r.passWaypoints(w, m)
	}
	return why
}

// roamingSpot returns the floor beneath a point, if that is within a radius of a centre, is no
// dearer than where the agent stands, and leaves it a way back.
func (w *Walker) roamingSpot(m *platform.Map, p, centre ai.Vec2, radius float64) (ai.Vec2, bool) {
	p.Y = min(p.Y, 2*centre.Y-p.Y) // half of the circle is under the ground
	spot, lands := m.Landing(p, ai.Vec2{})
	if !lands || !w.Map.Fits(p, 0) || m.Distance(spot, centre) > radius || isDearer(w, spot) {
		return spot, false
	}
	return spot, w.Reaches(spot, w.Reach()) && m.WhyNot(nav.Route{From: spot, To: w.origin()}) == ""
}

// runOnPlatforms goes to the place that the map finds farthest from a threat, and looks again after each landing.
func (r *retreat) runOnPlatforms(w *Walker, m *platform.Map, threat ai.Vec2, safe float64) {
	pilot := &w.body.course.pilot
	for w.hasPassed(m, r.ahead()) {
		r.next++
	}
	ahead, landings := r.ahead(), uint16(pilot.Landings())
	isLost := r.landings != landings || r.revision != m.Revision() || len(ahead) > 0 && !m.CanWalk(w.At, ahead[0], 0)
	if !pilot.InAir() && (isLost || r.chosen.Passed(w.c, retreatHold) || len(ahead) == 0 && r.count > 1) {
		spare := ai.Scratch[sparePath](w.c)
		*spare = pilot.Escape(m, w.At, threat, safe+w.waypointTolerance()*2, *spare)
		r.next, r.count = 0, uint8(copy(r.corners[:], *spare))
		r.landings, r.revision = landings, m.Revision()
		r.chosen.Start(w.c)
	}
	w.pilotAlong(r.ahead())
}
