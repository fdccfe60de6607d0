package host

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/table"
)

// group is the archetypes that have one component: a query, cached.
type group struct {
	seen   int // how many of the world's archetypes have been looked at
	shapes []*shape
}

func (h *Host) shapesWith(component donburi.IComponentType) []*shape {
	h.LearnShapes()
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

// EachEntry calls visit with the entry of each entity that has a component. visit must not create or
// remove entities or components. With note, it records where each is, so that Get finds it sooner.
// Without, it writes nothing, and knows the archetypes as of the last LearnShapes.
func (h *Host) EachEntry(component donburi.IComponentType, note bool, visit func(*donburi.Entry)) {
	shapes := h.shapes
	if note {
		shapes = h.shapesWith(component)
	}
	for _, s := range shapes {
		if !s.has(columnOf(component)) {
			continue
		}
		for row, e := range s.entities() {
			if note {
				h.notePlace(e, s, row)
			}
			visit(h.records[e.Id()].entry)
		}
	}
}

// Each calls visit with each entity that has a component, until it returns false.
// Unlike donburi's, it takes no locks, and visit may change the world: it goes by
// a copy of the list, and passes over those that no longer have the component.
func Each[T any](h *Host, component *donburi.ComponentType[T], visit func(ai.Entity, *T) bool) {
	shapes, first, column := h.shapesWith(component), len(h.visiting), columnOf(component)
	defer func() { h.visiting = h.visiting[:first] }()
	for _, s := range shapes {
		h.visiting = append(append(h.visiting, s.entities()...), donburi.Null) // which ends each archetype's rows
	}
	entities := h.visiting[first:]
	for _, s := range shapes {
		row := table.Row{Table: &s.Table}
		for ; entities[row.Number] != donburi.Null; row.Number++ {
			e := ai.Entity(entities[row.Number])
			data := (*T)(row.Find(uint64(e), column))
			if data == nil {
				data = Get(h, e, component)
			}
			if data != nil && !visit(e, data) {
				return
			}
		}
		entities = entities[row.Number+1:]
	}
}
