package astar

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

const (
	slack = 1e-9 // cells of overlap that are put down to rounding
	thin  = 1e-6 // how far inside the rim of its goal a path ends, in cells
)

type cell nav.Cell

// block lists the offsets of a cell's eight neighbours, then of the cell itself.
var block = [9]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {0, 0}}

func (c cell) add(d cell) cell { return cell{c.X + d.X, c.Y + d.Y} }

func cellOf(p ai.Vec2) cell { return cell{int(math.Floor(p.X)), int(math.Floor(p.Y))} }

// lattice is the graph that is searched. It has one node a cell: the
// middles for a body that spans an odd number of cells, and the corners for an
// even number, so that some always lie along the centre line of the narrowest
// corridor that it fits.
type lattice struct {
	grid          *nav.Grid // with cells of size 1
	costs         []float64 // of its cells, row by row
	width, height int

	radius float64
	shift  float64 // from a cell's corner to its node, along each axis
	margin int     // a node this far from every edge has all of its moves' cells in the grid
	moves  [8]move
	narrow bool
}

// move is a step to a neighbouring node. Its ints are offsets into lattice.costs.
type move struct {
	to      int
	length  float64
	entered []int  // the cells that the body touches on the way, but not at the start
	priced  [2]int // the cells under its centre
}

// fit prepares the lattice for a body that is no larger than the grid.
func (l *lattice) fit(radius float64) {
	if l.margin > 0 && l.radius == radius {
		return
	}
	span := max(int(math.Ceil(2*radius-slack)), 1)
	l.radius, l.narrow = radius, span == 1
	l.shift, l.margin = float64(span%2)/2, span/2+1
	from := l.point(cell{})
	for i, d := range block[:8] {
		m, to := &l.moves[i], l.point(d)
		m.to, m.length, m.entered = l.index(d), from.Dist(to), m.entered[:0]
		if m.priced = [2]int{0, m.to}; l.shift == 0 {
			// Between corners, a move crosses one cell or runs between two.
			m.priced = [2]int{l.index(cell{min(0, d.X), min(0, d.Y)}), l.index(cell{max(0, d.X) - 1, max(0, d.Y) - 1})}
		}
	}
	l.findEntered()
}

// findEntered puts one wall at a time on an empty grid, to see which moves it stops.
func (l *lattice) findEntered() {
	middle := cell{l.margin + 1, l.margin + 1}
	probe, from := nav.NewGrid(2*middle.X+1, 2*middle.Y+1, 1), l.point(middle)
	for y := -l.margin; y <= l.margin; y++ {
		for x := -l.margin; x <= l.margin; x++ {
			wall := nav.Cell(middle.add(cell{x, y}))
			probe.SetCost(wall, nav.Blocked)
			for i, d := range block[:8] {
				if probe.Fits(from, l.radius) && !probe.CanWalk(from, l.point(middle.add(d)), l.radius) {
					l.moves[i].entered = append(l.moves[i].entered, l.index(cell{x, y}))
				}
			}
			probe.SetCost(wall, 1)
		}
	}
}

// price sets the cost of each move from c, where the body fits: [nav.Blocked] for
// one that it cannot make. A move costs the same both ways.
func (l *lattice) price(c cell, prices *[8]float64) {
	g, at := l.grid, l.index(c)
	costs := l.costs
	inner := c.X >= l.margin && c.Y >= l.margin && c.X < l.width-l.margin && c.Y < l.height-l.margin
	if inner && l.narrow {
		priceAround(costs, at, l.width, prices)
		return
	}
	for i := range l.moves {
		m := &l.moves[i]
		switch {
		case inner && anyBlocked(costs, at, m.entered), !inner && !g.CanWalk(l.point(c), l.point(c.add(block[i])), l.radius):
			prices[i] = nav.Blocked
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
		if cost*sides == nav.Blocked {
			return nav.Blocked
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
		if costs[at+offset] == nav.Blocked {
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
	cost, _ := lineCost(l.grid, a, b)
	return cost / length * octile(a, b)
}

func (l *lattice) index(c cell) int { return c.Y*l.width + c.X }

func (l *lattice) cell(i int32) cell {
	return cell{int(uint32(i) % uint32(l.width)), int(uint32(i) / uint32(l.width))}
}

func (l *lattice) point(c cell) ai.Vec2 {
	return ai.Vec2{X: float64(c.X) + l.shift, Y: float64(c.Y) + l.shift}
}

// nearest returns the cell of the node closest to p.
func (l *lattice) nearest(p ai.Vec2) cell {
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

// has reports whether p is inside the grid. NaN gives false.
func (l *lattice) has(p ai.Vec2) bool {
	return p.X >= 0 && p.Y >= 0 && p.X < float64(l.width) && p.Y < float64(l.height)
}
