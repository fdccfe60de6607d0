package tactics

import (
	"container/heap"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// query is one agent's pick, which can stop between any two points.
//
// First every point is put to the tests that take at most half the score's effort, and is
// scored. Then the best are put to the other tests, one by one, until enough have passed.
type query struct {
	_      ai.Versioned
	Stage  stage
	From   ai.Vec2 // where the agent was when the points were listed
	Points []candidate
	Next   int     // the first point that is yet to be scored
	Ranked []int32 // a heap of the scored points that wait for the other tests
	Passed []int32 // the best first
	Found  bool
	Choice ai.Point
}

type stage uint8

const (
	unlisted stage = iota
	scoring
	testing
	decided
)

// candidate is a point, whose Unfit says why it was dropped.
type candidate struct {
	ai.Point
	Score  float64
	Away   float64 // from the agent
	Scored bool
}

func (q *query) reset() {
	*q = query{Points: q.Points[:0], Ranked: q.Ranked[:0], Passed: q.Passed[:0]}
}

// ranking is a query's Ranked as a heap.
type ranking query

func (h *ranking) Len() int      { return len(h.Ranked) }
func (h *ranking) Swap(i, j int) { h.Ranked[i], h.Ranked[j] = h.Ranked[j], h.Ranked[i] }
func (h *ranking) Push(any)      {}

func (h *ranking) Pop() any {
	h.Ranked = h.Ranked[:len(h.Ranked)-1]
	return nil
}

func (h *ranking) Less(i, j int) bool {
	switch a, b := &h.Points[h.Ranked[i]], &h.Points[h.Ranked[j]]; {
	case a.Score != b.Score:
		return a.Score > b.Score
	case a.Away != b.Away:
		return a.Away < b.Away
	}
	return h.Ranked[i] < h.Ranked[j]
}

// test is one thing that a point must pass.
type test struct {
	sort      testSort
	effort    int
	condition ai.Condition
	failure   string
}

type testSort uint8

const (
	isFree testSort = iota
	hasRoom
	isInReach
	holds
)

// What a test of reach takes, on a map that knows the answer and on one that must search.
const reachEffort, searchEffort = 6, 100

// rankEffort is what it takes to put a point among the ranked, or to take out the best.
const rankEffort = 2

// shortSearch is how many cells searchEffort pays for.
const shortSearch = 12

// turn is a stretch of work on a query.
type turn struct {
	*picker
	c      *ai.Context
	q      *query
	module *picks
	walker components.Walker
	walks  bool    // the agent must fit at a point and reach it
	apart  float64 // the distance that it reserves
}

// work goes on with the agent's query until that is decided or the frame's budget is spent.
func (r *picker) work(c *ai.Context, m *picks) {
	t := turn{picker: r, c: c, q: r.query.Get(c), module: m, apart: r.reserve.Get(c)}
	t.walker, t.walks = components.WalkerOf(c)
	t.walks, t.walker.InTouch = t.walks && !r.anywhere, r.ofEntities
	if t.q.Stage == unlisted {
		t.list()
	}
	var was ai.Point
	var wasSet bool
	if r.ofEntities {
		was.Entity, wasSet = r.entity.Lookup(c)
	} else {
		was.At, wasSet = r.point.Lookup(c)
	}
	for t.q.Stage != decided && m.Left > 0 {
		t.step()
	}
	if r.bind(c, was); !wasSet {
		r.into.Clear(c)
	}
}

func (t *turn) list() {
	q, points := t.q, t.module.spare[:0]
	t.module.spare = nil // a source may tick another agent
	for _, source := range t.sources {
		had := len(points)
		points = source.Append(t.c, points)
		t.module.Left -= (len(points) - had + 1) * (source.Element().Effort() + rankEffort)
	}
	if t.module.spare = points; len(points) > MaxPoints {
		t.c.Warn("there are more than 4096 points, and the rest are not tried; list fewer")
		points = points[:MaxPoints]
	}
	q.Stage, q.Points = scoring, slices.Grow(q.Points, len(points))
	q.Ranked = slices.Grow(q.Ranked, len(points))
	q.From, _ = world.OwnPosition(t.c)
	for _, p := range points {
		if away := p.At.Dist(q.From); away < math.Inf(1) {
			q.Points = append(q.Points, candidate{Point: p, Away: away})
		}
	}
}

func (t *turn) step() {
	switch q := t.q; {
	case q.Stage == scoring && q.Next < len(q.Points):
		if p := &q.Points[q.Next]; p.Unfit == "" && t.passes(p, t.tests[:t.early]) && t.rate(p) {
			q.Ranked = append(q.Ranked, int32(q.Next))
		}
		q.Next++
	case q.Stage == scoring:
		heap.Init((*ranking)(q))
		q.Stage = testing
	case len(q.Passed) < t.best && len(q.Ranked) > 0:
		i := q.Ranked[0]
		heap.Pop((*ranking)(q))
		if t.module.Left -= rankEffort; t.passes(&q.Points[i], t.tests[t.early:]) {
			q.Passed = append(q.Passed, i)
		}
	default:
		t.decide()
	}
}

// spend takes an effort from the budget. One as great as a search's is taken for one, and grows with the distance.
func (t *turn) spend(effort int, p *candidate) {
	if cell := t.walker.Map.CellSize(); effort >= searchEffort && cell > 0 {
		effort = int(min(float64(effort)*max(p.Away/cell/shortSearch, 1), 1<<24))
	}
	t.module.Left -= effort
}

// rate scores a point, and reports whether it has a score.
func (t *turn) rate(p *candidate) bool {
	score := -p.Away
	if t.spend(t.scoreEffort, p); t.score != nil {
		t.bind(t.c, p.Point)
		score = t.gauge.Read(t.c)
	}
	if p.Scored = math.Abs(score) < math.Inf(1); p.Scored {
		p.Score = score
	} else {
		p.Unfit = "has no finite score"
	}
	return p.Scored
}

func (t *turn) passes(p *candidate, tests []test) bool {
	for i := 0; i < len(tests) && p.Unfit == ""; i++ {
		t.spend(tests[i].effort, p)
		p.Unfit = t.fault(p, &tests[i])
	}
	return p.Unfit == ""
}

// fault returns why a point fails a test, or "".
func (t *turn) fault(p *candidate, test *test) string {
	switch w := &t.walker; {
	case test.sort == isFree:
		return t.whyTaken(p.Point)
	case test.sort == holds:
		if t.bind(t.c, p.Point); !test.condition.Holds(t.c) {
			return test.failure
		}
	case !t.walks:
	case test.sort == hasRoom:
		if !t.ofEntities && !w.Map.Fits(p.At, w.Radius) {
			return "no room for the body"
		}
	default:
		if _, knows := w.Map.Map().(nav.Reacher); !knows && !w.Map.IsOpen() {
			t.spend(searchEffort, p)
		}
		within := 0.0
		if t.ofEntities {
			within = w.Beside()
		}
		if !w.Reaches(p.At, within) {
			return "out of reach"
		}
	}
	return ""
}

func (t *turn) whyTaken(p ai.Point) string {
	w := world.Of(t.c)
	switch {
	case t.ofEntities && !w.Exists(p.Entity):
		return "no entity is there"
	case t.module.clashes(w, t.claimOn(p)):
		return "reserved by an ally"
	}
	return ""
}

func (t *turn) claimOn(p ai.Point) Reservation {
	r := Reservation{Agent: t.c.Entity(), At: p.At, Radius: t.apart}
	if t.ofEntities {
		r.Entity = p.Entity
	}
	return r
}

// decide chooses among those that passed, unless some have been taken since and others must be tried.
func (t *turn) decide() {
	q, had := t.q, len(t.q.Passed)
	q.Passed = slices.DeleteFunc(q.Passed, func(i int32) bool {
		q.Points[i].Unfit = t.whyTaken(q.Points[i].Point)
		return q.Points[i].Unfit != ""
	})
	if t.module.Left -= had; len(q.Passed) < had && len(q.Ranked) > 0 {
		return
	}
	chosen := int32(-1)
	if len(q.Passed) > 1 {
		chosen = q.Passed[t.c.Rand().IntN(len(q.Passed))]
	} else if len(q.Passed) == 1 {
		chosen = q.Passed[0]
	}
	if q.Stage, q.Found = decided, chosen >= 0; q.Found {
		q.Choice = q.Points[chosen].Point
	}
	if t.reserve.IsSet() {
		if t.module.release(t.c.Entity()); q.Found {
			t.module.reserve(t.c.Agent(), t.claimOn(q.Choice), t.hold)
		}
	}
	if t.c.Watched() {
		t.c.Report(q.report(chosen))
	}
}

// Restore implements [ai.Restorer]. A query from a damaged save starts afresh.
func (r *picker) Restore(c *ai.Context) (inside *ai.Graph, ok bool) {
	q := r.query.Get(c)
	outside := func(i int32) bool { return i < 0 || int(i) >= len(q.Points) }
	return nil, q.Stage <= decided && q.Next >= 0 && !slices.ContainsFunc(q.Ranked, outside) && !slices.ContainsFunc(q.Passed, outside)
}
