package components

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Wander walks to a random spot within radius, and succeeds there. Put it in a loop,
// perhaps with a wait, to roam. It prefers ground that costs no more than where the agent
// stands, and fails if it finds no open spot, or no way to the one that it picked.
func Wander(radius float64) WanderNode { return WanderNode{radius: ai.Const(radius)} }

// WanderAround is [Wander] around a home, not around the agent, so that it does not drift away.
func WanderAround[T Target](home T, radius float64) WanderNode {
	n := Wander(radius)
	around, find := PlaceParams(home)
	if n.around = around; find != nil {
		n.findHome = &find
	}
	return n
}

// WanderNode is what [Wander] returns.
type WanderNode struct {
	radius   ai.Value[float64] `ai:"radius,main" min:"0" unit:"units"`
	around   ai.Value[any]     `ai:"around" doc:"The centre, so that the agent does not drift: a point, or a key that holds a point or an entity. Where it stands if left out."`
	findHome *Locator          `ai:"a function for around,go"` // a pointer, so that the node stays comparable
	gait
}

// Around picks spots around a home, not around the agent, so that it does not drift away.
//
// Deprecated: Use [WanderAround], which takes whatever [MoveTo] takes.
func (n WanderNode) Around(home ai.Value[ai.Vec2]) WanderNode {
	n.around, n.findHome = home.Any(), nil
	return n
}

// Speed overrides the Movement component's speed for this node.
func (n WanderNode) Speed(speed float64) WanderNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (WanderNode) Kind() ai.Kind {
	return ai.Kind{Name: "wander", Summary: "Walks to a random spot within the radius.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n WanderNode) Build(b *ai.Builder) ai.Runner {
	return &wanderRunner{n, NewWalks(b), ai.NewState[spot](b), n.home(b)}
}

// home compiles the centre. It is nil if that is wherever the agent stands.
func (n WanderNode) home(b *ai.Builder) Locator {
	home := target{place: n.around}
	if n.findHome != nil {
		home.find = *n.findHome
	}
	if promiseFor(b, home); home.isSelf() {
		return nil
	}
	if point, ok := ai.ValueAs[ai.Vec2](n.around); ok { // a key with no value means the origin here
		return func(c *ai.Context) (ai.Vec2, bool) { return point.Get(c), true }
	}
	return home.compile(b, "around")
}

type spot struct {
	_      ai.Versioned
	at     ai.Vec2
	chosen bool
}

type wanderRunner struct {
	WanderNode
	Walks
	spot       ai.State[spot]
	findCentre Locator
}

func (r *wanderRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	goal := r.spot.Get(c)
	switch {
	case !canMove:
		return failWalk(c, CannotMove)
	case r.Crosses(&w):
		return ai.Running
	case !goal.chosen:
		centre, found := w.At, true
		if r.findCentre != nil {
			centre, found = r.findCentre(c)
		}
		if !found {
			return failWalk(c, NoTarget)
		}
		if !r.choose(c, &w, goal, centre) {
			return failWalk(c, NoOpenSpot)
		}
	}
	return w.Go(r.CurrentWalk(c), goal.at, w.Reach())
}

const wanderTries = 12

func (r *wanderRunner) choose(c *ai.Context, w *Walker, goal *spot, centre ai.Vec2) bool {
	for i := 0; i < wanderTries && !goal.chosen; i++ {
		distance := r.radius.Get(c) * math.Sqrt(c.Rand().Float64())
		goal.at = centre.Add(turned(ai.Vec2{X: distance}, 2*math.Pi*c.Rand().Float64()))
		if m := platformsOf(w.Map); m != nil {
			goal.at, goal.chosen = w.roamingSpot(m, goal.at, centre, r.radius.Get(c))
			continue
		}
		goal.chosen = w.Map.Fits(goal.at, w.Radius) && (i >= wanderTries/2 || !isDearer(w, goal.at))
	}
	return goal.chosen
}

func isDearer(w *Walker, p ai.Vec2) bool {
	return w.Map.CostAt(p) > w.Map.CostAt(w.At)
}

func turned(v ai.Vec2, radians float64) ai.Vec2 {
	sin, cos := math.Sincos(radians)
	return ai.Vec2{X: v.X*cos - v.Y*sin, Y: v.X*sin + v.Y*cos}
}
