// Package components holds the donburi components of ebimiso, and leaves that
// work on components.
//
// To do this, start here:
//
//   - make an entity an agent: [Behaviour]
//   - write a leaf over a component of your own: [Do], [Check], [Measure], [Action]
//   - reach the rest of the world from a leaf: [Entry], [EntryOf], [World], [PositionOf]
//   - move: [Movement], [MoveTo], [Patrol], [Wander], [Chase], [Flee]
//   - steer and aim: [Follow], [Intercept], [Orbit], [KeepDistance], [Flock], [Mix], [Face]
//   - fly or swim, or be in the way: [MoveAs], [Obstacle]
//   - take a door, a ladder or a teleporter: [Cross], [LinkOf]
//   - keep bodies apart, or limit their turning: [MovementData]
//   - walk from a node of your own: [WalkerOf], [Walks]
//   - see, hear and remember: [Senses], [Sees], [Hears], [MakeNoise], [Remembers]
//   - rank targets in a utility system: [Tagged], [Seen], [Remembered], [Distance], [Freshness]
//   - ask about any two places: [InSight], [InCone], [DistanceBetween], [PathCostBetween], [Crowding]
//   - give an agent needs: [Needs], [NeedLevel]
//
// List these components when you create the entity. The library never adds or
// removes one, because donburi can panic after that; see docs/ecs.md.
package components

import "github.com/ebimiso/ebimiso/ai"

// Kinds returns this package's kinds, for a library.
func Kinds() []ai.Part {
	return []ai.Part{
		MoveNode{}, PatrolNode{}, WanderNode{}, ChaseNode{}, FleeNode{}, &unstick{}, CrossNode{}, &moveAs{},
		FollowNode{}, InterceptNode{}, OrbitNode{}, KeepDistanceNode{}, FlockNode{}, MixNode{}, FaceNode{},
		ReachPerception{}, &reachable{}, &pathCost{}, &inSight{}, &inCone{degrees: ai.Const(90.0)}, &crowding{},
		&sees{}, HearsPerception{}, &remembers{}, &seen{}, &remembered{}, &distance{}, &freshness{}, NeedLevel(""),
	}
}
