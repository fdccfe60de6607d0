// Package bench holds the workloads that ebimiso is measured by, each beside
// the code that a game would otherwise write. `go run ./table` prints the ratios,
// `go run ./paths` those of path finding, and `go run ./growth` how costs grow.
package bench

import (
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

// Sizes are the numbers of agents that each workload runs with.
var Sizes = []int{1_000, 10_000, 100_000}

const frame = time.Second / 60

// Workload is one job, done in several ways that must reach the same checksum.
type Workload struct {
	Name  string
	Impls []Impl
}

// Impl is one way to do a workload.
type Impl struct {
	Name string
	New  func(agents int) Run
}

// Run is a workload set up for some number of agents.
type Run struct {
	Prepare  func(tick int) // before each tick, and not timed
	Tick     func()
	Checksum func() uint32
}

// Workloads lists those that are measured by the agent.
var Workloads = []Workload{
	{"Mixed", []Impl{{"hand", mixedByHand}, {"ebimiso", mixed}, {"go-behaviortree", mixedByPeer}}},
	{"Guard", []Impl{{"hand", guardByHand}, {"ebimiso", ticked(guardGraph, 0)}}},
	{"Machine", []Impl{{"hand", machineByHand}, {"ebimiso", ticked(machineGraph, 0)}}},
	{"Utility", []Impl{{"hand", utilityByHand}, {"ebimiso", ticked(utilityGraph, 0)}, {"ebimiso-2-workers", ticked(utilityGraph, 2)}}},
	{"Condition", []Impl{{"ebimiso-go-leaf", condition(canShootInGo)}, {"ebimiso-expression", condition(canShootAsExpression)}}},
	{"Asleep", []Impl{{"ebimiso", asleep}}},
	{"Spawn", []Impl{{"hand", spawnByHand}, {"ebimiso", spawn}}},
	{"Request", []Impl{{"ebimiso", request}}},
	{"Snapshot", []Impl{{"ebimiso", snapshot}}},
}

type agentData struct{ id, sense, sum uint32 }

var agentComponent = donburi.NewComponentType[agentData]()

func (a *agentData) act(k uint32) { a.sum = a.sum*31 + k }

func (a *agentData) feels(bits uint32) bool { return a.sense&bits == 0 }

// crowd is a world of agents whose senses change as the workloads prescribe.
type crowd struct {
	world  donburi.World
	agents []*agentData
}

func newCrowd(agents int, others ...donburi.IComponentType) *crowd {
	c := &crowd{world: donburi.NewWorld()}
	for id, e := range c.world.CreateMany(agents, append(others, agentComponent)...) {
		a := agentComponent.Get(c.world.Entry(e))
		a.id, c.agents = uint32(id), append(c.agents, a)
	}
	return c
}

func (c *crowd) run(tick func()) Run {
	return Run{Tick: tick, Prepare: c.sense, Checksum: func() (total uint32) {
		for _, a := range c.agents {
			total += a.sum
		}
		return total
	}}
}

func (c *crowd) sense(tick int) {
	for _, a := range c.agents {
		a.sense = senseAt(a.id, tick)
	}
}

// senseAt changes every 32 ticks, and for each agent at another.
func senseAt(id uint32, tick int) uint32 {
	x := id*2654435761 + ((uint32(tick)+id)>>5)*2246822519
	x ^= x >> 15
	x *= 2246822519
	return x ^ x>>13
}

// byHand ticks as a game does today: one function, inside donburi's Each.
func (c *crowd) byHand(think func(*donburi.Entry)) Run {
	query := donburi.NewQuery(filter.Contains(agentComponent))
	return c.run(func() { query.Each(c.world, think) })
}

// brains gives every agent a graph, and returns the system that ticks them.
func (c *crowd) brains(graph *ai.Graph, options systems.Options) *systems.Behaviours {
	options.OnFault = func(f *ai.Fault) { panic(f) }
	brains := systems.NewBehaviours(c.world, options)
	for agent := range brains.Agents() {
		agent.Swap(graph)
	}
	return brains
}

func ticked(graph *ai.Graph, workers int) func(int) Run {
	return func(agents int) Run {
		c := newCrowd(agents, components.Behaviour)
		brains := c.brains(graph, systems.Options{Workers: workers})
		return c.run(func() { brains.Update(frame) })
	}
}

func feels(name string, bits uint32) ai.Perception {
	return ai.Isolated(components.Check(name, agentComponent, func(_ *ai.Context, a *agentData) bool { return a.feels(bits) }))
}

func act(k uint32) ai.Node {
	return ai.Isolated(components.Do("Act", agentComponent, func(_ *ai.Context, a *agentData) ai.Status {
		a.act(k)
		return ai.Running
	}))
}
