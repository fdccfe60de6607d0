package ai

import (
	"fmt"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/params"
)

// Isolated promises that this part, leaving its children aside, writes only to
// its own agent and entity, and reads nothing that another agent's tick may
// write. It reaches others only through the Context's Send, Despawn and Defer.
// A graph of such parts can tick on workers; see [Options.Workers].
func (b *Builder) Isolated() { b.node.isolated = true }

// Observes is [Builder.Isolated] for a part that also reads the world: where
// other entities are, and whatever only the other sorts of agents write. With
// [Options.Workers], such agents keep their places in the order of ticks, and
// each long row of them is shared among the workers.
func (b *Builder) Observes() { b.node.observes = true }

// Passive promises that this part is isolated, and that its update does nothing
// but wait: it depends only on its state, keys, events, its children and
// [Timer.Passed], and changes nothing unless it starts or stops a child, or
// calls [Context.StayAwake].
//
// After a tick in which only passive parts ran and nothing changed, the agent
// sleeps: it is not ticked until a timer that was asked runs out, an event
// comes, or the game writes a key or gives an order.
func (b *Builder) Passive() { b.node.passive, b.node.isolated = true, true }

// Effort says about how long this part takes to ask, leaving its children aside.
// A look at a key is 1, which is the default; a line of sight is 4, and a search for a path 100.
// A node that asks many questions, such as pick, puts the cheap ones first and counts them against its budget.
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

// Costly returns a leaf with that [Builder.Effort], on the same terms as [Isolated].
func Costly[L Part](leaf L, units int) L { return promise(leaf, func(b *Builder) { b.Effort(units) }) }

// StayAwake keeps the agent from sleeping after this tick.
func (c *Context) StayAwake() { c.restless = true }

// Isolated returns a leaf with the promise of [Builder.Isolated]. L must be
// Node, Perception or Factor. Inside [WithParams], wrap the body's result.
func Isolated[L Part](leaf L) L { return promise(leaf, (*Builder).Isolated) }

// Observer returns a leaf with the promise of [Builder.Observes], on the same terms as [Isolated].
func Observer[L Part](leaf L) L { return promise(leaf, (*Builder).Observes) }

// Passive returns a leaf with the promise of [Builder.Passive], on the same terms as [Isolated].
func Passive[L Part](leaf L) L { return promise(leaf, (*Builder).Passive) }

func promise[L Part](leaf L, declare func(*Builder)) L {
	if fields, _ := params.Of(leaf); len(fields) > 0 {
		panic(fmt.Sprintf("ai: %s has parameters, so it is no plain leaf; wrap the leaves inside it", leaf.Kind().Name))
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
