package world

import (
	"fmt"
	"iter"
	"log/slog"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/host"
	"github.com/ebimiso/ebimiso/internal/table"
)

// World is a donburi world as modules and leaves see it. Its methods are safe to call
// with any entity, even one that has been removed. Use it only from the goroutine that
// updates it. On a worker, a leaf may only read, and may not call [Each].
type World struct {
	host        *host.Host
	modules     []Module
	removers    []Remover
	sections    []section
	position    func(*donburi.Entry) (ai.Vec2, bool)
	setPosition func(*donburi.Entry, ai.Vec2)
	logger      *slog.Logger
	neighbours
}

// Of returns the world of a leaf's agent. It panics if the agent has none.
func Of(c *ai.Context) *World { return OfAgent(c.Agent()) }

// OfAgent is like [Of], for code that has an agent but no context.
func OfAgent(agent *ai.Instance) *World { return host.Of(agent).Host().Owner.(owner).World }

// ECS returns the donburi world.
func (w *World) ECS() donburi.World { return w.host.World }

// Exists reports whether an entity is in the world.
func (w *World) Exists(e ai.Entity) bool { return w.host.Exists(e) }

// Entry returns an entity's entry. It reports false once the entity has been
// removed, even if another has its id by then. Do not keep it: donburi reuses entries.
func (w *World) Entry(e ai.Entity) (*donburi.Entry, bool) { return w.host.Entry(e) }

// OwnEntry returns the entry of a leaf's agent. Do not keep it.
func OwnEntry(c *ai.Context) *donburi.Entry { return host.Of(c.Agent()).Entry }

// Agent returns an entity's agent, or nil if it had none when the update began.
func (w *World) Agent(e ai.Entity) *ai.Instance { return w.host.Attached(donburi.Entity(e)) }

// Pace returns how fast time passes for an entity: its agent's time scale, 0 while the
// agent is paused, and 1 if the entity is not an agent.
func (w *World) Pace(e ai.Entity) float64 {
	switch agent := w.Agent(e); {
	case agent == nil:
		return 1
	case agent.Status() == ai.Paused:
		return 0
	default:
		return agent.TimeScale()
	}
}

// Order returns a number that is larger for entities that were created later. The entity
// must be live. Use it to break ties: a load may change the numbers, but it keeps their
// order, which is not true of entity ids.
func (w *World) Order(e ai.Entity) uint64 { return w.host.Order(e) }

// Name returns the name that the inspector and the editor show for an entity. For a live
// entity it is the result of own. If own is nil or returns "", or the entity is gone, it
// is the entity's number.
func (w *World) Name(e ai.Entity, own func(donburi.Entity) string) string {
	entity := donburi.Entity(e)
	if !w.Exists(e) {
		return fmt.Sprintf("entity %d (gone)", entity.Id())
	}
	if own != nil {
		if name := own(entity); name != "" {
			return name
		}
	}
	return fmt.Sprintf("entity %d", entity.Id())
}

// Position returns where an entity is, or false if it is gone or has no position.
func (w *World) Position(e ai.Entity) (ai.Vec2, bool) {
	if entry, ok := w.host.Entry(e); ok {
		return w.positionOf(entry)
	}
	return ai.Vec2{}, false
}

// OwnPosition is [World.Position] for a leaf's agent.
func OwnPosition(c *ai.Context) (ai.Vec2, bool) {
	if c.Agent().Detached() {
		return Of(c).Position(c.Entity())
	}
	return Of(c).position(OwnEntry(c))
}

// SetPosition moves an entity that already has a position. It panics if the game set a
// Position function in its options but no SetPosition.
func (w *World) SetPosition(e ai.Entity, at ai.Vec2) {
	w.mustWritePositions()
	if entry, ok := w.host.Entry(e); ok {
		w.setPosition(entry, at)
	}
}

func (w *World) mustWritePositions() {
	if w.setPosition == nil {
		panic("world: Move and instant links need to write positions, but cannot; if you set Position in the Options, set SetPosition too")
	}
}

// Get returns an entity's component, or nil if the entity or the component is gone.
func Get[T any](w *World, e ai.Entity, component *donburi.ComponentType[T]) *T {
	return host.Get(w.host, e, component)
}

// Own is [Get] for a leaf's agent, and faster.
func Own[T any](c *ai.Context, component *donburi.ComponentType[T]) *T {
	return host.Own(host.Of(c.Agent()), component)
}

// Data returns an [ai.Data] for a component, which makes leaves that get their agent's
// component as an argument. Most games use components.Do and components.Check instead.
func Data[T any](component *donburi.ComponentType[T]) ai.Data[T] {
	if component == nil {
		panic("world: a leaf was given a nil component type")
	}
	return ai.Data[T]{
		ID: table.Column(component.Id()), Name: component.Name() + " component",
		Find: func(c *ai.Context) *T { return Own(c, component) },
	}
}

// Each yields every entity that has a component, with its data. The order may differ
// after a load. The loop may change the world: each entity is yielded once, unless it has
// lost the component by then, and new entities are not yielded.
func Each[T any](w *World, component *donburi.ComponentType[T]) iter.Seq2[ai.Entity, *T] {
	return func(yield func(ai.Entity, *T) bool) { host.Each(w.host, component, yield) }
}

// ResetEachTick is for modules with a component in which agents write what they want,
// such as a velocity. reset is called with the component before each tick of its agent,
// perhaps on a worker, and when the agent is swapped, paused or stopped. So a written
// value lasts until the agent's next tick, however rarely it ticks. Call ResetEachTick
// from [Joiner.Join].
func ResetEachTick[T any](w *World, component *donburi.ComponentType[T], reset func(agent ai.Entity, data *T)) {
	host.AddReset(w.host, component, reset)
}
