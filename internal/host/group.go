package host

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// group is the archetypes that have one component: a query, cached.
type group struct {
	seen   int // how many of the world's archetypes have been looked at
	shapes []*shape
}

func (h *Host) shapesWith(component donburi.IComponentType) []*shape {
	h.learnShapes()
	column := columnOf(component)
	for int(column) >= len(h.groups) {
		h.groups = append(h.groups, group{})
	}
	g := &h.groups[column]
	for ; g.seen < len(h.shapes); g.seen++ {
		if s := h.shapes[g.seen]; s.has(column) {
			g.shapes = append(g.shapes, s)
		}
	}
	return g.shapes
}

// EachEntry calls visit with the entry of each entity that has a component, and
// notes where it is, so that Get finds it sooner. visit must not create or remove entities or components.
func (h *Host) EachEntry(component donburi.IComponentType, visit func(*donburi.Entry)) {
	for _, s := range h.shapesWith(component) {
		for row, e := range s.entities() {
			h.notePlace(e, s, row)
			visit(h.records[e.Id()].entry)
		}
	}
}

// Each calls visit with each entity that has a component, until it returns false. Unlike
// donburi's, it takes no locks. It panics if visit creates or removes an entity that has the component.
func Each[T any](h *Host, component *donburi.ComponentType[T], visit func(ai.Entity, *T) bool) {
	for _, s := range h.shapesWith(component) {
		entities, cells, revision := s.entities(), s.cells(component), h.Revision
		for row, e := range entities {
			if !visit(ai.Entity(e), (*T)(cells.at(h, e, row))) {
				return
			}
			if h.Revision == revision {
				continue
			}
			if now := s.entities(); len(now) != len(entities) || now[row] != e {
				panic("world: an entity with a " + component.Name() + " was created or removed inside Each; collect them, and do that afterwards")
			}
			revision = h.Revision
		}
	}
}
