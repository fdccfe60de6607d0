package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// bucketBits makes the queue's buckets half a cell wide.
const bucketBits = priceBits - 1

// search is jump point search, from the goal back to the start. It can stop
// between any two steps.
//
// It keeps every cheapest arrival at a node, and ends only when no other can be
// found. So the path that it traces does not depend on the order of its steps.
// That lets a search for one start, which heads for it, give the very path that
// a field does, which spreads evenly and serves any number of starts.
type search struct {
	*lattice
	isField bool
	work    int // the nodes expanded since it began

	starts     []terminal
	start      Cell     // the node in the middle of the starts
	toward     [2]price // the body's own position
	best       price    // of the cheapest way from a start so far
	bestBucket int64

	nodes []node
	open  queue
	epoch uint16
}

// terminal is a node at which a path joins or leaves the lattice, with the price of the leg that does so.
type terminal struct {
	node  int32
	price price
}

type node struct {
	price   price      // of the way to the goal
	epoch   uint16     // the rest holds only if this is the search's
	arrived directions // the moves that stopped here at that price
	passed  directions // the straight runs that went through at that price; kept for starts and in fields
	waiting directions // the moves on that are yet to be tried
	tried   directions
	isEnd   bool
}

// begin starts from the ends of a route. Call aim first, unless it is a field.
func (s *search) begin(l *lattice, ends []terminal) {
	s.lattice, s.work = l, 0
	if len(s.nodes) < len(l.moves) {
		s.nodes = make([]node, len(l.moves))
	}
	if s.epoch++; s.epoch == 0 {
		clear(s.nodes)
		s.epoch = 1
	}
	lowest := noWay
	for _, end := range ends {
		lowest = min(lowest, end.price+s.estimate(l.cell(end.node)))
	}
	s.open.reset(int64(lowest >> bucketBits))
	for _, end := range ends {
		s.nodes[end.node] = node{price: end.price, epoch: s.epoch, waiting: l.moves[end.node], isEnd: true}
		s.open.push(int64((end.price+s.estimate(l.cell(end.node)))>>bucketBits), end.node)
	}
	s.review()
}

// aim says where the body is. The search keeps starts.
func (s *search) aim(at ai.Vec2, l *lattice, starts []terminal) {
	s.starts, s.start = starts, l.nearest(at)
	s.toward = [2]price{priceOf(at.X - l.shift), priceOf(at.Y - l.shift)}
}

// rounding is more than an estimate can be too high by.
const rounding = 16

// review brings best up to date, and returns the start that gives it.
func (s *search) review() (from int32) {
	s.best = noWay
	for _, start := range s.starts {
		if n := &s.nodes[start.node]; n.epoch == s.epoch && n.price+start.price < s.best {
			s.best, from = n.price+start.price, start.node
		}
	}
	s.bestBucket = int64((s.best + rounding) >> bucketBits)
	return from
}

// estimate is the least that the way between a node and the body can cost.
func (s *search) estimate(c Cell) price {
	if s.isField {
		return 0
	}
	x, y := price(c.X)<<priceBits-s.toward[0], price(c.Y)<<priceBits-s.toward[1]
	x, y = max(x, -x), max(y, -y)
	return max(x, y) + min(x, y)*(diagonalPrice-straightPrice)>>priceBits
}

// advance expands up to budget nodes, and reports whether the cheapest way is then known.
func (s *search) advance(budget int) (steps int, done bool) {
	for s.open.ready() && s.open.lowest <= s.bestBucket {
		if steps >= budget {
			s.work += steps
			return steps, false
		}
		// A node may be in the queue twice, or have been passed at a lower price since.
		if i := s.open.pop(); s.nodes[i].waiting != 0 {
			s.expand(i)
			steps++
		}
	}
	s.work += steps
	return steps, true
}

func (s *search) expand(i int32) {
	n, c, from := &s.nodes[i], s.cell(i), int(i)
	here, moves := n.price, n.waiting
	n.waiting, n.tried = 0, n.tried|moves
	for ; moves != 0; moves &= moves - 1 {
		d := moves.first()
		length, each := 1, s.movePrice(from, d)
		if d < 4 {
			goesOn := false
			length, goesOn = s.run(c, d)
			if s.isField {
				s.fill(from, d, 1, length, here, each)
			}
			if across := (s.start.X-c.X)*block[d].Y + (s.start.Y-c.Y)*block[d].X; uint(across+1) <= 2 {
				s.passStarts(c, d, length, here, each)
			}
			if !goesOn {
				continue
			}
		}
		s.arrive(Cell{c.X + length*block[d].X, c.Y + length*block[d].Y}, d, here+price(length)*each)
	}
}

func (s *search) arrive(c Cell, d int, at price) {
	i := s.index(c)
	n := &s.nodes[i]
	if n.epoch != s.epoch || at < n.price {
		*n = node{price: at, epoch: s.epoch}
		if uint(c.X-s.start.X+1) <= 2 && uint(c.Y-s.start.Y+1) <= 2 {
			s.review()
		}
	} else if at > n.price {
		return
	}
	n.arrived |= 1 << d
	if fresh := s.onward[i][d&7] &^ n.tried; fresh != 0 {
		if n.waiting == 0 && at < noWay {
			s.open.push(int64((at+s.estimate(c))>>bucketBits), int32(i))
		}
		n.waiting |= fresh
	}
}

// passStarts notes the starts that lie on a straight run.
func (s *search) passStarts(c Cell, d, length int, here, each price) {
	along := (s.start.X-c.X)*block[d].X + (s.start.Y-c.Y)*block[d].Y
	if first, last := max(along-1, 1), min(along+1, length); first <= last {
		s.fill(s.index(c), d, first, last, here, each)
		s.review()
	}
}

// fill notes the prices along part of a straight run, as far as no cheaper way is known.
func (s *search) fill(from, d, first, last int, here, each price) {
	for k, step := first, s.steps[d]; k <= last; k++ {
		switch n, at := &s.nodes[from+k*step], here+price(k)*each; {
		case n.epoch != s.epoch || at < n.price:
			*n = node{price: at, epoch: s.epoch, passed: 1 << d}
		case at == n.price:
			n.passed |= 1 << d
		default:
			return
		}
	}
}

// trace appends the nodes at which the cheapest way bends or passes a corner, from its start to its end.
func (s *search) trace(trail []waypoint) []waypoint {
	from := s.review()
	i, c := int(from), s.cell(from)
	left, d := s.nodes[i].price, s.nodes[i].cameBy()
	for {
		trail = append(trail, waypoint{at: s.point(c)})
		n := &s.nodes[i]
		if n.price == left && n.epoch == s.epoch {
			if n.isEnd {
				return trail
			}
			if n.arrived != 0 && !n.arrived.has(d) {
				d = n.arrived.first()
			}
		}
		moves := s.retrace(c, i, d, &left)
		i, c = i-moves*s.steps[d], Cell{c.X - moves*block[d].X, c.Y - moves*block[d].Y}
	}
}

// retrace returns how many moves lead back, against a direction, to the next waypoint. It takes their price off left.
func (s *search) retrace(c Cell, i, d int, left *price) (moves int) {
	back, toCorner := opposite(d), math.MaxInt
	if d < 4 {
		toCorner, _ = s.run(c, back)
	}
	for {
		*left -= s.movePrice(i, back)
		i, moves = i+s.steps[back], moves+1
		n := &s.nodes[i]
		stopped := n.price == *left && n.epoch == s.epoch && (n.arrived != 0 || n.isEnd)
		if moves == toCorner || stopped && (d < 4 || n.isEnd || !n.arrived.has(d) || s.moves[i] != math.MaxUint8) {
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
