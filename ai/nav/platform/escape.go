package platform

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// escapeNodes is the most places that an escape looks at.
const escapeNodes = 512

// Escape returns a path to the nearest place that is a safe distance from a threat, or
// else to the nearby place that is farthest from the threat. It avoids costly ground, and
// does not pass close by the threat.
func (p *Pilot) Escape(m *Map, from, threat ai.Vec2, safe float64, path []ai.Vec2) []ai.Vec2 {
	m.refresh()
	m.lock.Lock()
	defer m.lock.Unlock()
	start, _ := m.start(nav.Route{From: from})
	if start == nil {
		return path[:0]
	}
	distance := func(n *node) float64 { return m.pointOf(n.spot).Dist(threat) }
	f, avoided, best := &m.refuge, p.missed.avoided(), start
	berth := min(distance(start), 3*m.cell) - hair
	f.begin(len(m.nodes))
	f.relax(start.index, -1, 0, false)
	for range escapeNodes {
		n, cost := f.settle(&m.graph)
		if n == nil {
			break
		}
		// A place must be clearly better to be worth the way, or the body would never stand still.
		if gain := distance(n) - distance(best); distance(n) >= safe || gain > hair && (n.run == best.run || gain > m.cell) {
			if best = n; distance(n) >= safe {
				break
			}
		}
		onTo := func(next *node, length float64, flies bool) {
			if distance(next) >= berth && next.cost <= start.cost {
				f.relax(next.index, n.index, cost+length, flies)
			}
		}
		for next, length := range m.neighbours(n) {
			onTo(next, length, false)
		}
		for i := n.firstOut; i >= 0; i = m.arcs[i].nextOut {
			if a := &m.arcs[i]; avoided.find(a.from, a.to) == nil && !m.passes(a, threat, berth) {
				onTo(m.nodeOf(a.to), a.cost, true)
			}
		}
	}
	// The labels lead back to the start, and trace follows them forward.
	toward := label{next: -1}
	for n := best.index; n >= 0; {
		back := f.labels[n]
		f.labels[n].next, f.labels[n].flies = toward.next, toward.flies
		toward, n = label{next: n, flies: back.flies}, back.next
	}
	f.ends = append(f.ends[:0], ending{best.index, best.x(), best.y()})
	return m.trace(f, start, from, path[:0])
}

// passes reports whether a move goes by a point, nearer than a distance.
func (m *Map) passes(a *arc, p ai.Vec2, distance float64) bool {
	from, to := m.pointOf(a.from), m.pointOf(a.to)
	way := to.Sub(from)
	along := math.Min(1, math.Max(0, p.Sub(from).Dot(way)/way.Dot(way)))
	return a.kind != teleport && from.Add(way.Scale(along)).Dist(p) < distance
}
