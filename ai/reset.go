package ai

import (
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/params"
)

// NameOrKey is the target of a [Reset] or a [Ready]: a node's name, or the key that holds
// a cooldown or a limit's count.
type NameOrKey interface {
	string | Key[SharedCooldown] | Key[int]
}

func nameOrKey[T NameOrKey](target T) Value[any] {
	if key, ok := any(target).(AnyKey); ok {
		return key.Any().Value()
	}
	return Const[any](target)
}

// Reset resets every cooldown, limit and once node at or below each named node, or clears
// each key, and succeeds. It interrupts nothing.
func Reset[T NameOrKey](targets ...T) Node {
	n := &reset{}
	for _, target := range targets {
		n.targets = append(n.targets, nameOrKey(target))
	}
	return n
}

type reset struct {
	targets []Value[any] `ai:"name or key,main,single" doc:"Names of nodes, and keys that hold a cooldown or a limit's count."`
}

func (*reset) Kind() Kind {
	return Kind{Name: "reset", Summary: "Resets every cooldown, limit and once node at or below the named node, or the cooldown or count in a key."}
}

type resetRunner struct {
	keys  []Key[any]
	named [][]*node // for each name, the nodes that it means
	index *lockIndex
}

func (n *reset) Build(b *Builder) Runner {
	b.Isolated()
	r := &resetRunner{}
	for i, target := range n.targets {
		at := &n.targets[i]
		if key, ok := target.Key(); ok {
			if r.keys = append(r.keys, key); key.Type() != sharedCooldownType && key.Type() != reflect.TypeFor[int]() {
				b.Errorf(at, "$%s is %s; give a cooldown, or the int that a limit counts in", key.Name(), params.TypeName(key.Type()))
			}
		} else if name, ok := b.nodeName(target, at); ok {
			b.findNamed(name, at, func(nodes []*node) {
				r.index, r.named = b.comp.lockIndex(), append(r.named, nodes)
				if !slices.ContainsFunc(nodes, func(n *node) bool { return len(r.index.within(n)) > 0 }) {
					b.Errorf(at, "%q has no cooldown, limit or once at or below it; name one of those, or a node above it", name)
				}
			})
		}
	}
	return r
}

func (r *resetRunner) Update(c *Context) Status {
	for _, key := range r.keys {
		key.Clear(c)
	}
	at := c.at
	for _, nodes := range r.named {
		for _, top := range nodes {
			for _, n := range r.index.within(top) {
				c.at = n.index // so that its keys are those of its own graph
				n.lock.Reset(c)
			}
		}
	}
	c.at = at
	return Success
}

// nodeName returns the name that a target holds, or false after an error.
func (b *Builder) nodeName(target Value[any], at any) (string, bool) {
	constant, isConstant := target.Constant()
	name, ok := constant.(string)
	switch {
	case !isConstant:
		b.Errorf(at, "this is neither a node's name nor a key; give one of those")
	case !ok:
		b.Errorf(at, "%v is not a node's name; if it is meant as one, put it in quotes", constant)
	}
	return name, ok
}

// Ready is true when the named cooldown, limit or once node would start its child, or
// when the cooldown in a key is over.
func Ready[T string | Key[SharedCooldown]](target T) Perception { return &ready{nameOrKey(target)} }

type ready struct {
	target Value[any] `ai:"name or key,main" doc:"The name of a cooldown, limit or once node, or a key that holds a cooldown."`
}

func (*ready) IsPerception() {}

func (*ready) Kind() Kind {
	return Kind{Name: "ready", Summary: "True when the named cooldown, limit or once node would start its child, or the cooldown in a key is over."}
}

func (p *ready) Build(b *Builder) Runner {
	b.Passive()
	if key, ok := p.target.Key(); ok {
		cooldown, ok := As[SharedCooldown](key)
		if !ok {
			b.Errorf(&p.target, "$%s is %s; give a cooldown, or the name of a node", key.Name(), params.TypeName(key.Type()))
		}
		return RunnerFunc(func(c *Context) Status { return Result(cooldown.Get(c).Ready(c)) })
	}
	if !p.target.IsSet() {
		return nil
	}
	r := &readyRunner{}
	if name, ok := b.nodeName(p.target, &p.target); ok {
		b.findNamed(name, &p.target, func(nodes []*node) {
			r.nodes = nodes
			if i := slices.IndexFunc(nodes, func(n *node) bool { return n.lock == nil }); i >= 0 {
				b.Errorf(&p.target, "%q is of the kind %s; give the name to the cooldown, limit or once itself", name, nodes[i].part.Kind().Name)
			}
		})
	}
	return r
}

type readyRunner struct{ nodes []*node }

func (r *readyRunner) Update(c *Context) Status {
	at, ready := c.at, true
	for i := 0; ready && i < len(r.nodes); i++ {
		c.at = r.nodes[i].index
		ready = r.nodes[i].lock.Ready(c)
	}
	c.at = at
	return Result(ready)
}
