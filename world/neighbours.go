package world

import (
	"iter"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

// Hit is an entity that a search found.
type Hit struct {
	Entity   ai.Entity
	At       ai.Vec2
	Distance float64
}

// Nearest yields the entities that have a component and are within radius of a point:
// nearest first, and older first at equal distances. Stopping early saves the rest of the
// search. It allocates nothing, and searches may be nested.
//
// The radius may be infinite. Entities with no position then come first, at distance 0.
//
// Positions are cached. They are read at the first search for a component in each stage,
// and at the first search between frames. Later searches do not see that an entity has
// been created or moved, unless you call [World.Reindex]. Removed entities are always
// left out.
func (w *World) Nearest(component donburi.IComponentType, at ai.Vec2, radius float64) iter.Seq[Hit] {
	return func(yield func(Hit) bool) { w.search(component, at, radius, true, yield) }
}

// Within is like [World.Nearest], but yields in no particular order, which is faster when
// you want every entity. The order may differ after a load, so do not depend on it.
func (w *World) Within(component donburi.IComponentType, at ai.Vec2, radius float64) iter.Seq[Hit] {
	return func(yield func(Hit) bool) { w.search(component, at, radius, false, yield) }
}

// Reindex makes the next search for each component read positions again.
func (w *World) Reindex() { w.epoch++ }

// IndexForWorkers lets isolated leaves search for a component, by reading the component's
// positions before the workers start. Without it, such a search on a worker is a fault.
// Observers do not need it. needed may be nil. While needed reports false, the positions
// are not read, and searches on workers find nothing.
func (w *World) IndexForWorkers(component donburi.IComponentType, needed func() bool) {
	x := w.indexFor(component)
	x.needed = append(x.needed, needed)
}

// neighbours is a world's spatial indexes.
type neighbours struct {
	indexes   []*index // by component id
	epoch     uint64
	onWorkers bool
	observers
}

// index holds the positions of the entities that have one component.
type index struct {
	spatial.Index
	component donburi.IComponentType
	unplaced  []spatial.Item // in order of creation
	builtAt   moment
	revision  uint64 // the host's at that moment
	searches  int    // that are under way, and so keep it from being rebuilt
	needed    []func() bool

	// A group's index holds these, in place of a component's entities.
	listed   []ai.Entity
	isListed bool
}

// moment is the stretch of time for which an index stands. Each tick by hand is one of its own.
type moment struct{ epoch, updates uint64 }

func (w *World) now() moment { return moment{w.epoch + 1, w.host.Runtime.Updates()} }

func (w *World) indexFor(component donburi.IComponentType) *index {
	id := int(component.Id())
	w.indexes = append(w.indexes, make([]*index, max(0, id+1-len(w.indexes)))...)
	if w.indexes[id] == nil {
		w.indexes[id] = &index{component: component}
	}
	return w.indexes[id]
}

func (w *World) search(component donburi.IComponentType, at ai.Vec2, radius float64, sorted bool, yield func(Hit) bool) {
	switch {
	case w.observing:
		w.searchIn(w.observedIndex(component, nil), at, radius, sorted, yield)
	case w.onWorkers:
		w.searchIn(w.sharedIndex(component), at, radius, sorted, yield)
	default:
		w.searchIn(w.indexFor(component), at, radius, sorted, yield)
	}
}

func (w *World) searchIn(x *index, at ai.Vec2, radius float64, sorted bool, yield func(Hit) bool) {
	switch {
	case w.observing || w.onWorkers:
		if x.builtAt != w.now() {
			return
		}
	default:
		if x.builtAt != w.now() && x.searches == 0 {
			w.rebuild(x)
		}
		x.searches++
		defer func() { x.searches-- }()
	}
	found := func(item *spatial.Item, distance float64) bool {
		return x.revision != w.host.Revision && !w.Exists(item.Entity) || yield(Hit{item.Entity, item.At, distance})
	}
	for i := 0; math.IsInf(radius, 1) && i < len(x.unplaced); i++ {
		if !found(&x.unplaced[i], 0) {
			return
		}
	}
	if sorted {
		x.Nearest(at, radius, found)
	} else {
		x.Within(at, radius, found)
	}
}

func (w *World) sharedIndex(component donburi.IComponentType) *index {
	if id := int(component.Id()); id < len(w.indexes) && w.indexes[id] != nil && len(w.indexes[id].needed) > 0 {
		return w.indexes[id]
	}
	panic("world: a leaf on a worker searched for " + component.Name() + "; call IndexForWorkers with it first, or do not mark the leaf as isolated")
}

func (w *World) rebuild(x *index) {
	x.Reset()
	x.unplaced, x.builtAt, x.revision = x.unplaced[:0], w.now(), w.host.Revision
	add := func(entry *donburi.Entry) {
		e := ai.Entity(entry.Entity())
		if at, placed := w.positionOf(entry); placed {
			x.Add(spatial.Item{At: at, Entity: e, Order: w.Order(e)})
		} else {
			x.unplaced = append(x.unplaced, spatial.Item{Entity: e, Order: w.Order(e)})
		}
	}
	if !x.isListed {
		w.host.EachEntry(x.component, !w.observing, add)
	}
	for _, e := range x.listed {
		if entry, ok := w.Entry(e); ok {
			add(entry)
		}
	}
	slices.SortFunc(x.unplaced, func(a, b spatial.Item) int { return w.compareOrder(a.Entity, b.Entity) })
	x.Build()
}

// SetOnWorkers implements ai.WorkerHost.
func (h runtimeHost) SetOnWorkers(on bool) {
	w := h.world
	for _, x := range w.indexes {
		if on && x != nil && slices.ContainsFunc(x.needed, func(needed func() bool) bool { return needed == nil || needed() }) {
			w.rebuild(x)
		}
	}
	w.onWorkers = on
}
