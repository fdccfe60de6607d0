package tiles

import (
	"iter"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// Range is the cells in reach of so many movement points, with the cheapest way to each. The zero
// Range is empty. It keeps its storage, 16 bytes for each cell of the board, so building it again does not allocate.
type Range struct {
	search search
	cells  []nav.Cell
}

// Build finds the cells that can be reached from a starting cell with that many movement
// points. The start is included unless it is blocked. No path enters a cell for which
// occupied returns true. occupied may be nil.
func (r *Range) Build(b *Board, from nav.Cell, points float64, occupied func(nav.Cell) bool) {
	const rounding = 1 + 1e-9 // so that ten steps of 1.1 take no more than 11 points
	r.cells = r.cells[:0]
	r.search.begin(b, from)
	for c, more := r.search.next(); more; c, more = r.search.next() {
		r.cells = append(r.cells, c)
		r.search.spread(c, func(to nav.Cell, cost float64) (entry, bool) {
			return entry{estimate: cost}, cost <= points*rounding && (occupied == nil || !occupied(to))
		})
	}
}

// Cells yields each cell in reach with its cost, the cheapest first.
func (r *Range) Cells() iter.Seq2[nav.Cell, float64] {
	return func(yield func(nav.Cell, float64) bool) {
		for _, c := range r.cells {
			if !yield(c, r.search.notes[r.search.index(c)].cost) {
				return
			}
		}
	}
}

// Cost returns the movement points that it takes to get to a cell, or false if that is out of reach.
func (r *Range) Cost(to nav.Cell) (points float64, ok bool) {
	if !r.search.isFinal(to) {
		return 0, false
	}
	return r.search.notes[r.search.index(to)].cost, true
}

// Path appends to path[:0] the cells of the path to a cell, not including the start. It
// reports false if the cell is out of reach.
func (r *Range) Path(to nav.Cell, path []nav.Cell) ([]nav.Cell, bool) {
	if !r.search.isFinal(to) {
		return path[:0], false
	}
	return r.search.trace(to, path), true
}
