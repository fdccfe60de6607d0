package ai

// Part is anything that a definition is made of: a [Node], a [Perception], a
// [Factor], [Targets] or [Points]. A part is immutable and holds no agent's state.
//
// The rest of this comment is for authors of node kinds and of leaves with parameters. A
// part declares its parameters as struct fields, exported or not, with tags. The compiler
// checks them, and the loader, the writer and the inspector read them:
//
//	ai:"name,flags"  its name in files; by default the field's, in snake case
//	doc:"..."        what it means
//	unit:"..."       its unit
//	default:"..."    its value where a file leaves it out
//	min:"0" max:"1"  its range
//	choices:"a b"    the words that it may be
//	like:"other"     for a Value[any]: it has the type of the key in the parameter other;
//	                 "item of other" and "list of other" are for lists, and are checked only in files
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

// Kind names and describes a type of part. Authors of node kinds return one from [Part].
type Kind struct {
	Name    string // as files spell it
	Summary string // one line

	// Label replaces Name in this one node's path, as a state's name does. Unlike a name
	// given by [Named], it need not be unique in the graph.
	Label string

	// NeedsWorld marks a stock kind that works only in a game's world, and
	// that a dry run therefore replaces with a scripted leaf.
	NeedsWorld bool
}

// Node is a behaviour: an action, a tree, a machine, or a kind of your own.
type Node interface {
	Part
	// Build is called by the compiler, once for each place where the node appears in a
	// graph. It declares the node's children and state to b, and returns the runner for
	// that place. Games do not call it.
	Build(b *Builder) Runner
}

// Perception is a condition: a yes-or-no question, whose runner returns Success or
// Failure at once. A perception can keep state between ticks. It starts and stops with
// its host, which is the nearest node above it, and its state lasts that long.
type Perception interface {
	Node
	// IsPerception does nothing; it marks the type.
	IsPerception()
}

// Factor computes a number, usually a score from 0 to 1. As with a [Perception], its
// state lasts for one run of its host, the nearest node above it.
type Factor interface {
	Part
	// BuildFactor compiles the factor, as [Node.Build] compiles a node.
	BuildFactor(b *Builder) Scorer
}

// Runner is a compiled node, for authors of node kinds. All agents share one Runner, so
// it keeps each agent's data in a [State]. It may also be a [Starter], [Stopper],
// [Pauser], [Keeper] or [Restorer].
type Runner interface {
	// Update returns Running, Success or Failure.
	Update(c *Context) Status
}

// RunnerFunc is a Runner with no hooks.
type RunnerFunc func(c *Context) Status

// Update calls f.
func (f RunnerFunc) Update(c *Context) Status { return f(c) }

// Scorer is a compiled factor, for authors of node kinds. It may have the same hooks as a
// [Runner].
type Scorer interface {
	Score(c *Context) float64
}

// Starter is a [Runner] with a Start hook. Start is called after the node's State is
// zeroed, and before its first Update.
type Starter interface {
	Start(c *Context)
}

// Stopper is a [Runner] with a Stop hook. Stop is called exactly once for each start,
// after the node's descendants have been stopped.
type Stopper interface {
	Stop(c *Context, why Outcome)
}

// Pauser is a [Runner] with hooks for being paused and unpaused. Stop may follow Pause
// with no Unpause in between.
type Pauser interface {
	Pause(c *Context)
	Unpause(c *Context)
}

// Keeper is a [Runner] that is told of an interruption before its children are
// interrupted. It can keep their progress with [Child.Hold]. It is not called when the
// whole graph stops.
type Keeper interface {
	Keep(c *Context)
}

// Restorer is a [Runner] whose state refers to something outside the agent. After a
// restore, a load or a reload, its Restore is called if the node is live. Restore should
// reconnect to that thing, and have no other effect. It returns the graph that belongs in
// the node's [Subgraph], if any, and reports false if the node cannot continue and must
// start again.
type Restorer interface {
	Restore(c *Context) (inside *Graph, ok bool)
}

// Named gives a node a name. The name appears in the node's path, and lets the game read
// the node's status with [Instance.StatusOf] and end it with [Instance.End]. A name may
// be used once in a graph. The result is a [Perception] if n is.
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
