package nav

import (
	"math/bits"
	"slices"
)

// turns is what lets a search jump. It is the pruning of jump point search,
// worked out from the prices of the moves, so it holds for any ground and any
// body: after arriving at a node, a move on is needless if there is a way round
// the node that is cheaper, or as cheap and preferred. Fewer moves are preferred,
// and then diagonals first. The most preferred of the cheapest paths has no needless move.
type turns struct {
	onward []onward
	runs   [4]runs // for each straight direction
	known  []knownTurns
}

// onward gives, for the direction of an arrival, the moves that are worth making next.
type onward [8]directions

// knownTurns remembers the onward moves on even ground, for one pattern of open moves.
type knownTurns struct {
	around uint64
	moves  directions
	onward onward
}

const knownBits = 10

// runs marks where going straight on stops being the only move worth making, or
// changes its price. Its lines are rows or columns, laid out the way that they are run.
type runs struct {
	stride int
	words  []runWord
}

type runWord struct {
	stops uint64
	turns uint64 // the stops that are not dead ends
}

func newTurns(g *Grid) turns {
	t := turns{onward: make([]onward, len(g.costs)), known: make([]knownTurns, 1<<knownBits)}
	for d := range t.runs {
		lines, length := g.height, g.width
		if d%2 == 1 {
			lines, length = length, lines
		}
		t.runs[d].stride = length/64 + 1
		t.runs[d].words = make([]runWord, lines*t.runs[d].stride)
	}
	return t
}

// place returns the number of a node's bit in runs[d].
func (l *lattice) place(c Cell, d int) int {
	line, at := c.Y, c.X
	switch d {
	case 1:
		line, at = c.X, c.Y
	case 2:
		at = l.width - 1 - c.X
	case 3:
		line, at = c.X, l.grid.height-1-c.Y
	}
	return line*l.runs[d&3].stride*64 + at
}

// run returns how many moves lead from a node to the next stop, and whether a path may go on from there.
func (l *lattice) run(c Cell, d int) (moves int, goesOn bool) {
	from, words := l.place(c, d), l.runs[d&3].words
	i := (from + 1) >> 6
	stops := words[i].stops >> ((from + 1) & 63) << ((from + 1) & 63)
	for stops == 0 {
		i++
		stops = words[i].stops
	}
	return i<<6 + bits.TrailingZeros64(stops) - from, words[i].turns&stops&-stops != 0
}

func (l *lattice) findTurns(first, last Cell) {
	reach := Cell{2, 2}
	even := l.grid.isEven(Cell{first.X - reach.X, first.Y - reach.Y}, last.add(reach))
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			c := Cell{x, y}
			node, before := l.index(c), 2-l.span%2 // the moves between corners reach one cell farther back
			even := even || l.grid.isEven(c.add(Cell{-before, -before}), c.add(Cell{1, 1}))
			if even {
				l.onward[node] = l.onwardOnEvenGround(node)
			} else {
				l.onward[node] = l.prune(node)
			}
			for d, next := range l.onward[node][:4] {
				stop := next != 1<<d || !even && l.movePrice(node, d) != l.movePrice(node, opposite(d))
				at := l.place(c, d)
				word := &l.runs[d].words[at>>6]
				setBit(&word.stops, at, stop)
				setBit(&word.turns, at, stop && next != 0)
			}
		}
	}
}

func (l *lattice) onwardOnEvenGround(node int) onward {
	moves, around := l.moves[node], uint64(0)
	for set := moves; set != 0; set &= set - 1 {
		d := set.first()
		around |= uint64(l.moves[node+l.steps[d]]&alongRing[d]) << (8 * d)
	}
	known := &l.known[(around+uint64(moves))*0x9e3779b97f4a7c15>>(64-knownBits)]
	if known.around != around || known.moves != moves {
		*known = knownTurns{around, moves, l.prune(node)}
	}
	return known.onward
}

// prune works out a node's onward moves. Its eight neighbours are numbered as in block.
func (l *lattice) prune(node int) (next onward) {
	const shut = noWay / 2
	moves := l.moves[node]
	var spokes [8]price
	var ring [8][8]price // from a neighbour that has a spoke, by each move that leads to another
	for set := moves; set != 0; set &= set - 1 {
		from := set.first()
		neighbour := node + l.steps[from]
		spokes[from] = l.movePrice(node, from)
		for along := alongRing[from]; along != 0; along &= along - 1 {
			d := along.first()
			if ring[from][d] = shut; l.moves[neighbour].has(d) {
				ring[from][d] = l.movePrice(neighbour, d)
			}
		}
	}
	for set := moves; set != 0; set &= set - 1 {
		from := set.first()
		arrival := opposite(from)
	exits:
		for others := moves &^ (1 << from); others != 0; others &= others - 1 {
			to := others.first()
			through := spokes[from] + spokes[to]
			for _, way := range waysRound[from][to] {
				round := ring[from][way.first]
				if !way.direct {
					round += ring[to][way.back]
				}
				if round < through || round == through && (way.direct || way.first^4 < arrival^4) {
					continue exits
				}
			}
			next[arrival] |= 1 << to
		}
	}
	return next
}

// wayRound leads from one neighbour of a node to another, and misses the node.
type wayRound struct {
	first  int
	direct bool // that one move is all
	back   int  // or else the second move, reversed
}

// alongRing has, for each neighbour of a node, the moves that lead to other neighbours.
var alongRing, waysRound = func() (along [8]directions, ways [8][8][]wayRound) {
	move := func(from, to Cell) int { return slices.Index(block[:8], Cell{to.X - from.X, to.Y - from.Y}) }
	for a, from := range block[:8] {
		for b, to := range block[:8] {
			if d := move(from, to); d >= 0 {
				along[a] |= 1 << d
				ways[a][b] = append(ways[a][b], wayRound{first: d, direct: true})
			}
			for _, by := range block[:8] {
				if first, back := move(from, by), move(to, by); first >= 0 && back >= 0 {
					ways[a][b] = append(ways[a][b], wayRound{first: first, back: back})
				}
			}
		}
	}
	return along, ways
}()
