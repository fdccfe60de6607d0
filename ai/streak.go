package ai

import "github.com/ebimiso/ebimiso/internal/table"

// streak is what agents in a row have in common, if they share a graph and an archetype.
type streak struct {
	graph  *Graph
	table  *table.Table
	cursor table.Cursor
}

// tickStreak is tickPlain for the next agent, which is on a trail, and for those
// after it that are alike. It ends with the first tick in which anything changes.
func (c *Context) tickStreak(first *Instance) {
	p, like := &c.pass, &c.streak
	like.graph, like.table, like.cursor = first.graph, first.row.Table, first.row.Table.Cursor(first.graph.opening.column)
	c.halted, c.restless = false, true
	for uint(p.next) < uint(len(p.agents)) {
		in := p.agents[p.next]
		if in.flags != 0 || in.graph != like.graph || in.row.Table != like.table || !in.onTrail() || !like.cursor.Holds(in.row.Number, uint64(in.entity)) {
			return
		}
		t, data := &in.graph.opening.trails[uint(in.place)], like.cursor.At(in.row.Number)
		p.next++
		in.now += p.dt
		in.flags = busy
		c.agent, c.frame, c.block, c.source, c.data = in, &in.frame, in.block, t.source, data
		if like.table.Prepares {
			in.body.Prepare()
		}
		for ; t.rest != nil; t = t.rest {
			c.at = t.at
			if holds := t.test(c, c.data); holds != t.holds || c.source != t.source {
				c.endPlainTick(c.runRoot(t.step.after(Result(holds))))
				return
			}
		}
		c.at = t.at
		if status := t.act(c, c.data); status != Running {
			c.afterUserCode()
			c.endPlainTick(c.runRoot(c.afterAction(t.step, status)))
			return
		}
		if in = c.agent; in.flags != busy || len(c.rt.effects) != 0 {
			c.endPlainTick(Running)
			return
		}
		in.flags, in.status = 0, Running
	}
}
