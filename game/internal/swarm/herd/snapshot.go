package herd

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/systems"
)

type snapshot struct {
	State
	doing    [Activities]int
	thoughts int
	entities []donburi.Entity
	brains   systems.Snapshot

	animalSize int // the most so far, since storage is kept
}

func (s *snapshot) Size() int { return 4*len(s.Grass) + s.animalSize*cap(s.Animals) }

// sizePerAnimal is about what a snapshot holds of an animal, its agent included.
func (s *State) sizePerAnimal() int {
	size := [Paradigms]int{Tree: 410, Machine: 410, Utility: 510}[s.Paradigm]
	if s.Detail == ByDistance {
		size += 190 // for its schedule
	}
	return size
}

// Snapshot copies the herd, into the storage of an earlier snapshot unless that is nil.
func (h *Herd) Snapshot(reuse sim.Snapshot) (sim.Snapshot, error) {
	s := sim.Reuse[snapshot](reuse)
	if cap(s.Animals) > 2*len(h.Animals) {
		s = new(snapshot) // the herd has shrunk
	}
	s.copyFrom(&h.State)
	s.animalSize = max(s.animalSize, h.sizePerAnimal())
	s.doing, s.thoughts, s.entities = h.Doing, h.Thoughts, append(s.entities[:0], h.entities...)
	return s, h.Brains.Snapshot(&s.brains)
}

// copyFrom keeps its own storage.
func (s *State) copyFrom(from *State) {
	s.Fences = append(s.Fences[:0], from.Fences...)
	s.Grass = append(s.Grass[:0], from.Grass...)
	s.Animals = append(s.Animals[:0], from.Animals...)
	copied := *from
	copied.Fences, copied.Grass, copied.Animals = s.Fences, s.Grass, s.Animals
	*s = copied
}

// Restore goes back to a snapshot of any herd. It removes the animals that came later, and makes again those that have gone.
func (h *Herd) Restore(from sim.Snapshot) (err error) {
	s := from.(*snapshot)
	h.shrink(len(s.Animals))
	for _, a := range s.Animals[len(h.Animals):] {
		h.add(a)
	}
	h.restoreLand(&s.State)
	h.copyFrom(&s.State)
	h.Doing, h.Thoughts = s.doing, s.thoughts
	h.limitTicks()
	var successors map[donburi.Entity]donburi.Entity
	if !slices.Equal(s.entities, h.entities) {
		successors = sim.Successors(s.entities, h.entities)
	}
	h.Restarts, err = sim.RestoreBrains(h.Brains, &s.brains, successors)
	return err
}

func (h *Herd) restoreLand(s *State) {
	if s.Seed != h.Seed {
		h.Land = newLand(s.Seed)
	} else if slices.Equal(s.Fences, h.Fences) {
		return
	}
	for _, cell := range h.Fences {
		h.Land.cover(cell, h.Land.natural[cell])
	}
	for _, cell := range s.Fences {
		h.Land.cover(cell, Fence)
	}
	h.Land.findWater()
}
