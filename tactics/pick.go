package tactics

import (
	"cmp"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Pick chooses the best of some points, and writes it to a key. If no point passes, it
// fails and leaves the key unchanged. With no score it takes the nearest point. It drops
// points where the agent's body does not fit, that the agent cannot reach, or that an
// ally has reserved. Each point is put in the key while it is tested and scored.
//
// It usually finishes in its first tick. When the frame's picks exceed the budget, it
// keeps running until its turn comes; see [SetPickBudget].
func Pick[T ai.Vec2 | ai.Entity](into ai.Key[T], among ...ai.Points) PickNode {
	return PickNode{among: among, into: into.Any(), best: 1, hold: 15 * time.Second}
}

// PickNode is what [Pick] returns.
type PickNode struct {
	among    []ai.Points       `ai:"the points,main,single" doc:"A source of points, or a list of them."`
	where    []ai.Perception   `ai:"where,single" doc:"What must be true of a point. In a list, the cheapest test runs first."`
	score    ai.Factor         `ai:"score" doc:"The point with the highest score wins, or the nearest in a tie. Its curves take raw values."`
	into     ai.Key[any]       `ai:"into,required" doc:"A key of type vec2 or entity. It holds each point while the point is tested, and then the chosen one."`
	best     int               `ai:"best" default:"1" min:"1" max:"4096" doc:"Choose at random among this many of the best."`
	anywhere bool              `ai:"anywhere" doc:"Keep the points where the agent does not fit, or that it cannot reach."`
	reserve  ai.Value[float64] `ai:"reserve" min:"0" unit:"units" doc:"Keep allies' picks this far from the choice, until the agent has been there and left."`
	hold     time.Duration     `ai:"hold" default:"15s" min:"0" doc:"How long a reservation waits for the agent to arrive."`
}

// Where adds tests that a point must pass. They run cheapest first, by
// [ai.Builder.Effort], and only as needed.
func (n PickNode) Where(tests ...ai.Perception) PickNode {
	n.where = slices.Concat(n.where, tests)
	return n
}

// Score gives the factor by which points are ranked. Its curves take raw values, such as a distance.
// A point whose score is not finite is dropped.
func (n PickNode) Score(score ai.Factor) PickNode {
	n.score = score
	return n
}

// Best makes it choose at random among that many of the best points.
func (n PickNode) Best(count int) PickNode {
	n.best = count
	return n
}

// Anywhere keeps the points where the agent does not fit or that it cannot reach, for
// example to choose a target for a throw.
func (n PickNode) Anywhere() PickNode {
	n.anywhere = true
	return n
}

// Reserve stops allies from picking within that distance of the chosen point, or from
// picking the chosen entity; see [Reservation].
func (n PickNode) Reserve(distance float64) PickNode {
	n.reserve = ai.Const(distance)
	return n
}

// Hold says how long a reservation waits for the agent to arrive. The default is 15 seconds.
func (n PickNode) Hold(d time.Duration) PickNode {
	n.hold = d
	return n
}

// Kind implements [ai.Part].
func (PickNode) Kind() ai.Kind {
	return ai.Kind{Name: "pick", Summary: "Writes the best of some points to a key; fails if no point passes the tests.", NeedsWorld: true}
}

// Build implements [ai.Node].
func (n PickNode) Build(b *ai.Builder) ai.Runner {
	b.Confined()
	r := &picker{PickNode: n, query: ai.NewMemory[query](b)}
	var isPoint bool
	r.point, isPoint = ai.As[ai.Vec2](n.into)
	if r.entity, r.ofEntities = ai.As[ai.Entity](n.into); !isPoint && !r.ofEntities && n.into.Name() != "" {
		b.Errorf("into", "$%s holds neither a point nor an entity; give it the type vec2 or entity", n.into.Name())
	}
	for _, source := range n.among {
		if _, bare := source.(interface{ listsNoEntities() }); bare && r.ofEntities {
			b.Errorf("into", "$%s holds an entity, but %s gives only points; give the key the type vec2", n.into.Name(), source.Kind().Name)
		}
		r.sources = append(r.sources, b.Sampler(source))
	}
	r.tests = []test{{sort: isFree, effort: 2}, {sort: hasRoom, effort: 2}, {sort: isInReach, effort: reachEffort}}
	for _, p := range n.where {
		condition := b.Condition(p)
		r.tests = append(r.tests, test{holds, condition.Element().Effort(), condition, "fails " + titleOf(p)})
	}
	slices.SortStableFunc(r.tests, func(a, b test) int { return cmp.Compare(a.effort, b.effort) })
	if n.score != nil {
		r.gauge = b.RawGauge(n.score)
		r.scoreEffort = r.gauge.Element().Effort()
	}
	for r.early < len(r.tests) && 2*r.tests[r.early].effort <= r.scoreEffort {
		r.early++
	}
	return r
}

// titleOf names a perception, which may be nil, in the reason why a point was dropped.
func titleOf(p ai.Perception) string {
	if named, ok := p.(interface{ Unname() (string, ai.Node) }); ok {
		name, _ := named.Unname()
		return name
	}
	if p == nil {
		return ""
	}
	return cmp.Or(p.Kind().Name, "where")
}

// picker is a compiled pick. It makes no promise for workers: the budget and the reservations go by the order of ticks.
type picker struct {
	PickNode
	point      ai.Key[ai.Vec2]
	entity     ai.Key[ai.Entity]
	ofEntities bool

	sources     []ai.Sampler
	tests       []test // the cheapest first
	early       int    // how many of them every point is put to before it is scored
	gauge       ai.Gauge
	scoreEffort int

	query ai.State[query]
}

func (r *picker) Start(c *ai.Context) { r.query.Get(c).reset() }

func (r *picker) Update(c *ai.Context) ai.Status {
	q, m := r.query.Get(c), world.Use[*picks](c)
	if q.Stage != decided {
		m.ask(c, r)
	}
	switch {
	case q.Stage != decided:
		return ai.Running
	case !q.Found || r.ofEntities && !world.Of(c).Exists(q.Choice.Entity):
		return ai.Failure
	}
	r.bind(c, q.Choice)
	return ai.Success
}

// Stop gives up a place that was chosen, and never written to the key.
func (r *picker) Stop(c *ai.Context, why ai.Outcome) {
	q := r.query.Get(c)
	if q.Found && r.reserve.IsSet() && why != ai.Succeeded {
		Release(world.Of(c), c.Entity())
	}
	q.reset()
}

func (r *picker) bind(c *ai.Context, p ai.Point) {
	if r.ofEntities {
		r.entity.Set(c, p.Entity)
	} else {
		r.point.Set(c, p.At)
	}
}

// Explain implements [ai.Explainer].
func (r *picker) Explain(c *ai.Context) []ai.Fact {
	q := r.query.Get(c)
	if q.Stage == unlisted {
		return []ai.Fact{{Name: "waits for", Value: "its turn"}}
	}
	return []ai.Fact{{Name: "scored", Value: ai.Level(float64(q.Next) / float64(max(len(q.Points), 1)))}}
}
