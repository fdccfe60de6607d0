package life

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/systems"
)

type snapshot struct {
	state    State
	records  []record
	entities []donburi.Entity // of the records
	brains   systems.Snapshot
}

func (s *snapshot) Size() int { return len(s.records) * 1500 }

// Snapshot copies the village, into the storage of an earlier snapshot unless that is nil.
func (v *Village) Snapshot(reuse sim.Snapshot) (sim.Snapshot, error) {
	s := sim.Reuse[snapshot](reuse)
	s.state, s.records, s.entities = sim.Clone(v.State), v.records(), append(s.entities[:0], v.members...)
	return s, v.Brains.Snapshot(&s.brains)
}

// Restore goes back to a snapshot of any village, with every member made again.
// If the file of one of its objects is gone, that is an error, and nothing changes.
func (v *Village) Restore(from sim.Snapshot) (err error) {
	s := from.(*snapshot)
	for _, r := range s.records {
		if r.Thing == nil {
			continue
		}
		if _, err := v.objectData(r.Thing.Kind); err != nil {
			return fmt.Errorf("member %d: %w", r.ID, err)
		}
	}
	for i, member := range slices.Backward(v.members) {
		v.World.Remove(member)
		v.members = v.members[:i]
	}
	if err := v.fill(sim.Clone(s.state), s.records); err != nil {
		return err
	}
	v.Happenings = nil
	v.Restarts, err = sim.RestoreBrains(v.Brains, &s.brains, sim.Successors(s.entities, v.members))
	return err
}
