package herd

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/systems"
)

// Folder is where the behaviours are, in the assets.
const Folder = "behaviours/swarm"

// Paradigm is which of the graphs the animals run.
type Paradigm uint8

// The paradigms, and how many there are.
const (
	Tree Paradigm = iota
	Machine
	Utility
	Paradigms
)

var graphIDs = [Paradigms]string{"tree", "machine", "utility"}

// Detail is how often the animals think.
type Detail uint8

// The levels of detail, and how many there are.
const (
	Full       Detail = iota // all of them in every step
	ByDistance               // by Bands
	InTurns                  // one in TurnShare in each step
	Details
)

// TurnShare is how many steps it takes for all to have a turn, under InTurns.
const TurnShare = 8

// Bands give the time between an animal's thoughts by its distance from the wolf.
var Bands = [...]struct {
	Within float64
	Every  time.Duration
}{{120, 0}, {280, 100 * time.Millisecond}, {1e9, 300 * time.Millisecond}}

func (h *Herd) loadBrains(assets fs.FS) error {
	h.Library = systems.NewLibrary(leaves...)
	if err := h.Library.Load(assets, Folder).Err(); err != nil {
		return err
	}
	var missing error
	for _, id := range graphIDs {
		if _, err := h.Library.Graph(id); err != nil {
			missing = errors.Join(missing, fmt.Errorf("%s: %w", Folder, err))
		}
	}
	h.Brains = systems.NewBehaviours(h.World, systems.Options{
		Seed:     h.Seed,
		Game:     h,
		Library:  h.Library,
		Position: func(e *donburi.Entry) (ai.Vec2, bool) { return animal.Get(e).At, true },
	})
	return missing
}

// give puts agents on the graph of the herd's paradigm.
func (h *Herd) give(agents ...*ai.Instance) {
	graph, err := h.Library.Graph(graphIDs[h.Paradigm])
	if err != nil {
		slog.Warn("the animals keep the behaviour that they have", "error", err)
		return
	}
	for _, agent := range agents {
		agent.Swap(graph)
	}
}

func (h *Herd) configure(in Input) {
	if in.Paradigm != h.Paradigm {
		h.Paradigm = in.Paradigm
		h.give(h.agents...)
	}
	if in.Detail != h.Detail {
		h.Detail = in.Detail
		for i := range h.Animals {
			h.setBand(i, 0)
		}
		h.limitTicks()
	}
	h.Workers = in.Workers
	h.Brains.SetWorkers(in.Workers)
}

func (h *Herd) limitTicks() {
	most := 0
	if h.Detail == InTurns {
		most = (len(h.Animals) + TurnShare - 1) / TurnShare
	}
	h.Brains.SetMaxTicks(most)
}

// think is all of the AI's work in a step, choosing the level of detail included.
func (h *Herd) think() {
	if h.Detail == ByDistance {
		for i := range h.Animals {
			squared, band := h.Wolf.squaredDistance(h.Animals[i].At), uint8(0)
			for squared > Bands[band].Within*Bands[band].Within {
				band++
			}
			h.setBand(i, band)
		}
	}
	h.Brains.Update(sim.Step)
}

func (h *Herd) setBand(i int, band uint8) {
	if a := &h.Animals[i]; a.Band != band {
		a.Band = band
		h.agents[i].SetSchedule(ai.Schedule{Every: Bands[band].Every})
	}
}
