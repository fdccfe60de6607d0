package tiles

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// search spreads from a cell, the cheapest first. It is the part that a Finder and a Range share.
type search struct {
	board *Board
	links *links
	width int
	notes []note // for each cell
	round uint32
	open  []entry // a binary heap
}

type note struct {
	cost   float64
	parent int32
	round  uint32 // search.round once the cell is met, and one more once its cost is final
}

type entry struct {
	estimate float64
	tie      float32
	cell     int32
}

func (a entry) before(b entry) bool {
	return a.estimate < b.estimate || a.estimate == b.estimate && a.tie < b.tie
}

func (s *search) begin(b *Board, from nav.Cell) {
	width, height := b.grid.Size()
	if s.round += 2; len(s.notes) < width*height || s.round == 0 {
		s.notes, s.round = make([]note, width*height), 2
	}
	s.board, s.links, s.width, s.open = b, b.currentLinks(), width, s.open[:0]
	if b.isOpen(from) {
		s.notes[s.index(from)] = note{parent: -1, round: s.round}
		s.push(entry{cell: s.index(from)})
	}
}

func (s *search) index(c nav.Cell) int32 { return int32(c.Y*s.width + c.X) }

func (s *search) cell(i int32) nav.Cell { return nav.Cell{X: int(i) % s.width, Y: int(i) / s.width} }

func (s *search) isFinal(c nav.Cell) bool {
	return s.board != nil && s.board.has(c) && s.notes[s.index(c)].round == s.round+1
}

// next returns the next cell whose cost is final.
func (s *search) next() (nav.Cell, bool) {
	for len(s.open) > 0 {
		if i := s.pop(); s.notes[i].round == s.round {
			s.notes[i].round++
			return s.cell(i), true
		}
	}
	return nav.Cell{}, false
}

// spread tries each step from a cell. rank gives a cell's place in the queue, or false to leave it out.
func (s *search) spread(from nav.Cell, rank func(to nav.Cell, cost float64) (entry, bool)) {
	b, parent := s.board, s.index(from)
	try := func(to nav.Cell, points float64) {
		cost, n := s.notes[parent].cost+points, &s.notes[s.index(to)]
		if n.round > s.round || n.round == s.round && n.cost <= cost {
			return
		}
		if e, ok := rank(to, cost); ok {
			*n, e.cell = note{cost, parent, s.round}, s.index(to)
			s.push(e)
		}
	}
	for i, d := range b.directions() {
		to := plus(from, d)
		switch points := b.grid.Cost(to); {
		case points == nav.Blocked:
		case i < 4:
			try(to, points)
		case s.notes[s.index(to)].round <= s.round && b.passes(from, to):
			try(to, points*b.options.DiagonalCost)
		}
	}
	for _, l := range s.links.leaving(from) {
		try(l.to, l.points)
	}
}

// trace appends to path[:0] the cells after the first, up to one whose cost is final.
func (s *search) trace(to nav.Cell, path []nav.Cell) []nav.Cell {
	path = path[:0]
	for i := s.index(to); s.notes[i].parent >= 0; i = s.notes[i].parent {
		path = append(path, s.cell(i))
	}
	slices.Reverse(path)
	return path
}

func (s *search) push(e entry) {
	s.open = append(s.open, e)
	i := len(s.open) - 1
	for ; i > 0 && e.before(s.open[(i-1)/2]); i = (i - 1) / 2 {
		s.open[i] = s.open[(i-1)/2]
	}
	s.open[i] = e
}

func (s *search) pop() int32 {
	first, count := s.open[0], len(s.open)-1
	last, i := s.open[count], 0
	for child := 1; child < count; i, child = child, 2*child+1 {
		if child+1 < count && s.open[child+1].before(s.open[child]) {
			child++
		}
		if !s.open[child].before(last) {
			break
		}
		s.open[i] = s.open[child]
	}
	s.open[i] = last
	s.open = s.open[:count]
	return first.cell
}
