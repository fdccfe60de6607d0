package nav

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// traced is a point of a path before it is straightened.
type traced struct {
	at   ai.Vec2
	tail tail
	end  linkEnd
}

// linkEnd marks a point that a path must keep.
type linkEnd struct {
	hop     *hop // nil for any other point
	isFirst bool
}

// trace yields the nodes at which the cheapest way bends or passes a corner, from its start to its end.
func (s *search) trace(yield func(traced) bool) {
	from := s.review()
	i, c := int(from), s.cell(from)
	n := &s.nodes[i]
	left, d := n.price, n.cameBy()
	// Every search notes the diagonals that cross the line of the first run, but only a field notes the others.
	heeded := ^straightWays
	for {
		point := traced{at: s.point(c)}
		if n = &s.nodes[i]; n.price == left && n.epoch == s.epoch {
			switch {
			case n.is(isEnd):
				yield(point)
				return
			case n.is(isEntry):
				h := s.takenFrom(int32(i))
				if !yield(point) || !yield(traced{at: s.grid.toCells(h.ends[0]), end: linkEnd{h, true}}) || !yield(traced{at: s.grid.toCells(h.ends[1]), end: linkEnd{hop: h}}) {
					return
				}
				i, c, left, d, heeded = int(h.exit), s.cell(h.exit), left-h.price, s.nodes[h.exit].cameBy(), ^straightWays
				continue
			case n.arrived != 0:
				if heeded = 0; !n.arrived.has(d) {
					d = n.arrived.first()
				}
			case n.passed&heeded != 0:
				d, heeded = (n.passed & heeded).first(), 0
			}
		}
		if heeded == 0 {
			point.tail = tail{node: int32(i), way: uint8(1 + d)}
		}
		if !yield(point) {
			return
		}
		moves := s.retrace(c, d, heeded, &left)
		i, c = i-moves*s.steps[d], Cell{c.X - moves*block[d].X, c.Y - moves*block[d].Y}
	}
}

// takenFrom returns the first of the hops that give an entry its price.
func (s *search) takenFrom(entry int32) *hop {
	all := s.hopsFrom(entry)
	return &all[slices.IndexFunc(all, func(h hop) bool {
		exit := &s.nodes[h.exit]
		return exit.epoch == s.epoch && exit.price+h.price == s.nodes[entry].price
	})]
}

// retrace returns how many moves lead back, against a direction, to the next waypoint. It takes their price off left.
func (s *search) retrace(c Cell, d int, heeded directions, left *price) (moves int) {
	i, back, toCorner := s.index(c), opposite(d), 0
	if d < 4 {
		toCorner = s.runs[back&3].length(s.runs[back&3].place(c))
	}
	for {
		*left -= s.movePrice(i, back)
		i, moves = i+s.steps[back&7], moves+1
		n := &s.nodes[i]
		stopped := n.price == *left && n.epoch == s.epoch && (n.arrived != 0 || n.is(isEnd|isEntry) || n.passed&heeded != 0)
		if moves == toCorner || stopped && (d < 4 || n.is(isEnd|isEntry) || !n.arrived.has(d)) || d >= 4 && s.moves[i] != everyWay {
			return moves
		}
	}
}

func (n *node) cameBy() int {
	if n.arrived != 0 {
		return n.arrived.first()
	}
	return n.passed.first()
}
