package ai

import (
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Graph is a compiled behaviour. It is immutable: any number of agents and
// goroutines may share it.
type Graph struct {
	root       *node
	nodes      []*node    // parents before children
	stopOrder  []stopping // the nodes with a lifecycle, children before parents
	slots      []*node
	revivable  []*node        // those with a Restorer or a subgraph
	boxed      []*node        // those with a value beside the block
	isolated   bool           // every node is, so its agents may tick on workers
	observes   bool           // every node is isolated or observes
	sharesKeys bool           // it mentions a team key, and so is neither of those
	words      int            // the size of an agent's block
	boxTypes   []reflect.Type // of the values kept beside the block
	subgraphs  int
	revives    bool // some of revivable are not for a rare subgraph
	def        *Definition
	traceOnce  sync.Once
}

// ID returns the id that the graph was compiled under.
func (g *Graph) ID() string { return g.def.ID }

// Definition returns what the graph was compiled from. Do not change it.
func (g *Graph) Definition() *Definition { return g.def }

// Root returns the graph's top node.
func (g *Graph) Root() Element { return Element{g.root} }

// Find returns the node with that name, or else at that path. A path may leave out the
// graph's id. The graph's own names are tried first, and then labels, such as the names
// of states, and names inside used graphs. If several nodes match, Find returns the
// first.
func (g *Graph) Find(nameOrPath string) (Element, bool) {
	n := g.find(nameOrPath)
	return Element{n}, n != nil
}

func (g *Graph) find(nameOrPath string) *node {
	if n := g.root.scope.names[nameOrPath]; n != nil {
		return n
	}
	if n := g.root.scope.innerNames[nameOrPath]; n != nil {
		return n
	}
	if rest, ok := strings.CutPrefix(nameOrPath, g.ID()+"/"); ok {
		if n := g.at(rest); n != nil {
			return n
		}
	}
	return g.at(nameOrPath)
}

// at returns the node at a path that has no graph id in front.
func (g *Graph) at(path string) *node {
	var found *node
	level := g.nodes[:1]
	for segment := range strings.SplitSeq(path, "/") {
		if found = withSegment(level, segment); found == nil {
			return nil
		}
		level = found.parts
	}
	return found
}

func withSegment(nodes []*node, segment string) *node {
	for _, n := range nodes {
		if n.segment == segment {
			return n
		}
	}
	return nil
}

type role uint8

const (
	roleNode role = iota
	rolePerception
	roleFactor // or a list of targets or of points
)

// node is one part in one place of a graph.
type node struct {
	// Offsets of bytes in the block, 0 for none. For a node they are the same
	// byte; a perception lives as long as its host but has results of its own.
	life, result uint32

	index    int32
	role     role
	inlined  bool // runs as part of its parent's jumps, with no hooks to call
	named    bool
	simple   bool // starts and stops with no more than a write to its byte
	passive  bool // see Builder.Passive
	isolated bool // see Builder.Isolated
	observes bool // see Builder.Observes
	confined bool // see Builder.Confined
	writes   bool // it has made none of those promises

	// A leaf's function, if it can be called with nothing between, and the data that it takes.
	source *source
	act    func(*Context, raw.Pointer) Status
	test   func(*Context, raw.Pointer) bool
	score  func(*Context, raw.Pointer) float64

	runner   Runner
	programs [2]*op // if lowered: the plain program, and the one for watched agents
	starter  Starter
	stopper  Stopper
	pauser   Pauser
	keeper   Keeper
	restorer Restorer
	scorer   Scorer

	parent     *node
	children   []*node // what Builder.Child gave
	dependents []*node // what stops with it: child nodes, then hosted perceptions and factors
	cells      []cell
	saved      []*cell // those of cells that saves hold
	subgraph   int     // 1 + its index among the frame's subgraphs; 0 for none
	vacant     uint32  // with a subgraph, the offset of its occupancy byte
	rare       bool    // see Builder.RareSubgraph
	slot       string
	scope      *scope

	lock    Lock    // see Builder.Lock
	effort  int     // see Builder.Effort
	parts   []*node // everything built directly under it
	part    Part
	name    string
	segment string
	graph   *Graph
}

// call is a leaf function with the data that it works on.
type call[R any] struct {
	fn     func(*Context, raw.Pointer) R
	source *source // nil if it needs none
}

// path is the node's path without the graph's id.
func (n *node) path() string {
	var segments []string
	for ; n != nil; n = n.parent {
		segments = append(segments, n.segment)
	}
	slices.Reverse(segments)
	return strings.Join(segments, "/")
}

// Element is one part at one place in a graph: a node, a perception or a factor. It is
// for tools and for authors of node kinds. Elements are comparable, and the zero Element
// refers to nothing.
type Element struct{ n *node }

// Path returns the element's address, such as "guard/priority/sequence#2/wait". It starts
// with the graph's id. Each level then adds the node's name, or its kind if it has no
// name. Siblings that would have the same path get "#2", "#3" and so on after the first.
func (e Element) Path() string {
	if e.n == nil {
		return ""
	}
	return e.n.graph.ID() + "/" + e.n.path()
}

// Name returns the name given with [Named], or "".
func (e Element) Name() string { return e.n.name }

// Part returns the element's definition.
func (e Element) Part() Part { return e.n.part }

// Runner returns what the part's Build returned, or nil for a factor.
func (e Element) Runner() Runner { return e.n.runner }

// Children yields the elements directly below.
func (e Element) Children() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		for _, n := range e.n.parts {
			if !yield(Element{n}) {
				return
			}
		}
	}
}

// SetAside reports whether the element and everything below it is suspended, either by
// [Child.Hold] or because another graph was pushed. Pausing the agent does not count.
func (e Element) SetAside(c *Context) bool {
	return *c.block.Byte(e.n.life)&markHeld != 0 && (e.n.parent != nil || c.frame != &c.agent.frame)
}

// Status returns the element's status in the agent of c, which must come from
// [Instance.Walk] or from a tick of the element's graph.
func (e Element) Status(c *Context) Status { return c.frame.status(e.n, c.agent.watched()) }
