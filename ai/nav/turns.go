package nav

import (
	"slices"
)

// turns is what lets a search jump. It is the pruning of jump point search,
// worked out from the prices of the moves, so it holds for any ground and any
// body: after arriving at a node, a move on is needless if there is a way round
// the node that is cheaper, or as cheap and preferred. Fewer moves are preferred,
// and then diagonals first. The most preferred of the cheapest paths has no needless move.
type turns struct {
	onward []onward // not kept for plain nodes
	runs   [4]runs  // for each straight direction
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

// natural is the onward moves on open, even ground: straight on, and after a diagonal its two parts too.
var natural = onward{1 << 0, 1 << 1, 1 << 2, 1 << 3, 1<<4 | 1<<0 | 1<<1, 1<<5 | 1<<2 | 1<<1, 1<<6 | 1<<2 | 1<<3, 1<<7 | 1<<0 | 1<<3}

func newTurns(g *Grid) turns {
	t := turns{onward: make([]onward, len(g.costs)), known: make([]knownTurns, 1<<knownBits)}
	for d := range t.runs {
		t.runs[d] = newRuns(g, d)
	}
	return t
}

// findTurns works out the onward moves and the runs of a tile.
func (l *lattice) findTurns(first, last Cell) {
	evenTile := l.grid.isEven(first.add(Cell{-2, -2}), last.add(Cell{1, 1}))
	before := 2 - l.span%2 // the moves between corners reach one cell farther back
	var stops, turns [4][tileSide]uint16
	var plain [tileSide]uint16
	for y := range last.Y - first.Y + 1 {
		for x := range last.X - first.X + 1 {
			c := first.add(Cell{x, y})
			node := l.index(c)
			even, all := evenTile || l.moves[node] == 0 || l.grid.isEven(c.add(Cell{-before, -before}), c.add(Cell{1, 1})), natural
			if !even {
				all = l.prune(node)
			} else if l.span > 1 || l.moves[node] != everyWay {
				all = l.onwardOnEvenGround(node)
			}
			isExit := l.isExit(node)
			if even && all == natural && !isExit {
				plain[y] |= 1 << x
				continue
			}
			l.onward[node] = all
			for d, next := range all[:4] {
				if next == 1<<d && !isExit && (even || l.movePrice(node, d) == l.movePrice(node, opposite(d))) {
					continue
				}
				line, bit := y, uint16(1)<<x
				if d%2 == 1 {
					line, bit = x, 1<<y
				}
				if stops[d][line] |= bit; next != 0 || isExit {
					turns[d][line] |= bit
				}
			}
		}
	}
	for d := range l.runs {
		lines, next := last.Y-first.Y+1, Cell{0, 1}
		if d%2 == 1 {
			lines, next = last.X-first.X+1, Cell{1, 0}
		}
		for line, c := 0, first; line < lines; line, c = line+1, c.add(next) {
			l.runs[d].setLine(c, stops[d][line], turns[d][line], plain[line]*uint16(1-d%2))
		}
	}
}

func (l *lattice) onwardOnEvenGround(node int) onward {
	moves, around := l.moves[node], uint64(0)
	if moves == 0 {
		return onward{}
	}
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
