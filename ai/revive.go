package ai

// isRevivable reports whether the agent may have nodes that refer to something.
func (in *Instance) isRevivable() bool {
	return in.graph != nil && (in.flags&(layered|hosting) != 0 || in.graph.revives)
}

// reviveAgent lets the nodes of an agent whose state has been replaced take up
// what they refer to.
func (m *mover) reviveAgent(in *Instance) {
	in.rt.operate(in, "", func(c *Context) {
		for f := range in.frames {
			c.switchTo(f)
			m.revive(c)
		}
	})
	in.noteHosting()
	in.rt.settle(in)
}

// revive calls the current frame's restorers, and brings each subgraph up to
// the graph that belongs there now.
func (m *mover) revive(c *Context) {
	for _, n := range c.frame.graph.revivable {
		sub, id := c.frame.subframe(n), ""
		saved := m.waiting[sub]
		if saved != nil {
			id = m.save.Graphs[saved.Graph].ID
		} else if sub != nil && sub.graph != nil {
			id = sub.graph.ID()
		}
		inside, ok := m.graphInside(c, n, id)
		if n.rare && inside != nil && c.frame.live(n) {
			*c.block.Byte(n.vacant) = booked
		}
		switch {
		case !ok:
			m.report(c.agent.entity, Element{n}.Path(), "what it was using is no longer available")
			m.drop(c, n)
		case id == "":
		case inside == nil || inside.ID() != id:
			if saved != nil && saved.isRunning() || saved == nil && sub.live(sub.graph.root) {
				m.reportEvicted(c.agent.entity, n, id)
			}
			m.dropInside(c, n)
		default:
			if saved != nil {
				sub.frame = newFrame(inside)
				m.fill(c.agent.entity, &sub.frame, saved)
			}
			outer := c.goInside(n, &sub.frame)
			m.migrate(c, inside)
			m.revive(c)
			c.switchBack(outer)
		}
	}
}

func (m *mover) reportEvicted(e Entity, from *node, id string) {
	m.report(e, Element{from}.Path(), "the graph "+id+" no longer runs there")
}

func (m *mover) graphInside(c *Context, n *node, id string) (g *Graph, ok bool) {
	inner := c.frame.inside(n)
	switch {
	case n.restorer != nil && c.frame.live(n):
		c.at = n.index
		g, ok = n.restorer.Restore(c)
		c.afterUserCode()
		return g, ok
	case n.slot != "":
		g = c.agent.Slot(n.slot)
	case inner != nil:
		g = m.newer(inner.graph)
	case id != "":
		g = m.graph(id)
	}
	return g, true
}

// drop ends n and all below it for good, held nodes too.
func (m *mover) drop(c *Context, n *node) {
	wasFinal := c.final
	c.final = true
	for _, part := range n.parts {
		m.drop(c, part)
	}
	m.dropInside(c, n)
	if c.frame.live(n) && m.hooks {
		c.end(n, Interrupted, nil)
	} else if c.frame.live(n) {
		*c.block.Byte(n.life) = uint8(None)
		for _, cell := range n.transients() {
			c.frame.zero(cell)
		}
	}
	c.final = wasFinal
}

func (m *mover) dropInside(c *Context, n *node) {
	if inner := c.frame.inside(n); inner != nil && m.hooks {
		outer := c.goInside(n, inner)
		c.stopFrame(nil)
		c.switchBack(outer)
	}
	if c.frame.subframe(n) != nil {
		c.frame.side.subframes[n.subgraph-1] = nil
	}
	c.agent.rouse()
}
