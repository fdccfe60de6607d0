package world

import (
	"fmt"
	"reflect"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// Module is a feature of the world, such as noises. It owns its state, and belongs to one
// world. A module does its work by implementing any of these optional interfaces:
//
//   - the five stages of a frame, in order: [Senser], [Thinker], [Planner], [Steerer], [Mover]
//   - setting up, and reacting to removed entities: [Joiner], [Remover]
//   - saves and snapshots: [Stateful] or [Capturer], and [Restorer]
//   - the inspector and the editor: [Explainer]
//
// Within a stage, modules run in the order that they were given, after the stock ones.
type Module interface {
	// Name is unique in the world, and names the module's section in saves.
	Name() string
}

// Senser is a [Module] that runs in the Sense stage. That is the first stage of each
// update, after changes to the ECS have been applied.
type Senser interface {
	Sense(w *World, dt time.Duration)
}

// Thinker is a [Module] that runs in the Think stage, after every [Senser] and just
// before the agents tick.
type Thinker interface {
	Think(w *World, dt time.Duration)
}

// Planner is a [Module] that runs in the Plan stage, after the agents have ticked, to run
// the searches that they asked for.
type Planner interface {
	Plan(w *World, dt time.Duration)
}

// Steerer is a [Module] that runs in the Steer stage, at the end of each update, to
// adjust the velocities that agents want.
type Steerer interface {
	Steer(w *World, dt time.Duration)
}

// Mover is a [Module] that runs in the Move stage, which is systems.Behaviours.Move. A
// game with its own physics does not run that stage.
type Mover interface {
	Move(w *World, dt time.Duration)
}

// Joiner is a [Module] with a setup step. Join is called once, when the world has all its
// modules and before any update.
type Joiner interface {
	Join(w *World)
}

// Remover is a [Module] that is called as soon as any entity is removed. The entity's
// agent has already been stopped, and its components can still be read. If the module
// removes that same entity again, the call ends at that point.
type Remover interface {
	Removed(w *World, e ai.Entity)
}

// Explainer is a [Module] that tells the inspector and the editor what it knows about an
// agent. Explain must change nothing.
type Explainer interface {
	Explain(w *World, agent ai.Entity) []ai.Fact
}

// Find returns the first module that is a T, which may be an interface.
func Find[T any](w *World) (module T, ok bool) {
	for _, candidate := range w.modules {
		if module, ok = any(candidate).(T); ok {
			break
		}
	}
	return module, ok
}

// Use is [Find] for a leaf, as in world.Use[*scent](c). It panics if there is no such
// module, which stops only that agent; see [ai.Fault].
func Use[T any](c *ai.Context) T {
	module, ok := Find[T](Of(c))
	if !ok {
		panic(fmt.Sprintf("world: no module is a %s; add one to Modules in systems.Options", reflect.TypeFor[T]()))
	}
	return module
}

// Explain returns the facts that the inspector and the editor show for a live agent:
// those from every module, and then those from own, which may be nil. It is for tools.
func (w *World) Explain(agent ai.Entity, own func(donburi.Entity) []ai.Fact) (facts []ai.Fact) {
	if !w.Exists(agent) {
		return nil
	}
	for _, module := range FindAll[Explainer](w) {
		facts = append(facts, module.Explain(w, agent)...)
	}
	if own != nil {
		facts = append(facts, own(donburi.Entity(agent))...)
	}
	return facts
}

// FindAll returns every module that is a T, in order.
func FindAll[T any](w *World) (found []T) {
	for _, candidate := range w.modules {
		if module, ok := any(candidate).(T); ok {
			found = append(found, module)
		}
	}
	return found
}

// checkModules panics for modules that cannot work together, and warns of methods that will never be called.
func (w *World) checkModules() {
	named := map[string]bool{}
	for i, module := range w.modules {
		if v := reflect.ValueOf(module); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() || module.Name() == "" {
			panic(fmt.Sprintf("world: a module (%T) is nil or has no name; give it one", w.modules[i]))
		}
		if named[module.Name()] {
			panic(fmt.Sprintf("world: two modules are named %q; rename the %T", module.Name(), module))
		}
		named[module.Name()] = true
		for _, part := range unplayedParts(module) {
			w.logger.Warn("a module's method is never called; pass a pointer to the module, and give the method the interface's signature",
				"module", module.Name(), "interface", part.String())
		}
	}
}

// unplayedParts lists the interfaces whose method a module has by name, but not by type.
func unplayedParts(module Module) (parts []reflect.Type) {
	t := reflect.TypeOf(module)
	pointer := t
	if t.Kind() != reflect.Pointer {
		pointer = reflect.PointerTo(t)
	}
	// Each name is a constant in its call, or the linker would keep every method of the program.
	note := func(part reflect.Type) func(reflect.Method, bool) {
		return func(_ reflect.Method, named bool) {
			if named && !t.Implements(part) {
				parts = append(parts, part)
			}
		}
	}
	note(reflect.TypeFor[Senser]())(pointer.MethodByName("Sense"))
	note(reflect.TypeFor[Thinker]())(pointer.MethodByName("Think"))
	note(reflect.TypeFor[Planner]())(pointer.MethodByName("Plan"))
	note(reflect.TypeFor[Steerer]())(pointer.MethodByName("Steer"))
	note(reflect.TypeFor[Mover]())(pointer.MethodByName("Move"))
	note(reflect.TypeFor[Joiner]())(pointer.MethodByName("Join"))
	note(reflect.TypeFor[Remover]())(pointer.MethodByName("Removed"))
	note(reflect.TypeFor[Explainer]())(pointer.MethodByName("Explain"))
	note(reflect.TypeFor[Stateful]())(pointer.MethodByName("State"))
	note(reflect.TypeFor[Capturer]())(pointer.MethodByName("Capture"))
	note(reflect.TypeFor[Restorer]())(pointer.MethodByName("Restored"))
	return parts
}
