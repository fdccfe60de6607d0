package components

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/world"
)

// Flock moves the agent with its nearest neighbours that have a component, such as a tag,
// or with any movers if component is nil. The agent keeps apart from them, matches their
// direction, stays with them, and turns away from walls. The node never ends.
func Flock(component donburi.IComponentType) FlockNode { return FlockNode{among: taggedBy(component)} }

// FlockNode is what [Flock] returns.
type FlockNode struct {
	among      ai.Targets        `ai:"the list of targets,main,optional" doc:"A registered list, such as one made with components.Tagged; all movers if left out."`
	within     ai.Value[float64] `ai:"within" min:"0" unit:"units" doc:"How near a neighbour must be to count; four times the spacing if left out."`
	spacing    ai.Value[float64] `ai:"spacing" min:"0" unit:"units" doc:"Neighbours nearer than this push it away; if left out, the body's width plus the distance that it walks in a quarter of a second."`
	neighbours ai.Value[int]     `ai:"neighbours" min:"1" doc:"How many of the nearest count; 7 if left out."`
	separation ai.Value[float64] `ai:"separation" min:"0" doc:"The weight of keeping apart; 1 if left out."`
	alignment  ai.Value[float64] `ai:"alignment" min:"0" doc:"The weight of going the same way; 1 if left out."`
	cohesion   ai.Value[float64] `ai:"cohesion" min:"0" doc:"The weight of staying together; 1 if left out."`
	gait
}

// Within says how near a neighbour must be to count. The default is four times the spacing.
func (n FlockNode) Within(distance float64) FlockNode {
	n.within = ai.Const(distance)
	return n
}

// Spacing sets the distance within which neighbours push the agent away. The default is
// the body's width plus the distance that it walks in a quarter of a second.
func (n FlockNode) Spacing(distance float64) FlockNode {
	n.spacing = ai.Const(distance)
	return n
}

// Neighbours says how many of the nearest count. The default is 7.
func (n FlockNode) Neighbours(count int) FlockNode {
	n.neighbours = ai.Const(count)
	return n
}

// Weights sets how much the agent cares about keeping apart, matching direction, and
// staying together. Each is 1 by default.
func (n FlockNode) Weights(separation, alignment, cohesion float64) FlockNode {
	n.separation, n.alignment, n.cohesion = ai.Const(separation), ai.Const(alignment), ai.Const(cohesion)
	return n
}

// Speed overrides the Movement component's speed for this node.
func (n FlockNode) Speed(speed float64) FlockNode {
	n.speed = ai.Const(speed)
	return n
}

// Kind implements [ai.Part].
func (FlockNode) Kind() ai.Kind {
	return ai.Kind{Name: "flock", Summary: "Moves with its neighbours: apart, aligned and together.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n FlockNode) Build(b *ai.Builder) ai.Runner {
	b.Observes()
	r := &flockRunner{FlockNode: n, tag: &tagged{component: Movement}, flight: ai.NewState[flight](b)}
	if n.among != nil {
		r.lister = b.Lister(n.among)
		r.tag, _ = n.among.(*tagged)
	}
	return r
}

// flight is the way that a member of a flock is going.
type flight struct {
	_   ai.Versioned
	way ai.Vec2
}

type flockRunner struct {
	FlockNode
	tag    *tagged // to find neighbours by; with nil, lister lists them
	lister ai.Lister
	flight ai.State[flight]
}

type flockScratch struct {
	hits       []world.Hit
	neighbours []steer.Neighbour
}

const (
	flockCruise   = 0.85 // the share of its speed that it keeps to, so that it can catch up
	flockAgility  = 3    // how fast its course gives way to its neighbours, each second
	flockSidestep = 0.4  // how much they move it at once, beside its course
	wallTurnRate  = 540  // degrees a second
)

func (r *flockRunner) Update(c *ai.Context) ai.Status {
	var w Walker
	canMove := r.ready(c, &w)
	if !canMove || w.cannotFly() {
		return failWalk(c, CannotMove)
	}
	if w.refusesTiles(steersNotOnTiles + "use follow or wander") {
		return ai.Failure
	}
	way, seconds := r.flight.Get(c).way, c.Delta().Seconds()
	if way == (ai.Vec2{}) {
		if way = w.Heading.Unit(); way == (ai.Vec2{}) {
			way = awayFrom(&w, w.At)
		}
	}
	rules := steer.Flock{
		Spacing:    valueOr(c, r.spacing, 2*w.Radius+w.Speed/4),
		Separation: valueOr(c, r.separation, 1), Alignment: valueOr(c, r.alignment, 1), Cohesion: valueOr(c, r.cohesion, 1),
	}
	pull := rules.Pull(way, r.nearest(c, &w, valueOr(c, r.within, 4*rules.Spacing)))
	pull = pull.Add(offWalls(&w, rules.Spacing))
	way = way.Add(pull.Scale(1 - math.Exp(-flockAgility*seconds))).Unit()
	way = steer.Turn(way, openWay(&w, way), wallTurnRate*seconds)
	r.flight.Get(c).way = way
	w.drive(way.Scale(flockCruise).Add(pull.Scale(flockSidestep)).Scale(w.Speed))
	return ai.Running
}

func valueOr[T any](c *ai.Context, v ai.Value[T], otherwise T) T {
	if v.IsSet() {
		return v.Get(c)
	}
	return otherwise
}

// nearest returns the nearest neighbours, less any behind a wall.
func (r *flockRunner) nearest(c *ai.Context, w *Walker, within float64) []steer.Neighbour {
	around, self, most := world.Of(c), c.Entity(), max(0, valueOr(c, r.neighbours, 7))
	scratch := ai.Scratch[flockScratch](c)
	hits := scratch.hits[:0]
	if r.tag != nil {
		r.tag.near(c, w.At, min(within, farthest), func(hit world.Hit) bool {
			if len(hits) < most {
				hits = append(hits, hit)
			}
			return len(hits) < most
		})
	} else {
		from := w.At
		r.lister.Each(c, func(e ai.Entity) {
			if at, ok := around.Position(e); ok && e != self && at.Dist(from) <= within {
				hits = append(hits, world.Hit{Entity: e, At: at, Distance: at.Dist(from)})
			}
		})
		slices.SortStableFunc(hits, func(a, b world.Hit) int { return cmp.Compare(a.Distance, b.Distance) })
	}
	scratch.hits, scratch.neighbours = hits, scratch.neighbours[:0]
	for _, hit := range hits[:min(most, len(hits))] {
		if !w.Map.InSight(w.At, hit.At) {
			continue
		}
		neighbour := steer.Neighbour{Offset: hit.At.Sub(w.At)}
		if hit.Distance == 0 {
			neighbour.Offset = awayFrom(w, w.At).Scale(w.clampTolerance(0)) // two on one spot part at random
		}
		if body := world.Get(around, hit.Entity, Movement); body != nil {
			neighbour.Velocity = body.Velocity
		}
		scratch.neighbours = append(scratch.neighbours, neighbour)
	}
	return scratch.neighbours
}

// offWalls returns a push away from the walls that are within a distance, so that neighbours do not press the agent against one.
func offWalls(w *Walker, distance float64) (push ai.Vec2) {
	if w.Map.Fits(w.At, w.Radius+distance) {
		return push
	}
	const feelers = 8
	for i := range feelers {
		way := turned(ai.Vec2{X: 1}, 2*math.Pi*float64(i)/feelers)
		for _, share := range [...]float64{1, 0.6, 0.3} {
			if w.hasRoom(way.Scale(share * distance)) {
				break
			}
			push = push.Sub(way.Scale(0.3))
		}
	}
	return push
}

// openWay returns the direction nearest to way that has room ahead. In a tight place, less room will do.
func openWay(w *Walker, way ai.Vec2) ai.Vec2 {
	const turns = 8 // to each side
	room := w.turningRoom() + w.Speed/3
	for range 3 {
		for i := range 2 * turns {
			side := float64(1 - i%2*2)
			if open := turned(way, side*float64((i+1)/2)*math.Pi/turns); w.hasRoom(open.Scale(room)) {
				return open
			}
		}
		room /= 3
	}
	return way
}
