package nav

import (
	"fmt"
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Blocked is the cost of a cell that nothing can enter. [Grid.SetCost] makes such a cell block sight too.
const Blocked = 0

const (
	maxCost = 1e6
	maxSide = 1 << 15 // keeps the index of any node within an int32
)

// Cell is the column and row of a square of a [Grid].
type Cell struct{ X, Y int }

// Grid is a map of square cells, each with its [Ground], and of the links between them.
// The first path query for each size of body scans the whole grid; see [Grid.Prepare].
// Any number of goroutines may use one at once, so long as none changes it.
type Grid struct {
	width, height int
	cellSize      float64
	origin        ai.Vec2
	*land

	mover      string
	like       string // the mover whose costs and links it has: itself, unless it is a variant
	own        Costs
	surcharges []float32 // of a variant, for each cell

	// These are the land as that mover meets it.
	costs    []float64
	passages passages
	revision uint64
	walls    plane
	costly   int // how many cells cost more than 1
	lattices *lattices
}

// NewGrid returns a grid whose cells all cost 1, with the corner of cell (0, 0)
// at the origin. It panics unless width and height are from 1 to 32768 cells
// and cellSize is positive and finite.
func NewGrid(width, height int, cellSize float64) *Grid {
	return NewGridAt(ai.Vec2{}, width, height, cellSize)
}

// NewGridAt is [NewGrid] with the corner of cell (0, 0) at any finite point,
// negative too. Cells still count from 0.
func NewGridAt(origin ai.Vec2, width, height int, cellSize float64) *Grid {
	if !finite(origin.X) || !finite(origin.Y) {
		panic(fmt.Sprintf("nav.NewGridAt: the origin is %v; use finite numbers", origin))
	}
	if width < 1 || height < 1 || width > maxSide || height > maxSide {
		panic(fmt.Sprintf("nav.NewGrid: size is %d by %d; use 1 to %d cells a side", width, height, maxSide))
	}
	if !(cellSize > 0) || math.IsInf(cellSize, 0) {
		panic(fmt.Sprintf("nav.NewGrid: cell size is %v; use a finite size above zero", cellSize))
	}
	g := newGrid(origin, width, height, cellSize)
	g.land = &land{grids: []*Grid{g}, opaque: newPlane(width, height)}
	return g
}

func newGrid(origin ai.Vec2, width, height int, cellSize float64) *Grid {
	g := &Grid{
		width: width, height: height, cellSize: cellSize, costs: make([]float64, width*height),
		walls: newPlane(width, height), lattices: new(lattices),
	}
	for i := range g.costs {
		g.costs[i] = 1
	}
	g.revision = mix(mix(uint64(width)<<32|uint64(height)) ^ math.Float64bits(cellSize))
	if origin != (ai.Vec2{}) {
		g.origin = origin.Add(ai.Vec2{}) // -0 must hash as 0
		g.revision = mix(mix(g.revision^math.Float64bits(g.origin.X)) ^ math.Float64bits(g.origin.Y))
	}
	return g
}

// Origin returns the corner of cell (0, 0).
func (g *Grid) Origin() ai.Vec2 { return g.origin }

// Size returns the number of columns and rows.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// CellSize returns the side of a cell.
func (g *Grid) CellSize() float64 { return g.cellSize }

// CellAt returns the cell that holds p. It is outside the grid if p is outside,
// or is not a number.
func (g *Grid) CellAt(p ai.Vec2) Cell { return cellOf(g.toCells(p)) }

// Center returns the middle of c.
func (g *Grid) Center(c Cell) ai.Vec2 { return g.toWorld(c.middle()) }

// Cost returns the cost of c, with any obstacles on it. It is [Blocked] outside the grid.
func (g *Grid) Cost(c Cell) float64 {
	if !g.has(c) {
		return Blocked
	}
	return g.costs[c.Y*g.width+c.X]
}

// Revision returns a 64-bit hash of the grid's size, cell size, origin, costs, sight and links. Grids
// with equal contents have equal revisions, however and wherever they were
// built, so it can be saved with a path and compared after a load.
func (g *Grid) Revision() uint64 { return g.revision }

// Copy returns an independent grid with the costs, sight and links that apply to g's kind
// of mover, and so with the same revision. The copy has no names, obstacles or other
// movers. reuse may be nil. If it is an earlier copy of a grid of this shape, Copy
// updates only what differs, and returns reuse.
func (g *Grid) Copy(reuse *Grid) *Grid {
	if reuse == nil || reuse.width != g.width || reuse.height != g.height || reuse.cellSize != g.cellSize || reuse.origin != g.origin {
		reuse = NewGridAt(g.origin, g.width, g.height, g.cellSize)
	}
	if reuse.passages.hash != g.passages.hash {
		for name := range reuse.links {
			reuse.RemoveLink(name)
		}
		for name, link := range g.passages.byName {
			link.Movers = nil
			reuse.SetLink(name, link)
		}
	}
	mayDiffer := g.unlike || reuse.unlike
	for i := 0; i < len(g.costs) && reuse.revision != g.revision; i++ {
		if g.costs[i] != reuse.costs[i] || mayDiffer {
			c := Cell{i % g.width, i / g.width}
			if opaque := g.opaque.has(c); g.costs[i] != reuse.costs[i] || opaque != reuse.opaque.has(c) {
				reuse.lay(c, groundOf("", g.costs[i], opaque), nil)
			}
		}
	}
	return reuse
}

// mix is one step of SplitMix64. Saves hold its results, so it must not change.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Unexported code measures in cells; exported methods convert on the way in and out.

func (g *Grid) toCells(p ai.Vec2) ai.Vec2 { return g.inCells(p.Sub(g.origin)) }

// inCells converts a step, which has no origin.
func (g *Grid) inCells(v ai.Vec2) ai.Vec2 { return ai.Vec2{X: v.X / g.cellSize, Y: v.Y / g.cellSize} }

func (g *Grid) toWorld(p ai.Vec2) ai.Vec2 { return p.Scale(g.cellSize).Add(g.origin) }

func (g *Grid) has(c Cell) bool { return c.X >= 0 && c.X < g.width && c.Y >= 0 && c.Y < g.height }

func (g *Grid) blocked(c Cell) bool { return g.Cost(c) == Blocked }

// isEven reports whether the open cells of a rectangle all cost the same.
func (g *Grid) isEven(first, last Cell) bool { return g.costly == 0 || g.commonCost(first, last) > 0 }

// commonCost returns the cost that a rectangle's open cells share, or 0 if they differ.
func (g *Grid) commonCost(first, last Cell) float64 {
	common, left, right := 0.0, max(first.X, 0), min(last.X+1, g.width)
	for y := max(first.Y, 0); y <= min(last.Y, g.height-1); y++ {
		for _, cost := range g.costs[y*g.width+left : y*g.width+right] {
			if cost == common || cost == Blocked {
				continue
			}
			if common != 0 {
				return 0
			}
			common = cost
		}
	}
	return max(common, 1)
}

// isClearAround reports whether all is open, and on the grid, within a distance of p along each axis.
func (g *Grid) isClearAround(p ai.Vec2, distance float64) bool {
	distance += thin
	return p.X >= distance && p.Y >= distance && p.X+distance < float64(g.width) && p.Y+distance < float64(g.height) &&
		!g.walls.rows.anyIn(Cell{int(p.X - distance), int(p.Y - distance)}, Cell{int(p.X + distance), int(p.Y + distance)})
}

// around returns the cells within a distance of p along each axis.
func around(p ai.Vec2, distance float64) (first, last Cell) {
	return Cell{floor(p.X - distance), floor(p.Y - distance)}, Cell{floor(p.X + distance), floor(p.Y + distance)}
}

func (c Cell) add(d Cell) Cell { return Cell{c.X + d.X, c.Y + d.Y} }

func (c Cell) middle() ai.Vec2 { return ai.Vec2{X: float64(c.X) + 0.5, Y: float64(c.Y) + 0.5} }

func cellOf(p ai.Vec2) Cell { return Cell{floor(p.X), floor(p.Y)} }

// floor rounds down, and sends NaN and huge values far outside any grid.
func floor(x float64) int {
	const far = 1 << 30
	switch {
	case x > far:
		return far
	case x > -far:
		return int(math.Floor(x))
	}
	return -far
}

// block lists the offsets of a cell's eight neighbours, then of the cell itself.
var block = [9]Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {0, 0}}
