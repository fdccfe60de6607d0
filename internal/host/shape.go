package host

import (
	"sync/atomic"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// shape is what is worth knowing of an archetype, found once for all its entities.
type shape struct {
	archetype raw.Pointer
	index     int
	columns   []raw.Pointer // by component id; nil for those that it lacks
	thinks    bool          // has a Behaviour
	moves     bool
	host      *Host
	misses    atomic.Int64 // how often an agent was not in its row
}

// donburi exports its storage's methods but not its types. These nils stand for them.
var (
	anArchetype = elementOf(donburi.StorageAccessor{}.Archetypes)
	aColumn     = resultOf(donburi.StorageAccessor{}.Components.Storage)
	aLocation   = parametersOf(aColumn.Component)
)

type location[A, R ~int] struct{}

func elementOf[T any]([]T) (zero T)                                  { return zero }
func resultOf[P, T any](func(P) T) (zero T)                          { return zero }
func parametersOf[A, R ~int, T any](func(A, R) T) (l location[A, R]) { return l }

func (location[A, R]) of(archetype, row int) (A, R) { return A(archetype), R(row) }

// cell returns a component, as Entry.Component does but with no call.
func cell(column raw.Pointer, archetype, row int) raw.Pointer {
	return raw.Like(aColumn, column).Component(aLocation.of(archetype, row))
}

func (s *shape) rows() []donburi.Entity { return raw.Like(anArchetype, s.archetype).Entities() }

func (s *shape) column(id int) raw.Pointer {
	if uint(id) < uint(len(s.columns)) {
		return s.columns[id]
	}
	return nil
}

// renumber tells the agents their rows, once going without has cost more than that would.
func (s *shape) renumber() {
	if int(s.misses.Load()) <= len(s.rows())/4 {
		return
	}
	s.misses.Store(0)
	for row, e := range s.rows() {
		if a := s.host.records[e.Id()].agent; a != nil {
			a.row = row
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
	h.places[e.Id()] = place{int32(s.index), int32(row)}
}

// stillAt returns an entity's shape and row if it is in its place, and otherwise nil.
func (h *Host) stillAt(e donburi.Entity) (*shape, int) {
	if int(e.Id()) < len(h.places) {
		at := h.places[e.Id()]
		s, row := h.shapes[at.shape], int(at.row)
		if rows := s.rows(); row < len(rows) && rows[row] == e {
			return s, row
		}
	}
	return nil, 0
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
		s := &shape{archetype: raw.Pointer(archetype), index: len(h.shapes), host: h}
		for _, component := range archetype.ComponentTypes() {
			id := int(component.Id())
			s.columns = append(s.columns, make([]raw.Pointer, max(0, id+1-len(s.columns)))...)
			s.columns[id] = raw.Pointer(h.World.StorageAccessor().Components.Storage(component))
		}
		s.thinks, s.moves = s.column(int(h.Behaviour.Id())) != nil, s.column(int(h.Movement.Id())) != nil
		h.shapes, h.shapeFor[s.archetype] = append(h.shapes, s), s
	}
}
