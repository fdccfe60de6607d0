package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// lattice is the graph that paths and flows search. It has one node a cell: the
// middles for a body that spans an odd number of cells, and the corners for an
// even number, so that some always lie along the centre line of the narrowest
// corridor that it fits.
type lattice struct {
	grid   *Grid
	radius float64
	shift  float64 // from a cell's corner to its node, along each axis
	margin int     // a node this far from every edge has all of its moves' cells in the grid
	moves  [8]move

	width  int // of the grid that the moves were made for
	narrow bool
}

// move is a step to a neighbouring node. Its ints are offsets into Grid.costs.
type move struct {
	to      int
	length  float64
	entered []int  // the cells that the body touches on the way, but not at the start
	priced  [2]int // the cells under its centre
}

// fit prepares the lattice for a body that is no larger than the grid.
func (l *lattice) fit(g *Grid, radius float64) {
	if l.grid = g; l.width == g.width && l.radius == radius {
		return
	}
	span := max(int(math.Ceil(2*radius-slack)), 1)
	l.width, l.radius, l.narrow = g.width, radius, span == 1
	l.shift, l.margin = float64(span%2)/2, span/2+1
	from, reach := l.point(Cell{}), max(radius, thin)-slack
	for i, d := range block[:8] {
		m, to := &l.moves[i], l.point(d)
		m.to, m.length, m.entered = l.index(d), from.Dist(to), m.entered[:0]
		if m.priced = [2]int{0, m.to}; l.shift == 0 {
			// Between corners, a move crosses one cell or runs between two.
			m.priced = [2]int{l.index(Cell{min(0, d.X), min(0, d.Y)}), l.index(Cell{max(0, d.X) - 1, max(0, d.Y) - 1})}
		}
		for y := -l.margin; y <= l.margin; y++ {
			for x := -l.margin; x <= l.margin; x++ {
				if c := (Cell{x, y}); c.distance(from, to) < reach && c.offset(from).Len() >= reach {
					m.entered = append(m.entered, l.index(c))
				}
			}
		}
	}
}

// price sets the cost of each move from c, where the body fits: [Blocked] for
// one that it cannot make. A move costs the same both ways.
func (l *lattice) price(c Cell, prices *[8]float64) {
	g, at := l.grid, l.index(c)
	costs := g.costs
	inner := c.X >= l.margin && c.Y >= l.margin && c.X < g.width-l.margin && c.Y < g.height-l.margin
	if inner && l.narrow {
		priceAround(costs, at, g.width, prices)
		return
	}
	for i := range l.moves {
		m := &l.moves[i]
		switch {
		case inner && anyBlocked(costs, at, m.entered), !inner && !g.passable(l.point(c), l.point(c.add(block[i])), l.radius):
			prices[i] = Blocked
		case l.shift == 0:
			prices[i] = m.length * larger(costs[at+m.priced[0]], costs[at+m.priced[1]])
		default:
			prices[i] = m.length * (costs[at] + costs[at+m.to]) / 2
		}
	}
}

// priceAround is price for the common case of a body that fits in one cell.
func priceAround(costs []float64, at, width int, prices *[8]float64) {
	up, row, down := (*[3]float64)(costs[at-width-1:]), (*[3]float64)(costs[at-1:]), (*[3]float64)(costs[at+width-1:])
	step := func(length, cost, sides float64) float64 {
		if cost*sides == Blocked {
			return Blocked
		}
		return length * (row[1] + cost) / 2
	}
	east, south, west, north := row[2], down[1], row[0], up[1]
	prices[0], prices[4] = step(1, east, 1), step(math.Sqrt2, down[2], east*south)
	prices[1], prices[5] = step(1, south, 1), step(math.Sqrt2, down[0], south*west)
	prices[2], prices[6] = step(1, west, 1), step(math.Sqrt2, up[0], west*north)
	prices[3], prices[7] = step(1, north, 1), step(math.Sqrt2, up[2], north*east)
}

func anyBlocked(costs []float64, at int, offsets []int) bool {
	for _, offset := range offsets {
		if costs[at+offset] == Blocked {
			return true
		}
	}
	return false
}

// legCost prices a leg onto or off the lattice by its length in lattice steps,
// so that it cannot undercut an estimate.
func (l *lattice) legCost(a, b ai.Vec2) float64 {
	length := a.Dist(b)
	if length == 0 {
		return 0
	}
	cost, _ := l.grid.lineCost(a, b)
	return cost / length * octile(a, b)
}

func (l *lattice) index(c Cell) int { return c.Y*l.width + c.X }

func (l *lattice) cell(i int32) Cell {
	return Cell{int(uint32(i) % uint32(l.width)), int(uint32(i) / uint32(l.width))}
}

func (l *lattice) point(c Cell) ai.Vec2 {
	return ai.Vec2{X: float64(c.X) + l.shift, Y: float64(c.Y) + l.shift}
}

// nearest returns the cell of the node closest to p.
func (l *lattice) nearest(p ai.Vec2) Cell {
	return cellOf(ai.Vec2{X: p.X + (0.5 - l.shift), Y: p.Y + (0.5 - l.shift)})
}

// octile is the distance from a to b in straight and diagonal moves.
func octile(a, b ai.Vec2) float64 {
	x, y := math.Abs(a.X-b.X), math.Abs(a.Y-b.Y)
	if x < y {
		x, y = y, x
	}
	return x + (math.Sqrt2-1)*y
}

// larger is max without its care for NaN, which is slow.
func larger(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}
