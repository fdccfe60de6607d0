package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
)

// Follow keeps up with a leader at the leader's own pace, at a distance or at
// an offset. It takes a path where it cannot go straight. It never succeeds,
// and fails when there is no leader or no way.
func Follow[T Target](leader T) FollowNode { return FollowNode{target: newTarget(leader)} }

// FollowNode is what [Follow] returns.
type FollowNode struct {
	target
	within ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"How near to the leader it keeps; if left out, the two bodies' radii plus the distance that it walks in a third of a second."`
	offset ai.Value[ai.Vec2] `ai:"offset" doc:"Its place as [ahead, to the right] of the leader, relative to the leader's direction of travel."`
	gait
}

// Within sets how near to the leader the agent stays. The default is the two bodies'
// radii plus the distance that it walks in a third of a second.
func (n FollowNode) Within(distance float64) FollowNode {
	n.within = ai.Const(distance)
	return n
}

// Offset gives the agent a place relative to the leader's direction of travel. X is ahead
// of the leader, and Y is to its right on a screen whose y grows downward.
func (n FollowNode) Offset(offset ai.Vec2) FollowNode {
	n.offset = ai.Const(offset)
	return n
}

// OffsetFrom is Offset from a key.
func (n FollowNode) OffsetFrom(offset ai.Key[ai.Vec2]) FollowNode {
	n.offset = offset.Value()
	return n
}

// Speed overrides the Movement component's speed for this node.
func (n FollowNode) Speed(speed float64) FollowNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (FollowNode) Kind() ai.Kind {
	return ai.Kind{Name: "follow", Summary: "Keeps up with the target, at a distance or at an offset.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n FollowNode) Build(b *ai.Builder) ai.Runner {
	if n.within.IsSet() && n.offset.IsSet() {
		b.Errorf("offset", "it has both within and offset; give one of them")
	}
	return &followRunner{n, n.tracker(b), NewWalks(b), ai.NewMemory[bearing](b)}
}

// bearing is the way that a leader last went, which an offset turns with.
type bearing struct {
	_       ai.Versioned
	forward ai.Vec2
}

type followRunner struct {
	FollowNode
	leader tracker
	Walks
	bearing ai.State[bearing]
}

const (
	stillPace = 0.02 // a leader that is slower than this share of the follower's speed is standing
	swingRate = 180  // degrees a second at which an offset swings round a leader that turns
)

func (r *followRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	if !canMove {
		return failWalk(c, CannotMove)
	}
	if r.Crosses(&w) {
		return ai.Running
	}
	leader := r.leader.follow(c, w.Speed)
	if leader == nil {
		return failWalk(c, NoTarget)
	}
	if w.board != nil {
		return r.followOnTiles(&w, leader)
	}
	velocity := leader.velocity
	if velocity.Len() < stillPace*w.Speed {
		velocity = ai.Vec2{}
	}
	if r.offset.IsSet() {
		return r.keepPlace(&w, leader, velocity)
	}
	within := w.Radius + leader.radius(c) + w.Speed/3
	if r.within.IsSet() {
		within = max(0, r.within.Get(c))
	}
	w.Quarry = leader.who
	return r.trail(&w, leader.at, velocity, max(within, w.touching()))
}

// followOnTiles keeps within two cells, unless it is told how near.
func (r *followRunner) followOnTiles(w *Walker, leader *track) ai.Status {
	if r.offset.IsSet() {
		w.c.Warn("an offset has no meaning on a tile board, so it is ignored; use within instead")
	}
	w.InTouch, w.gathers, w.Quarry = true, true, leader.who
	if w.Go(r.CurrentWalk(w.c), leader.at, max(valueOr(w.c, r.within, 2*w.cellSize()), w.cellSize())) == ai.Failure {
		return ai.Failure
	}
	return ai.Running
}

// trail goes toward the leader as fast as the leader draws away, and faster to make up lost ground.
func (r *followRunner) trail(w *Walker, leader, velocity ai.Vec2, within float64) ai.Status {
	toward, gap := leader.Sub(w.At).Unit(), w.At.Dist(leader)-within
	spot := w.At.Add(toward.Scale(max(gap, 0)))
	if !w.isClear(spot) || !w.Map.InTouch(spot, leader) {
		return w.goRound(r.CurrentWalk(w.c), leader, velocity, within)
	}
	r.CurrentWalk(w.c).drop(w.c)
	if velocity != (ai.Vec2{}) || gap > w.Reach()/4 {
		// While the leader turns a corner it creeps on, up to half of the distance, so as not to stop and start.
		receding, creep := velocity.Dot(toward), 0.0
		if gap > -within/2 && within > 0 {
			creep = min(velocity.Len(), velocity.Len()+receding) / 3 * min(1, 1+2*gap/within)
		}
		w.drive(toward.Scale(max(creep, receding+w.closing(gap))))
	}
	return ai.Running
}

// keepPlace moves with the leader, and toward its place beside it.
func (r *followRunner) keepPlace(w *Walker, leader *track, velocity ai.Vec2) ai.Status {
	spot := r.place(w, leader, r.forward(w, leader, velocity))
	if !w.isClear(spot) && !w.Reaches(spot, w.Reach()) {
		return r.trail(w, leader.at, velocity, r.offset.Get(w.c).Len())
	}
	return w.KeepAt(r.CurrentWalk(w.c), spot, velocity)
}

// KeepAt sets the movement intent to reach a spot that is moving at a velocity, and then
// to move with the spot. It goes straight where it can, and otherwise follows the path in
// r. It never succeeds, and fails as [Walker.Go] does.
func (w *Walker) KeepAt(r *Walk, spot, velocity ai.Vec2) ai.Status {
	if w.crosses(r) {
		return ai.Running
	}
	if !w.isClear(spot) {
		return w.goRound(r, spot, velocity, 0)
	}
	r.drop(w.c)
	if gap := w.At.Dist(spot); velocity != (ai.Vec2{}) || gap > w.Reach()/2 {
		w.drive(velocity.Add(spot.Sub(w.At).Unit().Scale(w.closing(gap))))
	}
	return ai.Running
}

// forward returns the way that the leader goes. Until it has moved, that is its heading, or else away from the follower.
func (r *followRunner) forward(w *Walker, leader *track, velocity ai.Vec2) ai.Vec2 {
	forward := &r.bearing.Get(w.c).forward
	if !leader.knowsVelocity() {
		*forward = ai.Vec2{}
	}
	if *forward = steer.Turn(*forward, velocity, swingRate*w.c.Delta().Seconds()); *forward != (ai.Vec2{}) {
		return *forward
	}
	guess := leader.at.Sub(w.At).Unit()
	if body := leader.body(w.c); body != nil && body.Heading != (ai.Vec2{}) {
		guess = body.Heading.Unit()
	} else if guess == (ai.Vec2{}) {
		guess.X = 1
	}
	*forward = guess
	return guess
}

// place returns where the offset lies. A wall pushes it in, and behind the leader if that leaves too little room.
func (r *followRunner) place(w *Walker, leader *track, forward ai.Vec2) ai.Vec2 {
	offset := r.offset.Get(w.c)
	step := forward.Scale(offset.X).Add(ai.Vec2{X: -forward.Y, Y: forward.X}.Scale(offset.Y))
	if w.Map.IsOpen() {
		return leader.at.Add(step)
	}
	spot := w.Map.Slide(leader.at, step, w.Radius)
	if room := min(step.Len()*0.99, max(step.Len()/2, w.Radius+leader.radius(w.c))); spot.Dist(leader.at) < room {
		return w.Map.Slide(leader.at, forward.Scale(-step.Len()), w.Radius)
	}
	return spot
}

// goRound follows a path at the leader's pace, so as to stay that far along it from the goal.
func (w *Walker) goRound(walk *Walk, goal, velocity ai.Vec2, behind float64) ai.Status {
	pace := func() float64 {
		left, ahead := w.At.Dist(goal), walk.ahead()
		if len(ahead) > 0 {
			left = lengthOf(w.At, ahead) + ahead[len(ahead)-1].Dist(goal)
		}
		if velocity == (ai.Vec2{}) && left-behind < w.Reach()/4 {
			return 0
		}
		return max(velocity.Len()/2, velocity.Len()+w.closing(left-behind))
	}
	if len(walk.ahead()) > 0 && pace() == 0 {
		return ai.Running
	}
	within := w.Reach()
	if !w.Reaches(goal, within) {
		within = max(behind, within) // the leader is where this body cannot go
	}
	w.Arrival = 0
	if w.Go(walk, goal, within) == ai.Failure {
		return ai.Failure
	}
	w.slowTo(pace())
	return ai.Running
}
