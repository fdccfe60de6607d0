package components

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// CanReach is true while [MoveTo], with the same settings, would find a way to the
// target. It does not search for a path, so it is cheap enough to test in every tick.
func CanReach[T Target](to T) ReachPerception { return ReachPerception{target: newTarget(to)} }

// ReachPerception is what [CanReach] returns.
type ReachPerception struct {
	target
	arrival
}

// Within is as for [MoveNode.Within].
func (p ReachPerception) Within(distance float64) ReachPerception {
	p.within = ai.Const(distance)
	return p
}

// InSight is as for [MoveNode.InSight].
func (p ReachPerception) InSight() ReachPerception {
	p.inSight = true
	return p
}

// IsPerception implements [ai.Perception].
func (ReachPerception) IsPerception() {}

// Kind implements [ai.Part].
func (ReachPerception) Kind() ai.Kind {
	return ai.Kind{Name: "can_reach", Summary: "True while there is a way to the target.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (p ReachPerception) Build(b *ai.Builder) ai.Runner {
	b.Effort(reachEffort)
	locate := p.locator(b)
	return ai.Check("", func(c *ai.Context) bool {
		goal, found := locate(c)
		var w Walker
		canMove := gait{}.ready(c, &w)
		within := p.apply(c, &w)
		return found && canMove && w.Reaches(goal, within)
	}).Build(b)
}

// Reachable lists the targets in among that the agent can walk up to, in the same order.
func Reachable(among ai.Targets) ai.Targets { return &reachable{among} }

type reachable struct {
	among ai.Targets `ai:"the list of targets,main"`
}

func (*reachable) Kind() ai.Kind {
	return ai.Kind{Name: "reachable", Summary: "The targets in the list that the agent can walk up to.", NeedsWorld: true}
}

func (t *reachable) BuildTargets(b *ai.Builder) ai.ListFunc {
	b.Observes()
	lister := b.Lister(t.among)
	return func(c *ai.Context, list []ai.Entity) []ai.Entity {
		first := len(list)
		lister.Each(c, func(e ai.Entity) { list = append(list, e) })
		var w Walker
		canMove := gait{}.ready(c, &w)
		w.InTouch = true
		return list[:first+len(slices.DeleteFunc(list[first:], func(e ai.Entity) bool {
			at, placed := world.Of(c).Position(e)
			return !canMove || !placed || !w.Reaches(at, w.Beside())
		}))]
	}
}

// PathCost is the cost of the agent's path to a target, or infinity if there is no path.
// The cost is the path's length, with each stretch multiplied by the cost of its ground.
// It is a raw value; utility.Variable turns it into a score. If the body cannot stand on
// the target, the path ends beside it.
//
// Each reading runs a search, which does not count toward any path budget. On a grid,
// many readings from the agent's position share one search.
func PathCost[T Target](to T) ai.Factor { return PathCostBetween(Self{}, to) }

// PathCostBetween is like [PathCost], but from any place. It uses the agent's own body.
// If from is not [Self], readings that have the same target share a search.
func PathCostBetween[F, T Place](from F, to T) ai.Factor { return &pathCost{newBetween(from, to)} }

type pathCost struct{ between }

func (*pathCost) Kind() ai.Kind {
	return ai.Kind{Name: "path_cost", Summary: "The cost of the path to the target. It is a raw value; use variable to turn it into a score.", NeedsWorld: true}
}

func (f *pathCost) BuildFactor(b *ai.Builder) ai.Scorer {
	b.Effort(searchEffort)
	ends, fromSelf := f.ends(b), f.origin().isSelf()
	return ai.Measure("", func(c *ai.Context) float64 {
		from, goal, found := ends.locate(c)
		var w Walker
		canMove := gait{}.ready(c, &w)
		if !found || !canMove {
			return math.Inf(1)
		}
		w.At = from
		return w.costTo(goal, fromSelf)
	}).BuildFactor(b)
}

// costTo shares its search with other readings from the same start, or else with those to the same goal.
func (w *Walker) costTo(goal ai.Vec2, sharesStart bool) float64 {
	if w.Map.IsOpen() {
		return w.At.Dist(goal)
	}
	if grid := w.Map.Grid(); grid != nil && sharesStart {
		finder := w.paths.measurers.borrow()
		cost, found := finder.Cost(grid, w.At, goal, w.Radius)
		if w.paths.measurers.giveBack(finder); found {
			return cost
		}
	}
	within, spare := 0.0, ai.Scratch[sparePath](w.c)
	if w.InTouch = true; !w.Reaches(goal, 0) {
		within = w.Beside()
	}
	path, found := w.paths.finders.find(w.Map, w.route(goal, within), *spare)
	if *spare = path; !found {
		return math.Inf(1)
	}
	cost := w.Map.PathCost(w.At, path)
	return cost + path[len(path)-1].Dist(goal)
}
