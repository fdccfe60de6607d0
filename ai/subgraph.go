package ai

import (
	"slices"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// maxSubgraphDepth bounds graphs running inside graphs.
const maxSubgraphDepth = 64

// Subgraph is room inside a node for a graph that is chosen at run time. It
// shares the agent's blackboard, and is paused, interrupted and saved with the node.
type Subgraph struct{ n *node }

// Subgraph declares the node's Subgraph. A node has at most one.
func (b *Builder) Subgraph() Subgraph {
	if b.node.subgraph == 0 {
		b.comp.graph.subgraphs++
		b.node.subgraph = b.comp.graph.subgraphs
	}
	return Subgraph{b.node}
}

// Update runs g for this tick, first stopping any other graph that ran here.
func (s Subgraph) Update(c *Context, g *Graph) Status {
	if len(c.enclosing) >= maxSubgraphDepth {
		c.Warn("graphs run inside each other too deeply, so this node fails")
		return Failure
	}
	room := &c.frame.ensureSide().subframes[s.n.subgraph-1]
	if *room == nil {
		*room = &subframe{}
	}
	sub := *room
	if sub.graph != g {
		s.Clear(c)
		sub.words = slices.Grow(sub.words[:0], g.words)[:g.words]
		clear(sub.words)
		sub.frame = frame{graph: g, block: raw.BlockOf(sub.words), side: sub.sideFor(g)}
	}
	*c.block.Byte(s.n.vacant) = 0
	outer := c.goInside(s.n, &sub.frame)
	status := c.update(g.root)
	c.switchBack(outer)
	return status
}

// spareSides is how many sides a subframe keeps from the graphs that ran there before.
const spareSides = 4

// sideFor sets aside the side of a cleared subframe, and returns one that fits g, or nil.
// So graphs that take turns, as a planner's offered steps do, allocate nothing.
func (sub *subframe) sideFor(g *Graph) (fitting *side) {
	if sub.side != nil && sub.graph != nil {
		sub.spare = append(sub.spare, spareSide{sub.graph.boxTypes, sub.side})
	}
	if i := slices.IndexFunc(sub.spare, func(s spareSide) bool {
		return len(s.subframes) == g.subgraphs && slices.Equal(s.boxTypes, g.boxTypes)
	}); i >= 0 {
		fitting = sub.spare[i].side
		sub.spare = slices.Delete(sub.spare, i, i+1)
	}
	sub.spare = slices.Delete(sub.spare, 0, max(0, len(sub.spare)-spareSides))
	return fitting
}

// Clear stops the graph for good, what it has kept included, and forgets its progress.
func (s Subgraph) Clear(c *Context) {
	if inner := c.frame.inside(s.n); inner != nil {
		outer := c.goInside(s.n, inner)
		c.stopFrame(s.n)
		c.switchBack(outer)
		inner.forget()
	}
}

// Slot returns the runner for a node that runs whatever [Instance.Fill] has
// put under name. It fails while that is nothing, and inside the same slot.
func (b *Builder) Slot(name string) Runner {
	b.Passive()
	sub := b.Subgraph()
	b.node.slot = name
	b.comp.graph.slots = append(b.comp.graph.slots, b.node)
	return RunnerFunc(func(c *Context) Status {
		g := c.agent.Slot(name)
		if g == nil {
			return Failure
		}
		if c.insideSlot(name) {
			c.Warn("the graph in a slot holds that same slot, which fails there")
			return Failure
		}
		return sub.Update(c, g)
	})
}

func (c *Context) insideSlot(name string) bool {
	return slices.ContainsFunc(c.enclosing, func(n *node) bool { return n.slot == name })
}

// clearSlot stops what runs in every slot of that name, in the current frame and below.
func (c *Context) clearSlot(name string) {
	if c.frame.side == nil {
		return
	}
	for _, n := range c.frame.graph.slots {
		if n.slot == name {
			Subgraph{n}.Clear(c)
		}
	}
	for _, n := range c.frame.graph.revivable {
		if inner := c.frame.inside(n); inner != nil {
			outer := c.goInside(n, inner)
			c.clearSlot(name)
			c.switchBack(outer)
		}
	}
}
