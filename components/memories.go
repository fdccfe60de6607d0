package components

import (
	"iter"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// MaxMemories is how many entities an agent remembers, unless its MemorySize says otherwise.
const MaxMemories = 8

// Sighting is where an entity was last seen or heard.
type Sighting struct {
	Entity ai.Entity
	At     ai.Vec2
	Age    time.Duration
}

// overflow holds the memories beyond those of SensesData.Memories. It is behind a
// pointer, which keeps that type comparable, and knows its owner, so that a copy gets its own.
type overflow struct {
	owner *SensesData
	slots []Sighting
}

func (s *SensesData) memorySize() int {
	if s.MemorySize <= 0 {
		return MaxMemories
	}
	return s.MemorySize
}

// slots returns the places for memories, in use or not.
func (s *SensesData) slots() [2][]Sighting {
	if s.more == nil {
		return [2][]Sighting{s.Memories[:]}
	}
	return [2][]Sighting{s.Memories[:], s.more.slots}
}

// own must come before any change to the slots.
func (s *SensesData) own() {
	if s.more != nil && s.more.owner != s {
		s.more = &overflow{s, slices.Clone(s.more.slots)}
	}
}

func (s *SensesData) addSlot() *Sighting {
	if s.more == nil {
		s.more = &overflow{owner: s}
	}
	s.more.slots = append(s.more.slots, Sighting{})
	return &s.more.slots[len(s.more.slots)-1]
}

// Sightings yields everything that the agent remembers.
func (s *SensesData) Sightings() iter.Seq[Sighting] {
	return func(yield func(Sighting) bool) {
		for _, slots := range s.slots() {
			for _, memory := range slots {
				if memory.Entity != 0 && !yield(memory) {
					return
				}
			}
		}
	}
}

// Remember records that an entity is at a place now. Seeing and hearing call it
// automatically. If the memory is full, the oldest sighting is dropped, except that of an
// entity that the agent is following.
func (s *SensesData) Remember(e ai.Entity, at ai.Vec2) { s.remember(e, at) }

// Learn is like Remember, for a sighting by another agent. It replaces an existing memory
// only if that memory is older.
func (s *SensesData) Learn(news Sighting) {
	if news.Age < s.Memory {
		s.store(news)
	}
}

// remember reports whether the memory is too small even for what is being sensed at this moment.
func (s *SensesData) remember(e ai.Entity, at ai.Vec2) (overwhelmed bool) {
	return s.store(Sighting{Entity: e, At: at})
}

func (s *SensesData) store(news Sighting) (overwhelmed bool) {
	e := news.Entity
	s.own()
	var room *Sighting
	size, count := s.memorySize(), 0
	for _, slots := range s.slots() {
		for i := range slots {
			memory := &slots[i]
			if count++; memory.Entity == e {
				if news.Age == 0 || news.Age < memory.Age {
					*memory = news
				}
				return false
			}
			if count <= size && (room == nil || room.Entity != 0 && (memory.Entity == 0 || memory.Age > room.Age)) && !s.outranks(memory.Entity, e) {
				room = memory
			}
		}
	}
	if count < size && (room == nil || room.Entity != 0) {
		room = s.addSlot()
	}
	if room == nil || room.Entity != 0 && room.Age < news.Age {
		return true
	}
	overwhelmed = room.Entity != 0 && room.Age == 0
	*room = news
	return overwhelmed
}

// follow keeps an entity's place in memory, until three others have been followed since.
func (s *SensesData) follow(e ai.Entity) {
	if e == 0 || s.followed[0] == e {
		return
	}
	i := slices.Index(s.followed[:], e)
	if i < 0 {
		i = len(s.followed) - 1
	}
	copy(s.followed[1:], s.followed[:i])
	s.followed[0] = e
}

// outranks reports whether one entity keeps its place against another. Of two
// that are followed, the later takes it only if there is room for no others.
func (s *SensesData) outranks(held, newcomer ai.Entity) bool {
	return held != 0 && slices.Contains(s.followed[:], held) && (newcomer != s.followed[0] || s.memorySize() >= len(s.followed))
}

// Recall returns the memory of an entity, unless it has faded.
func (s *SensesData) Recall(e ai.Entity) (Sighting, bool) {
	for memory := range s.Sightings() {
		if memory.Entity == e {
			return memory, true
		}
	}
	return Sighting{}, false
}

// Fade ages the memories by dt. systems.Behaviours calls it automatically.
func (s *SensesData) Fade(dt time.Duration) {
	s.own()
	for _, slots := range s.slots() {
		for i := range slots {
			if memory := &slots[i]; memory.Entity != 0 {
				if memory.Age += dt; memory.Age >= s.Memory-s.Memory/1e6 {
					*memory = Sighting{}
				}
			}
		}
	}
}

// copyMemories appends the slots up to the last that is in use.
func (s *SensesData) copyMemories(list []Sighting) []Sighting {
	slots := s.slots()
	list = append(append(list, slots[0]...), slots[1]...)
	for len(list) > 0 && list[len(list)-1].Entity == 0 {
		list = list[:len(list)-1]
	}
	return list
}

func (s *SensesData) setMemories(list []Sighting) {
	first := copy(s.Memories[:], list)
	clear(s.Memories[first:])
	if s.own(); s.more != nil {
		s.more.slots = s.more.slots[:0]
	}
	for _, memory := range list[first:] {
		*s.addSlot() = memory
	}
}
