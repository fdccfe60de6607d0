package smartobjects

import "github.com/ebimiso/ebimiso/world"

// batchSize is about as many cache misses as a processor keeps in flight.
const batchSize = 12

// shortlist keeps, in place, the hits of one batch that are suited. It reads
// them in short loops, whose cache misses overlap; between calls into objects
// they would come one after another.
func shortlist(m *module, hits []world.Hit, suited func(*ObjectData) bool) []world.Hit {
	var found [batchSize]*ObjectData
	for i, hit := range hits {
		found[i] = world.Get(m.world, hit.Entity, Object)
	}
	preloadObjects(found[:len(hits)])
	kept := 0
	for i, hit := range hits {
		if data := upToDate(found[i]); suited(data) {
			hits[kept], found[kept] = hit, data
			kept++
		}
	}
	preloadOffers(m, hits[:kept], found[:kept])
	return hits[:kept]
}

// The results of these two mean nothing, and only keep the compiler from dropping the reads.

//go:noinline
func preloadObjects(objects []*ObjectData) (sum int) {
	for _, data := range objects {
		if data != nil {
			sum += len(data.Tags) + data.Slots + len(data.Places)
		}
	}
	return sum
}

//go:noinline
func preloadOffers(m *module, hits []world.Hit, objects []*ObjectData) (sum int) {
	for i, hit := range hits {
		offers, _ := objects[i].Smart.(Offers)
		sum += len(offers) + m.claims.Holders(hit.Entity)
	}
	return sum
}
