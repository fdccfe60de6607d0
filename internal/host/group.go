package host

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/internal/spatial"
)

// Group is the entities that have one component.
type Group struct {
	host      *Host
	component donburi.IComponentType
	seen      int      // how many of the world's archetypes have been looked at
	shapes    []*shape // those with the component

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

// members returns the group's archetypes: a query, cached.
func (g *Group) members() []*shape {
	g.host.learnShapes()
	for all := g.host.shapes; g.seen < len(all); g.seen++ {
		if all[g.seen].Has(columnOf(g.component)) {
			g.shapes = append(g.shapes, all[g.seen])
		}
	}
	return g.shapes
}

// Each calls visit with each entry. Unlike donburi's, it takes no locks. visit
// must not create or remove entities or components.
func (g *Group) Each(visit func(*donburi.Entry)) {
	for _, s := range g.members() {
		for _, e := range s.rows() {
			visit(g.host.records[e.Id()].entry)
		}
	}
}

// Each is Group.Each with the component's data, read straight down its column.
func Each[T any](h *Host, component *donburi.ComponentType[T], visit func(*donburi.Entry, *T)) {
	for _, s := range h.Group(component).members() {
		cells := s.Cells(columnOf(component))
		for row, e := range s.rows() {
			visit(h.records[e.Id()].entry, (*T)(cells[row]))
		}
	}
}
