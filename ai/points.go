package ai

// Points lists places for something to choose among, such as a ring round an enemy.
type Points interface {
	Part
	// BuildPoints compiles the source of points, as [Node.Build] compiles a node.
	BuildPoints(b *Builder) PointsFunc
}

// Point is one place that [Points] offer.
type Point struct {
	At     Vec2
	Entity Entity // what stands there, if the source lists entities
	Unfit  string // if not empty, why the source itself has ruled it out; the inspector shows that
}

// PointsFunc appends points to list, which may already hold some, and returns it. The
// order of the points must not depend on the iteration order of a Go map.
type PointsFunc func(c *Context, list []Point) []Point

// ListPoints makes Points from a function, which should change nothing in the world.
func ListPoints(name string, list PointsFunc) Points { return &points{leaf{name, list == nil}, list} }

type points struct {
	leaf
	list PointsFunc
}

func (p *points) BuildPoints(b *Builder) PointsFunc {
	p.check(b)
	return p.list
}

// Sampler is a handle to compiled [Points], for authors of node kinds.
type Sampler struct {
	n    *node
	list PointsFunc
}

// Sampler compiles p below this node and returns the handle that lists the points.
func (b *Builder) Sampler(p Points) Sampler {
	inner := b.open(p, "", roleFactor, b.placeOf(p))
	if inner == nil {
		return Sampler{}
	}
	return Sampler{inner.node, p.BuildPoints(inner)}
}

// Append adds the points to a list, and returns it.
func (s Sampler) Append(c *Context, list []Point) []Point {
	at := c.at
	if c.at, c.restless = s.n.index, true; c.timesNodes {
		list = clocked(c, s.n, func() []Point { return s.list(c, list) })
	} else {
		list = s.list(c, list)
	}
	c.checkHalted()
	c.at = at
	return list
}

// Element returns the source's place in the graph.
func (s Sampler) Element() Element { return Element{s.n} }

// Plot holds the points that a node has tested and scored, for the inspector and the
// editor to draw. It is for authors of node kinds. Report it in a [Change] of type Noted,
// and do not modify it afterwards.
type Plot struct {
	From   Vec2 // where the agent was
	Points []PlotPoint
}

// PlotPoint is the result for one point of a [Plot]. A point that neither passed nor was
// dropped did not need to be tested.
type PlotPoint struct {
	At      Vec2
	Score   float64 // finite
	Scored  bool
	Passed  bool
	Chosen  bool
	Dropped string // why
}
