package platform

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// searches is what a map keeps of its latest answers. None of it changes an answer.
type searches struct {
	fields [4]field
	oldest int
	refuge field

	// A crowd asks the same, one after another.
	goal    nav.Route // with no start
	ends    []ending  // of goal
	noEnds  nav.Reason
	thrown  [2]ai.Vec2 // a position and a velocity
	landing ai.Vec2
	lands   bool

	onward [][]int32      // for each run, those that one move or climb leads to
	led    map[int32]bits // for the runs that have been asked about, all that they lead to
}

type bits []uint64

func (b bits) has(i int32) bool { return b[i/64]>>(i%64)&1 != 0 }
func (b bits) add(i int32)      { b[i/64] |= 1 << (i % 64) }

// forget follows a new graph.
func (m *Map) forget() {
	for i := range m.fields {
		m.fields[i].ends = m.fields[i].ends[:0]
	}
	m.goal.Within, m.thrown[0].X = math.NaN(), math.NaN()
	m.led, m.onward = map[int32]bits{}, slices.Grow(m.onward[:0], len(m.runs))[:len(m.runs)]
	for i := range m.onward {
		m.onward[i] = m.onward[i][:0]
	}
	join := func(a, b *node) { m.onward[a.run] = append(m.onward[a.run], b.run) }
	for i := range m.arcs {
		join(m.nodeOf(m.arcs[i].from), m.nodeOf(m.arcs[i].to))
	}
	for i := range m.nodes {
		if n := &m.nodes[i]; n.down {
			below := m.nodeAt(int(n.X), int(n.Y)+1)
			join(n, below)
			join(below, n)
		}
	}
}

// ledTo returns the runs that a node leads to. All of a run's are worked out at the first question about it.
func (m *Map) ledTo(n *node) bits {
	const mostKept = 1 << 20 // words
	led := m.led[n.run]
	if led != nil {
		return led
	}
	if led = make(bits, len(m.runs)/64+1); len(m.led)*len(led) > mostKept {
		clear(m.led)
	}
	led.add(n.run)
	for open := []int32{n.run}; len(open) > 0; open = open[1:] {
		for _, next := range m.onward[open[0]] {
			if !led.has(next) {
				led.add(next)
				open = append(open, next)
			}
		}
	}
	m.led[n.run] = led
	return led
}

// pose returns a route's first node, and leaves in m.ends where it may end.
func (m *Map) pose(r nav.Route) (from *node, why nav.Reason) {
	if from, why = m.start(r); from == nil {
		return nil, why
	}
	if goal := (nav.Route{To: r.To, Within: r.Within, InSight: r.InSight, InTouch: r.InTouch}); goal != m.goal {
		m.goal = goal
		m.ends, m.noEnds = m.endings(goal, m.ends)
	}
	led, why := m.ledTo(from), m.noEnds
	switch {
	case slices.ContainsFunc(m.ends, func(e ending) bool { return led.has(m.nodes[e.node].run) }):
		return from, ""
	case r.Closest && r.To.Len() < math.Inf(1):
		return m.pose(nav.Route{From: r.From, To: m.closest(from, r.To)})
	case why == "":
		why = nav.WalledOff
	}
	return nil, why
}

// WhyNot implements [nav.Reacher].
func (m *Map) WhyNot(r nav.Route) nav.Reason {
	m.refresh()
	m.lock.Lock()
	defer m.lock.Unlock()
	_, why := m.pose(r)
	return why
}

// FindPath implements [nav.Map]. A start or a goal in the air stands for the floor beneath it.
// Each leg is a walk, a climb, or a link of [Map.LinkBetween].
func (m *Map) FindPath(r nav.Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	path, why := m.findPath(r, misses{}, path)
	return path, why == ""
}

func (m *Map) findPath(r nav.Route, missed misses, path []ai.Vec2) ([]ai.Vec2, nav.Reason) {
	m.refresh()
	m.lock.Lock()
	defer m.lock.Unlock()
	from, why := m.pose(r)
	if from == nil {
		return path[:0], why
	}
	f := m.fieldFor(missed.avoided())
	if !f.spreadTo(&m.graph, from.index) {
		return path[:0], MissedJumps
	}
	return m.trace(f, from, r.From, path[:0]), ""
}
