package fight

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/systems"
)

type snapshot struct {
	state    State
	fighters [2]Fighter
	entities [2]donburi.Entity
	brains   systems.Snapshot
}

func (*snapshot) Size() int { return 3 << 10 }

// Snapshot copies the fight, into the storage of an earlier snapshot unless that is nil.
func (f *Fight) Snapshot(reuse sim.Snapshot) (sim.Snapshot, error) {
	s := sim.Reuse[snapshot](reuse)
	s.state, s.fighters, s.entities = sim.Clone(f.State), [2]Fighter{*f.Fighter(Player), *f.Fighter(Enemy)}, f.Entities
	return s, f.Brains.Snapshot(&s.brains)
}

// Restore goes back to a snapshot of any fight. It reports the progress that no longer fits the behaviour files.
func (f *Fight) Restore(from sim.Snapshot) ([]ai.Restart, error) {
	s := from.(*snapshot)
	f.State, *f.Fighter(Player), *f.Fighter(Enemy) = sim.Clone(s.state), s.fighters[Player], s.fighters[Enemy]
	return sim.RestoreBrains(f.Brains, &s.brains, sim.Successors(s.entities[:], f.Entities[:]))
}
