package world

import (
	"cmp"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// entities is the module that saves [World.Order].
type entities struct{}

type entitiesState struct {
	births []birth
	asOf   ai.Transient[birthsStamp]
}

type birth struct {
	Entity ai.Entity
	Order  uint64
}

// birthsStamp tells whether a state's births are still those of the world.
type birthsStamp struct {
	state    *entitiesState // a copy has other entities
	world    *World
	revision uint64
}

func (s *entitiesState) stamp(w *World) birthsStamp { return birthsStamp{s, w, w.host.Revision} }

func (entities) Name() string { return "entities" }

// Capture numbers the entities of a save from 1, so that those left out leave no trace in it.
func (entities) Capture(w *World, reuse any, saved func(ai.Entity) bool) any {
	s, _ := reuse.(*entitiesState)
	if s == nil {
		s = &entitiesState{}
	}
	if saved == nil && s.asOf.Value == s.stamp(w) {
		return s
	}
	s.births, s.asOf.Value = s.births[:0], s.stamp(w)
	s.births = slices.Grow(s.births, w.ECS().Len())
	for _, archetype := range w.ECS().Archetypes() {
		for _, entity := range archetype.Entities() {
			if e := ai.Entity(entity); saved == nil || saved(e) {
				s.births = append(s.births, birth{Entity: e, Order: w.Order(e)})
			}
		}
	}
	if saved != nil {
		s.asOf.Value = birthsStamp{}
		slices.SortFunc(s.births, func(a, b birth) int { return cmp.Compare(a.Order, b.Order) })
		for i := range s.births {
			s.births[i].Order = uint64(i + 1)
		}
	}
	return s
}

func (entities) Reinstate(w *World, state any) {
	if s := state.(*entitiesState); s.asOf.Value != s.stamp(w) {
		for _, b := range s.births {
			w.host.SetOrder(b.Entity, b.Order)
		}
	}
}
