package world

import (
	"cmp"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/halt"
	"github.com/ebimiso/ebimiso/internal/host"
)

// Options configure a [Driver]. Games use systems.Options instead.
type Options struct {
	Behaviour donburi.IComponentType // components.Behaviour; required
	Modules   []Module               // in the order that they run
	Runtime   ai.Options             // Host is ignored: the world is the host

	// Position and SetPosition read and write an entity's position; see systems.Options.
	Position    func(*donburi.Entry) (ai.Vec2, bool)
	SetPosition func(*donburi.Entry, ai.Vec2)
}

// Driver runs the frames of a [World]. Games use systems.Behaviours, which is a
// Driver with the stock modules and a library.
type Driver struct {
	world    *World
	sensers  []Senser
	thinkers []Thinker
	planners []Planner
	steerers []Steerer
	movers   []Mover
	meters   *meters // nil unless it is profiling
}

// NewDriver attaches modules to a donburi world, which may already have agents. It panics
// if a module has no name, has the same name as another, or has state that cannot be
// saved.
func NewDriver(ecs donburi.World, options Options) *Driver {
	if options.Behaviour == nil || !options.Behaviour.Typ().ConvertibleTo(reflect.TypeFor[host.Behaviour]()) {
		panic(fmt.Sprintf("world: the Behaviour in the options is %v; use components.Behaviour", options.Behaviour))
	}
	w := &World{modules: []Module{entities{}}, logger: cmp.Or(options.Runtime.Logger, slog.Default())}
	if w.position, w.setPosition = options.Position, options.SetPosition; w.position == nil {
		w.modules, w.position = append(w.modules, transforms{}), transformPosition
		if w.setPosition == nil {
			w.setPosition = setTransformPosition
		}
	}
	w.modules = append(w.modules, options.Modules...)
	if w.checkModules(); !host.ReadsDirectly && !host.PublicOnly {
		w.logger.Warn("this version of donburi stores components in a way that ebimiso does not know, so agents tick more slowly; v1.15.7 is known")
	}
	w.host = host.New(ecs, options.Behaviour, owner{w})
	if teams, ok := Find[ai.Teams](w); ok {
		options.Runtime.Services = append(slices.Clip(options.Runtime.Services), teams)
	}
	if mixer, ok := Find[ai.Mixer](w); ok {
		options.Runtime.Services = append(slices.Clip(options.Runtime.Services), mixer)
	}
	options.Runtime.Host = runtimeHost{w.host, w}
	w.host.Runtime, w.removers = ai.NewRuntime(options.Runtime), FindAll[Remover](w)
	for _, module := range FindAll[Joiner](w) {
		module.Join(w)
	}
	w.openSections()
	return &Driver{w, FindAll[Senser](w), FindAll[Thinker](w), FindAll[Planner](w), FindAll[Steerer](w), FindAll[Mover](w), nil}
}

// World returns the world that the driver runs.
func (d *Driver) World() *World { return d.world }

// Runtime returns the runtime that ticks the world's agents. It also saves and restores
// the modules.
func (d *Driver) Runtime() *ai.Runtime { return d.world.host.Runtime }

// Sync applies any Behaviour components that the game has added, removed or changed. Each
// update calls it first.
func (d *Driver) Sync() { d.world.host.Refresh() }

// Update runs the stages Sense, Think, Plan and Steer. The agents tick at the end of Think.
func (d *Driver) Update(dt time.Duration) {
	m := d.meters
	m.beginFrame()
	began := m.start()
	d.Sync()
	m.charge(began, senseStage, nil)
	runStage(d, senseStage, d.sensers, Senser.Sense, dt)
	runStage(d, thinkStage, d.thinkers, Thinker.Think, dt)
	began = m.start()
	d.Runtime().Update(dt)
	m.charge(began, thinkStage, nil)
	runStage(d, planStage, d.planners, Planner.Plan, dt)
	runStage(d, steerStage, d.steerers, Steerer.Steer, dt)
}

// LateUpdate ticks the agents of the late phase, and runs no module.
func (d *Driver) LateUpdate(dt time.Duration) {
	m := d.meters
	began := m.start()
	d.Sync()
	d.Runtime().LateUpdate(dt)
	m.charge(began, thinkStage, nil)
	d.world.Reindex()
}

// Move runs the Move stage. It panics if positions cannot be written.
func (d *Driver) Move(dt time.Duration) {
	d.world.mustWritePositions()
	runStage(d, moveStage, d.movers, Mover.Move, dt)
}

func runStage[M any](d *Driver, s stage, modules []M, run func(M, *World, time.Duration), dt time.Duration) {
	m := d.meters
	d.world.Reindex()
	for _, module := range modules {
		began := m.start()
		run(module, d.world, dt)
		m.charge(began, s, module)
	}
	d.world.Reindex()
}

// owner is a World as its host sees it.
type owner struct{ *World }

func (o owner) Removed(e ai.Entity) {
	for _, module := range o.removers {
		o.tell(module, e)
	}
}

func (o owner) tell(module Remover, e ai.Entity) {
	returned := false
	defer func() {
		if returned {
			return
		}
		if r := recover(); r != nil && r != (halt.Signal{}) {
			panic(r)
		}
	}()
	module.Removed(o.World, e)
	returned = true
}

// runtimeHost is a World as its runtime sees it.
type runtimeHost struct {
	*host.Host
	world *World
}

// Position serves distance in expressions.
func (h runtimeHost) Position(e ai.Entity) (ai.Vec2, bool) { return h.world.Position(e) }
