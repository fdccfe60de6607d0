package ai

// Targets lists entities for something to choose among, such as the enemies in sight.
type Targets interface {
	Part
	// BuildTargets compiles the list, as [Node.Build] compiles a node.
	BuildTargets(b *Builder) ListFunc
}

// ListFunc appends entities to an empty list, and returns it. Their order must not depend
// on chance or on the iteration order of a Go map.
type ListFunc func(c *Context, list []Entity) []Entity

// List makes Targets from a function, which should change nothing in the world.
func List(name string, list ListFunc) Targets { return &targets{leaf{name, list == nil}, list} }

type targets struct {
	leaf
	list ListFunc
}

func (t *targets) BuildTargets(b *Builder) ListFunc {
	t.check(b)
	return t.list
}

// Lister is a handle to compiled [Targets], for authors of node kinds.
type Lister struct {
	n    *node
	list ListFunc
}

// Lister compiles t below this node and returns the handle that lists them.
func (b *Builder) Lister(t Targets) Lister {
	inner := b.open(t, "", roleFactor, b.placeOf(t))
	if inner == nil {
		return Lister{}
	}
	return Lister{inner.node, t.BuildTargets(inner)}
}

// Each calls visit with each target.
func (l Lister) Each(c *Context, visit func(Entity)) {
	at, spare := c.at, c.targets
	c.at, c.targets, c.restless = l.n.index, nil, true
	var list []Entity
	if c.timesNodes {
		list = clocked(c, l.n, func() []Entity { return l.list(c, spare[:0]) })
	} else {
		list = l.list(c, spare[:0])
	}
	c.checkHalted()
	c.at = at
	for _, e := range list {
		visit(e)
		c.checkHalted()
	}
	// The function may have returned a list of its own, which must not be lent out.
	if cap(spare) < len(list) {
		spare = make([]Entity, 0, 2*len(list))
	}
	c.targets = spare
}
