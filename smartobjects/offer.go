package smartobjects

import (
	"cmp"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
)

// BestOffer is the highest capability among the objects that a request could
// have now, or 0. Multiply a need by it, so that an agent does not choose a
// need that nothing can cover. An object that the agent already uses or awaits
// counts, as do busy ones if the request would queue. One that it has no way to
// does not; no path is searched to know that.
func BestOffer(r RequestAction) ai.Factor { return &bestOffer{r.available()} }

// Candidates lists the objects that [BestOffer] looks at, oldest first, for a
// utility option to range over with a request that names its Object.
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
	if a.hasPlace(c, m, found) && s.accepts(c, m, found) {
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
	return ai.Kind{Name: "offer", Summary: "The most that any object in reach could cover of the need now.", NeedsWorld: true}
}

func (f *bestOffer) BuildFactor(b *ai.Builder) ai.Scorer {
	s := f.observer(b)
	return ai.Measure("", func(c *ai.Context) float64 { return f.read(c, s) }).BuildFactor(b)
}

func (f *bestOffer) read(c *ai.Context, of *searcher) (best float64) {
	var s sweep
	s.begin(c, of, of.radiusOf(c))
	// Only an object that reaches the ceiling ends the search early.
	ceiling, reached := s.ceiling()
	if reached {
		s.findNearest()
	} else {
		s.findAll()
	}
	for {
		for _, one := range s.found {
			if one.capability > best {
				if s.reread(&one) && f.takes(c, of, one) {
					best = one.capability
				}
				c.AbandonIfDetached()
			}
		}
		if s.done || best >= ceiling {
			s.end()
			return best
		}
		clear(s.found)
		s.found = s.found[:0]
		s.widen(0)
	}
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
