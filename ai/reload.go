package ai

import (
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// Reload moves every agent to the current version of its graphs, which lookup returns by
// id. If lookup returns nil, the old graph is kept. A node keeps its progress if its
// path, kind and state layout are unchanged. Other nodes are interrupted and reported.
// Call Reload between updates.
func (rt *Runtime) Reload(lookup func(id string) *Graph) []Restart {
	rt.mustBeIdle("Reload")
	m := &mover{graph: lookup, hooks: true}
	for in := range rt.Agents() {
		before := in.Graph()
		for i := 0; in.extra != nil && i < len(in.extra.slots); i++ {
			in.extra.slots[i].graph = m.newer(in.extra.slots[i].graph)
		}
		if before == nil || !in.isRevivable() && m.newer(before) == before {
			continue
		}
		rt.operate(in, "reload", func(c *Context) {
			for f := range in.frames {
				c.switchTo(f)
				m.migrate(c, m.newer(f.graph))
				m.revive(c)
			}
		})
		if in.noteHosting(); in.Graph() != before {
			in.tellBody()
		}
		rt.settle(in)
	}
	return m.restarts
}

func (rt *Runtime) mustBeIdle(method string) {
	if rt.depth > 0 {
		panic("ai: " + method + " was called from a leaf or a hook; call it between updates")
	}
}

func (m *mover) newer(g *Graph) *Graph {
	if m.graph != nil {
		if newer := m.graph(g.ID()); newer != nil {
			return newer
		}
	}
	return g
}

// migrate moves the current frame to another version of its graph.
func (m *mover) migrate(c *Context, to *Graph) {
	old, in := c.frame, c.agent
	if old.graph == to {
		return
	}
	if m.outlines == nil {
		m.outlines = map[*Graph]*outline{}
	}
	if m.outlines[old.graph] == nil {
		m.outlines[old.graph] = outlineOf(old.graph)
	}
	fit := m.fit(in.entity, m.outlines[old.graph], to)
	for _, n := range old.graph.nodes {
		fit.examine(old, n)
	}
	m.dropUnfit(c, fit, old.graph.root)
	fresh := newFrame(to)
	for _, n := range old.graph.nodes {
		fit.carry(&fresh, old, n)
	}
	if inline := raw.BlockOf(in.inline[:]); old.block == inline && to.words <= len(in.inline) {
		copy(in.inline[:], fresh.block.Words(to.words))
		fresh.block = inline
	}
	*old = fresh
	c.switchTo(old)
	in.rouse()
}

// examine decides whether n's values fit, and reports what is lost.
func (f *fitting) examine(old *frame, n *node) {
	i, remembers := int(n.index), false
	for k, c := range n.saved {
		value := old.value(n, c)
		remembers = remembers || c.lasting && value.IsValid() && !value.IsZero()
		switch to := f.nodes[i]; {
		case to == nil:
		case to.saved[k].typ != c.typ:
			f.refused[i] = stateChanged
		case value.IsValid() && !f.movePicks(i, value, false):
			f.refused[i] = childRemoved
		}
	}
	f.account(i, old.live(n), remembers)
}

func (m *mover) dropUnfit(c *Context, fit *fitting, n *node) {
	to := fit.target(int(n.index))
	if to == nil {
		m.drop(c, n)
		return
	}
	if inner := c.frame.inside(n); inner != nil && to.subgraph == 0 {
		if inner.live(inner.graph.root) {
			m.reportEvicted(fit.entity, n, inner.graph.ID())
		}
		m.dropInside(c, n)
	}
	for _, part := range n.parts {
		m.dropUnfit(c, fit, part)
	}
}

// carry moves what n keeps into the fresh frame. What does not fit has been dropped.
func (f *fitting) carry(fresh, old *frame, n *node) {
	i := int(n.index)
	to := f.target(i)
	if to == nil {
		return
	}
	move := func(from, into *cell) (moved reflect.Value) {
		if value := old.value(n, from); value.IsValid() {
			moved = fresh.room(into)
			moved.Set(value)
		}
		return moved
	}
	for k, c := range n.saved {
		if moved := move(c, to.saved[k]); moved.IsValid() {
			f.movePicks(i, moved, true)
		}
	}
	if from, into := n.transients(), to.transients(); slices.EqualFunc(from, into, func(a, b *cell) bool { return a.typ == b.typ }) {
		for k := range from {
			move(from[k], into[k])
		}
	}
	if f.obstacle(i) == "" {
		life, result := old.marks(n)
		if fresh.setMarks(to, life, result); old.inside(n) != nil && to.subgraph != 0 {
			fresh.ensureSide().subframes[to.subgraph-1] = old.subframe(n)
		}
	}
}

// transients returns the cells that no save holds.
func (n *node) transients() (cells []*cell) {
	for i := range n.cells {
		if plain.Layout(n.cells[i].typ) == "" {
			cells = append(cells, &n.cells[i])
		}
	}
	return cells
}
