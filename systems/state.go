package systems

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/host"
)

// statefulHost completes the host with the AI state that lives in components.
type statefulHost struct{ *host.Host }

// worldState is that state. Its layout is part of the save format.
type worldState struct {
	births   []host.Birth
	needs    []ofEntity[[]components.Need]
	senses   []ofEntity[sensed]
	intents  []ofEntity[ai.Vec2]
	noises   []host.Noise
	searches []host.Search

	birthsAsOf ai.Transient[birthsStamp]
}

// birthsStamp tells whether a state's births are still those of the world.
type birthsStamp struct {
	state    *worldState // a copy has other entities
	host     *host.Host
	revision uint64
}

func (h statefulHost) stamp(s *worldState) birthsStamp {
	return birthsStamp{s, h.Host, h.BirthsRevision}
}

type ofEntity[T any] struct {
	entity ai.Entity
	value  T
}

type sensed struct {
	facing   ai.Vec2
	memories []components.Sighting
}

// Capture implements ai.Host.
func (h statefulHost) Capture(reuse any, saved func(ai.Entity) bool) any {
	s, ok := reuse.(*worldState)
	if !ok {
		s = &worldState{}
	}
	if saved != nil {
		s.births, s.birthsAsOf.Value = h.Births(s.births[:0], saved), birthsStamp{}
	} else if s.birthsAsOf.Value != h.stamp(s) {
		s.births, s.birthsAsOf.Value = h.Births(s.births[:0], nil), h.stamp(s)
	}
	s.needs = capture(h.Host, components.Needs, s.needs, saved, func(into *[]components.Need, needs *components.NeedsData) {
		*into = (*into)[:0]
		for need := range needs.All() {
			*into = append(*into, need)
		}
	})
	s.senses = capture(h.Host, components.Senses, s.senses, saved, func(into *sensed, senses *components.SensesData) {
		memories := senses.Memories[:]
		for len(memories) > 0 && memories[len(memories)-1].Entity == 0 {
			memories = memories[:len(memories)-1]
		}
		into.facing, into.memories = senses.Facing, append(into.memories[:0], memories...)
	})
	s.intents = capture(h.Host, components.Movement, s.intents, saved, func(into *ai.Vec2, body *components.MovementData) { *into = body.Intent })
	s.noises, s.searches = append(s.noises[:0], h.Noises...), h.Searches()
	return s
}

func capture[C, T any](h *host.Host, component *donburi.ComponentType[C], list []ofEntity[T], saved func(ai.Entity) bool, read func(*T, *C)) []ofEntity[T] {
	list = list[:0]
	host.Each(h, component, func(entry *donburi.Entry, data *C) {
		if e := ai.Entity(entry.Entity()); saved == nil || saved(e) {
			list = slices.Grow(list, 1)[:len(list)+1]
			list[len(list)-1].entity = e
			read(&list[len(list)-1].value, data)
		}
	})
	if saved != nil {
		slices.SortFunc(list, func(a, b ofEntity[T]) int { return cmp.Compare(h.Order(a.entity), h.Order(b.entity)) })
	}
	return list
}

// Reinstate implements ai.Host. The agents' requests then make their claims again.
func (h statefulHost) Reinstate(state any) {
	s, ok := state.(*worldState)
	if !ok {
		s = &worldState{}
	}
	if s.birthsAsOf.Value != h.stamp(s) {
		h.SetBirths(s.births)
	}
	reinstate(h.Host, components.Needs, s.needs, func(needs *components.NeedsData, saved []components.Need) {
		*needs = components.NewNeeds(saved[:min(len(saved), components.MaxNeeds)]...)
	})
	reinstate(h.Host, components.Senses, s.senses, func(senses *components.SensesData, saved sensed) {
		senses.Facing = saved.facing
		clear(senses.Memories[copy(senses.Memories[:], saved.memories):])
	})
	reinstate(h.Host, components.Movement, s.intents, func(body *components.MovementData, intent ai.Vec2) { body.Intent = intent })
	h.Noises = append(h.Noises[:0], s.noises...)
	h.SetSearches(s.searches)
	h.Claims.Clear()
	h.Outdate()
}

func reinstate[C, T any](h *host.Host, component *donburi.ComponentType[C], list []ofEntity[T], write func(*C, T)) {
	for _, saved := range list {
		if data := host.Get(h, saved.entity, component); data != nil {
			write(data, saved.value)
		}
	}
}
