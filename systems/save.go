package systems

import (
	"cmp"
	"math"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
)

// Snapshot is a copy in memory of a world's AI state, for rewinding and rollback. The
// zero Snapshot is empty, and taking a new snapshot into the same value reuses its
// storage.
type Snapshot struct {
	agents   ai.Snapshot
	library  *library.Library
	revision uint64 // of the library, as the agents had followed it
}

// Snapshot copies all AI state: progress, keys, events, clocks, random streams, needs,
// memories, movement intent, claims, and every module's state. Like Restore, Save and
// Load, it must be called between updates.
func (b *Behaviours) Snapshot(into *Snapshot) error {
	b.driver.Sync()
	into.library, into.revision = b.library.Library, b.library.revision
	return b.runtime.Snapshot(&into.agents)
}

// Restore puts the AI state back, and calls no hooks. Restore the game's own entities
// first. entityOf maps an entity in the snapshot to the current entity, or reports false
// if there is none. If entityOf is nil, entities are unchanged. An agent that was not in
// the snapshot starts its graph afresh. After an error, nothing has changed.
func (b *Behaviours) Restore(s *Snapshot, entityOf func(donburi.Entity) (donburi.Entity, bool)) ([]ai.Restart, error) {
	var mapping func(ai.Entity) (ai.Entity, bool)
	if entityOf != nil {
		mapping = func(was ai.Entity) (ai.Entity, bool) {
			e, ok := entityOf(donburi.Entity(was))
			return ai.Entity(e), ok
		}
	}
	b.driver.Sync()
	restarts, err := b.runtime.Restore(&s.agents, mapping)
	if err != nil {
		return nil, err
	}
	if b.library.revision = s.revision; s.library != b.library.Library {
		b.library.revision = math.MaxUint64 // no library has it, so the agents will move to this one's graphs
	}
	return restarts, nil
}

// Save returns what Snapshot copies, as the versioned JSON of docs/saving.md. idOf
// returns the game's own persistent id for a live entity, or 0 to leave the entity out.
// If idOf is nil, the entity's number is used. The same state and ids give the same
// bytes.
func (b *Behaviours) Save(idOf func(donburi.Entity) uint64) ([]byte, error) {
	b.Reload()
	return b.runtime.Save(forRuntime(idOf))
}

func forRuntime(idOf func(donburi.Entity) uint64) func(ai.Entity) uint64 {
	if idOf == nil {
		return nil
	}
	return func(e ai.Entity) uint64 { return idOf(donburi.Entity(e)) }
}

// SnapshotForSave copies what Save would write, so that another goroutine can write
// it with [ai.SaveSnapshot.Save]. idOf is as for Save. It is called only before this
// returns, so it may read the world. Do not take a snapshot again while it is being saved.
func (b *Behaviours) SnapshotForSave(into *ai.SaveSnapshot, idOf func(donburi.Entity) uint64) error {
	b.Reload()
	return b.runtime.SnapshotForSave(into, forRuntime(idOf))
}

// Load is like Restore, for the bytes that Save returned. First recreate the game's
// entities with their components. A Behaviour component may be empty. entityOf returns
// the entity for a saved id, or false if there is none. If entityOf is nil, each id is
// used as the entity's number.
//
// Load looks for each graph by its id: first in the graphs argument, then in the library,
// and then on the agents. If a graph has been edited since the save, Load reports any
// progress that it could not keep.
func (b *Behaviours) Load(save []byte, entityOf func(id uint64) (donburi.Entity, bool), graphs ...*ai.Graph) ([]ai.Restart, error) {
	var mapping func(uint64) (ai.Entity, bool)
	if entityOf != nil {
		mapping = func(id uint64) (ai.Entity, bool) {
			e, ok := entityOf(id)
			return ai.Entity(e), ok
		}
	}
	named, running := b.library.lookup(graphs), map[string]*ai.Graph{}
	for agent := range b.Agents() {
		if g := agent.Graph(); g != nil {
			running[g.ID()] = g
		}
	}
	return b.runtime.Load(save, mapping, func(id string) *ai.Graph { return cmp.Or(named(id), running[id]) })
}
