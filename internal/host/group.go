package host

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/internal/spatial"
)

// Group is the entities that have one component.
type Group struct {
	host       *Host
	component  donburi.IComponentType
	seen       int   // how many of the world's archetypes have been looked at
	archetypes []int // those with the component

	index     spatial.Index
	unplaced  []spatial.Item // those with no position
	builtAt   uint64         // 1 + the runtime's count of updates; 0 for stale
	shared    bool           // workers may be reading it
	radiusSum float64        // of the queries since, which sizes the next build's cells
	queries   float64
}

// Group returns the entities that have a component.
func (h *Host) Group(component donburi.IComponentType) *Group {
	id := int(component.Id())
	for id >= len(h.groups) {
		h.groups = append(h.groups, nil)
	}
	if h.groups[id] == nil {
		h.groups[id] = &Group{host: h, component: component}
	}
	return h.groups[id]
}

// members returns the indices of the group's archetypes: a query, cached.
func (g *Group) members() []int {
	for all := g.host.World.Archetypes(); g.seen < len(all); g.seen++ {
		if all[g.seen].Layout().HasComponent(g.component) {
			g.archetypes = append(g.archetypes, g.seen)
		}
	}
	return g.archetypes
}

// Each calls visit with each entry. Unlike donburi's, it takes no locks. visit
// must not create or remove entities or components.
func (g *Group) Each(visit func(*donburi.Entry)) {
	for _, i := range g.members() {
		for _, e := range g.host.World.Archetypes()[i].Entities() {
			visit(g.host.records[e.Id()].entry)
		}
	}
}

// Each is Group.Each with the component's data, read straight down its column.
func Each[T any](h *Host, component *donburi.ComponentType[T], visit func(*donburi.Entry, *T)) {
	for _, i := range h.Group(component).members() {
		world := h.World.StorageAccessor()
		column := world.Components.Storage(component)
		archetype, row := cursor(column.Component, i)
		for _, e := range world.Archetypes[i].Entities() {
			visit(h.records[e.Id()].entry, (*T)(column.Component(archetype, row)))
			row++
		}
	}
}

// cursor returns the first row of an archetype, in the index types that
// donburi's columns take but that it does not export.
func cursor[A, R ~int, P any](_ func(A, R) P, archetype int) (A, R) { return A(archetype), 0 }
