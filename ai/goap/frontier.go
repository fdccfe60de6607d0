package goap

import "math"

// lead is a state that is yet to be examined.
type lead struct {
	total float64 // its cost and its estimate
	rest  float32 // the estimate, which breaks ties
	state int32
}

func (a lead) precedes(b lead) bool {
	if a.total != b.total {
		return a.total < b.total
	}
	return a.rest < b.rest || a.rest == b.rest && a.state < b.state
}

// rounded keeps about ten digits, so that costs which were added up in
// another order still tie. Otherwise the search would try every order.
func rounded(cost float64) float64 {
	const dropped = 1 << 20
	return math.Float64frombits((math.Float64bits(cost) + dropped/2) &^ (dropped - 1))
}

// frontier is a binary heap.
type frontier []lead

func (f *frontier) put(l lead) {
	*f = append(*f, l)
	heap, i := *f, len(*f)-1
	for ; i > 0 && l.precedes(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = l
}

func (f *frontier) take() lead {
	heap, size := *f, len(*f)-1
	first, last, i := heap[0], heap[size], 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if child+1 < size && heap[child+1].precedes(heap[child]) {
			child++
		}
		if !heap[child].precedes(last) {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *f = last, heap[:size]
	return first
}
