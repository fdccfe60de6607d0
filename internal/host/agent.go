package host

import (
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
	graph *ai.Graph // what the component's Graph was when last seen
	ai.Instance
}

// shape is what is worth knowing of an archetype, found once for all its entities.
type shape struct {
	archetype any // donburi does not export the type
	behaviour donburi.IComponentType
	moves     bool
	present   []bool // by component id
	host      *Host
}

func (s *shape) has(component donburi.IComponentType) bool { return s.hasID(int(component.Id())) }

func (s *shape) hasID(id int) bool { return id < len(s.present) && s.present[id] }

// shapeOf writes nothing once learnShapes has met the archetype.
func (h *Host) shapeOf(entry *donburi.Entry) *shape {
	archetype := entry.Archetype()
	if s := h.shapes[archetype]; s != nil {
		return s
	}
	h.learnShapes()
	return h.shapes[archetype]
}

func (h *Host) learnShapes() {
	for _, archetype := range h.World.Archetypes()[len(h.shapes):] {
		s := &shape{archetype: archetype, behaviour: h.Behaviour, host: h}
		for _, component := range archetype.ComponentTypes() {
			id := int(component.Id())
			s.present = append(s.present, make([]bool, max(0, id+1-len(s.present)))...)
			s.present[id] = true
		}
		s.moves = s.has(h.Movement)
		h.shapes[archetype] = s
	}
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

// Has reports whether the entity has the component with that id now.
func (a *Agent) Has(id int) bool {
	if any(a.Entry.Archetype()) != a.shape.archetype {
		// The cached shape is left for Prepare, which must see that it changed.
		return a.shape.host.shapeOf(a.Entry).hasID(id)
	}
	return a.shape.hasID(id)
}

// Own returns a component of the agent of c, or nil.
func Own[T any](c *ai.Context, component *donburi.ComponentType[T]) *T {
	if a := Of(c); a.Has(int(component.Id())) {
		return component.Get(a.Entry)
	}
	return nil
}

func (a *Agent) component() *Component { return (*Component)(a.Entry.Component(a.shape.behaviour)) }

// Prepare implements ai.Body. An earlier agent's tick may have changed the entity.
func (a *Agent) Prepare() {
	if (any(a.Entry.Archetype()) == a.shape.archetype || a.reshape()) && a.shape.moves {
		a.shape.host.ClearIntent(a.Entry)
	}
}

// sync takes up whatever the game has done to the entity's Behaviour.
func (a *Agent) sync() {
	if any(a.Entry.Archetype()) != a.shape.archetype && !a.reshape() {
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
	if s.has(h.Behaviour) {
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
