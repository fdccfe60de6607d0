package escape

type entry struct {
	rank  float64
	place int32
}

// queue is a binary heap, with the lowest rank first.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	heap, i := *q, len(*q)-1
	for ; i > 0 && heap[(i-1)/2].rank > e.rank; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = e
}

func (q *queue) pop() (place int32) {
	heap, size := *q, len(*q)-1
	place, last, i := heap[0].place, heap[size], 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if child+1 < size && heap[child+1].rank < heap[child].rank {
			child++
		}
		if heap[child].rank >= last.rank {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *q = last, heap[:size]
	return place
}
