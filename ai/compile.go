package ai

import (
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/internal/plain"
)

// Limits on the size of a graph. They include all the other graphs that it uses.
const (
	MaxNodes = 50_000
	MaxDepth = 500
)

const (
	maxProblems  = 500
	maxBlockSize = 16 << 20
)

// Definition is a behaviour before it is compiled. It is mainly for tools that load
// files: [Compile] makes a Definition for you, and only a loader needs the other fields.
type Definition struct {
	ID   string
	Root Node

	// Keys are the blackboard keys that the graph declares. Another graph that uses this
	// one may bind them. Any that it does not bind are local to this graph.
	Keys []AnyKey

	// Places maps parts, and pointers to their parameters, to their positions in a file.
	Places map[any]Place

	// Lookup finds the graphs that this one refers to by id.
	Lookup func(id string) (*Definition, error)

	// ReadFile reads the data files that the definition's parts name. If it is nil, each
	// [File] is read from its own FS.
	ReadFile func(f File) ([]byte, error)
}

// Compile checks a behaviour and returns its graph, or [Problems] listing everything that
// is wrong. Saves and libraries know the graph by id. You need to declare keys only if
// another graph will bind them; see [Definition].
func Compile(id string, root Node, keys ...AnyKey) (*Graph, error) {
	graph, problems := (&Definition{ID: id, Root: root, Keys: keys}).Compile()
	return graph, problems.Err()
}

// MustCompile is Compile for package-level variables: it panics on an error.
func MustCompile(id string, root Node, keys ...AnyKey) *Graph {
	graph, err := Compile(id, root, keys...)
	if err != nil {
		panic(err)
	}
	return graph
}

// Compile returns the graph with any warnings, or nil with every problem.
func (d *Definition) Compile() (*Graph, Problems) {
	comp := &compiler{
		graph:    &Graph{def: d},
		size:     1, // byte 0 stands for "no byte" and stays zero
		sources:  map[any]*source{},
		files:    map[fileUse]any{},
		reported: map[Problem]bool{},
	}
	top := &Builder{comp: comp}
	top.scope = top.openScope(d, nil)
	if d.ID == "" {
		top.Errorf(nil, "the graph has no id; give it one")
	}
	root := d.Root
	if p, ok := root.(Perception); ok {
		root = perceptionHost{p}
	}
	comp.graph.root = top.Child(root).n
	for _, resolve := range comp.later {
		resolve()
	}
	if comp.problems.Err() != nil {
		return nil, comp.problems
	}
	comp.layOut(comp.graph.root)
	comp.graph.words = int(comp.size+7) / 8
	comp.graph.isolated = !slices.ContainsFunc(comp.graph.nodes, func(n *node) bool { return !n.isolated && !n.lowered() || n.subgraph != 0 && !n.rare })
	comp.graph.observes = !slices.ContainsFunc(comp.graph.nodes, func(n *node) bool { return !n.isolated && !n.observes && !n.lowered() || n.subgraph != 0 && !n.rare })
	if comp.readsWorld {
		comp.graph.isolated = false
	}
	if comp.graph.sharesKeys {
		comp.graph.isolated, comp.graph.observes = false, false
	}
	comp.graph.revivable = slices.DeleteFunc(slices.Clone(comp.graph.nodes), func(n *node) bool { return n.restorer == nil && n.subgraph == 0 })
	comp.graph.revives = slices.ContainsFunc(comp.graph.revivable, func(n *node) bool { return !n.rare })
	comp.graph.lower(plainProgram)
	return comp.graph, comp.problems
}

// compiler is the state of one compilation.
type compiler struct {
	graph     *Graph
	size      uint32 // of the block so far
	sources   map[any]*source
	files     map[fileUse]any // a parsedFile for each
	later     []func()        // checks that need the whole graph
	locks     *lockIndex      // made when first needed
	problems  Problems
	reported  map[Problem]bool
	abandoned bool // a limit was passed, so nothing more is built

	readsWorld bool // an expression asks where an entity is
}

func (comp *compiler) report(p Problem) {
	if comp.abandoned {
		return
	}
	// One place in a file may be compiled many times, under different paths.
	identity := p
	if p.Place.Line != 0 {
		identity.Path = ""
	}
	if comp.reported[identity] || p.Warning && len(comp.problems) >= maxProblems {
		return
	}
	comp.reported[identity] = true
	comp.problems = append(comp.problems, p)
	if len(comp.problems) > maxProblems {
		comp.problems = append(comp.problems, Problem{Place: p.Place, Message: fmt.Sprintf("stopped after %d problems", maxProblems)})
		comp.abandoned = true
	}
}

func (comp *compiler) newByte() uint32 {
	comp.size++
	return comp.size - 1
}

// layOut gives n and all below it their status bytes, once it is known which
// kinds lowered themselves.
func (comp *compiler) layOut(n *node) {
	for _, part := range n.parts {
		comp.layOut(part)
	}
	for i := range n.cells {
		if plain.Layout(n.cells[i].typ) != "" {
			n.saved = append(n.saved, &n.cells[i])
		}
	}
	if slices.ContainsFunc(n.cells, func(c cell) bool { return c.box != 0 }) {
		comp.graph.boxed = append(comp.graph.boxed, n)
	}
	fresh := slices.ContainsFunc(n.cells, func(c cell) bool { return !c.lasting })
	hooked := n.starter != nil || n.stopper != nil || n.pauser != nil || n.keeper != nil || n.restorer != nil
	n.writes = !n.isolated && !n.observes && !n.confined && !n.lowered()
	underJumps := n.parent != nil && n.parent.lowered()

	if n.role == roleNode {
		n.dependents = append(slices.DeleteFunc(slices.Clone(n.children), func(c *node) bool { return c.role != roleNode }), n.dependents...)
		n.life = comp.newByte()
		n.result = n.life
	} else {
		if fresh || hooked {
			n.life = comp.newByte()
			host := n.host()
			host.dependents = append(host.dependents, n)
		}
		if n.named || !underJumps && slices.Contains(n.parent.children, n) {
			n.result = comp.newByte()
		}
	}
	if n.subgraph != 0 {
		n.vacant = comp.newByte()
	}
	if n.life != 0 {
		comp.graph.stopOrder = append(comp.graph.stopOrder, stopping{n, n.life, n.stopper == nil && n.subgraph == 0})
	}
	hosts := slices.ContainsFunc(n.dependents, func(d *node) bool { return d.role != roleNode })
	bare := !fresh && !hooked && !hosts && n.subgraph == 0
	n.inlined = bare && underJumps && n.lowered() && (n.role == roleNode || !n.named)
	n.simple = bare && len(n.children) == 0
	if !n.passive {
		n.noteFunction(bare)
	}
}

// noteFunction lets a leaf's function be called with nothing between.
func (n *node) noteFunction(bare bool) {
	switch leaf := (Element{n}).compiled().(type) {
	case directAction:
		if n.role == roleNode {
			n.act, n.source = leaf.direct().fn, leaf.direct().source
		}
	case *measureScorer:
		if bare {
			n.score, n.source = leaf.fn, leaf.source
		}
	case *testRunner:
		if bare && n.result == 0 {
			n.test, n.source = leaf.fn, leaf.source
		}
	}
}

func (n *node) host() *node {
	for n.role != roleNode {
		n = n.parent
	}
	return n
}

// perceptionHost stands above a perception that is a graph's root.
type perceptionHost struct{ perception Perception }

func (perceptionHost) Kind() Kind { return Kind{Name: "root", Summary: "Hosts a perception."} }

func (h perceptionHost) Build(b *Builder) Runner {
	b.Passive()
	return RunnerFunc(b.Child(h.perception).Update)
}
