// Package host keeps a runtime's agents in step with a donburi world. It is
// where the traps of donburi are dealt with; docs/ecs.md lists them.
package host

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/internal/claims"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

// Config is what a Host needs from the packages above it.
type Config struct {
	World       donburi.World
	Behaviour   donburi.IComponentType // laid out as Component
	Movement    donburi.IComponentType
	ClearIntent func(*donburi.Entry)
	Position    func(*donburi.Entry) (ai.Vec2, bool)
	Grid        *nav.Grid
}

// Noise has the fields of components.Noise, to which it converts.
type Noise struct {
	At     ai.Vec2
	Radius float64
	Source ai.Entity
	Name   string
}

// Host implements ai.Host for one world.
type Host struct {
	Config
	Runtime *ai.Runtime
	Finder  nav.Finder
	Claims  claims.Registry
	Noises  []Noise // made since the last update

	groups    []*Group // by component id
	born      []uint64 // by entity id; see Order
	births    uint64
	spareHits []spatial.Hit
	spares    []any

	query    *donburi.Query
	byID     []*Agent // one for every id that the world has given out
	shapes   map[any]*shape
	created  []donburi.Entity // with a Behaviour, and not yet attached
	removing []donburi.Entity // those whose OnRemove is under way
	checksum uint64           // of the attached entities
}

// New hooks a host into the world. The caller sets Runtime.
func New(config Config) *Host {
	h := &Host{Config: config, query: donburi.NewQuery(filter.Contains(config.Behaviour)), shapes: map[any]*shape{}}
	var existing []donburi.Entity
	for _, archetype := range h.World.Archetypes() {
		existing = append(existing, archetype.Entities()...)
	}
	slices.Sort(existing)
	for _, e := range existing {
		h.onCreate(h.World, e)
	}
	h.World.OnCreate(h.onCreate)
	h.World.OnRemove(h.onRemove)
	return h
}

// onCreate only takes note: the entity has no values yet, and its archetype is locked.
func (h *Host) onCreate(w donburi.World, e donburi.Entity) {
	if missing := int(e.Id()) + 1 - len(h.byID); missing > 0 {
		h.byID = append(h.byID, make([]*Agent, missing)...)
		h.born = append(h.born, make([]uint64, missing)...)
	}
	h.births++
	h.born[e.Id()] = h.births
	if h.shapeOf(w.Entry(e)).has(h.Behaviour) {
		h.created = append(h.created, e)
	}
}

// onRemove stops an agent while its components can still be read.
func (h *Host) onRemove(_ donburi.World, e donburi.Entity) {
	if slices.Contains(h.removing, e) {
		// A Stop hook is removing the entity again. Were that call to go on,
		// donburi would then remove a bystander as well.
		h.Runtime.Abandon()
	}
	if a := h.attached(e); a != nil {
		h.removing = append(h.removing, e)
		defer func() { h.removing = h.removing[:len(h.removing)-1] }()
		h.detach(a)
	}
}

// Entry returns an entity's entry, unless it is gone or was never in this world.
func (h *Host) Entry(e ai.Entity) (*donburi.Entry, bool) {
	entity := donburi.Entity(e)
	if int(entity.Id()) >= len(h.byID) || !h.World.Valid(entity) {
		return nil, false
	}
	return h.World.Entry(entity), true
}

// Get returns an entity's component, or nil if the entity or the component is gone.
func Get[T any](h *Host, e ai.Entity, component *donburi.ComponentType[T]) *T {
	if entry, ok := h.Entry(e); ok && entry.HasComponent(component) {
		return component.Get(entry)
	}
	return nil
}

// PositionOf returns where an entity is, if it exists and has a position.
func (h *Host) PositionOf(e ai.Entity) (ai.Vec2, bool) {
	if entry, ok := h.Entry(e); ok {
		return h.Position(entry)
	}
	return ai.Vec2{}, false
}

// Agent implements ai.Host. It attaches an entity that has newly got a Behaviour.
func (h *Host) Agent(e ai.Entity) *ai.Instance {
	h.attachCreated()
	entity := donburi.Entity(e)
	if a := h.attached(entity); a != nil {
		a.Sync(false)
	} else {
		h.attach(entity)
	}
	return h.Attached(entity)
}

// Despawn implements ai.Host.
func (h *Host) Despawn(e ai.Entity) {
	if _, ok := h.Entry(e); ok && !slices.Contains(h.removing, donburi.Entity(e)) {
		h.World.Remove(donburi.Entity(e))
	}
}

// Refresh attaches every entity that has got a Behaviour, and detaches those that lost it.
func (h *Host) Refresh() {
	h.attachCreated()
	if h.worldChecksum() == h.checksum {
		return
	}
	// Adding or removing a component fires no hook, so only the checksum shows it.
	for in := range h.Runtime.Agents() {
		in.Body().Sync(false)
	}
	h.query.Each(h.World, func(entry *donburi.Entry) {
		if h.attached(entry.Entity()) == nil {
			h.created = append(h.created, entry.Entity())
		}
	})
	h.attachCreated()
}

func (h *Host) worldChecksum() (sum uint64) {
	h.Group(h.Behaviour).Lists(func(entities []donburi.Entity) {
		for _, e := range entities {
			sum += scramble(e)
		}
	})
	return sum
}

// scramble keeps two small sets of ids from having the same sum.
func scramble(e donburi.Entity) uint64 {
	x := uint64(e) * 0x9e3779b97f4a7c15
	return x ^ x>>29
}

func (h *Host) attachCreated() {
	for _, e := range h.created {
		if h.attached(e) == nil {
			h.attach(e)
		}
	}
	h.created = h.created[:0]
}

// Attached returns the agent that an entity has now, or nil, and changes nothing.
func (h *Host) Attached(e donburi.Entity) *ai.Instance {
	if a := h.attached(e); a != nil {
		return &a.Instance
	}
	return nil
}

func (h *Host) attached(e donburi.Entity) *Agent {
	if id := int(e.Id()); id < len(h.byID) && h.byID[id] != nil && h.byID[id].Entity() == ai.Entity(e) {
		return h.byID[id]
	}
	return nil
}

func (h *Host) attach(e donburi.Entity) {
	entry, ok := h.Entry(ai.Entity(e))
	if !ok || slices.Contains(h.removing, e) {
		return
	}
	if s := h.shapeOf(entry); s.has(h.Behaviour) {
		a := &Agent{Entry: entry, shape: s}
		h.Runtime.Attach(&a.Instance, ai.Entity(e), a)
		h.byID[e.Id()] = a
		h.checksum += scramble(e)
		a.adopt(a.component())
	}
}

func (h *Host) detach(a *Agent) {
	e := donburi.Entity(a.Entity())
	// Deferred, since a fault handler may panic once the hooks have run.
	defer func() {
		if h.attached(e) == a {
			h.byID[e.Id()] = nil
			h.checksum -= scramble(e)
		}
	}()
	h.Runtime.Detach(&a.Instance)
}
