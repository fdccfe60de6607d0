package claims

import (
	"cmp"
	"slices"
)

// tickets is the set of live tickets. One that is removed is only marked, until
// enough are to be worth a pass, so that no change costs more than a search.
type tickets struct {
	list     []ticket
	spent    int
	unsorted bool // a restore adds them in the order of the agents
}

type ticket struct {
	number uint64
	spent  bool
}

func (t *tickets) add(number uint64) {
	if n := len(t.list); n > 0 && number <= t.list[n-1].number {
		t.unsorted = true
	}
	t.list = append(t.list, ticket{number: number})
}

func (t *tickets) remove(number uint64) {
	t.sort()
	i, _ := slices.BinarySearchFunc(t.list, number, func(t ticket, number uint64) int { return cmp.Compare(t.number, number) })
	for ; i < len(t.list) && t.list[i].number == number; i++ {
		if !t.list[i].spent {
			t.list[i].spent = true
			t.spent++
			break
		}
	}
	if t.spent > len(t.list)/2 {
		t.list, t.spent = slices.DeleteFunc(t.list, func(t ticket) bool { return t.spent }), 0
	}
}

// latest returns the highest live ticket, or 0.
func (t *tickets) latest() uint64 {
	for t.sort(); len(t.list) > 0; t.list, t.spent = t.list[:len(t.list)-1], t.spent-1 {
		if last := t.list[len(t.list)-1]; !last.spent {
			return last.number
		}
	}
	return 0
}

func (t *tickets) sort() {
	if t.unsorted {
		slices.SortFunc(t.list, func(a, b ticket) int { return cmp.Compare(a.number, b.number) })
		t.unsorted = false
	}
}
