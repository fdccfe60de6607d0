package smartobjects

import (
	"cmp"
	"iter"
)

// bestFirst yields candidates by falling worth, the older of two equals first,
// each with those that come after it. It reorders the list into a heap, so
// stopping early saves most of a sort.
func (m *module) bestFirst(list []candidate) iter.Seq2[candidate, []candidate] {
	return func(yield func(candidate, []candidate) bool) {
		for i := len(list)/2 - 1; i >= 0; i-- {
			m.sink(list, i)
		}
		for last := len(list) - 1; last >= 0; last-- {
			list[0], list[last] = list[last], list[0]
			if !yield(list[last], list[:last]) {
				return
			}
			m.sink(list[:last], 0)
		}
	}
}

func (m *module) sink(heap []candidate, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && m.outranks(&heap[child+1], &heap[child]) {
			child++
		}
		if !m.outranks(&heap[child], &heap[i]) {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}

func (m *module) outranks(a, b *candidate) bool {
	if a.worth != b.worth {
		return cmp.Less(b.worth, a.worth)
	}
	return m.compareAge(*a, *b) < 0
}
