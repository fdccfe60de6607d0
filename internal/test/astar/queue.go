package astar

import (
	"math"
	"math/bits"
)

// rank orders the nodes that await expansion. Its high bits are those of the
// estimated cost of the whole path, coarsened so that equal paths tie in spite
// of rounding; otherwise a search of open ground would expand every one of
// them. Its low bits break the tie for the node nearest to the goal.
type rank uint64

const (
	tieBits       = 18
	worst    rank = math.MaxUint64
	tieMask  rank = 1<<tieBits - 1
	tieSteps      = 4 // to a cell; the longest distance on a grid still fits in tieBits
)

func rankOf(cost, left float64) rank {
	return (rank(math.Float64bits(cost))+tieMask/2)&^tieMask | rank(int64(left*tieSteps))&tieMask
}

type entry struct {
	rank rank
	node int32
}

// queue is a binary min-heap. container/heap would allocate on each push.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	q.raise(len(*q)-1, e)
}

// pop moves the hole to the bottom and lets the last entry rise from there,
// which needs no branch that is hard to predict.
func (q *queue) pop() entry {
	heap, size := *q, len(*q)-1
	first, i := heap[0], 0
	for child := 1; child < size; child = 2*i + 1 {
		_, right := bits.Sub64(uint64(heap[child+1].rank), uint64(heap[child].rank), 0)
		child += int(right)
		heap[i], i = heap[child], child
	}
	heap.raise(i, heap[size])
	*q = heap[:size]
	return first
}

// raise puts e at i, or as far above it as its rank allows.
func (q queue) raise(i int, e entry) {
	for i > 0 && e.rank < q[(i-1)>>1].rank {
		q[i] = q[(i-1)>>1]
		i = (i - 1) >> 1
	}
	q[i] = e
}
