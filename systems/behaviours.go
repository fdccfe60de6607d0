package systems

import (
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"math"
	"slices"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/tactics"
	"github.com/ebimiso/ebimiso/world"
)

// Options configure [Behaviours]. The zero value works.
type Options struct {
	Seed     uint64           // of every agent's random stream
	Game     any              // for ai.Context.Game
	Services []any            // for ai.Service
	Library  *library.Library // for SwapID and Load; agents follow its changes
	Logger   *slog.Logger     // nil means slog.Default

	// OnFault is called when a panic in a leaf or hook has stopped an agent. If OnFault
	// is nil, the fault is logged. To let the panic propagate, panic with the fault.
	OnFault func(*ai.Fault)

	// Position reports where an entity is, or false if it has no position. The default
	// reads donburi's features/transform.
	Position func(*donburi.Entry) (ai.Vec2, bool)

	// SetPosition puts an entity somewhere, for Behaviours.Move. The default
	// writes features/transform, if Position is the default too.
	SetPosition func(*donburi.Entry, ai.Vec2)

	// Grid is the map for paths and sight. With none, agents go and see in straight lines.
	Grid *nav.Grid

	// Map is used instead of Grid, for any other kind of map.
	Map nav.Map

	// Workers and MaxTicks spread and cap the agents' ticks; see [ai.Options].
	Workers, MaxTicks int

	// PathBudget is how many cells all path searches together may examine in one Update.
	// Searches wait in a queue, and continue in the next Update. With 0, each search is
	// done at once.
	PathBudget int

	// PlanBudget is how many states all planners together may examine in one Update; they
	// take turns. With 0, only each planner's own budget applies.
	PlanBudget int

	// Modules are features of the game's own. In each stage they run in this order, after the stock ones.
	Modules []world.Module
}

// Behaviours ticks every entity that has a [components.Behaviour]. Make one
// for each world. Its methods may be called at any time, from leaves too, but
// from one goroutine only.
type Behaviours struct {
	_       [0]func() // keeps it from being compared, so that any field can be added
	driver  *world.Driver
	runtime *ai.Runtime
	library *follower
}

// NewBehaviours returns the system for a world, which may already have agents. It panics
// if a module has no name, has the same name as another, or has state that cannot be
// saved.
func NewBehaviours(w donburi.World, options Options) *Behaviours {
	if options.Map == nil {
		options.Map = options.Grid
	} else if options.Grid != nil {
		panic("systems.NewBehaviours: the Options have both a Grid and a Map; keep one")
	}
	lib, tables := newFollower(options.Library, options.Logger), new(learn.Tables)
	driver := world.NewDriver(w, world.Options{
		Behaviour: components.Behaviour, Position: options.Position, SetPosition: options.SetPosition,
		Modules: slices.Concat(
			[]world.Module{lib}, components.Modules(options.Map, options.PathBudget, lib.linkBehaviour),
			smartobjects.Modules(), tactics.Modules(), []world.Module{tables}, options.Modules,
		),
		Runtime: ai.Options{
			Seed: options.Seed, Game: options.Game, Logger: options.Logger, OnFault: options.OnFault,
			Services: append(slices.Clip(options.Services), smartobjects.NewStepSource(), policyMover{}, tables),
			Workers:  options.Workers, MaxTicks: options.MaxTicks, PlanBudget: options.PlanBudget,
		},
	})
	lib.runtime = driver.Runtime()
	return &Behaviours{driver: driver, runtime: driver.Runtime(), library: lib}
}

// World returns the world as modules and leaves see it, for example to ask who is nearby.
func (b *Behaviours) World() *world.World { return b.driver.World() }

// Update raises needs, updates senses, ticks the agents in the order that they were first
// attached, and serves their path searches. Those are the stages Sense, Think, Plan and
// Steer of every module. Call it once in Game.Update. Agents that are spawned during an
// Update first tick in the next Update.
func (b *Behaviours) Update(dt time.Duration) { b.driver.Update(dt) }

// Move applies every entity's movement intent, sliding along the map's walls.
// It is for games with no physics of their own: call it after Update.
func (b *Behaviours) Move(dt time.Duration) { b.driver.Move(dt) }

// LateUpdate ticks the agents whose [ai.Schedule] says Late. Call it after the game has
// moved things, if any agent has that schedule.
func (b *Behaviours) LateUpdate(dt time.Duration) { b.driver.LateUpdate(dt) }

// AddTo adds Update as a system of donburi's ecs package. Each update advances by step,
// multiplied by the time scale of e. No agent ticks while e is paused.
func (b *Behaviours) AddTo(e *ecs.ECS, step time.Duration) {
	e.AddSystem(func(e *ecs.ECS) {
		if !e.IsPaused() {
			b.Update(time.Duration(math.Round(float64(step) * max(0, e.Time.TimeScale()))))
		}
	})
}

// SetGrid replaces the map for paths. You need not call it after changing a grid's cells.
func (b *Behaviours) SetGrid(grid *nav.Grid) { b.SetMap(grid) }

// SetMap is [Behaviours.SetGrid] for any kind of map.
func (b *Behaviours) SetMap(m nav.Map) { components.SetMap(b.World(), m) }

// MakeNoise makes a noise, which is heard in the next update.
func (b *Behaviours) MakeNoise(noise components.Noise) { components.MakeNoiseIn(b.World(), noise) }

// Claims lists every slot that is held and every place in a queue, in order of arrival.
func (b *Behaviours) Claims() []smartobjects.Claim { return smartobjects.ClaimsIn(b.World()) }

// SetWorkers changes [Options.Workers].
func (b *Behaviours) SetWorkers(n int) { b.runtime.SetWorkers(n) }

// SetMaxTicks changes [Options.MaxTicks].
func (b *Behaviours) SetMaxTicks(n int) { b.runtime.SetMaxTicks(n) }

// SetProfiling starts or stops the timing for [Behaviours.Profile]. Profiling does not
// affect decisions, and costs nothing while it is off.
func (b *Behaviours) SetProfiling(on bool) { b.driver.SetProfiling(on) }

// Profile says where the time of the last 60 frames went. It reports false if profiling
// is off.
func (b *Behaviours) Profile() (world.Profile, bool) { return b.driver.Profile() }

// ErrGone is returned, wrapped, for an entity that is not in the world.
var ErrGone = errors.New("is not in the world")

// Agent returns an entity's agent. Use it to push, pop or fill graphs, to pause, stop or
// schedule the agent, to tick it by hand, or to read its status and keys. You may keep
// the agent. Once the entity is gone, calls on it do nothing.
func (b *Behaviours) Agent(e donburi.Entity) (*ai.Instance, error) {
	if agent := b.runtime.Find(ai.Entity(e)); agent != nil {
		return agent, nil
	}
	if !b.World().Exists(ai.Entity(e)) {
		return nil, fmt.Errorf("systems: entity %d %w", e.Id(), ErrGone)
	}
	return nil, fmt.Errorf("systems: entity %d has no Behaviour; list components.Behaviour in the Create that makes it", e.Id())
}

// Agents yields every agent in the order that they tick.
func (b *Behaviours) Agents() iter.Seq[*ai.Instance] {
	b.driver.Sync()
	return b.runtime.Agents()
}

// Swap gives an entity a graph; see [ai.Instance.Swap].
func (b *Behaviours) Swap(e donburi.Entity, graph *ai.Graph) error {
	agent, err := b.Agent(e)
	if err == nil {
		agent.Swap(graph)
	}
	return err
}

// SwapID is Swap with a graph from [Options.Library].
func (b *Behaviours) SwapID(e donburi.Entity, id string) error {
	if b.library.Library == nil {
		return fmt.Errorf("systems: there is no library to find %q in; set Library in the Options", id)
	}
	graph, err := b.library.Graph(id)
	if err != nil {
		return err
	}
	return b.Swap(e, graph)
}

// Send queues an event for entities; see [ai.Instance.Send]. If some entities cannot
// receive the event, it still sends to the others, and returns all the errors.
func (b *Behaviours) Send(event ai.Event, to ...donburi.Entity) error {
	var errs []error
	for _, e := range to {
		agent, err := b.Agent(e)
		if err == nil {
			err = agent.Send(event)
		}
		if err != nil {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// Broadcast queues an event for every agent. It returns [ai.ErrQueueFull] if
// any could not take it.
func (b *Behaviours) Broadcast(event ai.Event) (err error) {
	for agent := range b.Agents() {
		if full := agent.Send(event); full != nil {
			err = full
		}
	}
	return err
}
