package ai

import (
	"fmt"
	"reflect"
)

// WithParams makes a leaf that files can configure. P is a struct whose
// exported fields are the parameters, in the order that a script gives them;
// they may have the tags listed under [Part]. If P has a method
// `Validate() error`, it is called when a graph is compiled.
//
// L must be Node, Perception, Factor, Targets or Points. body runs once for each place
// where the leaf appears in a graph, and may return any part; the name of a leaf that it
// returns is not used. To use the leaf in files, call the returned function and register
// the result with a library. The parameters of that call become the defaults.
func WithParams[P any, L Part](name string, body func(p P) L) func(p P) L {
	if t := reflect.TypeFor[P](); t.Kind() != reflect.Struct {
		panic(fmt.Sprintf("ai: the parameters of %s are a %s; use a struct", name, t))
	}
	var wrap func(configured[P]) any
	switch any((*L)(nil)).(type) {
	case *Node:
		wrap = func(c configured[P]) any { return &configuredNode[P]{c} }
	case *Perception:
		wrap = func(c configured[P]) any { return &configuredPerception[P]{configuredNode[P]{c}} }
	case *Factor:
		wrap = func(c configured[P]) any { return &configuredFactor[P]{c} }
	case *Targets:
		wrap = func(c configured[P]) any { return &configuredTargets[P]{c} }
	case *Points:
		wrap = func(c configured[P]) any { return &configuredPoints[P]{c} }
	default:
		panic(fmt.Sprintf("ai: the body of %s returns %s; declare ai.Node, ai.Perception, ai.Factor, ai.Targets or ai.Points", name, reflect.TypeFor[L]()))
	}
	return func(p P) L {
		return wrap(configured[P]{name, p, func(p P) Part { return body(p) }}).(L)
	}
}

// Leaf wraps any node as a leaf, so that it can be registered and files can call it by
// name. The result is a [Perception] if body is.
func Leaf(name string, body Node) Node {
	if p, ok := body.(Perception); ok {
		return WithParams(name, func(struct{}) Perception { return p })(struct{}{})
	}
	return WithParams(name, func(struct{}) Node { return body })(struct{}{})
}

type configured[P any] struct {
	name   string
	params P `ai:",inline"`
	body   func(P) Part
}

func (c *configured[P]) Kind() Kind { return Kind{Name: c.name} }

// expand returns the body for the parameters, or nil after an error. The
// user's function sees only parameters that passed their checks.
func (c *configured[P]) expand(b *Builder) Part {
	if b.faulty {
		return nil
	}
	p := c.params
	if v, ok := any(&p).(interface{ Validate() error }); ok {
		if err := v.Validate(); err != nil {
			b.Errorf(nil, "%v", err)
			return nil
		}
	}
	body := c.body(p)
	if isNil(body) {
		b.Errorf(nil, "its body is nil; return a part")
		return nil
	}
	return body
}

type configuredNode[P any] struct{ configured[P] }

func (c *configuredNode[P]) Build(b *Builder) Runner {
	body, _ := c.expand(b).(Node)
	if body == nil {
		return nil
	}
	// A plain leaf takes this node's place; anything else keeps its own in paths.
	if name := body.Kind().Name; name == "" || name == c.name {
		if _, ok := body.(Perception); ok == (b.node.role == rolePerception) {
			return body.Build(b)
		}
	}
	child := b.Child(body)
	return b.Lower(func(j *Jumps, success, failure Label) Label { return j.Run(child, success, failure) })
}

type configuredPerception[P any] struct{ configuredNode[P] }

func (*configuredPerception[P]) IsPerception() {}

type configuredFactor[P any] struct{ configured[P] }

func (c *configuredFactor[P]) BuildFactor(b *Builder) Scorer {
	if body, ok := c.expand(b).(Factor); ok {
		return body.BuildFactor(b)
	}
	return nil
}

type configuredTargets[P any] struct{ configured[P] }

func (c *configuredTargets[P]) BuildTargets(b *Builder) ListFunc {
	if body, ok := c.expand(b).(Targets); ok {
		return body.BuildTargets(b)
	}
	return nil
}

type configuredPoints[P any] struct{ configured[P] }

func (c *configuredPoints[P]) BuildPoints(b *Builder) PointsFunc {
	if body, ok := c.expand(b).(Points); ok {
		return body.BuildPoints(b)
	}
	return nil
}
