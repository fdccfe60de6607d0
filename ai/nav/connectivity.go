package nav

import (
	"cmp"
	"slices"
)

// connectivity says which vertices of a directed graph lead to which, with no search.
// It keeps its storage from one build to the next.
type connectivity struct {
	part []int32 // each vertex's strongly connected component; no arc leads to a higher one
	arcs []arc   // between different parts, in order

	// A row of bits for each part that has such an arc: the parts that it leads to.
	row     []int32 // for each part, or -1
	words   int     // in a row; 0 if there are too many rows to keep
	closure []uint64

	tarjan
}

type arc struct{ from, to int32 }

func compareArcs(a, b arc) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) }

// mostRows keeps the closure within 8 MB.
const mostRows = 8192

// build takes the vertices from 0 to count-1. It does not keep arcs.
func (c *connectivity) build(count int, arcs []arc) {
	c.part = filled(c.part, count, -1)
	parts := c.number(c.part, arcs)
	c.arcs = c.arcs[:0]
	for _, a := range arcs {
		if c.part[a.from] != c.part[a.to] {
			c.arcs = append(c.arcs, arc{c.part[a.from], c.part[a.to]})
		}
	}
	slices.SortFunc(c.arcs, compareArcs)
	c.arcs, c.row = slices.Compact(c.arcs), filled(c.row, parts, -1)
	rows := 0
	for _, a := range c.arcs {
		for _, part := range [2]int32{a.from, a.to} {
			if c.row[part] < 0 {
				c.row[part], rows = int32(rows), rows+1
			}
		}
	}
	if c.words = 0; rows > mostRows {
		return
	}
	c.words = (rows + 63) / 64
	c.closure = filled(c.closure, rows*c.words, 0)
	for _, a := range c.arcs { // the lower parts' rows are finished first
		from, to := c.closure[int(c.row[a.from])*c.words:][:c.words], c.closure[int(c.row[a.to])*c.words:]
		for i := range from {
			from[i] |= to[i]
		}
		setBit(&from[c.row[a.to]/64], int(c.row[a.to]), true)
	}
}

func (c *connectivity) reaches(from, to int32) bool {
	a, b := c.part[from], c.part[to]
	switch {
	case a <= b || c.row[a] < 0 || c.row[b] < 0:
		return a == b
	case c.words > 0:
		return c.closure[int(c.row[a])*c.words+int(c.row[b]/64)]>>(c.row[b]%64)&1 != 0
	}
	// With no closure, one pass down the arcs between the two parts finds out.
	reached := make([]bool, a-b+1)
	reached[a-b] = true
	last, _ := slices.BinarySearchFunc(c.arcs, arc{from: a + 1}, compareArcs)
	for i := last - 1; i >= 0 && c.arcs[i].from > b; i-- {
		if next := c.arcs[i]; next.to >= b && reached[next.from-b] {
			reached[next.to-b] = true
		}
	}
	return reached[0]
}

func filled[T any](list []T, length int, value T) []T {
	list = slices.Grow(list[:0], length)[:length]
	for i := range list {
		list[i] = value
	}
	return list
}

// tarjan is the storage of Tarjan's algorithm for strongly connected components.
type tarjan struct {
	firstArc, nextArc []int32 // each vertex's arcs as a list, which is used up
	order, low        []int32 // from 1
	open, calls       []int32
}

// number gives each vertex, whose part is -1, its component, and returns how many there are.
func (t *tarjan) number(part []int32, arcs []arc) (parts int) {
	t.firstArc, t.nextArc = filled(t.firstArc, len(part), -1), filled(t.nextArc, len(arcs), -1)
	t.order, t.low = filled(t.order, len(part), 0), filled(t.low, len(part), 0)
	for i, a := range arcs {
		t.firstArc[a.from], t.nextArc[i] = int32(i), t.firstArc[a.from]
	}
	var visited int32
	visit := func(v int32) {
		visited++
		t.order[v], t.low[v], t.open, t.calls = visited, visited, append(t.open, v), append(t.calls, v)
	}
	for root := range part {
		if t.order[root] == 0 {
			visit(int32(root))
		}
		for len(t.calls) > 0 {
			v := t.calls[len(t.calls)-1]
			if i := t.firstArc[v]; i >= 0 {
				if to := arcs[i].to; t.order[to] == 0 {
					visit(to) // the arc is looked at again on the way back
				} else if t.firstArc[v] = t.nextArc[i]; part[to] < 0 {
					t.low[v] = min(t.low[v], t.low[to])
				}
				continue
			}
			if t.calls = t.calls[:len(t.calls)-1]; t.low[v] == t.order[v] {
				for part[v] < 0 {
					part[t.open[len(t.open)-1]], t.open = int32(parts), t.open[:len(t.open)-1]
				}
				parts++
			}
		}
	}
	return parts
}
