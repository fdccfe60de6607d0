package ai

import "slices"

// Confined promises that this part, not counting its children, changes no other entity's
// components, or calls [Context.NoteWrite] before it might. [Builder.Isolated] and
// [Builder.Observes] include this promise.
func (b *Builder) Confined() { b.node.confined = true }

// NoteWrite tells [Context.Writes] that a confined part is about to run code that may
// change any entity. A part on a worker must not run such code. NoteWrite is for authors
// of node kinds.
func (c *Context) NoteWrite() { c.rt.writes++ }

// Writes is for authors of modules that cache what they read from the world between one
// agent's tick and the next. While count stays the same, each entity's components have
// been changed only by its own agent. count grows with each update, each deferred call,
// each call of a listener, and each call of an action or hook that is not
// [Builder.Confined]. Conditions, factors and lists are assumed to change nothing.
//
// settled is false below a node that is not confined, because such a node may write at
// any moment. Do not cache what you read while settled is false.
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
