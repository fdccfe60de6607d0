package host

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// Order returns a number that grows with the time at which a live entity was
// created. Unlike its id, that survives a save, so it is what breaks ties.
func (h *Host) Order(e ai.Entity) uint64 { return h.records[donburi.Entity(e).Id()].order }

// Birth is an entity's place in the order of creation.
type Birth struct {
	Entity ai.Entity
	Order  uint64
}

// Births appends those of all entities. With saved, it takes only the ones
// accepted, sorted and numbered from 1.
func (h *Host) Births(births []Birth, saved func(ai.Entity) bool) []Birth {
	for _, archetype := range h.World.Archetypes() {
		for _, e := range archetype.Entities() {
			if saved == nil || saved(ai.Entity(e)) {
				births = append(births, Birth{ai.Entity(e), h.Order(ai.Entity(e))})
			}
		}
	}
	if saved != nil {
		slices.SortFunc(births, func(a, b Birth) int { return cmp.Compare(a.Order, b.Order) })
		for i := range births {
			births[i].Order = uint64(i + 1)
		}
	}
	return births
}

// SetBirths puts back the order of the entities that still exist.
func (h *Host) SetBirths(births []Birth) {
	for _, birth := range births {
		id := int(donburi.Entity(birth.Entity).Id())
		if id < len(h.records) && h.records[id].order != birth.Order && h.Exists(birth.Entity) {
			h.records[id].order, h.births = birth.Order, max(h.births, birth.Order)
			h.BirthsRevision++
		}
	}
}
