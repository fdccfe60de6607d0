package ai

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// Builder is how a part talks to the compiler. It is for authors of node kinds, and is
// valid only during that part's Build call. Build is called even when the part's
// parameters are wrong, so that one compilation finds every problem. In that case the
// runner that Build returns is never used.
type Builder struct {
	comp     *compiler
	node     *node // nil above the root
	scope    *scope
	place    Place
	depth    int
	faulty   bool           // an error was reported on this part
	raw      bool           // it is within a RawGauge
	siblings map[string]int // how many parts below have each path segment

	arguments []argument // of the graphs that it includes
}

// Child compiles n below this node and returns the handle that runs it.
func (b *Builder) Child(n Node) Child {
	built := b.buildNode(n)
	if b.node != nil {
		b.node.children = append(b.node.children, built)
	}
	return Child{built}
}

// Children calls Child for each of nodes.
func (b *Builder) Children(nodes []Node) []Child {
	children := make([]Child, len(nodes))
	for i, n := range nodes {
		children[i] = b.Child(n)
	}
	return children
}

// Condition compiles p below this node and returns the handle that evaluates it.
func (b *Builder) Condition(p Perception) Condition { return Condition{b.buildNode(p)} }

// Gauge compiles f below this node and returns the handle that reads it.
func (b *Builder) Gauge(f Factor) Gauge {
	inner := b.open(f, "", roleFactor, b.placeOf(f))
	if inner == nil {
		return Gauge{&node{}}
	}
	inner.node.scorer = f.BuildFactor(inner)
	inner.close(inner.node.scorer)
	return Gauge{inner.node}
}

// RawGauge is like Gauge, but the curves inside f do not clamp their inputs to 0..1. Use
// it for a factor that works on raw values, such as a distance.
func (b *Builder) RawGauge(f Factor) Gauge {
	defer func(was bool) { b.raw = was }(b.raw)
	b.raw = true
	return b.Gauge(f)
}

// IsRaw reports whether this part is within a [Builder.RawGauge].
func (b *Builder) IsRaw() bool { return b.raw }

func (b *Builder) buildNode(n Node) *node {
	name, place := "", b.placeOf(n)
	for {
		wrapper, ok := n.(interface{ Unname() (string, Node) })
		if !ok {
			break
		}
		if name != "" {
			b.Errorf(nil, "the node named %q is named twice; keep one name", name)
		}
		if name, n = wrapper.Unname(); name == "" {
			b.Errorf(wrapper, "a name is empty; give one or leave it out")
		}
	}
	role := roleNode
	if _, ok := n.(Perception); ok {
		role = rolePerception
	}
	inner := b.open(n, name, role, place)
	if inner == nil {
		return &node{}
	}
	inner.node.runner = n.Build(inner)
	inner.close(inner.node.runner)
	return inner.node
}

// open adds a node for part and returns its builder, or nil after an error.
func (b *Builder) open(part Part, name string, role role, place Place) *Builder {
	comp, graph := b.comp, b.comp.graph
	switch {
	case comp.abandoned:
		return nil
	case isNil(part):
		b.Errorf(nil, "a node is missing; give one in place of nil")
		return nil
	case len(graph.nodes) >= MaxNodes:
		b.refuse(place, "the graph has more than %d nodes once references are expanded; split it, or run shared parts in a slot", MaxNodes)
		return nil
	case b.depth >= MaxDepth:
		b.refuse(place, "nodes nest more than %d deep; flatten them", MaxDepth)
		return nil
	}
	n := &node{index: int32(len(graph.nodes)), role: role, parent: b.node, part: part, name: name, named: name != "", scope: b.scope, graph: graph}
	n.segment = b.segmentFor(n)
	graph.nodes = append(graph.nodes, n)
	if b.node != nil {
		b.node.parts = append(b.node.parts, n)
	}
	inner := &Builder{comp: comp, node: n, scope: b.scope, place: place, depth: b.depth + 1, raw: b.raw}
	if n.named {
		inner.claimName()
	} else if label := part.Kind().Label; label != "" {
		b.scope.top().offerName(label, n)
	}
	if role == roleNode && b.node != nil && b.node.role != roleNode {
		inner.Errorf(nil, "a node that can keep running is inside a perception or factor; use a perception")
	}
	inner.checkParameters()
	return inner
}

func (b *Builder) close(compiled any) {
	if compiled == nil && b.comp.problems.Err() == nil {
		b.Errorf(nil, "Build returned nil; return what runs the node")
	}
	n := b.node
	n.starter, _ = compiled.(Starter)
	if b.arguments != nil {
		n.starter = argumentStarter{b.arguments, n.starter}
	}
	n.stopper, _ = compiled.(Stopper)
	n.pauser, _ = compiled.(Pauser)
	n.keeper, _ = compiled.(Keeper)
	n.restorer, _ = compiled.(Restorer)
}

func isNil(part Part) bool {
	v := reflect.ValueOf(part)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

var segmentEscaper = strings.NewReplacer("%", "%25", "/", "%2F", "#", "%23")

func (b *Builder) segmentFor(n *node) string {
	kind := n.part.Kind()
	segment := "leaf"
	for _, candidate := range [...]string{kind.Name, kind.Label, n.name} {
		if candidate != "" {
			segment = candidate
		}
	}
	segment = segmentEscaper.Replace(segment)
	if b.siblings == nil {
		b.siblings = map[string]int{}
	}
	b.siblings[segment]++
	if ordinal := b.siblings[segment]; ordinal > 1 {
		return segment + "#" + strconv.Itoa(ordinal)
	}
	return segment
}

func (b *Builder) claimName() {
	n := b.node
	if first := b.scope.names[n.name]; first != nil {
		b.Errorf(nil, "the name %q is already used by %s; rename one of them", n.name, Element{first}.Path())
		return
	}
	b.scope.names[n.name] = n
	if top := b.scope.top(); top != b.scope {
		top.offerName(n.name, n)
	}
}

// resolveName looks for a named node of this graph once all of it is built.
func (b *Builder) resolveName(name string, into **node) {
	b.comp.later = append(b.comp.later, func() {
		for s := b.scope; s != nil && *into == nil; s = s.parent {
			*into = s.names[name]
		}
		if *into == nil {
			*into = b.comp.graph.find(name)
		}
		if *into == nil && !b.comp.abandoned {
			b.Errorf(nil, "no node is named %q; %s", name, suggest.Remedy(name, suggest.Keys(b.scope.names), "give the node that name"))
		}
	})
}

// Errorf reports an error in the definition. The message should give the wrong value and
// how to fix it. at says where the error is: nil for the node itself, the name of one of
// its parameters, or a pointer into one of its lists, such as &n.items[i] or
// &n.items[i].field.
func (b *Builder) Errorf(at any, format string, args ...any) {
	b.faulty = true
	b.report(at, false, fmt.Sprintf(format, args...))
}

// Warnf is Errorf for something that is allowed but probably not meant.
func (b *Builder) Warnf(at any, format string, args ...any) {
	b.report(at, true, fmt.Sprintf(format, args...))
}

// Unknownf is like Errorf, for a name that is not in known. It ends the message by
// suggesting the closest known name.
func (b *Builder) Unknownf(at any, name string, known []string, format string, args ...any) {
	if b.faulty = true; b.comp.abandoned {
		return
	}
	b.Errorf(at, "%s; %s", fmt.Sprintf(format, args...), suggest.Remedy(name, known, "check its spelling"))
}

func (b *Builder) report(at any, warning bool, message string) {
	if b.comp.abandoned {
		return
	}
	path := b.comp.graph.ID()
	if b.node != nil {
		path = Element{b.node}.Path()
		if name, ok := at.(string); ok {
			fields, owner := params.Of(b.node.part)
			if field := params.Find(fields, name); field != nil {
				at = field.In(owner).Addr().Interface()
			}
		}
	}
	b.comp.report(Problem{Place: b.placeOf(at), Path: path, Message: message, Warning: warning})
}

// refuse reports a limit and ends the compilation.
func (b *Builder) refuse(place Place, format string, args ...any) {
	b.comp.report(Problem{Place: place, Path: b.comp.graph.ID(), Message: fmt.Sprintf(format, args...)})
	b.comp.abandoned = true
}

func (b *Builder) placeOf(at any) Place {
	if reflect.ValueOf(at).Kind() == reflect.Pointer && b.scope != nil {
		if place, ok := b.scope.def.Places[at]; ok {
			return place
		}
	}
	return b.place
}
