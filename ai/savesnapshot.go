package ai

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/savefile"
)

// SaveSnapshot is a snapshot from which another goroutine can write a save. It
// holds the entities' ids too. The zero value is empty, and taking one again reuses the storage of its agents.
type SaveSnapshot struct {
	copied   Snapshot
	entities []Entity // of the copied agents
	ids      []entityID
	size     int // of the last save
}

type entityID struct {
	entity Entity
	id     uint64
}

// SnapshotForSave copies what [Runtime.Save] would write. Call it between updates,
// and not while into is being saved. idOf is as for Save, and is called only before this returns.
func (rt *Runtime) SnapshotForSave(into *SaveSnapshot, idOf func(Entity) uint64) error {
	rt.mustBeIdle("SnapshotForSave")
	id := rt.savedID(idOf)
	if err := rt.snapshot(&into.copied, func(any) any { return rt.captureSaved(id) }); err != nil {
		return err
	}
	into.entities, into.ids = into.entities[:0], into.ids[:0]
	for _, in := range into.copied.agents {
		into.entities = append(into.entities, in.entity)
	}
	note := func(e Entity) { into.ids = append(into.ids, entityID{e, id(e)}) }
	if host, ok := rt.options.Host.(savefile.SectionHost); ok {
		host.EachEntity(func(e uint64) { note(Entity(e)) })
	} else {
		into.eachEntity(note)
	}
	return nil
}

// eachEntity searches the copy for entities, for a runtime whose host cannot list them.
func (s *SaveSnapshot) eachEntity(visit func(Entity)) {
	keep := func(e plain.Entity) plain.Entity {
		if e != 0 {
			visit(Entity(e))
		}
		return e
	}
	for in := range s.agents {
		visit(in.entity)
		in.mapEntities(keep)
	}
	if s.copied.world != nil {
		plain.MapEntities(reflect.ValueOf(s.copied.world).Elem(), keep)
	}
}

// agents yields the copies. Each is valid until the next.
func (s *SaveSnapshot) agents(yield func(*Instance) bool) {
	simple := new(Instance)
	simple.block = raw.BlockOf(simple.inline[:])
	for i := range s.copied.briefs {
		in, b := simple, &s.copied.briefs[i]
		if b.whole {
			in = s.copied.wholes[i]
		} else {
			b.expand(in)
		}
		if in.entity, in.serial = s.entities[i], b.serial; !yield(in) {
			return
		}
	}
}

// Save returns the bytes that [Runtime.Save] would have returned when the snapshot was
// taken. It does not touch the runtime or the game, so one other goroutine may call it
// while the game keeps running.
func (s *SaveSnapshot) Save() ([]byte, error) {
	if !s.copied.taken {
		return nil, fmt.Errorf("ai: cannot save: %w", errEmptySnapshot)
	}
	ids := make(map[Entity]uint64, len(s.ids))
	for _, known := range s.ids {
		ids[known.entity] = known.id
	}
	return writeSave(savedHead{s.copied.timeline, s.copied.planQueue}, s.agents, s.copied.world, func(e Entity) uint64 { return ids[e] }, &s.size)
}

var errEmptySnapshot = errors.New("the snapshot is empty; take one first")
