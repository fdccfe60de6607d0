package nav

import (
	"fmt"
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Blocked is the cost of a cell that nothing can enter or see through.
const Blocked = 0

const (
	maxCost = 1e6
	maxSide = 1 << 15 // keeps the index of any node within an int32
)

// Cell is the column and row of a square of a [Grid].
type Cell struct{ X, Y int }

// Grid is a map of square cells, each with the cost of crossing it. Any number
// of goroutines may use one at once, so long as none calls [Grid.SetCost].
type Grid struct {
	width, height int
	cellSize      float64
	costs         []float64
	revision      uint64
}

// NewGrid returns a grid whose cells all cost 1, with the corner of cell (0, 0)
// at the origin. It panics unless width and height are from 1 to 32768 cells
// and cellSize is positive and finite.
func NewGrid(width, height int, cellSize float64) *Grid {
	if width < 1 || height < 1 || width > maxSide || height > maxSide {
		panic(fmt.Sprintf("nav.NewGrid: size is %d by %d; use 1 to %d cells a side", width, height, maxSide))
	}
	if !(cellSize > 0) || math.IsInf(cellSize, 0) {
		panic(fmt.Sprintf("nav.NewGrid: cell size is %v; use a finite size above zero", cellSize))
	}
	g := &Grid{width: width, height: height, cellSize: cellSize, costs: make([]float64, width*height)}
	for i := range g.costs {
		g.costs[i] = 1
	}
	g.revision = mix(mix(uint64(width)<<32|uint64(height)) ^ math.Float64bits(cellSize))
	return g
}

// Size returns the number of columns and rows.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// CellSize returns the side of a cell.
func (g *Grid) CellSize() float64 { return g.cellSize }

// CellAt returns the cell that holds p. It is outside the grid if p is outside,
// or is not a number.
func (g *Grid) CellAt(p ai.Vec2) Cell { return cellOf(g.toCells(p)) }

// Center returns the middle of c.
func (g *Grid) Center(c Cell) ai.Vec2 { return g.toWorld(c.middle()) }

// Cost returns the cost of c, which is [Blocked] outside the grid.
func (g *Grid) Cost(c Cell) float64 {
	if !g.has(c) {
		return Blocked
	}
	return g.costs[c.Y*g.width+c.X]
}

// SetCost sets the cost of each unit of distance travelled in c: [Blocked], or
// from 1 to a million. Since 1 is the cheapest ground, make a road attractive
// by raising the cost of the land around it. SetCost panics on any other cost,
// and on a cell outside the grid.
func (g *Grid) SetCost(c Cell, cost float64) {
	if !g.has(c) {
		panic(fmt.Sprintf("nav.Grid.SetCost: cell %v is outside the grid; use {0 0} to {%d %d}", c, g.width-1, g.height-1))
	}
	if valid := cost == Blocked || cost >= 1 && cost <= maxCost; !valid {
		panic(fmt.Sprintf("nav.Grid.SetCost: cost of cell %v is %v; use nav.Blocked, or 1 to %d", c, cost, int(maxCost)))
	}
	cost = math.Abs(cost) // -0 must hash as 0
	i := c.Y*g.width + c.X
	place := mix(uint64(i))
	g.revision ^= mix(place^math.Float64bits(g.costs[i])) ^ mix(place^math.Float64bits(cost))
	g.costs[i] = cost
}

// Revision returns a 64-bit hash of the grid's size, cell size and costs. Grids
// with equal contents have equal revisions, however and wherever they were
// built, so it can be saved with a path and compared after a load.
func (g *Grid) Revision() uint64 { return g.revision }

// mix is one step of SplitMix64. Saves hold its results, so it must not change.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Unexported code measures in cells; exported methods convert on the way in and out.

func (g *Grid) toCells(p ai.Vec2) ai.Vec2 { return ai.Vec2{X: p.X / g.cellSize, Y: p.Y / g.cellSize} }

func (g *Grid) toWorld(p ai.Vec2) ai.Vec2 { return p.Scale(g.cellSize) }

func (g *Grid) has(c Cell) bool { return c.X >= 0 && c.X < g.width && c.Y >= 0 && c.Y < g.height }

func (g *Grid) blocked(c Cell) bool { return g.Cost(c) == Blocked }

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
