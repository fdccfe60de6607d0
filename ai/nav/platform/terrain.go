package platform

import (
	"math"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// Unexported code measures in cells from the grid's corner. A body's x is its middle, and its y its feet.

type tile uint8

const (
	air tile = iota
	ladder
	oneWay
	solid
)

const (
	hair = 1e-6     // an overlap that is only rounding
	near = 1.0 / 16 // a body this near to a place is there
)

// terrain is a grid as a platformer's physics meets it.
type terrain struct {
	width, height int
	tiles         []tile
	costs         []float32
	costly        bool   // some cell costs more than 1
	hash          uint64 // of the tiles
}

// read follows a grid, and returns the cells that differ from before.
func (t *terrain) read(grid *nav.Grid, changed []nav.Cell) []nav.Cell {
	isFirst := t.tiles == nil
	if isFirst {
		t.width, t.height = grid.Size()
		t.tiles, t.costs = make([]tile, t.width*t.height), make([]float32, t.width*t.height)
	}
	t.costly, t.hash = false, 0
	for y := range t.height {
		for x := range t.width {
			c, i := nav.Cell{X: x, Y: y}, y*t.width+x
			kind, cost := tileOf(grid, c), float32(max(1, grid.Cost(c)))
			if !isFirst && (kind != t.tiles[i] || cost != t.costs[i]) {
				changed = append(changed, c)
			}
			t.tiles[i], t.costs[i], t.costly = kind, cost, t.costly || cost > 1
			t.hash = (t.hash ^ uint64(kind)) * 0x100000001b3 // FNV; saves hold it
		}
	}
	return changed
}

func tileOf(grid *nav.Grid, c nav.Cell) tile {
	switch ground := grid.Ground(c); {
	case ground.Name == "platform" && ground.Blocked:
		return oneWay
	case grid.Cost(c) == nav.Blocked:
		return solid
	case ground.Name == "platform":
		return oneWay
	case ground.Name == "ladder":
		return ladder
	}
	return air
}

func (t *terrain) at(x, y int) tile {
	switch {
	case uint(x) >= uint(t.width):
		return solid
	case uint(y) >= uint(t.height):
		return air
	}
	return t.tiles[y*t.width+x]
}

// bears reports whether the top of a cell can be stood on.
func (t *terrain) bears(x, y int) bool {
	kind := t.at(x, y)
	return kind >= oneWay || kind == ladder && t.at(x, y-1) != ladder
}

// whole rounds down, and sends NaN and huge values far outside any grid.
func whole(x float64) int {
	if x > -1<<20 && x < 1<<20 {
		return int(math.Floor(x))
	}
	return -1 << 20
}

// covered returns the first and last cell of a stretch.
func covered(from, to float64) (first, last int) { return whole(from + hair), whole(to - hair) }

func (t *terrain) hasSolid(left, right, top, bottom int) bool {
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if t.at(x, y) == solid {
				return true
			}
		}
	}
	return false
}

// fits reports whether a box is clear of solid cells.
func (t *terrain) fits(x, y, half, height float64) bool {
	left, right := covered(x-half, x+half)
	top, bottom := covered(y-height, y)
	return left >= 0 && left <= right && !t.hasSolid(left, right, top, bottom)
}

// supports reports whether a row bears feet that reach half to each side of x.
func (t *terrain) supports(x, half float64, row int) bool {
	left, right := covered(x-half, x+half)
	for column := max(left, 0); column <= min(right, t.width-1); column++ {
		if t.bears(column, row) {
			return true
		}
	}
	return false
}

// hasLadder reports whether a body's middle is at a ladder, or on top of one.
func (t *terrain) hasLadder(x, y, height float64) bool {
	for row := whole(y - height + hair); row <= whole(y+near); row++ {
		if t.at(whole(x), row) == ladder {
			return true
		}
	}
	return false
}

// costAt returns the cost of the dearest cell that a body touches.
func (t *terrain) costAt(x, y float64, p *physique) float64 {
	cost := float32(1)
	if t.costly {
		left, right := covered(x-p.half, x+p.half)
		top, bottom := covered(y-p.tall, y)
		for row := max(top, 0); row <= min(bottom, t.height-1); row++ {
			for column := max(left, 0); column <= min(right, t.width-1); column++ {
				cost = max(cost, t.costs[row*t.width+column])
			}
		}
	}
	return float64(cost)
}
