package spatial

import (
	"sync"

	"github.com/ebimiso/ebimiso/ai"
)

// Nearest is Within with the nearest first, and the earlier of two equally near.
// It looks through rings that double in width, so stopping early saves the rest.
func (x *Index) Nearest(p ai.Vec2, radius float64, yield func(*Item, float64) bool) {
	if len(x.items) == 0 {
		return
	}
	ring := x.spare.take()
	defer func() { x.spare.put(ring) }()
	for inner, outer, last := -1.0, 1.5/x.scale, false; !last; inner, outer = outer, 2*outer {
		// A ring as wide as the grid has every bucket in it, so a wider one would cost no more.
		reach := outer * (1 + 1e-9)
		if last = !(reach*1.5 < radius) || 2*outer*x.scale >= float64(x.side); last {
			reach = radius
		}
		x.Within(p, reach, func(item *Item, distance float64) bool {
			if distance > inner && (last || distance <= outer) {
				ring = append(ring, hit{item, distance})
			}
			return true
		})
		for i := len(ring)/2 - 1; i >= 0; i-- {
			ring.sink(i)
		}
		for len(ring) > 0 {
			if next := ring.pop(); !yield(next.item, next.distance) {
				return
			}
		}
	}
}

type hit struct {
	item     *Item
	distance float64
}

func (a hit) before(b hit) bool {
	return a.distance < b.distance || a.distance == b.distance && a.item.Order < b.item.Order
}

// heap is a binary min-heap. container/heap would allocate for each hit.
type heap []hit

func (h *heap) pop() hit {
	first, last := (*h)[0], len(*h)-1
	(*h)[0], *h = (*h)[last], (*h)[:last]
	h.sink(0)
	return first
}

func (h heap) sink(i int) {
	for child := 2*i + 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].before(h[child]) {
			child++
		}
		if !h[child].before(h[i]) {
			return
		}
		h[i], h[child] = h[child], h[i]
	}
}

// spareHeaps lends storage to searches, which may be nested or on several
// goroutines. A sync.Pool would let it go at each collection.
type spareHeaps struct {
	lock  sync.Mutex
	heaps []heap
}

func (s *spareHeaps) take() (h heap) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if last := len(s.heaps) - 1; last >= 0 {
		h, s.heaps = s.heaps[last], s.heaps[:last]
	}
	return h
}

func (s *spareHeaps) put(h heap) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.heaps = append(s.heaps, h[:0])
}
