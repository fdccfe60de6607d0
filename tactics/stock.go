package tactics

import "github.com/ebimiso/ebimiso/world"

// stock returns one of this package's modules.
func stock[T world.Module](w *world.World) T {
	module, ok := world.Find[T](w)
	if !ok {
		panic("tactics: the world lacks this package's modules; make it with systems.NewBehaviours")
	}
	return module
}
