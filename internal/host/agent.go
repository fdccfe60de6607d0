package host

import (
	"log/slog"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// Component is components.BehaviourData with its private field in view.
type Component struct {
	Graph *ai.Graph
	Agent *Agent
}

// Agent is an entity's ai.Instance and its ai.Body.
type Agent struct {
	Entry *donburi.Entry // valid while attached, since removal detaches
	shape *shape
	row   int       // in its archetype, when last known
	graph *ai.Graph // what the component's Graph was when last seen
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

// Host returns the agent's host.
func (a *Agent) Host() *Host { return a.shape.host }

// LogValue names the entity by its id, as the inspector does.
func (a *Agent) LogValue() slog.Value {
	return slog.Uint64Value(uint64(donburi.Entity(a.Entity()).Id()))
}

// Has reports whether the entity has the component with that id now.
func (a *Agent) Has(id int) bool {
	if !a.inShape() {
		// The cached shape is left for Prepare, which must see that it changed.
		return a.shape.host.shapeOf(a.Entry).column(id) != nil
	}
	return a.shape.column(id) != nil
}

func (a *Agent) inShape() bool { return raw.Pointer(a.Entry.Archetype()) == a.shape.archetype }

// inRow reports whether the entity is still where its shape and row say.
func (a *Agent) inRow() bool {
	rows := a.shape.rows()
	return uint(a.row) < uint(len(rows)) && ai.Entity(rows[a.row]) == a.Entity()
}

// Own returns a component of the agent of c, or nil.
func Own[T any](c *ai.Context, component *donburi.ComponentType[T]) *T {
	if a := Of(c); a.Has(int(component.Id())) {
		return component.Get(a.Entry)
	}
	return nil
}

// Finder returns Own for one component, at a third of the cost. Were it inlined,
// the calls within its result would not be.
//
//go:noinline
func Finder(component donburi.IComponentType) func(*ai.Context) raw.Pointer {
	id := int(component.Id())
	return func(c *ai.Context) raw.Pointer {
		if a, ok := c.Agent().Body().(*Agent); ok && a.inRow() {
			if column := a.shape.column(id); column != nil {
				return cell(column, a.shape.index, a.row)
			}
		} else if a := Of(c); a.Has(id) {
			return a.Entry.Component(component)
		}
		return nil
	}
}

// Preparer returns Prepare and a Finder in one, for an agent that is where it was last known to be.
//
//go:noinline
func Preparer(component donburi.IComponentType) func(ai.Body) raw.Pointer {
	id := int(component.Id())
	return func(body ai.Body) raw.Pointer {
		a, ok := body.(*Agent)
		if !ok || !a.inRow() {
			return nil
		}
		column := a.shape.column(id)
		if column == nil {
			return nil
		}
		found := cell(column, a.shape.index, a.row)
		if a.shape.moves {
			a.shape.host.ClearIntent(a.Entry)
		}
		return found
	}
}

func (a *Agent) component() *Component {
	return (*Component)(a.Entry.Component(a.shape.host.Behaviour))
}

// Prepare implements ai.Body. An earlier agent's tick may have changed the entity.
func (a *Agent) Prepare() {
	if !a.inRow() || a.shape.moves {
		a.prepare()
	}
}

func (a *Agent) prepare() {
	if !a.inRow() {
		if a.shape.misses.Add(1); !a.inShape() && !a.reshape() {
			return
		}
	}
	if a.shape.moves {
		a.shape.host.ClearIntent(a.Entry)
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
	h := a.shape.host
	s := h.shapeOf(a.Entry)
	if s.thinks {
		a.shape = s
		return true
	}
	if s.moves {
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
	h := a.shape.host
	if other := component.Agent; other != nil && other != a && h.attached(donburi.Entity(other.Entity())) == other &&
		other.Has(int(h.Behaviour.Id())) && other.component() == component {
		component = &Component{Graph: component.Graph}
		a.Entry.SetComponent(h.Behaviour, raw.Pointer(component))
	}
	component.Agent = a
	return component
}

// show makes g the component's graph, as one that the host knows about.
func (a *Agent) show(component *Component, g *ai.Graph) {
	h := a.shape.host
	h.checksum -= a.fingerprint()
	a.graph, component.Graph = g, g
	h.checksum += a.fingerprint()
}

func (a *Agent) fingerprint() uint64 { return fingerprint(donburi.Entity(a.Entity()), a, a.graph) }

// Interrupted implements ai.Body.
func (a *Agent) Interrupted() {
	h := a.shape.host
	if a.Has(int(h.Movement.Id())) {
		h.ClearIntent(a.Entry)
	}
	if g := a.Graph(); g != a.graph && a.Has(int(h.Behaviour.Id())) {
		a.show(a.component(), g)
	}
}
