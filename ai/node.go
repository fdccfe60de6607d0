package ai

// Part is anything that a definition is made of: a [Node], a [Perception], a
// [Factor], [Targets] or [Points]. A part is immutable and holds no agent's state.
//
// A part declares its parameters as struct fields, exported or not, with tags.
// The compiler checks them, and the loader, the writer and the inspector read them:
//
//	ai:"name,flags"  its name in files; by default the field's, in snake case
//	doc:"..."        what it means
//	unit:"..."       its unit
//	default:"..."    its value where a file leaves it out
//	min:"0" max:"1"  its range
//	choices:"a b"    the words that it may be
//	like:"other"     for a Value[any]: it has the type of the key in the parameter other;
//	                 "item of other" and "list of other" are for lists, and only files are held to them
//
// The flags are main (the kind's own key holds it, as in `wait: 1s`; it is
// required unless also marked optional), required,
// inline (a struct whose fields count as the part's), single (a list of one is
// written as its item), label (a list of such structs is written as a mapping
// keyed by this field) and go (files cannot give it). A part with no main
// parameter is a leaf, written `Name` or `{Name: {parameter: value}}`.
type Part interface {
	Kind() Kind
}

// Kind says what a part is.
type Kind struct {
	Name    string // as files spell it
	Summary string // one line

	// Label stands for Name in this one node's path, as a state's name does.
	// Unlike a name given by [Named], it need not be unique in the graph.
	Label string

	// NeedsWorld marks a stock kind that works only in a game's world, and
	// that a dry run therefore replaces with a scripted leaf.
	NeedsWorld bool
}

// Node is a behaviour: an action, a tree, a machine, or a kind of your own.
type Node interface {
	Part
	// Build is called once for each place where the node stands in a graph. It
	// declares children and state to b, and returns what runs there.
	Build(b *Builder) Runner
}

// Perception is a yes-or-no question: its runner returns Success or Failure at
// once. Its state and its Start and Stop hooks follow its host, which is the
// nearest node above it, so that it can remember between ticks.
type Perception interface {
	Node
	// IsPerception does nothing; it marks the type.
	IsPerception()
}

// Factor gives a number. Like a perception's, its state follows its host.
type Factor interface {
	Part
	// BuildFactor is to a factor what Build is to a node.
	BuildFactor(b *Builder) Scorer
}

// Runner is a compiled node. All agents share it, so it keeps what it must
// remember in a [State]. It may also be a [Starter], [Stopper], [Pauser],
// [Keeper] or [Restorer].
type Runner interface {
	// Update returns Running, Success or Failure.
	Update(c *Context) Status
}

// RunnerFunc is a Runner with no hooks.
type RunnerFunc func(c *Context) Status

// Update calls f.
func (f RunnerFunc) Update(c *Context) Status { return f(c) }

// Scorer is a compiled factor. It may have the same hooks as a [Runner].
type Scorer interface {
	Score(c *Context) float64
}

// Starter is told of its start: after its State is zeroed, before its first Update.
type Starter interface {
	Start(c *Context)
}

// Stopper gets exactly one Stop for each start, after its descendants got theirs.
type Stopper interface {
	Stop(c *Context, why Outcome)
}

// Pauser is told when it is paused and unpaused. Stop may follow Pause directly.
type Pauser interface {
	Pause(c *Context)
	Unpause(c *Context)
}

// Keeper is told of an interruption before its children are, and may save
// them from it with [Child.Hold]. It is not asked when the whole graph stops.
type Keeper interface {
	Keep(c *Context)
}

// Restorer is a runner whose state refers to something outside the agent. It
// is called for a live node after a restore, a load or a reload, to take that
// up again with no other effect. It returns the graph that belongs in its
// [Subgraph], if any, and false if the node cannot go on and must start afresh.
type Restorer interface {
	Restore(c *Context) (inside *Graph, ok bool)
}

// Named gives a node a name, by which its status can be read and it can be
// ended from outside, and which stands for it in paths. A name may be used
// once in a graph. The result is a [Perception] if n is.
func Named(name string, n Node) Node {
	if _, ok := n.(Perception); ok {
		return &namedPerception{named{name, n}}
	}
	return &named{name, n}
}

type named struct {
	name string
	Node
}

// Unname is how the compiler and the writer see through the wrapper.
func (n *named) Unname() (string, Node) { return n.name, n.Node }

type namedPerception struct{ named }

func (*namedPerception) IsPerception() {}
