package components

import (
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// Modules returns this package's modules, for one world: obstacles, needs, senses,
// noises, paths and movement. systems.NewBehaviours adds them, using the map and
// PathBudget from its options, so games do not call Modules.
func Modules(m nav.Map, pathBudget int, links LinkBehaviour) []world.Module {
	return []world.Module{
		&obstaclesModule{}, &needsModule{}, sensesModule{}, &noisesModule{},
		&pathsModule{source: m, budget: pathBudget, linkBehaviour: links}, &movementModule{},
	}
}

// stock returns one of this package's modules.
func stock[T world.Module](w *world.World) T {
	module, ok := world.Find[T](w)
	if !ok {
		panic("components: the world lacks this package's modules; make it with systems.NewBehaviours")
	}
	return module
}

// reused returns the state that a module's Capture may reuse, or a new one.
func reused[T any](reuse any) *T {
	if state, ok := reuse.(*T); ok {
		return state
	}
	return new(T)
}
