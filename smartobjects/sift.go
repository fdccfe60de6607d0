package smartobjects

import (
	"slices"

	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
	"github.com/ebimiso/ebimiso/world"
)

// batchSize is about as many cache misses as a processor keeps in flight.
const batchSize = 16

// sift adds to found the hits that fit the query. It fetches a batch in short
// loops, whose cache misses overlap; in one long loop they would come one after another.
func (s *sweep) sift() {
	s.seen += len(s.hits)
	self, chain := s.c.Entity(), s.m.claims.Chain
	filters := len(s.tags)+len(s.without)+len(s.required)+len(s.excluded) > 0
	var objects [batchSize]*ObjectData
	for batch := range slices.Chunk(s.hits, batchSize) {
		for i := range batch {
			objects[i] = world.Get(s.m.world, batch[i].Entity, Object)
		}
		preload(objects[:len(batch)])
		stale := false // the game's code has run, and may have changed anything
		for i := range batch {
			e, data := batch[i].Entity, objects[i]
			if stale {
				data = world.Get(s.m.world, e, Object)
			}
			if data = s.latest(data); data == nil || data.Disabled || e == self || !(batch[i].Distance <= s.radius) ||
				filters && (!suits(data.Tags, s.tags, s.without) || !suits(data.Tags, s.required, s.excluded)) {
				continue
			}
			capability, stock := s.capabilityOf(data)
			if !stock {
				s.c.AbandonIfDetached()
				stale = true
			}
			if (capability > 0 || s.need == "") && !slices.Contains(chain, claims.Link{Agent: self, Object: e}) && s.mayHave(e) {
				s.found = append(s.found, candidate{})
				one := &s.found[len(s.found)-1] // filled in place, which is much faster than a copy
				one.entity, one.data, one.capability, one.distance, one.stock = e, data, capability, batch[i].Distance, stock
			}
		}
	}
}

func (s *sweep) capabilityOf(data *ObjectData) (capability float64, stock bool) {
	switch smart := data.Smart.(type) {
	case Offers:
		return smart.Capability(s.need), true
	case *declared:
		return smart.Capability(s.need), true
	}
	defer s.m.leave(s.m.enter(s.c))
	return data.Smart.Capability(s.need), false
}

// preload's result means nothing, and only keeps the compiler from dropping the reads.
//
//go:noinline
func preload(objects []*ObjectData) (sum int) {
	for _, data := range objects {
		if data != nil && data.Smart != nil && !data.Disabled {
			sum++
		}
	}
	return sum
}
