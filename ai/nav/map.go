package nav

import "github.com/ebimiso/ebimiso/ai"

// Map is where bodies walk and see. [Grid] and [Waypoints] are maps, and a game can bring
// its own, such as a navigation mesh. Its methods may be called from several goroutines
// at once.
//
// These three methods are enough for every stock node. Each further interface
// that a map implements makes an answer quicker or better: [Reviser], [Reacher],
// [Slider], [Coster], [Sizer], [Linker], [Varier].
type Map interface {
	// FindPath appends to path[:0] the waypoints that follow r.From, at least one,
	// or reports false if there is no way. The same route must give the same path.
	FindPath(r Route, path []ai.Vec2) ([]ai.Vec2, bool)

	// CanWalk reports whether a circle can go straight between two points, which may be equal.
	CanWalk(from, to ai.Vec2, radius float64) bool

	// InSight reports whether a viewer at from can see something at to.
	InSight(from, to ai.Vec2) bool
}

// Reviser is a map that can change. When its revision changes, walking agents check their
// paths. Saves include the revision, so equal maps should have equal revisions.
type Reviser interface{ Revision() uint64 }

// Reacher is a map that can tell without a search whether a route has a path. WhyNot
// returns the reason that there is none, or "" if there is one.
type Reacher interface{ WhyNot(r Route) Reason }

// Slider is a map that moves bodies along its walls, as [Grid.Slide] does.
type Slider interface {
	Slide(from, step ai.Vec2, radius float64) ai.Vec2
}

// Coster is a map whose ground has costs.
type Coster interface {
	// LineCost returns the length of a straight walk, each stretch multiplied by the cost of its ground.
	LineCost(from, to ai.Vec2) float64
}

// Sizer is a map that knows the size of its smallest feature. Walking agents use that
// size to judge what counts as near.
type Sizer interface{ CellSize() float64 }

// Linker is a map with links. A path takes one by having its two ends as consecutive waypoints.
type Linker interface {
	// LinkBetween returns the link that joins two consecutive waypoints, oriented in the
	// direction of travel.
	LinkBetween(from, to ai.Vec2) (Link, bool)
}

// Varier is a map that differs for each kind of mover, as [Grid.For] does.
type Varier interface{ For(mover string) Map }
