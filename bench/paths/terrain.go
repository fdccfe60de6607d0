package main

import (
	"math/rand/v2"
	"slices"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// terrain is a map as plain data, which owes nothing to the code that is measured.
type terrain struct {
	width, height int
	costs         []float64 // row by row
}

func newTerrain(width, height int, cost float64) *terrain {
	return &terrain{width, height, slices.Repeat([]float64{cost}, width*height)}
}

func (t *terrain) has(x, y int) bool { return x >= 0 && y >= 0 && x < t.width && y < t.height }

func (t *terrain) isOpen(x, y int) bool { return t.has(x, y) && t.costs[y*t.width+x] != nav.Blocked }

// fill sets the cost of a rectangle, as far as it is on the map.
func (t *terrain) fill(left, top, width, height int, cost float64) {
	for y := max(top, 0); y < min(top+height, t.height); y++ {
		for x := max(left, 0); x < min(left+width, t.width); x++ {
			t.costs[y*t.width+x] = cost
		}
	}
}

func (t *terrain) grid(cellSize float64) *nav.Grid {
	g := nav.NewGrid(t.width, t.height, cellSize)
	for i, cost := range t.costs {
		if cost != 1 {
			g.SetCost(nav.Cell{X: i % t.width, Y: i / t.width}, cost)
		}
	}
	return g
}

var sides = [4]nav.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// mainland returns the largest set of cells that can all reach each other.
func (t *terrain) mainland() (largest []nav.Cell) {
	seen := make([]bool, len(t.costs))
	for i := range t.costs {
		var island []nav.Cell
		visit := func(x, y int) {
			if t.isOpen(x, y) && !seen[y*t.width+x] {
				seen[y*t.width+x], island = true, append(island, nav.Cell{X: x, Y: y})
			}
		}
		visit(i%t.width, i/t.width)
		for next := 0; next < len(island); {
			at := island[next]
			next++
			for _, d := range sides {
				visit(at.X+d.X, at.Y+d.Y)
			}
		}
		if len(island) > len(largest) {
			largest = island
		}
	}
	return largest
}

// seeded returns the same stream at each call.
func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// between includes both ends.
func between(random *rand.Rand, least, most int) int { return least + random.IntN(most-least+1) }
