package ai

import (
	"cmp"
	"iter"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebimiso/ebimiso/internal/halt"
)

// Options configure a [Runtime]. The zero value works.
type Options struct {
	Seed     uint64       // of every agent's random stream
	Game     any          // for Context.Game
	Services []any        // for Service
	Logger   *slog.Logger // nil means slog.Default

	// OnFault is called when a panic in a leaf or hook has stopped an agent. If OnFault
	// is nil, the fault is logged. To let the panic propagate, panic with the fault.
	OnFault func(*Fault)

	// Workers is how many goroutines tick the agents whose graphs are entirely
	// [Isolated]. Those agents tick first. The rest then tick in order on the calling
	// goroutine, except that long runs of observers also use the workers; see
	// [Builder.Observes]. Every number above 0 gives the same result. With 0, all agents
	// tick in one sequence.
	Workers int

	// MaxTicks caps how many agents tick in one update; 0 is no cap. Agents take turns,
	// and each gets the time that really passed.
	MaxTicks int

	// PlanBudget caps how many states all planners together examine in one update; 0 is
	// no cap. Planners take turns, and continue in a later update.
	PlanBudget int

	// Host is the world that the agents live in, or nil for none.
	Host Host
}

// Host is the interface between the runtime and a world of entities, such as an ECS.
// Package world implements it for donburi, so you need it only to support another ECS.
type Host interface {
	// Agent returns the entity's agent, or nil. If sync is true, it first applies any
	// changes that the game has made to the entity. If sync is false, it must change
	// nothing, because workers may be calling it.
	Agent(e Entity, sync bool) *Instance
	// Despawn removes the entity if it still exists, detaching its agent first.
	Despawn(e Entity)
	// Forget is called for an agent that a restore has detached without calling its
	// hooks.
	Forget(in *Instance)
	// Exists reports whether the entity is in the world.
	Exists(e Entity) bool
	// Capture returns a pointer to a copy of the AI state that the host itself keeps. The
	// copy must be plain data; see [State]. reuse is nil or an earlier result. For a
	// save, the copy includes only the entities that saved accepts, in an order that a
	// load preserves.
	Capture(reuse any, saved func(Entity) bool) any
	// Reinstate restores state that Capture returned. state is nil for a save that has
	// none. The agents have already been restored, and each [Restorer] is called
	// afterwards.
	Reinstate(state any)
}

// WorkerHost is a [Host] that keeps caches, which workers must not fill.
type WorkerHost interface {
	// SetOnWorkers is called with true just before workers tick agents, and with false once they are done.
	SetOnWorkers(on bool)
}

// ObserverHost is a [Host] whose world can be read from workers; see [Builder.Observes].
type ObserverHost interface {
	// SetObserving is called with true just before workers tick these agents, and with false once they are done.
	SetObserving(agents []*Instance, on bool)
}

// Body is one agent's entity, as a [Host] presents it to the runtime. Only hosts need it.
// If it is a [slog.LogValuer], log messages use that value to name the entity.
type Body interface {
	// Prepare is called before each tick, perhaps on a worker. When it is not on a
	// worker, it may detach the agent.
	Prepare()
	// Interrupted is called after the agent was swapped, paused, stopped or the like.
	Interrupted()
}

// Runtime ticks a set of agents, and holds what they share. Use a Runtime and its agents
// from one goroutine only.
type Runtime struct {
	options     Options
	agents      []*Instance     // by serial; detached ones linger until the list is compacted
	naps        []time.Duration // by place in agents: how long each that naps has left, and otherwise 0
	napWorkers  int             // Options.Workers in the latest update, which decides who may nap
	hasSleepers atomic.Bool     // or once had
	spare       []*Instance     // a list for Restore to reuse
	saveSize    int             // of the last save, as a guess at the next
	restoring   mover           // kept here so that Restore allocates nothing
	expanded    Instance        // and likewise
	departures  uint64          // grows whenever an agent is detached
	lingering   int
	lastSerial  uint64

	updates  uint64                // how many updates have begun, which dates events
	writes   uint64                // see Context.Writes
	elapsed  [Manual]time.Duration // the time given to each phase
	ticking  int                   // how many updates are under way, one inside another
	contexts []*Context            // one for each level of agents' code calling into others
	depth    int
	effects  []effect
	applied  int            // how many of them
	resume   [Manual]uint64 // under MaxTicks, the serial whose turn is next
	lapEnd   [Manual]uint64 // and the last serial of this lap
	plans    planBudget
	jobs     jobs

	profile *profile // nil unless it is profiling

	workers  []*worker
	rest     []*Instance // those that the workers left, in order
	merged   worker      // gathers their effects in order
	working  sync.WaitGroup
	warned   map[warning]bool
	warnLock sync.Mutex
}

// NewRuntime returns a runtime with no agents.
func NewRuntime(options Options) *Runtime { return &Runtime{options: options} }

// SetWorkers changes [Options.Workers].
func (rt *Runtime) SetWorkers(n int) { rt.options.Workers = n }

// SetMaxTicks changes [Options.MaxTicks].
func (rt *Runtime) SetMaxTicks(n int) { rt.options.MaxTicks = n }

// NewInstance adds an agent that runs g with no ECS. Its entity is its serial number.
func (rt *Runtime) NewInstance(g *Graph) *Instance {
	in := new(Instance)
	rt.Attach(in, Entity(rt.lastSerial+1), nil)
	in.start(g)
	return in
}

// Attach turns in, which must be a zero Instance, into the agent of an entity. The agent
// has no graph yet. The Instance may be a field of the body. Attach is for implementers
// of [Host].
func (rt *Runtime) Attach(in *Instance, e Entity, body Body) {
	if in.rt != nil {
		panic("ai: Attach was given an Instance that has been attached before")
	}
	rt.compact()
	rt.lastSerial++
	in.flags, in.rt, in.entity, in.body, in.serial = stopped, rt, e, body, rt.lastSerial
	in.random = mix(mix(rt.options.Seed+goldenGamma) + in.serial)
	rt.agents = append(rt.agents, in)
}

// Detach stops an agent permanently, at once. If the agent's own code is running, that
// call is its last.
func (rt *Runtime) Detach(in *Instance) {
	if in.flags&gone == gone {
		return
	}
	if in.flags&detached == 0 {
		rt.lingering++
		rt.departures++
	}
	in.flags = in.flags&^stopped | detached
	for _, c := range rt.contexts[:rt.depth] {
		if c.agent == in {
			c.halted, c.source = true, departed
			c.frame = new(*c.frame) // the call may go on using its node, while pushed graphs are dropped
		}
	}
	in.stopAll("despawn")
	in.retire(None)
	rt.settle(in)
}

// gone marks an agent whose Detach has finished.
const gone = detached | stopped

// Abandon is for implementers of [Host]. When it is called inside an agent's hook, it
// ends that hook and does not return. The agent's other hooks still run.
func (rt *Runtime) Abandon() {
	if rt.depth == 0 {
		panic("ai: Abandon was called outside any hook")
	}
	panic(halt.Signal{})
}

// compact drops detached agents, once there are enough to be worth a pass.
func (rt *Runtime) compact() {
	if rt.ticking == 0 && rt.lingering > len(rt.agents)/4 {
		rt.dropDetached()
	}
}

func (rt *Runtime) dropDetached() {
	if rt.endNaps(); rt.ticking > 0 {
		rt.agents = slices.Clone(rt.agents) // the game is ranging over the old list
	}
	rt.agents, rt.lingering = slices.DeleteFunc(rt.agents, (*Instance).Detached), 0
}

// Find returns the agent of an entity, or nil.
func (rt *Runtime) Find(e Entity) *Instance { return rt.find(e, true) }

func (rt *Runtime) find(e Entity, sync bool) *Instance {
	if rt.options.Host != nil {
		return rt.options.Host.Agent(e, sync)
	}
	i, ok := slices.BinarySearchFunc(rt.agents, uint64(e), compareSerial)
	// With none lingering, no flags are read, which another worker may be writing.
	if !ok || rt.lingering > 0 && rt.agents[i].flags&detached != 0 {
		return nil
	}
	return rt.agents[i]
}

// Agents yields the agents in the order that they tick. The loop may attach and detach
// agents; new ones are not yielded.
func (rt *Runtime) Agents() iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) {
		rt.ticking++
		defer func() { rt.ticking-- }()
		for _, in := range rt.agents {
			if in.flags&detached == 0 && !yield(in) {
				return
			}
		}
	}
}

// Updates returns how many updates have begun, including calls of [Instance.Update]. A
// [Host] can use it to tell when its caches are stale.
func (rt *Runtime) Updates() uint64 { return rt.updates }

func (rt *Runtime) logger() *slog.Logger { return cmp.Or(rt.options.Logger, slog.Default()) }

// acquire returns a context for calling into an agent. Pair it with release.
func (rt *Runtime) acquire(in *Instance) *Context {
	if rt.depth == len(rt.contexts) {
		rt.contexts = append(rt.contexts, newContext(rt))
	}
	c := rt.contexts[rt.depth]
	rt.depth++
	rt.writes++
	c.reset()
	if in != nil {
		in.endNap()
		c.enter(in)
	}
	return c
}

func (rt *Runtime) release() {
	rt.depth--
	rt.writes++
	rt.contexts[rt.depth].agent = nil
}

func (c *Context) reset() {
	c.program, c.final, c.timesNodes, c.delta, c.cause = plainProgram, false, false, 0, ""
	c.events, c.enclosing, c.intensity = c.events[:0], c.enclosing[:0], 1
}

func (c *Context) enter(in *Instance) {
	c.agent, c.halted = in, false
	if in.watched() {
		c.program = watchedProgram
	}
	c.switchTo(&in.frame)
}
