package host

import (
	"log/slog"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

// Behaviour is the underlying type of components.BehaviourData.
type Behaviour struct {
	Graph *ai.Graph
	agent *Agent
}

// StatusOf returns the status of a component's agent, or None if it has none yet.
func StatusOf(b *Behaviour) ai.Status {
	if b.agent == nil {
		return ai.None
	}
	return b.agent.Status()
}

// Agent is an entity's ai.Instance and its ai.Body.
type Agent struct {
	ai.Instance
	Entry *donburi.Entry // valid while attached, since removal detaches
	graph *ai.Graph      // what the component's Graph was when last seen
}

// Of returns an instance as an entity's agent, and panics if it is not on a donburi world.
func Of(in *ai.Instance) *Agent {
	a, ok := in.Body().(*Agent)
	if !ok {
		panic("world: this leaf needs an entity; tick its agent with systems.Behaviours")
	}
	return a
}

func (a *Agent) row() *table.Row { return table.Of(&a.Instance) }
func (a *Agent) shape() *shape   { return raw.As[shape](raw.Pointer(a.row().Table)) }

// Host returns the agent's host.
func (a *Agent) Host() *Host { return a.shape().host }

// LogValue names the entity by its id, as the inspector does.
func (a *Agent) LogValue() slog.Value {
	return slog.Uint64Value(uint64(donburi.Entity(a.Entity()).Id()))
}

// presentShape leaves the cached one for Prepare, which must see that it changed.
func (a *Agent) presentShape() *shape {
	if a.inRow() || a.inShape() {
		return a.shape()
	}
	return a.Host().shapeOf(a.Entry)
}

func (a *Agent) inShape() bool { return raw.Pointer(a.Entry.Archetype()) == a.shape().archetype }

// inRow reports whether the entity is still where its row says.
func (a *Agent) inRow() bool { return a.row().Holds(uint64(a.Entity())) }

// Own returns a component of an agent, or nil.
func Own[T any](a *Agent, component *donburi.ComponentType[T]) *T {
	column := table.Column(component.Id())
	switch {
	case a.inRow():
		return (*T)(a.row().Find(uint64(a.Entity()), column))
	case a.Detached():
		return Get(a.Host(), a.Entity(), component) // its entry may be another entity's by now
	case a.presentShape().has(column):
		return component.Get(a.Entry)
	}
	return nil
}

// cell returns a component that the entity has.
func (a *Agent) cell(component donburi.IComponentType, column table.Column) raw.Pointer {
	if found := a.row().Find(uint64(a.Entity()), column); found != nil {
		return found
	}
	return a.Entry.Component(component)
}

func (a *Agent) behaviour() *Behaviour {
	component := a.Host().behaviour
	return (*Behaviour)(a.cell(component, columnOf(component)))
}

// Prepare implements ai.Body. An earlier agent's tick may have changed the entity.
func (a *Agent) Prepare() {
	if !a.inRow() {
		if a.shape().noteMiss(); !a.inShape() && !a.reshape() {
			return
		}
	}
	a.reset(a.shape())
}

// reset calls the resets of an archetype that the entity is in.
func (a *Agent) reset(s *shape) {
	for i := range s.resets {
		r := &s.resets[i]
		r.call(a.Entity(), a.cell(r.component, r.column))
	}
}

// sync takes up whatever the game has done to the entity's Behaviour.
func (a *Agent) sync() {
	if !a.inShape() && !a.reshape() {
		return
	}
	if b := a.behaviour(); b.agent != a || b.Graph != a.graph {
		a.adopt(b)
	}
}

// reshape follows the entity to another archetype, and reports whether it is still an agent.
func (a *Agent) reshape() bool {
	h := a.Host()
	s := h.shapeOf(a.Entry)
	if s.thinks {
		a.row().Table = &s.Table
		return true
	}
	a.reset(s)
	h.detach(a)
	return false
}

// adopt takes up a component that is new, overwritten, copied from another
// entity or given another graph. Each of those is a swap.
func (a *Agent) adopt(b *Behaviour) {
	b = a.own(b)
	a.show(b, b.Graph)
	a.Swap(a.graph)
}

// own marks a component as the agent's. If the game has Set one pointer on two
// entities, the second gets a copy.
func (a *Agent) own(b *Behaviour) *Behaviour {
	h := a.Host()
	if other := b.agent; other != nil && other != a && h.attached(donburi.Entity(other.Entity())) == other &&
		other.presentShape().thinks && other.behaviour() == b {
		b = &Behaviour{Graph: b.Graph}
		a.Entry.SetComponent(h.behaviour, raw.Pointer(b))
	}
	b.agent = a
	return b
}

// show makes g the component's graph, as one that the host knows about.
func (a *Agent) show(b *Behaviour, g *ai.Graph) {
	h := a.Host()
	h.checksum -= a.fingerprint()
	a.graph, b.Graph = g, g
	h.checksum += a.fingerprint()
}

func (a *Agent) fingerprint() uint64 { return fingerprint(donburi.Entity(a.Entity()), a, a.graph) }

// Interrupted implements ai.Body.
func (a *Agent) Interrupted() {
	s := a.presentShape()
	if a.reset(s); s.thinks && a.Graph() != a.graph {
		a.show(a.behaviour(), a.Graph())
	}
}
