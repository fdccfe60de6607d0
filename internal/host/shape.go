package host

import (
	"sync/atomic"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

// shape is what is worth knowing of an archetype, found once for all its entities.
type shape struct {
	table.Table // first, so that a row leads to its shape; it prepares if it has a Movement
	archetype   raw.Pointer
	thinks      bool // has a Behaviour
	host        *Host
	misses      atomic.Int64 // how often an agent was not in its row
}

func (s *shape) rows() []donburi.Entity { return *raw.As[[]donburi.Entity](raw.Pointer(s.Entities)) }

func columnOf(component donburi.IComponentType) table.Column { return table.Column(component.Id()) }

// renumber tells the agents their rows, once going without has cost more than that would.
func (s *shape) renumber() {
	if int(s.misses.Load()) <= len(s.rows())/4 {
		return
	}
	s.misses.Store(0)
	for row, e := range s.rows() {
		if a := s.host.records[e.Id()].agent; a != nil {
			a.row().Number = row
		}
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

// shapeOf writes nothing once learnShapes has met the archetype.
func (h *Host) shapeOf(entry *donburi.Entry) *shape {
	archetype := raw.Pointer(entry.Archetype())
	if s := h.latestShape; s != nil && s.archetype == archetype {
		return s
	}
	if h.shapeFor[archetype] == nil {
		h.learnShapes()
	}
	return h.shapeFor[archetype]
}

func (h *Host) learnShapes() {
	for _, archetype := range h.World.Archetypes()[len(h.shapes):] {
		s := &shape{archetype: raw.Pointer(archetype), host: h}
		s.Index, s.Entities = len(h.shapes), raw.As[[]uint64](raw.Pointer(fieldOf[[]donburi.Entity](archetype)))
		for _, component := range archetype.ComponentTypes() {
			id := int(component.Id())
			s.Columns = append(s.Columns, make([]*[][]raw.Pointer, max(0, id+1-len(s.Columns)))...)
			s.Columns[id] = fieldOf[[][]raw.Pointer](h.World.StorageAccessor().Components.Storage(component))
		}
		s.thinks, s.Prepares = s.Has(h.behaviour), s.Has(columnOf(h.Movement))
		h.shapes, h.shapeFor[s.archetype] = append(h.shapes, s), s
	}
}

// fieldOf reaches into donburi's storage, whose own methods only a package that
// imports it could inline.
func fieldOf[T any](storage any) *T {
	field := raw.FieldOf[T](storage)
	if field == nil {
		panic("systems: this version of donburi stores its components in a way that ebimiso does not know; require v1.15.7")
	}
	return field
}
