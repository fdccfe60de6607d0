package tiles

import (
	"cmp"
	"iter"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// Sees reports whether the line between the middles of two cells is clear of opaque cells, apart from those two.
// It is symmetric: whoever can be seen can see. The line may graze opaque cells on one side, but not on both.
func (b *Board) Sees(from, to nav.Cell) bool {
	if !b.has(from) || !b.has(to) {
		return false
	}
	q := quadrant{b, from, nav.Cell{X: cmp.Compare(to.X, from.X)}, nav.Cell{Y: cmp.Compare(to.Y, from.Y)}}
	depth, column := gaps(from, to)
	if column > depth {
		depth, column, q.ahead, q.aside = column, depth, q.aside, q.ahead
	}
	line, left, right := slope{column, depth}, false, false
	for d := 1; d < depth; d++ {
		// The two differ where the line runs just between two cells.
		left = left || b.grid.Opaque(q.cell(d, line.roundDown(d)))
		right = right || b.grid.Opaque(q.cell(d, line.roundUp(d)))
		if left && right {
			return false
		}
	}
	return true
}

// FieldOfView yields, once each, the cells within a radius that can be seen from a cell,
// as by [Board.Sees], and also every wall that is partly visible, so that rooms are drawn
// whole. The radius is in cells, and may be infinite. It uses symmetric shadowcasting.
func (b *Board) FieldOfView(from nav.Cell, radius float64) iter.Seq[nav.Cell] {
	return func(yield func(nav.Cell) bool) {
		if !b.has(from) || !(radius >= 0) || !yield(from) {
			return
		}
		for i, ahead := range directions[:4] {
			q := quadrant{b, from, ahead, directions[(i+1)%4]}
			if !q.scan(1, slope{-1, 1}, slope{1, 1}, radius, yield) {
				return
			}
		}
	}
}

// quadrant is a quarter of the view, in rows of growing depth.
type quadrant struct {
	*Board
	eye, ahead, aside nav.Cell
}

func (q *quadrant) cell(depth, column int) nav.Cell {
	return nav.Cell{X: q.eye.X + depth*q.ahead.X + column*q.aside.X, Y: q.eye.Y + depth*q.ahead.Y + column*q.aside.Y}
}

// slope is an exact fraction from -1 to 1: columns for each row.
type slope struct{ columns, rows int }

// roundUp returns the column that the slope meets in a row, or the higher of two.
func (s slope) roundUp(depth int) int {
	// Adding depth keeps the dividend above zero, so that division rounds down.
	return int((2*int64(depth)*int64(s.columns+s.rows)+int64(s.rows))/int64(2*s.rows)) - depth
}

func (s slope) roundDown(depth int) int { return -slope{-s.columns, s.rows}.roundUp(depth) }

// scan yields what is lit between two slopes, from a row on. It reports false once yield has.
func (q *quadrant) scan(depth int, start, end slope, radius float64, yield func(nav.Cell) bool) bool {
	if float64(depth) > radius {
		return true
	}
	lit, last := false, end.roundDown(depth)
	for column := start.roundUp(depth); column <= last; column++ {
		c, edge := q.cell(depth, column), slope{2*column - 1, 2 * depth}
		opaque := q.grid.Opaque(c)
		middleIsLit := column*start.rows >= depth*start.columns && column*end.rows <= depth*end.columns
		// A cell on a diagonal is lit in both of its quadrants or in neither, so the second leaves it out.
		if (middleIsLit || opaque && !q.isOpen(c)) && column > -depth && q.has(c) && apart(q.eye, c) <= radius && !yield(c) {
			return false
		}
		switch {
		case opaque && lit:
			if !q.scan(depth+1, start, edge, radius, yield) {
				return false
			}
		case !opaque && !lit && column > start.roundUp(depth):
			start = edge
		}
		lit = !opaque
	}
	return !lit || q.scan(depth+1, start, end, radius, yield)
}
