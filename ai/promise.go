package ai

import (
	"fmt"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/params"
)

// Isolated promises that this part, not counting its children, writes only to its own
// agent and entity, and reads nothing that another agent's tick may write. It reaches
// others only through the Context's Send, Despawn and Defer. A graph of such parts can
// tick on workers; see [Options.Workers].
func (b *Builder) Isolated() { b.node.isolated = true }

// Observes is like [Builder.Isolated], for a part that also reads the world. The part may
// read where other entities are, and anything that is written only by agents that are not
// observers. With [Options.Workers], observers keep their places in the tick order, and
// each long run of consecutive observers is shared among the workers.
func (b *Builder) Observes() { b.node.observes = true }

// Passive promises that this part is isolated, and that its update does nothing
// but wait: it depends only on its state, keys, events, its children and
// [Timer.Passed], and changes nothing unless it starts or stops a child, or
// calls [Context.StayAwake].
//
// After a tick in which only passive parts ran and nothing changed, the agent sleeps: it
// is not ticked until a timer that it checked runs out, an event arrives, or the game
// writes a key or gives an order.
func (b *Builder) Passive() { b.node.passive, b.node.isolated = true, true }

// Effort declares roughly how long this part takes to evaluate, not counting its
// children. Reading a key is 1, which is the default. A line of sight is 4, and a path
// search is 100. A node that runs many tests, such as pick, runs the cheap ones first,
// and counts their effort against its budget.
func (b *Builder) Effort(units int) { b.node.effort = min(units, maxEffort) }

const maxEffort = 1 << 14 // so that a graph's sum fits in 32 bits

// Effort returns the sum of [Builder.Effort] over the element and all below it.
func (e Element) Effort() (units int) {
	if e.n == nil {
		return 0
	}
	for part := range e.Children() {
		units += part.Effort()
	}
	return units + max(e.n.effort, 1)
}

// Costly returns the leaf with the given [Builder.Effort]. L must be Node, Perception or
// Factor. Inside [WithParams], wrap the body's result.
func Costly[L Part](leaf L, units int) L { return promise(leaf, func(b *Builder) { b.Effort(units) }) }

// StayAwake keeps the agent from sleeping after this tick.
func (c *Context) StayAwake() { c.restless = true }

// Isolated marks a leaf as safe to tick on a worker, because it touches only its own
// agent and entity. [Builder.Isolated] gives the exact promise. L must be Node,
// Perception or Factor. Inside [WithParams], wrap the body's result.
func Isolated[L Part](leaf L) L { return promise(leaf, (*Builder).Isolated) }

// Observer marks a leaf that reads the world but changes only its own agent and entity.
// [Builder.Observes] gives the exact promise. Use it as you would [Isolated].
func Observer[L Part](leaf L) L { return promise(leaf, (*Builder).Observes) }

// Passive marks a leaf that only waits, so that its agent can sleep. [Builder.Passive]
// gives the exact promise. Use it as you would [Isolated].
func Passive[L Part](leaf L) L { return promise(leaf, (*Builder).Passive) }

func promise[L Part](leaf L, declare func(*Builder)) L {
	if fields, _ := params.Of(leaf); len(fields) > 0 {
		panic(fmt.Sprintf("ai: %s has parameters, so it is not a plain leaf; wrap the leaves inside it", leaf.Kind().Name))
	}
	var promised any
	switch part := any(leaf).(type) {
	case Perception:
		promised = &promisedPerception{promisedNode{part, declare}}
	case Node:
		promised = &promisedNode{part, declare}
	case Factor:
		promised = &promisedFactor{part, declare}
	}
	result, ok := promised.(L)
	if !ok {
		panic(fmt.Sprintf("ai: Isolated, Observer and Passive cannot wrap a %s; give the type as ai.Node, ai.Perception or ai.Factor, as in ai.Isolated[ai.Node](...)", reflect.TypeFor[L]()))
	}
	return result
}

type promisedNode struct {
	Node
	declare func(*Builder)
}

func (p *promisedNode) Build(b *Builder) Runner {
	p.declare(b)
	return p.Node.Build(b)
}

type promisedPerception struct{ promisedNode }

func (*promisedPerception) IsPerception() {}

type promisedFactor struct {
	Factor
	declare func(*Builder)
}

func (p *promisedFactor) BuildFactor(b *Builder) Scorer {
	p.declare(b)
	return p.Factor.BuildFactor(b)
}
