package host

import (
	"sync/atomic"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

// shape is what is worth knowing of an archetype, found once for all its entities.
type shape struct {
	table.Table // first, so that a row leads to its shape; it holds no entity unless the host reads directly
	archetype   raw.Pointer
	entities    func() []donburi.Entity
	components  []bool // by column
	thinks      bool   // has a Behaviour
	resets      []reset
	host        *Host
	misses      atomic.Int64 // how often an agent was not in its row
}

func columnOf(component donburi.IComponentType) table.Column { return table.Column(component.Id()) }

func (s *shape) has(column table.Column) bool {
	return uint(column) < uint(len(s.components)) && s.components[column]
}

// cells is one component of an archetype's entities.
type cells struct {
	direct    []raw.Pointer // by row; nil if donburi must be asked for each
	component donburi.IComponentType
}

func (s *shape) cells(component donburi.IComponentType) cells {
	return cells{s.Cells(columnOf(component)), component}
}

func (c cells) at(h *Host, e donburi.Entity, row int) raw.Pointer {
	if row < len(c.direct) {
		return c.direct[row]
	}
	return h.records[e.Id()].entry.Component(c.component)
}

func (s *shape) noteMiss() {
	if s.host.direct {
		s.misses.Add(1)
	}
}

// renumber refreshes the agents' cached rows once misses exceed a quarter of them.
func (s *shape) renumber() {
	if int(s.misses.Load()) <= len(s.entities())/4 {
		return
	}
	s.misses.Store(0)
	for row, e := range s.entities() {
		if a := s.host.records[e.Id()].agent; a != nil {
			a.row().Number = row
		}
	}
}

// reset is a function that clears a component before its agent's tick.
type reset struct {
	component donburi.IComponentType
	column    table.Column
	call      func(ai.Entity, raw.Pointer)
}

// AddReset has clear called with an agent's component before each of its ticks, and when it is interrupted.
func AddReset[T any](h *Host, component *donburi.ComponentType[T], clear func(ai.Entity, *T)) {
	r := reset{component, columnOf(component), func(e ai.Entity, data raw.Pointer) { clear(e, (*T)(data)) }}
	h.resets = append(h.resets, r)
	for _, s := range h.shapes {
		s.addReset(r)
	}
}

func (s *shape) addReset(r reset) {
	if s.has(r.column) {
		s.resets, s.Prepares = append(s.resets, r), true
	}
}

// place is where an entity was last seen. Looking there first spares the cache
// misses of donburi's own lookup, which a search pays for each thing that it finds.
type place struct{ shape, row int32 }

func (h *Host) notePlace(e donburi.Entity, s *shape, row int) {
	for int(e.Id()) >= len(h.places) {
		h.places = append(h.places, place{})
	}
	h.places[e.Id()] = place{int32(s.Index), int32(row)}
}

// lastSeen returns an entity's place, which it may have left.
func (h *Host) lastSeen(e donburi.Entity) (row table.Row) {
	if int(e.Id()) < len(h.places) {
		at := h.places[e.Id()]
		row = table.Row{Table: &h.shapes[at.shape].Table, Number: int(at.row)}
	}
	return row
}

// shapeOf writes nothing once LearnShapes has met the archetype.
func (h *Host) shapeOf(entry *donburi.Entry) *shape {
	archetype := raw.Pointer(entry.Archetype())
	if s := h.latestShape; s != nil && s.archetype == archetype {
		return s
	}
	if h.shapeFor[archetype] == nil {
		h.LearnShapes()
	}
	return h.shapeFor[archetype]
}

// LearnShapes takes note of the archetypes that are new.
func (h *Host) LearnShapes() {
	for _, archetype := range h.World.Archetypes()[len(h.shapes):] {
		s := &shape{Table: table.Table{Entities: new([]uint64), Index: len(h.shapes)}, archetype: raw.Pointer(archetype), entities: archetype.Entities, host: h}
		if h.direct {
			s.Table = viewOf(h.World, s.Index)
		}
		for _, component := range archetype.ComponentTypes() {
			s.components = append(s.components, make([]bool, max(0, int(component.Id())+1-len(s.components)))...)
			s.components[component.Id()] = true
		}
		for _, r := range h.resets {
			s.addReset(r)
		}
		s.thinks = s.has(columnOf(h.behaviour))
		h.shapes, h.shapeFor[s.archetype] = append(h.shapes, s), s
	}
}
