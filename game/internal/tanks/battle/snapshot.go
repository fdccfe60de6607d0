package battle

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/systems"
)

type snapshot struct {
	state  State
	tanks  []savedTank // the player's first
	brains systems.Snapshot
}

func (s *snapshot) Size() int { return 3000 + 1200*len(s.tanks) }

// Snapshot copies the battle, into the storage of an earlier snapshot unless that is nil.
func (b *Battle) Snapshot(reuse sim.Snapshot) (sim.Snapshot, error) {
	s := sim.Reuse[snapshot](reuse)
	s.state, s.tanks = sim.Clone(b.State), b.savedTanks()
	return s, b.Brains.Snapshot(&s.brains)
}

// Restore goes back to a snapshot of any battle, with every enemy made again.
// It reports the progress that no longer fits the behaviour files.
func (b *Battle) Restore(from sim.Snapshot) ([]ai.Restart, error) {
	s := from.(*snapshot)
	b.clearField()
	b.fill(sim.Clone(s.state), s.tanks[0], s.tanks[1:])
	b.Happenings = nil
	successors := sim.Successors(s.state.Enemies, b.Enemies)
	successors[s.state.Player] = b.Player
	return sim.RestoreBrains(b.Brains, &s.brains, successors)
}
