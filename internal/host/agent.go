package host

import (
	"log/slog"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

// Component is components.BehaviourData with its private field in view.
type Component struct {
	Graph *ai.Graph
	Agent *Agent
}

// Agent is an entity's ai.Instance and its ai.Body.
type Agent struct {
	Entry *donburi.Entry // valid while attached, since removal detaches
	graph *ai.Graph      // what the component's Graph was when last seen
	ai.Instance
}

// Of returns the agent of a context, and panics if it is not on a donburi world.
func Of(c *ai.Context) *Agent {
	a, ok := c.Agent().Body().(*Agent)
	if !ok {
		panic("components: this leaf needs an entity; tick its agent with systems.Behaviours")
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

// has reports whether the entity has a component now.
func (a *Agent) has(column table.Column) bool {
	if !a.inRow() && !a.inShape() {
		// The cached shape is left for Prepare, which must see that it changed.
		return a.Host().shapeOf(a.Entry).Has(column)
	}
	return a.shape().Has(column)
}

func (a *Agent) inShape() bool { return raw.Pointer(a.Entry.Archetype()) == a.shape().archetype }

// inRow reports whether the entity is still where its row says.
func (a *Agent) inRow() bool { return a.row().Holds(uint64(a.Entity())) }

// Own returns a component of the agent of c, or nil.
func Own[T any](c *ai.Context, component *donburi.ComponentType[T]) *T {
	a, column := Of(c), table.Column(component.Id())
	if a.inRow() {
		return (*T)(a.row().Find(uint64(a.Entity()), column))
	}
	if a.has(column) {
		return component.Get(a.Entry)
	}
	return nil
}

func (a *Agent) component() *Component {
	if found := a.row().Find(uint64(a.Entity()), a.Host().behaviour); found != nil {
		return (*Component)(found)
	}
	return (*Component)(a.Entry.Component(a.Host().Behaviour))
}

// Prepare implements ai.Body. An earlier agent's tick may have changed the entity.
func (a *Agent) Prepare() {
	if !a.inRow() || a.shape().Prepares {
		a.prepare()
	}
}

func (a *Agent) prepare() {
	if !a.inRow() {
		if a.shape().misses.Add(1); !a.inShape() && !a.reshape() {
			return
		}
	}
	if a.shape().Prepares {
		a.Host().ClearIntent(a.Entry)
	}
}

// sync takes up whatever the game has done to the entity's Behaviour.
func (a *Agent) sync() {
	if !a.inShape() && !a.reshape() {
		return
	}
	if component := a.component(); component.Agent != a || component.Graph != a.graph {
		a.adopt(component)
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
	if s.Prepares {
		h.ClearIntent(a.Entry)
	}
	h.detach(a)
	return false
}

// adopt takes up a component that is new, overwritten, copied from another
// entity or given another graph. Each of those is a swap.
func (a *Agent) adopt(component *Component) {
	component = a.own(component)
	a.show(component, component.Graph)
	a.Swap(a.graph)
}

// own marks a component as the agent's. If the game has Set one pointer on two
// entities, the second gets a copy.
func (a *Agent) own(component *Component) *Component {
	h := a.Host()
	if other := component.Agent; other != nil && other != a && h.attached(donburi.Entity(other.Entity())) == other &&
		other.has(h.behaviour) && other.component() == component {
		component = &Component{Graph: component.Graph}
		a.Entry.SetComponent(h.Behaviour, raw.Pointer(component))
	}
	component.Agent = a
	return component
}

// show makes g the component's graph, as one that the host knows about.
func (a *Agent) show(component *Component, g *ai.Graph) {
	h := a.Host()
	h.checksum -= a.fingerprint()
	a.graph, component.Graph = g, g
	h.checksum += a.fingerprint()
}

func (a *Agent) fingerprint() uint64 { return fingerprint(donburi.Entity(a.Entity()), a, a.graph) }

// Interrupted implements ai.Body.
func (a *Agent) Interrupted() {
	h := a.Host()
	if a.has(columnOf(h.Movement)) {
		h.ClearIntent(a.Entry)
	}
	if g := a.Graph(); g != a.graph && a.has(h.behaviour) {
		a.show(a.component(), g)
	}
}
