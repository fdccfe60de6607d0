package ai

import (
	"cmp"
	"slices"
	"unique"

	"github.com/ebimiso/ebimiso/internal/suggest"
)

// Lock is state that can stop a node from starting its child, as in a cooldown or a
// limit. It is for authors of node kinds. Its methods are called whether or not the node
// is running.
type Lock interface {
	// Ready reports whether the child could start now. It must keep the promise of [Builder.Passive].
	Ready(c *Context) bool
	// Reset puts the lock back as it was before the child first ran.
	Reset(c *Context)
	// Explain returns the lock's state for the inspector, or nil. It is used instead of
	// the runner's own Explain.
	Explain(c *Context) []Fact
}

// Lock declares the node's lock, so that [Reset], [Ready] and the inspector reach it.
func (b *Builder) Lock(lock Lock) { b.node.lock = lock }

// Lock returns what the element gave to [Builder.Lock], or nil.
func (e Element) Lock() Lock { return e.n.lock }

// lockIndex finds the locks of a graph that has been built.
type lockIndex struct {
	locked []*node            // the nodes with a lock, parents first
	named  map[string][]*node // from every used graph
}

func (comp *compiler) lockIndex() *lockIndex {
	if comp.locks == nil {
		comp.locks = &lockIndex{named: map[string][]*node{}}
		for _, n := range comp.graph.nodes {
			if n.lock != nil {
				comp.locks.locked = append(comp.locks.locked, n)
			}
			if n.named {
				comp.locks.named[n.name] = append(comp.locks.named[n.name], n)
			}
		}
	}
	return comp.locks
}

// within returns the nodes with a lock at or below n.
func (x *lockIndex) within(n *node) []*node {
	last := n
	for len(last.parts) > 0 {
		last = last.parts[len(last.parts)-1]
	}
	compare := func(n *node, index int32) int { return cmp.Compare(n.index, index) }
	first, _ := slices.BinarySearchFunc(x.locked, n.index, compare)
	end, _ := slices.BinarySearchFunc(x.locked, last.index+1, compare)
	return x.locked[first:end]
}

// findNamed calls found, once the whole graph is built, with the nodes that a name means here.
// That is the node of this graph or of the nearest caller; else those of all used graphs;
// else what [Graph.Find] gives. If there is none, it reports an error at at.
func (b *Builder) findNamed(name string, at any, found func(nodes []*node)) {
	b.comp.later = append(b.comp.later, func() {
		if b.comp.abandoned {
			return
		}
		for s := b.scope; s != nil; s = s.parent {
			if s.names[name] != nil {
				found([]*node{s.names[name]})
				return
			}
		}
		named := b.comp.lockIndex().named
		if len(named[name]) > 0 {
			found(named[name])
		} else if n := b.comp.graph.find(name); n != nil {
			found([]*node{n})
		} else if v := b.scope.lookup(unique.Make(name)); v != nil {
			b.Errorf(at, "no node is named %q; for the key, write $%s", name, name)
		} else {
			b.Errorf(at, "no node is named %q; %s", name, suggest.Remedy(name, suggest.Keys(named), "give the node that name"))
		}
	})
}
