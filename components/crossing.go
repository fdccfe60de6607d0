package components

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// Keys that the behaviour for crossing a link can read. Files declare them as `link_end:
// {type: vec2}` and `link_object: {type: entity}`.
var (
	LinkEnd    = ai.NewKey[ai.Vec2]("link_end")
	LinkObject = ai.NewKey[ai.Entity]("link_object")
)

// crossing is a body's progress over a link. The body keeps it, not the walk, since
// one that has left the ground must get to the far end whatever its agent decides meanwhile.
type crossing struct {
	from, to ai.Vec2
	arrived  bool
	nearest  float64       // that it has been to the end that it is making for; 0 at first
	stalled  time.Duration // since it was
	turns    int           // for which it has tried the step, on a board
}

// longestStall is how long a crossing may gain no ground.
const longestStall = 2 * time.Second

// LinkOf returns the link whose behaviour or smart object the agent is running, if any.
func LinkOf(c *ai.Context) (nav.Link, bool) {
	body := world.Own(c, Movement)
	if body == nil || !body.order.crosses {
		return nav.Link{}, false
	}
	return MapOf(world.Of(c), body.Mover).LinkBetween(body.course.crossing.from, body.course.crossing.to)
}

// Cross is for use in a link's behaviour. It moves the agent over the link in a straight
// line, through anything in between, or at once if the link is instant. It succeeds at
// the far end.
func Cross() CrossNode { return CrossNode{} }

// CrossNode is what [Cross] returns.
type CrossNode struct{ gait }

// Speed overrides the Movement component's speed for this node.
func (n CrossNode) Speed(speed float64) CrossNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (CrossNode) Kind() ai.Kind {
	return ai.Kind{Name: "cross", Summary: "In a link's behaviour, goes over to the link's far end.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n CrossNode) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		var w Walker
		canMove := n.ready(c, &w)
		if !canMove {
			return failWalk(c, CannotMove)
		}
		return w.Cross()
	})
}

// Cross does one tick of the node [Cross].
func (w *Walker) Cross() ai.Status {
	x := &w.body.course.crossing
	if !w.body.order.crosses {
		w.c.Warn("the agent is not crossing a link, so this leaf fails; use it in the behaviour of a link, or of a link's object")
		return ai.Failure
	}
	if w.board != nil {
		return w.crossOnTiles(x)
	}
	end := w.landing(x.to)
	if x.arrived = x.arrived || w.At.Dist(end) <= w.waypointTolerance(); x.arrived {
		w.body.Crossing = false
		return ai.Success
	}
	link, exists := w.Map.LinkBetween(x.from, x.to)
	if !w.body.Crossing {
		if !exists {
			return ai.Failure
		}
		// One that has waited its turn a little way off comes up first. If it cannot, it sets out from where it is.
		if !w.isAtEnd(x.from) && x.gains(w.At.Dist(x.from), w.waypointTolerance(), w.c.Delta()) {
			w.steer(x.from, w.At.Dist(x.from)+w.At.Dist(end))
			return ai.Running
		}
		w.body.Crossing, x.nearest = true, 0
	}
	switch {
	case !x.gains(w.At.Dist(end), w.waypointTolerance(), w.c.Delta()):
		w.body.Crossing = false
		return ai.Failure // the game's physics is in the way
	case link.Instant:
		around, agent := world.Of(w.c), w.c.Entity()
		w.body.course.seconds = 0 // the jump is no velocity
		w.c.Defer(func() { around.SetPosition(agent, end) })
	default:
		*w.intent = velocityTo(w.At, end, w.Speed, w.c.Delta())
	}
	return ai.Running
}

// gains notes the distance that is left, and reports false once that has stopped falling.
func (x *crossing) gains(left, least float64, dt time.Duration) bool {
	if x.stalled += dt; x.nearest == 0 || left < x.nearest-least {
		x.nearest, x.stalled = left, 0
	}
	return x.stalled <= max(longestStall, dt)
}

// velocityTo goes no farther than a point in one step.
func velocityTo(from, to ai.Vec2, speed float64, step time.Duration) ai.Vec2 {
	if step > 0 {
		speed = min(speed, from.Dist(to)/step.Seconds())
	}
	return to.Sub(from).Unit().Scale(speed)
}

// landing returns where the body can stand at the end of a link.
func (w *Walker) landing(end ai.Vec2) ai.Vec2 {
	at, _ := w.Map.NearestOpen(end, w.Radius)
	return at
}

// isAtEnd reports whether the body is as near to the end of a link as it need come.
func (w *Walker) isAtEnd(end ai.Vec2) bool {
	near := max(w.Reach(), w.waypointTolerance()) + w.TurnRadius
	return w.At.Dist(end) <= near || w.At.Dist(end) <= near+w.Radius+2*w.cellSize() && w.At.Dist(w.landing(end)) <= near
}

// finishAbandoned sends on a body whose walk has stopped between the ends of a link.
// It lets go of one that arrives or is held up, or that the game has put on open ground elsewhere.
func finishAbandoned(around *world.World, e ai.Entity, body *MovementData, dt time.Duration) {
	at, placed := around.Position(e)
	w, x := Walker{MovementData: *body, At: at, Map: MapOf(around, body.Mover), body: body}, &body.course.crossing
	end, step := w.landing(x.to), time.Duration(float64(dt)*around.Pace(e))
	isElsewhere := distanceToLeg(at, x.from, x.to) > w.leeway() && w.Map.Fits(at, w.Radius)
	body.Wanted = ai.Vec2{}
	if body.Crossing = placed && !isElsewhere && at.Dist(end) > w.waypointTolerance() && x.gains(at.Dist(end), w.waypointTolerance(), step); body.Crossing {
		body.Wanted = velocityTo(at, end, body.Speed, step)
	}
}
