// Package ground makes the maps that are measured on, and floods them as a yardstick.
package ground

import (
	"math/rand/v2"
	"slices"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// Terrain is a map as plain data, which owes nothing to the code that is measured.
type Terrain struct {
	Width, Height int
	Costs         []float64 // row by row
}

// NewTerrain returns a map with one cost everywhere.
func NewTerrain(width, height int, cost float64) *Terrain {
	return &Terrain{width, height, slices.Repeat([]float64{cost}, width*height)}
}

// Has reports whether a cell is on the map.
func (t *Terrain) Has(x, y int) bool { return x >= 0 && y >= 0 && x < t.Width && y < t.Height }

// IsOpen reports whether a cell can be walked on.
func (t *Terrain) IsOpen(x, y int) bool { return t.Has(x, y) && t.Costs[y*t.Width+x] != nav.Blocked }

// Fill sets the cost of a rectangle, as far as it is on the map.
func (t *Terrain) Fill(left, top, width, height int, cost float64) {
	for y := max(top, 0); y < min(top+height, t.Height); y++ {
		for x := max(left, 0); x < min(left+width, t.Width); x++ {
			t.Costs[y*t.Width+x] = cost
		}
	}
}

// Grid returns the map as a new grid.
func (t *Terrain) Grid(cellSize float64) *nav.Grid {
	g := nav.NewGrid(t.Width, t.Height, cellSize)
	for i, cost := range t.Costs {
		if cost != 1 {
			g.SetCost(nav.Cell{X: i % t.Width, Y: i / t.Width}, cost)
		}
	}
	return g
}

// Sides are the steps to a cell's four neighbours.
var Sides = [4]nav.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// Mainland returns the largest set of cells that can all reach each other.
func (t *Terrain) Mainland() (largest []nav.Cell) {
	seen := make([]bool, len(t.Costs))
	for i := range t.Costs {
		var island []nav.Cell
		visit := func(x, y int) {
			if t.IsOpen(x, y) && !seen[y*t.Width+x] {
				seen[y*t.Width+x], island = true, append(island, nav.Cell{X: x, Y: y})
			}
		}
		visit(i%t.Width, i/t.Width)
		for next := 0; next < len(island); {
			at := island[next]
			next++
			for _, d := range Sides {
				visit(at.X+d.X, at.Y+d.Y)
			}
		}
		if len(island) > len(largest) {
			largest = island
		}
	}
	return largest
}

// Seeded returns the same stream at each call.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

// Pick draws one item.
func Pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// Between includes both ends.
func Between(random *rand.Rand, least, most int) int { return least + random.IntN(most-least+1) }
