package smartobjects

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
)

// BestOffer is the highest capability among the objects that a request could have now, or
// 0. Multiply a need by it, so that an agent does not choose a need that nothing can
// cover. It counts an object that the agent is already using or waiting for, and busy
// objects if the request would queue. It does not count an object that the agent cannot
// reach, and it knows that without searching for a path.
func BestOffer(r RequestAction) ai.Factor { return &bestOffer{r.available()} }

// Candidates lists the objects that [BestOffer] considers, oldest first. Use it as the
// targets of a utility option whose request takes its Object from the target key.
func Candidates(r RequestAction) ai.Targets { return &candidates{r.available()} }

// available is a query for the objects that would take the agent.
type available struct {
	query
	busy bool `ai:"busy" doc:"Count objects with no free slot too, as for a request that queues."`
}

func (r RequestAction) available() available { return available{r.query(), r.Queue.IsSet()} }

func (a *available) observer(b *ai.Builder) *searcher {
	b.Observes()
	s := a.build(b)
	s.observes = true
	return s
}

func (a *available) takes(c *ai.Context, s *searcher, found candidate) bool {
	m := moduleOf(c)
	if a.hasPlace(c, m, found) && s.accepts(c, m, found) && (a.busy || !s.isMeetingBusy(c, m, found.entity, found.data)) {
		return true
	}
	return m.claims.Has(c.Entity(), found.entity)
}

func (s *searcher) accepts(c *ai.Context, m *module, found candidate) bool {
	if !found.stock {
		defer m.leave(m.enter(c))
	}
	return found.data.Smart.Accepts(c, s.request(found.entity, 0))
}

// hasPlace reports whether a request would get a slot that it has a way to, or a place in the queue.
func (a *available) hasPlace(c *ai.Context, m *module, found candidate) bool {
	if !hasRoom(m, found.entity, found.data, newcomer) {
		return a.busy && canGetTo(c, m, found.entity, found.data)
	}
	if components.MapOf(m.world, "").IsOpen() {
		return true
	}
	_, ok := nearestSlot(c, m, found.entity, found.data)
	return ok
}

type bestOffer struct{ available }

func (*bestOffer) Kind() ai.Kind {
	return ai.Kind{Name: "offer", Summary: "How much of the need the best object in reach could cover now.", NeedsWorld: true}
}

func (f *bestOffer) BuildFactor(b *ai.Builder) ai.Scorer {
	s := f.observer(b)
	return ai.Measure("", func(c *ai.Context) float64 { return f.read(c, s) }).BuildFactor(b)
}

func (f *bestOffer) read(c *ai.Context, of *searcher) (best float64) {
	var s sweep
	s.begin(c, of, of.radiusOf(c))
	if s.recall(); s.census != nil {
		best = f.lookUp(&s)
	} else {
		best = f.search(&s)
	}
	s.end()
	return best
}

// search asks the objects about the agent. Only one that reaches the ceiling
// ends it early, so it goes outward only if there has been such an object.
func (f *bestOffer) search(s *sweep) (best float64) {
	if s.known == nil || s.known.highest < 1 {
		s.findAll()
		return f.raise(s, 0)
	}
	ceiling := s.ceiling()
	for s.findNearest(); ; s.widen(0) {
		if best = f.raise(s, best); s.done || best >= ceiling {
			return best
		}
	}
}

// lookUp comes to the same as search, and reads only the objects that the census shows could raise the result.
func (f *bestOffer) lookUp(s *sweep) float64 {
	k := s.census
	s.includeAll(k.fickle)
	for object := range s.m.claims.ObjectsOf(s.c.Entity()) {
		if place, ok := k.placeOf(object); ok {
			s.include(&k.steady[place])
		}
	}
	s.sift()
	best := f.raise(s, 0)
	consider := func(place int32) {
		if one := &k.steady[place]; one.capability > best && (f.busy || one.opening != 0) {
			s.include(one)
			s.sift()
			best = f.raise(s, best)
		}
	}
	switch {
	case !f.busy && s.m.areFew(len(k.open)):
		for _, place := range k.open {
			consider(place)
		}
	case math.IsInf(s.radius, 1) || s.m.areFew(len(k.steady)):
		for _, place := range k.byOffer() {
			if consider(place); best >= k.steady[place].capability {
				break
			}
		}
	default:
		for hit := range s.m.world.Within(Object, s.here, s.radius) {
			if place, ok := k.placeOf(hit.Entity); ok {
				consider(place)
			}
			if best >= k.highest {
				break
			}
		}
	}
	return best
}

// raise returns the highest of best and of the offers that have been found and would take the agent. It then forgets those.
func (f *bestOffer) raise(s *sweep, best float64) float64 {
	for _, one := range s.found {
		if one.capability > best {
			if s.reread(&one) && f.takes(s.c, s.searcher, one) {
				best = one.capability
			}
			s.c.AbandonIfDetached()
		}
	}
	s.forget()
	return best
}

type candidates struct{ available }

func (*candidates) Kind() ai.Kind {
	return ai.Kind{Name: "candidates", Summary: "The objects in reach that could cover the need now.", NeedsWorld: true}
}

func (t *candidates) BuildTargets(b *ai.Builder) ai.ListFunc {
	s := t.observer(b)
	return func(c *ai.Context, list []ai.Entity) []ai.Entity {
		s.each(c, func(found candidate) {
			if t.takes(c, s, found) {
				list = append(list, found.entity)
			}
		})
		m := moduleOf(c)
		slices.SortFunc(list, func(a, b ai.Entity) int { return cmp.Compare(m.world.Order(a), m.world.Order(b)) })
		return list
	}
}
