// Package herd is the swarm scene's simulation: animals that graze, flock, go to
// water and flee from a wolf, each on a graph of its own. It has no graphics.
//
// A leaf reads the land and the census, which stand still while the agents
// tick, and writes only to its own animal. So any number of workers may tick
// them, and what animals do to each other and to the grass happens afterwards.
package herd

import (
	"fmt"
	"io/fs"
	"math"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/systems"
)

// The usual and the greatest number of animals.
const (
	DefaultAgents = 10_000
	MaxAgents     = 100_000
)

// Herd is the whole simulation.
type Herd struct {
	State
	Land *Land

	World    donburi.World
	Brains   *systems.Behaviours
	Library  *library.Library
	Restarts []ai.Restart // the nodes that did not fit when a save was loaded

	Workers  int             // changes nothing but the speed, so it is not saved
	Doing    [Activities]int // how many animals, in the latest step
	Thoughts int             // how many acted in the latest step

	entities []donburi.Entity // of Animals
	agents   []*ai.Instance
	census   census
}

// State is what a save holds beside the AI's own state.
type State struct {
	Seed     uint64
	Frame    int
	Random   sim.Random
	Paradigm Paradigm
	Detail   Detail
	Wolf     Wolf
	Counts   Counts
	Fences   []int     // cells, in ascending order
	Grass    []float32 // of each cell, from 0 (bare) to 1

	// Animals holds the components themselves, side by side, and never moves.
	Animals []Animal
}

// Counts says how often animals have begun each thing.
type Counts struct{ Meals, Drinks, Scares int }

// Wolf is what the animals flee from.
type Wolf struct {
	Present bool
	At      ai.Vec2
}

// Input is what the player does in one step.
type Input struct {
	Wolf     Wolf
	Paradigm Paradigm
	Detail   Detail
	Workers  int
	Agents   int

	// Fence builds, and Clear removes, fences along the wolf's way.
	Fence, Clear bool
}

// New returns a herd of so many animals, or DefaultAgents for 0.
func New(assets fs.FS, seed uint64, agents int) (*Herd, error) {
	if agents < 0 || agents > MaxAgents {
		return nil, fmt.Errorf("the number of agents is %d; use 1 to %d", agents, MaxAgents)
	}
	if agents == 0 {
		agents = DefaultAgents
	}
	h, err := newEmpty(assets, seed)
	if err != nil {
		return nil, err
	}
	h.Grass = h.Land.newGrass()
	h.resize(agents)
	return h, nil
}

func newEmpty(assets fs.FS, seed uint64) (*Herd, error) {
	h := &Herd{
		State: State{Seed: seed, Random: sim.NewRandom(seed), Animals: make([]Animal, 0, MaxAgents)},
		Land:  newLand(seed),
		World: donburi.NewWorld(),
	}
	return h, h.loadBrains(assets)
}

// Unchanged returns the input that keeps every setting, and the wolf, as it is.
func (h *Herd) Unchanged() Input {
	return Input{Wolf: h.Wolf, Paradigm: h.Paradigm, Detail: h.Detail, Workers: h.Workers, Agents: len(h.Animals)}
}

// Step advances one tick. It hands the AI's part to timed, which must call it
// once; nil does just that.
func (h *Herd) Step(in Input, timed func(think func())) {
	h.Frame++
	h.fence(in)
	h.Wolf = in.Wolf
	h.configure(in)
	h.resize(min(max(in.Agents, 1), MaxAgents))
	h.census.take(h)
	if timed == nil {
		h.think()
	} else {
		timed(h.think)
	}
	h.live()
	h.Land.grow(h.Grass)
}

// founders is how many animals start a herd of their own. The rest join one.
const founders = 18

func (h *Herd) resize(count int) {
	if count == len(h.Animals) {
		return
	}
	h.shrink(count)
	for len(h.Animals) < count {
		h.add(h.newcomer(count))
		h.give(h.agents[len(h.agents)-1])
	}
	h.limitTicks()
}

// shrink removes the animals beyond a count.
func (h *Herd) shrink(count int) {
	for last := len(h.Animals) - 1; last >= count; last-- {
		h.World.Remove(h.entities[last])
		h.Animals, h.entities, h.agents = h.Animals[:last], h.entities[:last], h.agents[:last]
	}
}

func (h *Herd) newcomer(count int) Animal {
	r := &h.Random
	if len(h.Animals) < founders {
		heading := sim.Direction(r.Between(0, 2*math.Pi))
		return Animal{At: h.Land.anywhere(r), Velocity: heading.Scale(strolling), Hunger: r.Between(0, 0.7), Thirst: r.Between(0, 0.8)}
	}
	// At the start herds grow round their founders, and later round anyone.
	mother, spread := h.Animals[r.IntN(founders)], math.Sqrt(float64(count)/founders/comfort(count))*patchSize*0.6
	if h.Frame > 0 {
		mother, spread = h.Animals[r.IntN(len(h.Animals))], 14
	}
	a := Animal{At: mother.At, Velocity: mother.Velocity}
	a.Hunger, a.Thirst = clamp(mother.Hunger+r.Between(-0.08, 0.08)), clamp(mother.Thirst+r.Between(-0.02, 0.02))
	for range 8 {
		at := mother.At.Add(sim.Direction(r.Between(0, 2*math.Pi)).Scale(spread * math.Sqrt(r.Between(0, 1))))
		if h.Land.isOpen(at) {
			a.At = at
			break
		}
	}
	return a
}

// add makes an animal's entity and its agent, which has no graph yet.
func (h *Herd) add(a Animal) {
	a.id = uint32(len(h.Animals) + 1)
	h.Animals = append(h.Animals, a)
	e := h.World.Create(animal, components.Behaviour)
	animal.Set(h.World.Entry(e), &h.Animals[len(h.Animals)-1])
	agent, err := h.Brains.Agent(e)
	if err != nil {
		panic(err) // it has just been given a Behaviour
	}
	h.entities, h.agents = append(h.entities, e), append(h.agents, agent)
}

// ID returns the lasting number of an entity's animal, from 1, or 0 if it is gone.
func (h *Herd) ID(e donburi.Entity) uint64 {
	if !h.World.Valid(e) {
		return 0
	}
	return uint64(animal.Get(h.World.Entry(e)).id)
}

func clamp(x float64) float64 {
	switch {
	case x < 0:
		return 0
	case x > 1:
		return 1
	}
	return x
}
