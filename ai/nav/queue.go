package nav

// entry is a node that awaits expansion.
type entry struct {
	rank float64 // the estimated cost of the whole path
	left float32 // the estimated distance to the goal
	node int32
}

// before is a total order, so ties always fall the same way.
func (e entry) before(other entry) bool {
	if e.rank != other.rank {
		return e.rank < other.rank
	}
	if e.left != other.left {
		return e.left < other.left
	}
	return e.node < other.node
}

// queue is a binary min-heap. container/heap would allocate on each push.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	heap, i := *q, len(*q)-1
	for i > 0 && e.before(heap[(i-1)/2]) {
		heap[i] = heap[(i-1)/2]
		i = (i - 1) / 2
	}
	heap[i] = e
}

func (q *queue) pop() entry {
	heap, size := *q, len(*q)-1
	first, e, i := heap[0], heap[size], 0
	for child := 1; child < size; child = 2*i + 1 {
		if child+1 < size && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(e) {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i] = e
	*q = heap[:size]
	return first
}
