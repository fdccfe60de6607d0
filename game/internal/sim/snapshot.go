package sim

import (
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/systems"
)

// A Snapshot is a copy in memory of a whole simulation.
type Snapshot interface {
	// Size estimates the memory that it holds, in bytes.
	Size() int
}

// Reuse returns an earlier snapshot if it is a *T, and otherwise a new one.
func Reuse[T any](earlier Snapshot) *T {
	if s, ok := any(earlier).(*T); ok {
		return s
	}
	return new(T)
}

// Clone returns a copy of a game's state that shares no slices with it.
func Clone[T any](state T) (clone T) {
	if err := plain.Copy(reflect.ValueOf(&clone).Elem(), reflect.ValueOf(&state).Elem()); err != nil {
		panic(err) // only a MarshalBinary can fail, and that of a random stream does not
	}
	return clone
}

// RestoreBrains puts the AI back, on the behaviours as they are now, and reports what does not fit
// those. successors gives the entity that stands for each in the snapshot, or is nil if all are the same.
func RestoreBrains(brains *systems.Behaviours, s *systems.Snapshot, successors map[donburi.Entity]donburi.Entity) ([]ai.Restart, error) {
	var entityOf func(donburi.Entity) (donburi.Entity, bool)
	if successors != nil {
		entityOf = func(was donburi.Entity) (donburi.Entity, bool) {
			e, ok := successors[was]
			return e, ok
		}
	}
	restarts, err := brains.Restore(s, entityOf)
	if err != nil {
		return nil, err
	}
	return append(restarts, brains.Reload()...), nil
}

// Successors pairs the entities of a snapshot with the present ones, in order.
func Successors(then, now []donburi.Entity) map[donburi.Entity]donburi.Entity {
	successors := make(map[donburi.Entity]donburi.Entity, len(then))
	for i, e := range then {
		successors[e] = now[i]
	}
	return successors
}
