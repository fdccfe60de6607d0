package tiles

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Options are the rules of a step. The zero Options allow four directions.
type Options struct {
	Diagonal     bool    // allows eight directions
	DiagonalCost float64 // of a diagonal step, from 1 to 2; 0 means 1

	// A diagonal step passes two other cells, which must both be open. With CutCorners, one will do.
	CutCorners bool
}

// Board is a grid with the rules of a step. A step costs as many movement points as the
// cell that it enters. The board follows changes to its grid. Any number of goroutines
// may use one at once, so long as none changes the grid.
type Board struct {
	grid    *nav.Grid
	options Options
	links   atomic.Pointer[links]
	movers  *sync.Map // a *Board for each mover's *nav.Grid
}

// New returns a board over a grid. It panics on a nil grid, and on options that are out of range or need Diagonal.
func New(grid *nav.Grid, options Options) *Board {
	switch {
	case grid == nil:
		panic("tiles.New: the grid is nil; make one with nav.NewGrid")
	case !options.Diagonal && options != (Options{}):
		panic("tiles.New: the options have rules for diagonal steps, but do not allow diagonal steps; set Diagonal too")
	case options.DiagonalCost == 0:
		options.DiagonalCost = 1
	case !(options.DiagonalCost >= 1 && options.DiagonalCost <= 2):
		panic(fmt.Sprintf("tiles.New: DiagonalCost is %v; use 1 to 2", options.DiagonalCost))
	}
	return &Board{grid: grid, options: options, movers: new(sync.Map)}
}

// Grid returns the grid, as it applies to this board's kind of mover.
func (b *Board) Grid() *nav.Grid { return b.grid }

// Mover returns the board as it applies to one kind of mover; see [nav.Grid.For].
func (b *Board) Mover(mover string) *Board {
	grid := b.grid.For(mover)
	if grid == b.grid {
		return b
	}
	own, has := b.movers.Load(grid)
	if !has {
		own, _ = b.movers.LoadOrStore(grid, &Board{grid: grid, options: b.options, movers: b.movers})
	}
	return own.(*Board)
}

// Occupants says who stands in each cell that is taken. Package components fills one from a world's solid bodies.
type Occupants map[nav.Cell]ai.Entity

// Has reports whether a cell is taken.
func (o Occupants) Has(c nav.Cell) bool {
	_, has := o[c]
	return has
}

// The straight directions come first.
var directions = [8]nav.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}

func (b *Board) directions() []nav.Cell {
	if b.options.Diagonal {
		return directions[:]
	}
	return directions[:4]
}

// Toward returns the neighbour of a cell that lies most nearly in a direction, whether or
// not it is open. With no direction it returns the cell.
func (b *Board) Toward(from nav.Cell, direction ai.Vec2) nav.Cell {
	best, most := from, 0.0
	for _, d := range b.directions() {
		if along := direction.Dot(ai.Vec2{X: float64(d.X), Y: float64(d.Y)}.Unit()); along > most {
			best, most = plus(from, d), along
		}
	}
	return best
}

// Adjacent reports whether two cells are a step apart by the board's rules, whether or
// not they are open. Use it to test melee range.
func (b *Board) Adjacent(from, to nav.Cell) bool {
	dx, dy := gaps(from, to)
	return dx+dy == 1 || dx == 1 && dy == 1 && b.options.Diagonal && b.passes(from, to)
}

// passes applies the rule for corners to a diagonal step.
func (b *Board) passes(from, to nav.Cell) bool {
	if b.isOpen(nav.Cell{X: from.X, Y: to.Y}) {
		return b.options.CutCorners || b.isOpen(nav.Cell{X: to.X, Y: from.Y})
	}
	return b.options.CutCorners && b.isOpen(nav.Cell{X: to.X, Y: from.Y})
}

// StepCost returns the movement points that a step takes, to an open neighbour or over a link. It reports false if there is no such step.
func (b *Board) StepCost(from, to nav.Cell) (points float64, ok bool) {
	if link := b.linkOf(from, to); link != nil {
		return link.points, true
	}
	points = b.walkCost(from, to)
	return points, points != nav.Blocked
}

// walkCost is that of a step by no link, or [nav.Blocked].
func (b *Board) walkCost(from, to nav.Cell) float64 {
	switch {
	case !b.Adjacent(from, to):
		return nav.Blocked
	case from.X != to.X && from.Y != to.Y:
		return b.grid.Cost(to) * b.options.DiagonalCost
	}
	return b.grid.Cost(to)
}

// distance is the cost of the way between two cells on open ground.
func (b *Board) distance(from, to nav.Cell) float64 {
	dx, dy := gaps(from, to)
	if !b.options.Diagonal {
		return float64(dx + dy)
	}
	return float64(max(dx, dy)) + float64(min(dx, dy))*(b.options.DiagonalCost-1)
}

func (b *Board) isOpen(c nav.Cell) bool { return b.grid.Cost(c) != nav.Blocked }

func (b *Board) has(c nav.Cell) bool {
	width, height := b.grid.Size()
	return c.X >= 0 && c.X < width && c.Y >= 0 && c.Y < height
}

func plus(a, b nav.Cell) nav.Cell { return nav.Cell{X: a.X + b.X, Y: a.Y + b.Y} }

func gaps(a, b nav.Cell) (dx, dy int) { return max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y) }

// apart is the straight distance between the middles of two cells, in cells.
func apart(a, b nav.Cell) float64 {
	dx, dy := float64(a.X-b.X), float64(a.Y-b.Y)
	return math.Sqrt(dx*dx + dy*dy)
}
