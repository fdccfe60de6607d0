package nav

import (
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
	work    int // done since it began
	owed    int // the passes that are not yet counted in work

	starts     []terminal
	start      Cell // the node in the middle of the starts
	heuristic  heuristic
	best       price // of the cheapest way from a start so far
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
	passed  directions // the moves that went through at that price; kept in fields, and in line with the starts
	waiting directions // the moves on that are yet to be tried
	tried   directions
	marks   marks
}

type marks uint8

const (
	isEnd   marks = 1 << iota
	isEntry       // a hop from here gives that price
	hopsDue       // the hops to here are yet to be tried
	hopsDone
)

func (n *node) is(some marks) bool { return n.marks&some != 0 }

func (n *node) isWaiting() bool { return n.waiting != 0 || n.is(hopsDue) }

// begin starts from the ends of a route. Call aim first, unless it is a field.
func (s *search) begin(l *lattice, ends []terminal) {
	s.lattice, s.work, s.owed = l, 0, 0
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
		s.nodes[end.node] = node{price: end.price, epoch: s.epoch, waiting: l.moves[end.node], marks: isEnd}
		if l.isExit(int(end.node)) {
			s.nodes[end.node].marks |= hopsDue
		}
		s.open.push(int64((end.price+s.estimate(l.cell(end.node)))>>bucketBits), end.node)
	}
	s.review()
}

// aim says where the body is. The search keeps starts, and the heuristic's storage.
func (s *search) aim(at ai.Vec2, l *lattice, starts []terminal, h heuristic) {
	s.starts, s.start, s.heuristic = starts, l.nearest(at), h
}

// rounding is more than an estimate can be too high by.
const rounding = 16 + 4*mostBeacons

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
	return s.heuristic.estimate(spotOf(c))
}

// A unit of work is a node expanded, or as long spent on the cells that are jumped over.
const (
	passesPerUnit = 16
	passesPerStep = 2 // of a diagonal
)

// advance does up to budget units of work, and reports whether the cheapest way is then known.
func (s *search) advance(budget int) (work int, done bool) {
	for done = true; s.open.ready() && s.open.lowest <= s.bestBucket; {
		paid := min(s.owed/passesPerUnit, budget-work)
		if s.owed, work = s.owed-paid*passesPerUnit, work+paid; work >= budget {
			done = false
			break
		}
		// A node may be in the queue twice, or have been passed at a lower price since.
		if i := s.open.pop(); s.nodes[i].isWaiting() {
			s.expand(i)
			work++
		}
	}
	s.work += work
	return work, done
}

func (s *search) expand(i int32) {
	n, c := &s.nodes[i], s.cell(i)
	here, moves := n.price, n.waiting
	n.waiting, n.tried = 0, n.tried|moves
	if n.is(hopsDue) {
		n.marks ^= hopsDue | hopsDone
		for _, h := range s.hopsTo(i) {
			s.enter(h.entry, here+h.price)
		}
	}
	for ; moves != 0; moves &= moves - 1 {
		d := moves.first()
		if d >= 4 {
			s.slant(c, d, here)
			continue
		}
		runs := &s.runs[d&3]
		if s.isField || s.isInLineWithStarts(c) {
			s.passRun(c, d, runs.length(runs.place(c)), here)
		}
		if place := runs.place(c); runs.leadsOn(place) {
			length := runs.length(place)
			s.arrive(Cell{c.X + length*block[d].X, c.Y + length*block[d].Y}, d, here+price(length)*s.movePrice(int(i), d))
		}
	}
}

func (s *search) isAmongStarts(c Cell) bool {
	return uint(c.X-s.start.X+1) <= 2 && uint(c.Y-s.start.Y+1) <= 2
}

func (s *search) isInLineWithStarts(c Cell) bool {
	return uint(c.X-s.start.X+1) <= 2 || uint(c.Y-s.start.Y+1) <= 2
}

// longestSlant is how far a diagonal goes without a stop. On open ground, one that leads away from the body then waits its turn.
const longestSlant = 16

// slant goes along a diagonal, to the first node from which a path may go another way.
func (s *search) slant(c Cell, d int, at price) {
	way, i := block[d], s.index(c)
	sideways, upDown := 1-way.X, 2-way.Y
	rows, columns := &s.runs[sideways&3], &s.runs[upDown&3]
	inRow, inColumn, each := rows.place(c), columns.place(c), s.movePrice(i, d)
	rowStep, columnStep := way.X*rows.perX+way.Y*rows.perY, way.X*columns.perX+way.Y*columns.perY
	for next := natural[d&7]; next.has(d); {
		c, i, at, inRow, inColumn = c.add(way), i+s.steps[d&7], at+each, inRow+rowStep, inColumn+columnStep
		s.owed += passesPerStep
		stop, across, down := c.X&(longestSlant-1) == 0, rows.leadsOn(inRow), columns.leadsOn(inColumn)
		if next = natural[d&7]; !stop && !rows.isPlain(inRow) {
			next = s.onward[i][d&7]
			across, down = across && next.has(sideways), down && next.has(upDown)
			stop = next&^natural[d&7] != 0 || next.has(d) && s.movePrice(i, d) != each || s.isExit(i)
		}
		if stop || across || down {
			s.arrive(c, d, at)
			return
		}
		if !s.isField && !s.isInLineWithStarts(c) {
			continue
		}
		if !s.pass(i, d, at) {
			return
		}
		if s.isAmongStarts(c) {
			s.review()
		}
		if next.has(sideways) {
			s.passRun(c, sideways, rows.length(inRow), at)
		}
		if next.has(upDown) {
			s.passRun(c, upDown, columns.length(inColumn), at)
		}
	}
}

func (s *search) arrive(c Cell, d int, at price) {
	i := s.index(c)
	n := s.reach(c, i, at)
	if n == nil {
		return
	}
	n.arrived |= 1 << d
	if s.runs[0].isPlain(s.runs[0].place(c)) {
		s.queue(c, i, natural[d&7], false)
	} else {
		s.queue(c, i, s.onward[i][d&7], s.isExit(i))
	}
}

// enter notes a way to the goal that begins with a hop.
func (s *search) enter(entry int32, at price) {
	c, i := s.cell(entry), int(entry)
	s.owed += passesPerStep
	if n := s.reach(c, i, at); n != nil {
		n.marks |= isEntry
		s.queue(c, i, s.moves[i], s.isExit(i))
	}
}

// reach gives a node a price and returns it, or nil if a cheaper way is known.
func (s *search) reach(c Cell, i int, at price) *node {
	n := &s.nodes[i]
	if n.epoch != s.epoch || at < n.price {
		*n = node{price: at, epoch: s.epoch}
		if s.isAmongStarts(c) {
			s.review()
		}
	} else if at > n.price {
		return nil
	}
	return n
}

// queue has a node try some moves, and the hops to it, unless it has already.
func (s *search) queue(c Cell, i int, moves directions, isExit bool) {
	n := &s.nodes[i]
	waited := n.isWaiting()
	if n.waiting |= moves &^ n.tried; isExit && !n.is(hopsDone) {
		n.marks |= hopsDue
	}
	if !waited && n.isWaiting() && n.price < noWay {
		s.open.push(int64((n.price+s.estimate(c))>>bucketBits), int32(i))
	}
}

// passRun notes the prices along a straight run, as far as no cheaper way is
// known: all of them in a field, and otherwise those of the starts.
func (s *search) passRun(c Cell, d, length int, here price) {
	toStart := Cell{s.start.X - c.X, s.start.Y - c.Y}
	along, across := toStart.X*block[d].X+toStart.Y*block[d].Y, toStart.X*block[d].Y+toStart.Y*block[d].X
	first, last, meetsStarts := 1, length, uint(across+1) <= 2 && along >= 0 && along <= length+1
	if !s.isField {
		if first, last = max(along-1, 1), min(along+1, length); !meetsStarts {
			return
		}
	}
	if from, step := s.index(c), s.steps[d&7]; first <= last {
		each, k := s.movePrice(from, d), first
		for k <= last && s.pass(from+k*step, d, here+price(k)*each) {
			k++
		}
		s.owed += k - first
	}
	if meetsStarts {
		s.review()
	}
}

// pass notes a way through a node, or reports false if a cheaper is known.
func (s *search) pass(i, d int, at price) bool {
	n := &s.nodes[i]
	if n.epoch != s.epoch || at < n.price {
		*n = node{price: at, epoch: s.epoch}
	}
	if at == n.price {
		n.passed |= 1 << (d & 7)
	}
	return at == n.price
}
