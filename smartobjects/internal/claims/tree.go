package claims

// forest holds each object's claims as a treap: a search tree by ticket, which
// scrambled priorities keep shallow. A node counts the waiters under it, so a
// place in a line is found on one way down. Nodes are named by their index, and 0 is none.
type forest struct {
	nodes []node
	free  int32 // the first unused node; each has the next as its left
}

type node struct {
	Link
	ticket      uint64
	need        string
	slot        int32
	paused      bool
	left, right int32
	waiters     int32 // in this node and under it
	sibling     int32 // the same agent's next claim
}

func (n *node) claim() Claim {
	return Claim{Agent: n.Agent, Ticket: n.ticket, Slot: int(n.slot), Paused: n.paused, Need: n.need}
}

// inLine is 1 for a waiter that those behind it must wait for.
func (n *node) inLine() int32 {
	if n.slot == Waiting && !n.paused {
		return 1
	}
	return 0
}

func (n *node) priority() uint64 {
	x := n.ticket * 0x9e3779b97f4a7c15
	return (x ^ x>>32) * 0xbf58476d1ce4e5b9
}

// add stores a node that is in no tree yet.
func (f *forest) add(n node) int32 {
	if len(f.nodes) == 0 {
		f.nodes = append(f.nodes, node{})
	}
	i := f.free
	if i == 0 {
		i, f.nodes = int32(len(f.nodes)), append(f.nodes, node{})
	}
	n.waiters = n.inLine()
	f.free, f.nodes[i] = f.nodes[i].left, n
	return i
}

func (f *forest) find(root int32, ticket uint64) int32 {
	for root != 0 && f.nodes[root].ticket != ticket {
		if n := &f.nodes[root]; ticket < n.ticket {
			root = n.left
		} else {
			root = n.right
		}
	}
	return root
}

// ahead counts the waiters who come before a ticket.
func (f *forest) ahead(root int32, ticket uint64) (waiters int32) {
	for root != 0 {
		if n := &f.nodes[root]; n.ticket < ticket {
			waiters, root = waiters+n.waiters-f.nodes[n.right].waiters, n.right
		} else {
			root = n.left
		}
	}
	return waiters
}

// insert returns the root of a tree with node i in it.
func (f *forest) insert(root, i int32) int32 {
	before, after := f.split(root, f.nodes[i].ticket)
	return f.join(f.join(before, i), after)
}

// remove returns the root of a tree without node i, which it frees.
func (f *forest) remove(root, i int32) int32 {
	switch n := &f.nodes[root]; {
	case root == i:
		root = f.join(n.left, n.right)
		n.left, f.free = f.free, i
		return root
	case f.nodes[i].ticket < n.ticket:
		n.left = f.remove(n.left, i)
	default:
		n.right = f.remove(n.right, i)
	}
	return f.recount(root)
}

// split parts a tree into the claims before a ticket, and the rest.
func (f *forest) split(root int32, ticket uint64) (before, after int32) {
	if root == 0 {
		return 0, 0
	}
	n := &f.nodes[root]
	if n.ticket < ticket {
		n.right, after = f.split(n.right, ticket)
		return f.recount(root), after
	}
	before, n.left = f.split(n.left, ticket)
	return before, f.recount(root)
}

// join is the reverse of split.
func (f *forest) join(before, after int32) int32 {
	if before == 0 || after == 0 {
		return before + after
	}
	a, b := &f.nodes[before], &f.nodes[after]
	if a.priority() > b.priority() {
		a.right = f.join(a.right, after)
		return f.recount(before)
	}
	b.left = f.join(before, b.left)
	return f.recount(after)
}

func (f *forest) recount(i int32) int32 {
	n := &f.nodes[i]
	n.waiters = f.nodes[n.left].waiters + n.inLine() + f.nodes[n.right].waiters
	return i
}

// each yields a tree's claims in order of ticket, and reports whether it came to their end.
func (f *forest) each(root int32, yield func(Claim) bool) bool {
	if root == 0 {
		return true
	}
	n := &f.nodes[root]
	return f.each(n.left, yield) && yield(n.claim()) && f.each(n.right, yield)
}
