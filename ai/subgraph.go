package ai

import (
	"slices"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// maxSubgraphDepth bounds graphs running inside graphs.
const maxSubgraphDepth = 64

// Subgraph is a place inside a node where a graph that is chosen at run time can run. It
// is for authors of node kinds. The graph shares the agent's blackboard, and is paused,
// interrupted and saved with the node.
type Subgraph struct{ n *node }

// Subgraph declares the node's Subgraph. A node has at most one.
func (b *Builder) Subgraph() Subgraph {
	if b.node.subgraph == 0 {
		b.comp.graph.subgraphs++
		b.node.subgraph = b.comp.graph.subgraphs
	}
	return Subgraph{b.node}
}

// RareSubgraph is like [Builder.Subgraph], for a node that seldom uses its subgraph, as a
// walk does only at a door. The node's promise of [Builder.Isolated] or
// [Builder.Observes] still holds while the subgraph is empty. There are three
// differences. A graph waits one tick before it starts, so that the agent can move off
// the workers. The subgraph is cleared when the node stops. The node's [Restorer] is
// called only when the subgraph needs it.
func (b *Builder) RareSubgraph() Subgraph {
	b.node.rare = true
	return b.Subgraph()
}

// The values of a subgraph's occupancy byte.
const (
	perhapsLive = iota
	vacant
	booked // a rare one that may be live
)

// noteHosting works out whether any of the agent's rare subgraphs is booked.
// One inside another graph does not count: the node round it already keeps the agent off the workers.
func (in *Instance) noteHosting() {
	in.flags &^= hosting
	for f := range in.frames {
		for i := 0; f.graph != nil && i < len(f.graph.revivable); i++ {
			if n := f.graph.revivable[i]; n.rare && *f.block.Byte(n.vacant) == booked {
				in.flags |= hosting
			}
		}
	}
}

// Update runs g for this tick, first stopping any other graph that ran here.
func (s Subgraph) Update(c *Context, g *Graph) Status {
	if len(c.enclosing) >= maxSubgraphDepth {
		c.Warn("graphs run inside each other too deeply, so this node fails")
		return Failure
	}
	if occupancy := c.block.Byte(s.n.vacant); !s.n.rare {
		*occupancy = perhapsLive
	} else if *occupancy != booked {
		*occupancy, c.agent.flags = booked, c.agent.flags|hosting
		c.StayAwake()
		return Running
	}
	room := &c.frame.ensureSide().subframes[s.n.subgraph-1]
	if *room == nil {
		*room = &subframe{}
	}
	sub := *room
	if sub.graph != g {
		s.stop(c)
		sub.words = slices.Grow(sub.words[:0], g.words)[:g.words]
		clear(sub.words)
		sub.frame = frame{graph: g, block: raw.BlockOf(sub.words), side: sub.sideFor(g)}
	}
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
	sub.setSideAside()
	if i := slices.IndexFunc(sub.spare, func(s spareSide) bool {
		return len(s.subframes) == g.subgraphs && slices.Equal(s.boxTypes, g.boxTypes)
	}); i >= 0 {
		fitting = sub.spare[i].side
		sub.spare = slices.Delete(sub.spare, i, i+1)
	}
	sub.spare = slices.Delete(sub.spare, 0, max(0, len(sub.spare)-spareSides))
	return fitting
}

func (sub *subframe) setSideAside() {
	if sub.side != nil && sub.graph != nil {
		sub.spare = append(sub.spare, spareSide{sub.graph.boxTypes, sub.side})
	}
}

// Clear stops the graph, including any nodes that it has suspended, and discards its
// progress.
func (s Subgraph) Clear(c *Context) {
	if s.stop(c); s.n.rare && *c.block.Byte(s.n.vacant) == booked {
		*c.block.Byte(s.n.vacant) = vacant
		if sub := c.frame.subframe(s.n); sub != nil {
			sub.setSideAside()
			sub.frame = frame{}
		}
		c.agent.noteHosting()
	}
}

func (s Subgraph) stop(c *Context) {
	if inner := c.frame.inside(s.n); inner != nil {
		outer := c.goInside(s.n, inner)
		c.stopFrame(s.n)
		c.switchBack(outer)
		inner.forget()
	}
}

// Slot returns the runner for a node that runs whatever [Instance.Fill] has put under
// name. The node fails while the slot is empty, or if it is already inside a slot of that
// name.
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
			c.Warn("the graph in a slot contains that same slot, so the inner slot fails")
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
