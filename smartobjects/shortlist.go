package smartobjects

import (
	"github.com/ebimiso/ebimiso/internal/host"
	"github.com/ebimiso/ebimiso/internal/spatial"
)

// batchSize is about as many cache misses as a processor keeps in flight.
const batchSize = 12

// shortlist keeps, in place, the hits of one batch that are suited. It reads
// them in short loops, whose cache misses overlap; between calls into objects
// they would come one after another.
func shortlist(h *host.Host, hits []spatial.Hit, suited func(*ObjectData) bool) []spatial.Hit {
	var found [batchSize]*ObjectData
	for i, hit := range hits {
		found[i] = host.Get(h, hit.Entity, Object)
	}
	preloadObjects(found[:len(hits)])
	kept := 0
	for i, hit := range hits {
		if data := upToDate(found[i]); suited(data) {
			hits[kept], found[kept] = hit, data
			kept++
		}
	}
	preloadOffers(h, hits[:kept], found[:kept])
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
func preloadOffers(h *host.Host, hits []spatial.Hit, objects []*ObjectData) (sum int) {
	for i, hit := range hits {
		offers, _ := objects[i].Smart.(Offers)
		sum += len(offers) + h.Claims.Holders(hit.Entity)
	}
	return sum
}
