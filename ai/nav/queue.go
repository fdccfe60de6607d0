package nav

import (
	"container/heap"
	"math/bits"
)

const ringSize = 1 << 11

// queue is a bucket queue: it gives out the nodes of its lowest bucket, in no
// useful order. Buckets are numbered, and the lowest never falls.
type queue struct {
	lowest int64
	size   int // of the ring's lists together

	// The buckets from lowest on are linked lists, in a ring.
	heads [ringSize]int32
	used  [ringSize / 64]uint64
	items []listItem // the first is unused, so that 0 can end a list
	free  int32

	far farNodes // those beyond the ring
}

type listItem struct{ node, next int32 }

func (q *queue) reset(lowest int64) {
	q.lowest, q.size, q.free, q.items, q.far = lowest, 0, 0, append(q.items[:0], listItem{}), q.far[:0]
	clear(q.used[:])
}

// push files a node in a bucket, or in the lowest if that is higher.
func (q *queue) push(bucket int64, node int32) {
	if bucket = max(bucket, q.lowest); bucket-q.lowest >= ringSize {
		q.far = append(q.far, farNode{bucket, node})
		heap.Fix(&q.far, len(q.far)-1) // heap.Push would allocate
		return
	}
	slot, entry := uint(bucket)%ringSize, listItem{node: node}
	if word, bit := &q.used[slot/64], uint64(1)<<(slot%64); *word&bit != 0 {
		entry.next = q.heads[slot]
	} else {
		*word |= bit
	}
	if q.size++; q.free == 0 {
		q.heads[slot], q.items = int32(len(q.items)), append(q.items, entry)
		return
	}
	at := q.free
	q.heads[slot], q.free, q.items[at] = at, q.items[at].next, entry
}

// ready moves lowest up to the first bucket that has a node, and reports whether there is one.
func (q *queue) ready() bool {
	slot := uint(q.lowest) % ringSize
	return q.used[slot/64]>>(slot%64)&1 != 0 || q.advance()
}

func (q *queue) advance() bool {
	if q.size == 0 {
		if len(q.far) == 0 {
			return false
		}
		q.lowest = q.far[0].bucket
	}
	for q.size > 0 {
		slot := uint(q.lowest) % ringSize
		if word := q.used[slot/64] >> (slot % 64); word != 0 {
			q.lowest += int64(bits.TrailingZeros64(word))
			break
		}
		q.lowest += int64(64 - slot%64)
	}
	for len(q.far) > 0 && q.far[0].bucket-q.lowest < ringSize {
		first, last := q.far[0], len(q.far)-1
		if q.far[0], q.far = q.far[last], q.far[:last]; last > 0 {
			heap.Fix(&q.far, 0)
		}
		q.push(first.bucket, first.node)
	}
	return true
}

// pop takes a node from the lowest bucket, once ready has found one.
func (q *queue) pop() int32 {
	slot := uint(q.lowest) % ringSize
	at := q.heads[slot]
	entry := q.items[at]
	if q.heads[slot] = entry.next; entry.next == 0 {
		q.used[slot/64] &^= 1 << (slot % 64)
	}
	q.items[at].next, q.free = q.free, at
	q.size--
	return entry.node
}

type farNode struct {
	bucket int64
	node   int32
}

// farNodes is a heap that only heap.Fix works on.
type farNodes []farNode

func (h *farNodes) Len() int           { return len(*h) }
func (h *farNodes) Less(i, j int) bool { return (*h)[i].bucket < (*h)[j].bucket }
func (h *farNodes) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (*farNodes) Push(any)             {}
func (*farNodes) Pop() any             { return nil }
