// Package host keeps a runtime's agents in step with a donburi world. It is
// where the traps of donburi are dealt with; docs/ecs.md lists them.
package host

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/internal/claims"
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

// Config is what a Host needs from the packages above it.
type Config struct {
	World       donburi.World
	Behaviour   donburi.IComponentType // laid out as Component
	Movement    donburi.IComponentType
	ClearIntent func(*donburi.Entry)
	Position    func(*donburi.Entry) (ai.Vec2, bool)
	Grid        *nav.Grid

	// Needs returns the agent's own keeper of needs, or nil if it has the stock one or none.
	Needs func(*ai.Context) interface{ Level(string) float64 }
}

// Noise has the fields of components.Noise, to which it converts.
type Noise struct {
	At     ai.Vec2
	Radius float64
	Source ai.Entity
	Name   string
}

// Host implements ai.Host for one world, but for the state in components, which package systems adds.
type Host struct {
	Config
	Runtime *ai.Runtime
	Paths   Paths
	Claims  claims.Registry
	Noises  []Noise // made since the last update

	BirthsRevision uint64 // grows whenever Births would give another list

	behaviour   table.Column
	records     []record // one for every id that the world has given out
	places      []place  // by id, up to the highest that a spatial index has held
	births      uint64
	groups      []*Group // by component id
	shapes      []*shape // by archetype
	shapeFor    map[raw.Pointer]*shape
	latestShape *shape
	created     []newcomer       // with a Behaviour, and not yet attached
	removing    []donburi.Entity // those whose OnRemove is under way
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

// New hooks a host into the world. The caller sets Runtime.
func New(config Config) *Host {
	h := &Host{Config: config, behaviour: columnOf(config.Behaviour), shapeFor: map[raw.Pointer]*shape{}}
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
	for int(e.Id()) >= len(h.records) {
		h.records = append(h.records, record{})
	}
	h.births++
	h.BirthsRevision++
	entry := w.Entry(e)
	h.latestShape = h.shapeOf(entry)
	h.records[e.Id()] = record{entry: entry, order: h.births}
	if h.latestShape.thinks {
		h.created = append(h.created, newcomer{e, len(h.latestShape.rows()) - 1})
	}
}

// onRemove stops an agent while its components can still be read.
func (h *Host) onRemove(_ donburi.World, e donburi.Entity) {
	if slices.Contains(h.removing, e) {
		// A Stop hook is removing the entity again. Were that call to go on,
		// donburi would then remove a bystander as well.
		h.Runtime.Abandon()
	}
	h.BirthsRevision++
	a, claimed := h.attached(e), h.Claims.Of(ai.Entity(e))
	if a == nil && len(claimed) == 0 {
		return
	}
	h.removing = append(h.removing, e)
	defer func() { h.removing = h.removing[:len(h.removing)-1] }()
	if a != nil {
		h.detach(a)
	}
	for _, claim := range slices.Clone(h.Claims.Of(ai.Entity(e))) {
		h.evict(claim.Agent, ai.Entity(e))
	}
}

// evict makes an agent's requests let go of an object, while it can still be read.
func (h *Host) evict(agent, object ai.Entity) {
	if in := h.Attached(donburi.Entity(agent)); in != nil {
		in.Amend("the object went away", func(e ai.Element, c *ai.Context) bool {
			if request, ok := e.Runner().(interface{ Evict(*ai.Context, ai.Entity) }); ok {
				request.Evict(c, object)
			}
			return true
		})
	}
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

// PositionOf returns where an entity is, if it exists and has a position.
func (h *Host) PositionOf(e ai.Entity) (ai.Vec2, bool) {
	if entry, ok := h.Entry(e); ok {
		return h.Position(entry)
	}
	return ai.Vec2{}, false
}

// Despawn implements ai.Host.
func (h *Host) Despawn(e ai.Entity) {
	if _, ok := h.Entry(e); ok && !slices.Contains(h.removing, donburi.Entity(e)) {
		h.World.Remove(donburi.Entity(e))
	}
}
