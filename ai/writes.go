package ai

import "slices"

// Confined promises that this part, leaving its children aside, changes the
// components of no other entity, or calls [Context.NoteWrite] when it may.
// [Builder.Isolated] and [Builder.Observes] promise that and more.
func (b *Builder) Confined() { b.node.confined = true }

// NoteWrite tells [Context.Writes] that a confined part is about to run code
// that may change any entity. A part on a worker must run none.
func (c *Context) NoteWrite() { c.rt.writes++ }

// Writes lets a module keep what it has read of the world from one agent's tick
// to the next. While the count stays the same, no entity's components have been
// changed but by its own agent. It grows with each update, each deferred call,
// each call of a listener, and each call of an action or hook that is not
// [Builder.Confined]. Conditions, factors and lists are taken to change nothing.
//
// settled is false below a node that is not confined, since that may write at any
// moment. What is read then must not be kept.
func (c *Context) Writes() (count uint64, settled bool) {
	return c.rt.writes, !c.node().isBelowWriter() && !slices.ContainsFunc(c.enclosing, (*node).isBelowWriter)
}

func (n *node) isBelowWriter() bool {
	for n != nil && (!n.writes || n.role != roleNode) {
		n = n.parent
	}
	return n != nil
}

// noteCall comes before a call of n's update or of one of its hooks.
func (c *Context) noteCall(n *node) {
	if n.writes {
		c.rt.writes++
	}
}
