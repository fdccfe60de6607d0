package components

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Flee runs from a place or an entity, and succeeds once far enough away or
// once the threat is gone. Over a grid it turns along walls rather than into them.
func Flee[T Target](from T) FleeNode { return FleeNode{target: newTarget(from)} }

// FleeNode is what [Flee] returns.
type FleeNode struct {
	target
	until ai.Value[float64] `ai:"until" min:"0" unit:"units" doc:"How far is far enough; three seconds' run if left out."`
	gait
}

// Until says how far is far enough. The default is three seconds' run.
func (n FleeNode) Until(distance float64) FleeNode {
	n.until = ai.Const(distance)
	return n
}

// Speed stands in for the Movement component's speed.
func (n FleeNode) Speed(speed float64) FleeNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (FleeNode) Kind() ai.Kind {
	return ai.Kind{Name: "flee", Summary: "Runs from the target until far enough away.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n FleeNode) Build(b *ai.Builder) ai.Runner {
	locate, state := n.locator(b), ai.NewState[escape](b)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		w, canMove := n.walker(c)
		if !canMove {
			return failWalk(c, CannotMove)
		}
		safe := w.Speed * 3
		if n.until.IsSet() {
			safe = n.until.Get(c)
		}
		threat, exists := locate(c)
		if !exists || !(w.At.Dist(threat) < safe) {
			return endWalk(c)
		}
		w.head(state.Get(c).direction(c, &w, threat))
		return ai.Running
	})
}

// escape is the way that an agent is running. It holds for a moment, so that
// the agent does not dither between two equal ways.
type escape struct {
	_      ai.Versioned
	way    ai.Vec2
	chosen ai.Timer
}

const (
	escapeHold  = 400 * time.Millisecond
	escapeWays  = 16
	escapeProbe = 1.0 // seconds of running to look ahead
)

func (e *escape) direction(c *ai.Context, w *Walker, threat ai.Vec2) ai.Vec2 {
	away := w.At.Sub(threat).Unit()
	if away == (ai.Vec2{}) {
		away = turned(ai.Vec2{X: 1}, 2*math.Pi*c.Rand().Float64())
	}
	if w.Grid == nil {
		return away
	}
	if e.way != (ai.Vec2{}) && !e.chosen.Passed(c, escapeHold) {
		return e.way
	}
	// A way is worth how far from the threat it ends, and a little for how far
	// it goes, which is what gets an agent out of a corner.
	best := math.Inf(-1)
	for i := range escapeWays {
		way := turned(away, 2*math.Pi*float64(i)/escapeWays)
		end := w.Grid.Slide(w.At, way.Scale(w.Speed*escapeProbe), w.Radius)
		if worth := end.Dist(threat) + end.Dist(w.At)/2; worth > best {
			best, e.way = worth, way
		}
	}
	e.chosen.Start(c)
	return e.way
}
