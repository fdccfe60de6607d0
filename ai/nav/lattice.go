package nav

import (
	"math"
	"sync/atomic"

	"github.com/ebimiso/ebimiso/ai"
)

// lattice is the graph that paths and flows search, for the bodies of one range
// of sizes. It has one node a cell: the middles for a body that spans an odd
// number of cells, and the corners for an even number, so that some always lie
// along the centre line of the narrowest corridor that it fits.
//
// All that it holds follows from the grid's costs and links alone. It is worked out a tile
// at a time, and again for the tiles that [Grid.SetCost] has touched.
type lattice struct {
	grid  *Grid
	width int
	shape
	steps  [8]int    // from a node's index to its neighbour's, for each direction in block
	priced [8][2]int // likewise to the two cells that give a move its cost

	moves []directions // for each node, the moves that the body can make
	turns
	islands
	hops

	current    atomic.Bool // no tile is stale
	stale      []int       // tiles
	isStale    []bool
	wallsMoved bool
}

// directions is a set of indexes into block.
type directions uint8

const (
	straightWays directions = 0x0f
	everyWay     directions = 0xff
)

func (set directions) has(d int) bool { return set>>(d&7)&1 != 0 }

func opposite(d int) int { return d ^ 2 }

// shape is the cells that a body touches, as offsets from the cell of its node.
type shape struct {
	span     int     // its diameter, rounded up to whole cells
	shift    float64 // from a cell's corner to its node, along each axis
	covered  []Cell  // at rest
	entered  [8][]Cell
	min, max float64 // the reaches that give this shape: above min, and up to max
}

func spanOf(radius float64) int { return max(int(math.Ceil(2*radius-slack)), 1) }

// reachOf is how near a cell must be for a body to touch it.
func reachOf(radius float64) float64 { return max(radius, thin) - slack }

func shapeOf(radius float64) shape {
	s := shape{span: spanOf(radius), max: math.Inf(1)}
	s.shift = float64(s.span%2) / 2
	touches := func(gap float64) bool {
		if gap < reachOf(radius) {
			s.min = max(s.min, gap)
			return true
		}
		s.max = min(s.max, gap)
		return false
	}
	for y, from := -s.margin(), s.point(Cell{}); y <= s.margin(); y++ {
		for x := -s.margin(); x <= s.margin(); x++ {
			c := Cell{x, y}
			if touches(c.offset(from).Len()) {
				s.covered = append(s.covered, c)
				continue
			}
			for d, to := range block[:8] {
				if touches(c.distance(from, s.point(to))) {
					s.entered[d] = append(s.entered[d], c)
				}
			}
		}
	}
	return s
}

func (s *shape) suits(radius float64) bool {
	if s.span == 1 {
		return 2*radius-slack <= 1
	}
	return reachOf(radius) > s.min && reachOf(radius) <= s.max && spanOf(radius) == s.span
}

// margin is how far from a node's cell its moves may touch others.
func (s *shape) margin() int { return s.span/2 + 1 }

func (s *shape) point(c Cell) ai.Vec2 {
	return ai.Vec2{X: float64(c.X) + s.shift, Y: float64(c.Y) + s.shift}
}

// nearest returns the cell of the node closest to p.
func (s *shape) nearest(p ai.Vec2) Cell {
	return cellOf(ai.Vec2{X: p.X + (0.5 - s.shift), Y: p.Y + (0.5 - s.shift)})
}

func newLattice(g *Grid, radius float64) *lattice {
	l := &lattice{grid: g, width: g.width, shape: shapeOf(radius), moves: make([]directions, len(g.costs)), turns: newTurns(g), islands: newIslands(g)}
	for i, d := range block[:8] {
		l.steps[i], l.priced[i] = l.index(d), [2]int{0, l.index(d)}
		if l.shift == 0 {
			// Between corners, a move crosses one cell or runs between two.
			l.priced[i] = [2]int{l.index(Cell{min(0, d.X), min(0, d.Y)}), l.index(Cell{max(0, d.X) - 1, max(0, d.Y) - 1})}
		}
	}
	l.isStale, l.wallsMoved = make([]bool, len(l.tiles)), true
	l.spoil(Cell{}, Cell{g.width, g.height})
	return l
}

// findMoves works out where in a tile the body fits, and how it can move from there.
func (l *lattice) findMoves(first, last Cell) {
	walls := func(y int, offsets []Cell) (found uint64) {
		for _, c := range offsets {
			found |= l.grid.walls.rows.window(y+c.Y, first.X+c.X)
		}
		return found
	}
	for y := first.Y; y <= last.Y; y++ {
		fits, row := ^walls(y, l.covered), l.index(Cell{first.X, y})
		var packed [tileSide / 8]uint64 // a byte of moves for each node
		for d := range l.entered {
			open := fits &^ walls(y, l.entered[d])
			packed[0] |= bytesOfBits(open) << d
			packed[1] |= bytesOfBits(open>>8) << d
		}
		for x := range last.X - first.X + 1 {
			l.moves[row+x], l.labels[row+x] = directions(packed[x>>3&1]>>(x&7*8)), uint8(fits>>(x&63)&1)*unlabelled
		}
	}
}

// bytesOfBits turns the low eight bits into bytes of 0 or 1.
func bytesOfBits(set uint64) uint64 {
	const ones = 0x0101010101010101
	return (set&0xff*ones&0x8040201008040201 + 0x7f*ones) >> 7 & ones
}

// lengths are those of the moves in block.
var lengths = [8]float64{1, 1, 1, 1, math.Sqrt2, math.Sqrt2, math.Sqrt2, math.Sqrt2}

// moveCost returns the cost of a move that the body can make. It is the same both ways.
func (l *lattice) moveCost(node, d int) float64 {
	a, b := l.grid.costs[node+l.priced[d][0]], l.grid.costs[node+l.priced[d][1]]
	if l.shift == 0 {
		return lengths[d] * larger(a, b)
	}
	return lengths[d] * (a + b) / 2
}

// price is a cost in fixed point. Sums of prices are exact, so equally cheap ways tie.
type price int64

const (
	priceBits           = 20
	straightPrice price = 1 << priceBits
	diagonalPrice price = 1482910 // √2
	noWay         price = math.MaxInt64 / 2
)

func priceOf(cost float64) price { return price(cost*float64(straightPrice) + 0.5) }

func (l *lattice) movePrice(node, d int) price {
	if l.grid.costly == 0 {
		return straightPrice + price(d>>2)*(diagonalPrice-straightPrice)
	}
	return priceOf(l.moveCost(node, d))
}

// legCost prices a leg onto or off the lattice by its length in lattice steps,
// so that it cannot undercut an estimate.
func (g *Grid) legCost(a, b ai.Vec2) float64 { return g.meanGround(a, b) * octile(a, b) }

func (l *lattice) index(c Cell) int { return c.Y*l.width + c.X }

func (l *lattice) cell(i int32) Cell {
	return Cell{int(uint32(i) % uint32(l.width)), int(uint32(i) / uint32(l.width))}
}

// octile is the distance from a to b in straight and diagonal moves.
func octile(a, b ai.Vec2) float64 {
	x, y := math.Abs(a.X-b.X), math.Abs(a.Y-b.Y)
	if x < y {
		x, y = y, x
	}
	return x + (math.Sqrt2-1)*y
}

// larger and smaller are max and min without their care for NaN, which is slow.
func larger(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

func smaller(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}
