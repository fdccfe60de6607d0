// Package host keeps a runtime's agents in step with a donburi world. It is
// where the traps of donburi are dealt with; docs/ecs.md lists them.
package host

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/halt"
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

// Owner is what a Host serves.
type Owner interface {
	// Removed is told of an entity that is being removed. Its agent has been
	// stopped, and its components can still be read.
	Removed(e ai.Entity)
}

// Host follows the entities of one world. With its owner's state, it is an ai.Host.
type Host struct {
	World   donburi.World
	Runtime *ai.Runtime
	Owner   Owner

	Revision uint64 // grows whenever an entity is created, removed or renumbered

	behaviour   donburi.IComponentType
	direct      bool     // donburi's storage is read directly
	records     []record // one for every id that the world has given out
	places      []place  // by id, up to the highest that EachEntry has met
	births      uint64
	groups      []group  // by component id
	shapes      []*shape // by archetype
	shapeFor    map[raw.Pointer]*shape
	latestShape *shape
	resets      []reset
	created     []newcomer       // with a Behaviour, and not yet attached
	removing    []donburi.Entity // those whose OnRemove is under way
	visiting    []donburi.Entity // the lists of the calls of Each that are under way
	checksum    uint64           // the sum of the agents' fingerprints
}

// record is what is known of the entity that has an id.
type record struct {
	entry *donburi.Entry // donburi keeps one for each id; fetching it again would write to it
	agent *Agent
	order uint64
}

// newcomer is an entity that is to be attached, with the row that it is probably in.
type newcomer struct {
	entity donburi.Entity
	row    int
}

// New hooks a host into a world. The data of behaviour must be a [Behaviour]. The caller sets Runtime.
func New(world donburi.World, behaviour donburi.IComponentType, owner Owner) *Host {
	h := &Host{World: world, Owner: owner, behaviour: behaviour, direct: ReadsDirectly, shapeFor: map[raw.Pointer]*shape{}}
	var existing []donburi.Entity
	for _, archetype := range world.Archetypes() {
		existing = append(existing, archetype.Entities()...)
	}
	slices.Sort(existing)
	for _, e := range existing {
		h.onCreate(world, e)
	}
	world.OnCreate(h.onCreate)
	world.OnRemove(h.onRemove)
	return h
}

// onCreate only takes note: the entity has no values yet, and its archetype is locked.
func (h *Host) onCreate(w donburi.World, e donburi.Entity) {
	for int(e.Id()) >= len(h.records) {
		h.records = append(h.records, record{})
	}
	h.births++
	h.Revision++
	entry := w.Entry(e)
	h.latestShape = h.shapeOf(entry)
	h.records[e.Id()] = record{entry: entry, order: h.births}
	if h.latestShape.thinks {
		h.created = append(h.created, newcomer{e, len(h.latestShape.entities()) - 1})
	}
}

// onRemove stops an agent while its components can still be read.
func (h *Host) onRemove(_ donburi.World, e donburi.Entity) {
	if slices.Contains(h.removing, e) {
		// A hook is removing the entity again. Were that call to go on, donburi
		// would then remove a bystander as well.
		panic(halt.Signal{})
	}
	h.removing = append(h.removing, e)
	defer func() {
		h.removing = h.removing[:len(h.removing)-1]
		h.Revision++
	}()
	if a := h.attached(e); a != nil {
		h.detach(a)
	}
	h.Owner.Removed(ai.Entity(e))
}

// Entry returns an entity's entry, unless it is gone or was never in this world.
func (h *Host) Entry(e ai.Entity) (*donburi.Entry, bool) {
	entity := donburi.Entity(e)
	if row := h.lastSeen(entity); !row.Holds(uint64(e)) && (int(entity.Id()) >= len(h.records) || !h.World.Valid(entity)) {
		return nil, false
	}
	return h.records[entity.Id()].entry, true
}

// Exists implements ai.Host.
func (h *Host) Exists(e ai.Entity) bool {
	_, ok := h.Entry(e)
	return ok
}

// Get returns an entity's component, or nil if the entity or the component is gone.
func Get[T any](h *Host, e ai.Entity, component *donburi.ComponentType[T]) *T {
	row := h.lastSeen(donburi.Entity(e))
	if found := row.Find(uint64(e), table.Column(component.Id())); found != nil {
		return (*T)(found)
	}
	if entry, ok := h.Entry(e); ok && entry.HasComponent(component) {
		return component.Get(entry)
	}
	return nil
}

// Despawn implements ai.Host.
func (h *Host) Despawn(e ai.Entity) {
	if _, ok := h.Entry(e); ok && !slices.Contains(h.removing, donburi.Entity(e)) {
		h.World.Remove(donburi.Entity(e))
	}
}

// Order returns a number that grows with the time at which a live entity was created.
func (h *Host) Order(e ai.Entity) uint64 {
	if id := int(donburi.Entity(e).Id()); id < len(h.records) {
		return h.records[id].order
	}
	return 0
}

// SetOrder renumbers an entity, if it still exists.
func (h *Host) SetOrder(e ai.Entity, order uint64) {
	if h.Order(e) != order && h.Exists(e) {
		h.records[donburi.Entity(e).Id()].order, h.births = order, max(h.births, order)
		h.Revision++
	}
}
