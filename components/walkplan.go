package components

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// sparePath holds a path that may not be kept.
type sparePath []ai.Vec2

// plan finds a path. It fails if there is no way, and is running while the search waits for its share of the budget.
func (w *Walker) plan(r *Walk, goal ai.Vec2, within float64) ai.Status {
	// At an alarm all ask at once, and one search serves both near and far.
	if rough := w.roughly(goal, within); rough != goal && len(r.path) > 0 && len(r.detour.shunned) == 0 {
		if status := w.planRoute(r, w.route(rough, within)); status != ai.Failure {
			return status
		}
	}
	return w.planRoute(r, w.route(goal, within))
}

func (w *Walker) planRoute(r *Walk, route nav.Route) ai.Status {
	revision := w.Map.Revision()
	if status := w.planAround(r, route); status != ai.None {
		return status
	}
	isCurrent := r.asked == route && r.askedOn == revision
	switch {
	case r.asking:
	case r.refusal != "" && isCurrent:
		return ai.Failure
	default:
		r.asked, r.askedOn, r.refusal, isCurrent = route, revision, "", true
	}
	spare := ai.Scratch[sparePath](w.c)
	path, status := w.paths.find(w, r.asked, *spare)
	*spare, r.asking = path, status == ai.Running
	switch {
	case status == ai.Success:
		w.adopt(r, path)
	case status == ai.Failure && !isCurrent:
		return w.planRoute(r, route) // that was the answer to an old question
	case status == ai.Failure:
		w.refuse(r)
	}
	return status
}

// roughly returns the middle of the block of cells that a far quarry is in, if that is
// as good a goal. A horde then shares one search for as long as the quarry stays there.
func (w *Walker) roughly(goal ai.Vec2, within float64) ai.Vec2 {
	const side, far = 4, 32 // in cells
	grid := w.Map.Grid()
	if grid == nil || w.Quarry == 0 || w.Closest || w.At.Dist(goal) < far*w.cellSize()+8*within {
		return goal
	}
	cell := grid.CellAt(goal)
	middle := grid.Center(nav.Cell{X: cell.X/side*side + side/2, Y: cell.Y/side*side + side/2})
	if middle.Dist(goal) < w.driftAllowed(goal) && w.Map.CanWalk(goal, middle, w.Radius) {
		return middle
	}
	return goal
}

// refuse notes why what was asked has no path.
func (w *Walker) refuse(r *Walk) {
	if r.refusal = w.Map.WhyNot(r.asked); r.refusal == "" {
		r.refusal = nav.WalledOff
	}
	if w.Map.CostAt(w.At) == nav.Blocked {
		w.c.Warn("the agent is in a wall or off the map, and finds no way from there; put it on open ground, or give it an unstick node")
	}
}

// adopt takes a new path, unless it comes from a review and is no real gain.
func (w *Walker) adopt(r *Walk, path []ai.Vec2) {
	from, path := w.join(r.asked.From, path)
	if len(path) == 0 {
		if r.reviewing {
			r.awaitReview(w)
		} else {
			r.path, r.next, r.short = r.path[:0], 0, false // it stands still, so as not to leave the next answer behind too
		}
		return
	}
	// A search that waited may have been made on an earlier map.
	cost, walkable := w.Map.PathCost(from, path), w.paths.budget <= 0 || w.Map.CanFollow(from, path, w.Radius)
	if r.reviewing && (!walkable || !w.isGain(r, from, path, cost)) {
		return
	}
	if !r.spoilt && r.goal == r.asked.To && r.next < len(r.path) {
		r.headway.lose(min(cost-w.costLeft(r.from, r.ahead(), r.cost), w.leeway()))
	}
	end, within := *w, r.asked.Within/(1-rim)
	end.At = path[len(path)-1]
	if _, isLink := w.Map.LinkBetween(from, path[0]); isLink {
		r.path = append(r.path[:0], from) // a walk takes a link on coming to its first end
	} else {
		r.path = r.path[:0]
	}
	r.path, r.next, r.from, r.goal = append(r.path, path...), 0, from, r.asked.To
	r.revision, r.cost, r.review = w.Map.Revision(), cost, 0
	r.short = r.asked.Closest && !end.IsAt(r.goal, within)
	if r.spoilt = w.paths.budget > 0 && (!walkable || r.short && w.reachesInFull(r.goal, within)); r.askedOn != r.revision {
		r.awaitReview(w)
	}
}

// join returns what is left of a path for an agent that may have walked on since it asked:
// the rest from the nearest leg that it is on or can go straight along. There may be none.
func (w *Walker) join(start ai.Vec2, path []ai.Vec2) (from ai.Vec2, rest []ai.Vec2) {
	if w.At == start {
		return start, path
	}
	least := math.Inf(1)
	for i, point := range path {
		switch gap := distanceToLeg(w.At, start, point); {
		case gap > least:
		case w.Map.CanWalk(w.At, point, w.Radius):
			from, rest, least = w.At, path[i:], gap
		case gap <= w.strayAllowed():
			from, rest, least = start, path[i:], gap
		}
		start = point
	}
	return from, rest
}

// isGain reports whether a path is a real shortcut, or ends nearer to a goal that cannot be reached.
func (w *Walker) isGain(r *Walk, from ai.Vec2, path []ai.Vec2, cost float64) bool {
	if r.short && len(r.path) > 0 && path[len(path)-1].Dist(r.asked.To) < r.path[len(r.path)-1].Dist(r.asked.To)-w.waypointTolerance() {
		return true
	}
	return r.next < len(r.path) && w.costLeft(from, path, cost) <= w.costLeft(r.from, r.ahead(), r.cost)-w.worthwhile()
}

// costLeft takes off a path's cost the part of its first leg that the agent has walked.
func (w *Walker) costLeft(from ai.Vec2, path []ai.Vec2, cost float64) float64 {
	rest := w.Map.PathCost(path[0], path[1:])
	left, leg := w.At.Dist(path[0]), from.Dist(path[0])
	if left < leg {
		return rest + (cost-rest)*left/leg
	}
	return cost + left - leg
}

// worthwhile is the least that a shortcut must save.
func (w *Walker) worthwhile() float64 { return w.cellSize() }
