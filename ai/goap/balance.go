package goap

import "slices"

// balance asks whether the moves, each made any number of times and in no
// order, could add up to the goal: the state equation. If not there is no plan,
// as when steps only trade one count for another, or the coins cannot pay for all.
//
// It is a simplex tableau in whole numbers, so its proofs are exact. Each row
// is an equation among amounts that cannot be negative: a column for each
// relevant move, one for each row's surplus, and last the right-hand side.
type balance struct {
	cells []int64
	width int
	rows  []balanceRow
}

// balanceRow says that a fact must gain at least so much, upwards or downwards.
type balanceRow struct {
	fact       int32
	sign, gain int64
}

// Beyond these, a balance gives up and proves nothing.
const (
	largestTableau = 1 << 15 // cells
	largestCell    = 1 << 30 // so that no product overflows
)

// isUnbalanced reports whether the state equation proves the goal hopeless, and notes any count that runs out.
func (s *search) isUnbalanced() bool {
	b := &s.balance
	b.rows, s.group = b.rows[:0], s.spread(s.group, s.Want)
	for fact, f := range s.ranges {
		end := s.group[fact].and(bound{int32(fact), f.least, f.most})
		if end.Least != -endless {
			s.addRow(balanceRow{int32(fact), 1, end.Least - f.start})
		}
		if end.Most != endless {
			s.addRow(balanceRow{int32(fact), -1, f.start - end.Most})
		}
	}
	if b.width = len(s.relevant) + len(b.rows) + 1; b.width*len(b.rows) > largestTableau {
		return false
	}
	b.cells = zeroed(b.cells, b.width*len(b.rows))
	for i, r := range b.rows {
		row := b.row(i)
		row[len(s.relevant)+i], row[b.width-1] = 1, -r.gain
		for _, w := range s.writers[r.fact] {
			column, _ := slices.BinarySearch(s.relevant, w.move)
			row[column] = -s.mostGained(w, r.sign)
		}
	}
	proof := b.disproof()
	for i := 0; proof != nil && i < len(b.rows); i++ {
		if r := b.rows[i]; proof[len(s.relevant)+i] > 0 && r.gain <= 0 && len(s.readers[r.fact]) > 0 {
			s.missing = s.Moves[s.readers[r.fact][0].move].requirementOn(r.fact) // it is what runs out
		}
	}
	return proof != nil
}

// addRow leaves out a row that always holds, or whose numbers are too large.
func (s *search) addRow(r balanceRow) {
	binds := r.gain > 0
	for _, w := range s.writers[r.fact] {
		gain := s.mostGained(w, r.sign)
		if binds = binds || gain < 0; !fitsCell(gain) {
			return
		}
	}
	if binds && fitsCell(r.gain) {
		s.balance.rows = append(s.balance.rows, r)
	}
}

// mostGained is the furthest that a move could take a fact, upwards for a sign of 1 and downwards for -1.
func (s *search) mostGained(w writer, sign int64) int64 {
	if w.Adds {
		return sign * w.Value
	}
	f, requires := &s.ranges[w.Fact], s.Moves[w.move].requirementOn(w.Fact)
	if sign > 0 {
		return w.Value - max(f.least, requires.Least)
	}
	return min(f.most, requires.Most) - w.Value
}

func fitsCell(n int64) bool { return n >= -largestCell && n <= largestCell }

func (b *balance) row(i int) []int64 { return b.cells[i*b.width:][:b.width] }

// disproof pivots until a row says that a sum of amounts is negative, and returns that row, or else nil.
func (b *balance) disproof() []int64 {
	for range 4 * len(b.rows) {
		short := 0
		for short < len(b.rows) && b.row(short)[b.width-1] >= 0 {
			short++
		}
		if short == len(b.rows) {
			return nil
		}
		column := slices.IndexFunc(b.row(short), func(n int64) bool { return n < 0 })
		if column == b.width-1 {
			return b.row(short)
		}
		if !b.pivot(short, column) {
			return nil
		}
	}
	return nil
}

// pivot clears a column from all rows but one. It reports false if the numbers grow too large.
func (b *balance) pivot(at, column int) bool {
	pivot := b.row(at)
	for j := range pivot {
		pivot[j] = -pivot[j]
	}
	for i := range b.rows {
		row := b.row(i)
		times := row[column]
		if i == at || times == 0 {
			continue
		}
		var divisor, largest int64
		for j := range row {
			if row[j] = row[j]*pivot[column] - times*pivot[j]; row[j] != 0 {
				divisor, largest = gcd(divisor, max(row[j], -row[j])), max(largest, row[j], -row[j])
			}
		}
		for j := 0; divisor > 1 && j < len(row); j++ {
			row[j] /= divisor
		}
		if !fitsCell(largest / max(1, divisor)) {
			return false
		}
	}
	return true
}

func gcd(a, b int64) int64 {
	for a > 1 {
		a, b = b%a, a
	}
	if a == 1 {
		return 1
	}
	return b
}
