package nav

// bands is a queue that gives out nodes by the whole part of their cost. No move
// costs less than 1, so the nodes of one band cannot improve on each other, and
// Dijkstra's search may take them in any order.
type bands struct {
	ring    [16][]int32 // the bands from first on
	first   int64
	waiting int   // nodes in the ring
	far     queue // the rest, ranked by band
	spare   []int32
}

func (b *bands) reset() { b.first = 0 }

func (b *bands) push(cost float64, node int32) {
	band := max(int64(cost), b.first)
	if band-b.first >= int64(len(b.ring)) {
		b.far.push(entry{rank(band), node})
		return
	}
	slot := &b.ring[uint64(band)%uint64(len(b.ring))]
	*slot = append(*slot, node)
	b.waiting++
}

// next removes the lowest band, which is valid until the next call. It is empty
// only if the queue is.
func (b *bands) next() []int32 {
	b.spare = b.spare[:0]
	for ; len(b.spare) == 0 && b.waiting+len(b.far) > 0; b.first++ {
		if b.waiting == 0 {
			b.first = int64(b.far[0].rank)
		}
		slot := &b.ring[uint64(b.first)%uint64(len(b.ring))]
		b.spare, b.waiting, *slot = append(b.spare, *slot...), b.waiting-len(*slot), (*slot)[:0]
		for len(b.far) > 0 && b.far[0].rank <= rank(b.first) {
			b.spare = append(b.spare, b.far.pop().node)
		}
	}
	return b.spare
}
