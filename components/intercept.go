package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
)

// Intercept runs to where a moving target will be, and succeeds on touching it,
// with no wall between. It fails when there is no target or no way.
func Intercept[T Target](quarry T) InterceptNode { return InterceptNode{target: newTarget(quarry)} }

// InterceptNode is what [Intercept] returns.
type InterceptNode struct {
	target
	within ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"How near counts as caught; the two bodies' radii if left out."`
	gait
}

// Within says how near counts as caught. The default is the two bodies' radii.
func (n InterceptNode) Within(distance float64) InterceptNode {
	n.within = ai.Const(distance)
	return n
}

// Speed overrides the Movement component's speed for this node.
func (n InterceptNode) Speed(speed float64) InterceptNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (InterceptNode) Kind() ai.Kind {
	return ai.Kind{Name: "intercept", Summary: "Runs to where the target will be, until it is caught.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n InterceptNode) Build(b *ai.Builder) ai.Runner {
	return &interceptRunner{n, n.tracker(b), NewWalks(b)}
}

type interceptRunner struct {
	InterceptNode
	quarry tracker
	Walks
}

func (r *interceptRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	if !canMove {
		return failWalk(c, CannotMove)
	}
	if w.refusesTiles(steersNotOnTiles + "use chase") {
		return ai.Failure
	}
	if r.Crosses(&w) {
		return ai.Running
	}
	quarry := r.quarry.follow(c, w.Speed)
	if quarry == nil {
		return failWalk(c, NoTarget)
	}
	w.Arrival, w.InTouch, w.Quarry, w.rushes = 0, true, quarry.who, true
	// A quarry that moves is never met exactly, so a touch is allowed one step.
	within, step := w.Reach()+quarry.radius(c), min(quarry.velocity.Len()*c.Delta().Seconds(), w.stride())
	if r.within.IsSet() {
		within, step = w.clampTolerance(r.within.Get(c)), 0
	}
	if within = max(within, w.touching()); w.IsAt(quarry.at, within+step) {
		return endWalk(c)
	}
	goal := meetingPlace(&w, quarry, within)
	if w.IsAt(goal, within) {
		within = w.clampTolerance(0) // it is early, and makes sure
		if !w.Reaches(goal, within) {
			return ai.Running
		}
	}
	if w.Go(r.CurrentWalk(c), goal, within) == ai.Failure {
		return ai.Failure
	}
	return ai.Running
}

// longestLead limits a prediction, to this many times the run to where the quarry is now.
const longestLead = 4

// meetingPlace returns where to catch a quarry that keeps its course, as far as the walls let it.
func meetingPlace(w *Walker, quarry *track, within float64) ai.Vec2 {
	if !(w.Speed > 0) {
		return quarry.at
	}
	seconds := w.At.Dist(quarry.at) / w.Speed
	if at, meets := steer.Lead(w.At, quarry.at, quarry.velocity, w.Speed); meets {
		seconds = min(w.At.Dist(at)/w.Speed, longestLead*seconds)
	}
	run := quarry.velocity.Scale(max(seconds, w.c.Delta().Seconds()))
	if w.Map.IsOpen() {
		return quarry.at.Add(run)
	}
	if at := w.Map.Slide(quarry.at, run, w.Radius); w.Reaches(at, within) {
		return at
	}
	return quarry.at
}
