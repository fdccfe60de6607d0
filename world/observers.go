package world

import (
	"sync"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// observers is what lets agents read the world from workers. Each may move its
// own entity meanwhile, so the others are told where it was when they began.
type observers struct {
	observing bool
	stills    []still    // by entity id
	building  sync.Mutex // held while an index is looked up
}

type still struct {
	at           ai.Vec2
	held, placed bool
}

// SetObserving implements ai.ObserverHost.
func (h runtimeHost) SetObserving(agents []*ai.Instance, on bool) {
	w := h.world
	if w.observing = false; !on {
		for _, agent := range agents {
			if id := int(donburi.Entity(agent.Entity()).Id()); id < len(w.stills) {
				w.stills[id].held = false
			}
		}
		return
	}
	h.LearnShapes()
	for _, agent := range agents {
		if entry, ok := w.Entry(agent.Entity()); ok {
			id := int(entry.Id())
			w.stills = append(w.stills, make([]still, max(0, id+1-len(w.stills)))...)
			at, placed := w.position(entry)
			w.stills[id] = still{at, true, placed}
		}
	}
	w.observing = true
}

func (w *World) positionOf(entry *donburi.Entry) (ai.Vec2, bool) {
	if id := int(entry.Id()); w.observing && id < len(w.stills) && w.stills[id].held {
		return w.stills[id].at, w.stills[id].placed
	}
	return w.position(entry)
}

// observedIndex builds an index at its first search, just as with no workers. That is x, or else the component's.
func (w *World) observedIndex(component donburi.IComponentType, x *index) *index {
	w.building.Lock()
	defer w.building.Unlock()
	if x == nil {
		x = w.indexFor(component)
	}
	if x.builtAt != w.now() {
		w.rebuild(x)
	}
	return x
}
