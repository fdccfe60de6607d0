package components

import "github.com/ebimiso/ebimiso/ai"

// KeepDistance keeps the agent between least and most away from a target. It backs off as
// [Flee] does, and approaches by a path. It never succeeds, and fails when there is no
// target or no path to it.
func KeepDistance[T Target](from T, least, most float64) KeepDistanceNode {
	return KeepDistanceNode{target: newTarget(from), least: ai.Const(least), most: ai.Const(most)}
}

// KeepDistanceNode is what [KeepDistance] returns.
type KeepDistanceNode struct {
	target
	least ai.Value[float64] `ai:"least,required" min:"0" unit:"units" doc:"Nearer than this, it backs off."`
	most  ai.Value[float64] `ai:"most,required" min:"0" unit:"units" doc:"Further than this, it approaches."`
	gait
}

// Speed overrides the Movement component's speed for this node.
func (n KeepDistanceNode) Speed(speed float64) KeepDistanceNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (KeepDistanceNode) Kind() ai.Kind {
	return ai.Kind{Name: "keep_distance", Summary: "Stays between two distances from the target.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n KeepDistanceNode) Build(b *ai.Builder) ai.Runner {
	least, _ := n.least.Constant()
	if most, constant := n.most.Constant(); constant && most < least {
		b.Errorf("most", "most is %v, but least is %v; use %[2]v or more", most, least)
	}
	return &keepDistanceRunner{n, n.tracker(b), NewWalks(b), ai.NewState[standoff](b)}
}

// standoff is what an agent is doing to get back between the two distances.
type standoff struct {
	_                    ai.Versioned
	approaching, backing bool
	retreat              retreat
}

type keepDistanceRunner struct {
	KeepDistanceNode
	other tracker
	Walks
	standoff ai.State[standoff]
}

func (r *keepDistanceRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	if !canMove {
		return failWalk(c, CannotMove)
	}
	if r.Crosses(&w) {
		return ai.Running
	}
	other := r.other.follow(c, w.Speed)
	if other == nil {
		return failWalk(c, NoTarget)
	}
	least := max(0, r.least.Get(c))
	most := max(r.most.Get(c), least+w.Reach())
	// Once it moves it goes well inside the limit, and keeps pace there with a target that would cross it again.
	margin := min((most-least)/4, w.Speed/4)
	distance, s, walk := w.At.Dist(other.at), r.standoff.Get(c), r.Walks.CurrentWalk(c)
	receding := other.velocity.Dot(other.at.Sub(w.At).Unit())
	back, approach := w.closing(least+2*margin-distance)-receding, w.closing(distance-most+2*margin)+receding
	still := stillPace * w.Speed
	s.backing = distance < least || s.backing && (distance < least+margin || receding < -still && back > 0)
	s.approaching = !s.backing && (distance > most || s.approaching && (distance > most-margin || receding > still && approach > 0))
	if !s.approaching {
		walk.drop(c)
	}
	if !s.backing {
		s.retreat = retreat{}
	}
	w.Arrival = 0
	switch {
	case s.backing:
		s.retreat.run(&w, other.at, max(least+2*margin, distance+margin))
		if s.retreat.outcome == 0 || distance >= least {
			w.slowTo(max(back, w.Speed/10))
		}
	case s.approaching:
		within := least + margin
		if !w.Reaches(other.at, within) {
			within = most
		}
		switch w.Go(walk, other.at, within) {
		case ai.Failure:
			return ai.Failure
		case ai.Success:
			s.approaching = false
		}
		if w.isClear(w.At.Add(other.at.Sub(w.At).Unit().Scale(max(0, distance-most)))) {
			w.slowTo(max(approach, w.Speed/10))
		}
	}
	return ai.Running
}

// CurrentWalk implements [Walking].
func (r *keepDistanceRunner) CurrentWalk(c *ai.Context) *Walk {
	if s := r.standoff.Get(c); s.backing {
		return s.retreat.asWalk(c)
	}
	return r.Walks.CurrentWalk(c)
}
