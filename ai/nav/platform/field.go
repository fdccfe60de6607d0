package platform

import (
	"container/heap"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// field is Dijkstra's search outward from a goal. It goes only as far as it has been
// asked, and on from there for the next body, so a crowd with one goal shares it.
type field struct {
	ends    []ending
	avoided misses
	labels  []label
	round   uint32 // a label of any other is blank
	open    frontier
}

type label struct {
	cost    float64
	round   uint32
	next    int32 // the node toward the goal, or -1 at the goal
	flies   bool  // to that node
	settled bool
}

func (m *Map) fieldFor(avoided misses) *field {
	for i := range m.fields {
		if f := &m.fields[i]; f.avoided == avoided && slices.Equal(f.ends, m.ends) {
			return f
		}
	}
	m.oldest = (m.oldest + 1) % len(m.fields)
	f := &m.fields[m.oldest]
	f.begin(len(m.nodes))
	f.ends, f.avoided = append(f.ends[:0], m.ends...), avoided
	for _, end := range f.ends {
		f.relax(end.node, -1, math.Abs(end.x-m.nodes[end.node].x())+math.Abs(end.y-m.nodes[end.node].y()), false)
	}
	return f
}

func (f *field) relax(n, next int32, cost float64, flies bool) {
	if l := &f.labels[n]; l.round != f.round || cost < l.cost {
		*l = label{cost: cost, round: f.round, next: next, flies: flies}
		f.open = append(f.open, entry{cost, n})
		heap.Fix(&f.open, len(f.open)-1) // heap.Push would allocate
	}
}

func (f *field) begin(nodes int) {
	if f.round++; len(f.labels) < nodes || f.round == 0 {
		f.labels, f.round = make([]label, nodes), 1
	}
	f.open = f.open[:0]
}

// settle returns the cheapest node that it has yet to return, or nil.
func (f *field) settle(g *graph) (n *node, cost float64) {
	for len(f.open) > 0 {
		first, last := f.open[0], len(f.open)-1
		if f.open[0], f.open = f.open[last], f.open[:last]; last > 0 {
			heap.Fix(&f.open, 0)
		}
		if l := &f.labels[first.node]; !l.settled {
			l.settled = true
			return &g.nodes[first.node], first.cost
		}
	}
	return nil, 0
}

func (f *field) spreadTo(g *graph, start int32) bool {
	for l := &f.labels[start]; l.round != f.round || !l.settled; {
		n, cost := f.settle(g)
		if n == nil {
			return false
		}
		for other, length := range g.neighbours(n) {
			f.relax(other.index, n.index, cost+length, false)
		}
		for i := n.firstIn; i >= 0; i = g.arcs[i].nextIn {
			if a := &g.arcs[i]; f.avoided.find(a.from, a.to) == nil {
				f.relax(g.nodeOf(a.from).index, n.index, cost+a.cost, true)
			}
		}
	}
	return true
}

// trace lists the nodes at which the way turns, or a flight begins or ends.
func (m *Map) trace(f *field, n *node, last ai.Vec2, path []ai.Vec2) []ai.Vec2 {
	add := func(p ai.Vec2, flown bool) {
		if !flown && m.arcFor(last, p) != nil {
			path = append(path, last.Add(p).Scale(0.5)) // or this leg would be taken for that move
		}
		if len(path) == 0 || p != last {
			path, last = append(path, p), p
		}
	}
	_, y := m.feet(last)
	climbing := math.Abs(y-n.y()) > near
	for l := f.labels[n.index]; l.next >= 0; l = f.labels[n.index] {
		next := &m.nodes[l.next]
		if climbs := next.Y != n.Y; l.flies || climbs != climbing && (len(path) > 0 || !n.hangs) {
			add(m.pointOf(n.spot), false)
		}
		if climbing = next.Y != n.Y; l.flies {
			add(m.pointOf(next.spot), true)
		}
		n = next
	}
	end := f.ends[slices.IndexFunc(f.ends, func(e ending) bool { return e.node == n.index })]
	if climbing != (end.y != n.y()) && (len(path) > 0 || !n.hangs) {
		add(m.pointOf(n.spot), false)
	}
	if at := m.point(end.x, end.y); at != last || len(path) == 0 {
		add(at, false)
	}
	return path
}

type entry struct {
	cost float64
	node int32
}

// frontier is a heap that only heap.Fix works on.
type frontier []entry

func (h *frontier) Len() int           { return len(*h) }
func (h *frontier) Less(i, j int) bool { return (*h)[i].cost < (*h)[j].cost }
func (h *frontier) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (*frontier) Push(any)             {}
func (*frontier) Pop() any             { return nil }
