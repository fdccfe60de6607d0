// Package platformtest has levels and bodies for tests and benchmarks of platformers.
package platformtest

import (
	"math/rand/v2"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
)

// Cell is the side of a cell.
const Cell = 16

// Grounds are those that a drawing can have.
var Grounds = map[rune]nav.Ground{'#': nav.Wall(), '=': {Name: "platform"}, 'H': {Name: "ladder"}, '^': {Name: "spikes", Cost: 100}}

// Bodies differ in every way. The usual one jumps three cells high.
func Bodies() platform.Bodies {
	return platform.Bodies{
		"":       {Size: ai.Vec2{X: 12, Y: 14}, Speed: 110, Gravity: 900, JumpHeight: 58, MaxFall: 400, ClimbSpeed: 70},
		"tall":   {Size: ai.Vec2{X: 14, Y: 30}, Speed: 90, Gravity: 1000, JumpSpeed: 300, MaxFall: 300, ClimbSpeed: 50, Acceleration: 700},
		"wide":   {Size: ai.Vec2{X: 26, Y: 20}, Speed: 140, Gravity: 1400, JumpHeight: 76},
		"floaty": {Size: ai.Vec2{X: 8, Y: 8}, Speed: 150, Gravity: 400, JumpHeight: 40, MaxFall: 140, ClimbSpeed: 120, Acceleration: 400},
		"square": {Size: ai.Vec2{X: 16, Y: 16}, Speed: 120, Gravity: 1100, JumpHeight: 44, MaxFall: 500, ClimbSpeed: 80},
	}
}

// Draw reads a drawing of [Grounds], and returns the centres of the cells that have other letters.
func Draw(drawing string) (*nav.Grid, map[rune]ai.Vec2) {
	rows := strings.Fields(drawing)
	grid, marks := nav.NewGrid(len(rows[0]), len(rows), Cell), map[rune]ai.Vec2{}
	for y, row := range rows {
		for x, mark := range row {
			if ground, is := Grounds[mark]; is {
				grid.SetGround(nav.Cell{X: x, Y: y}, ground)
			} else {
				marks[mark] = grid.Center(nav.Cell{X: x, Y: y})
			}
		}
	}
	return grid, marks
}

// Random returns a level with pits, spikes, ledges, pillars, stray blocks, one-way platforms and ladders.
func Random(seed uint64, width, height int) *nav.Grid {
	random, grid := rand.New(rand.NewPCG(seed, 1)), nav.NewGrid(width, height, Cell)
	fill := func(mark rune, left, top, across, down int) {
		for y := max(top, 0); y < min(top+down, height); y++ {
			for x := left; x < min(left+across, width); x++ {
				grid.SetGround(nav.Cell{X: x, Y: y}, Grounds[mark])
			}
		}
	}
	for x := 0; x < width; {
		across, deep := 3+random.IntN(9), 1+random.IntN(3)
		if fill('#', x, height-deep, across, deep); random.IntN(4) == 0 {
			fill('^', x+across/2, height-deep-1, 1, 1)
		}
		x += across + random.IntN(2)*random.IntN(5)
	}
	for range width * height / (22 + random.IntN(30)) {
		x, y := random.IntN(width), 2+random.IntN(height-4)
		switch random.IntN(8) {
		case 0, 1, 2:
			fill('#', x, y, 2+random.IntN(6), 1+random.IntN(2))
		case 3, 4:
			fill('=', x, y, 1+random.IntN(6), 1)
		case 5:
			fill('#', x, y, 1, 1+random.IntN(5))
		case 6:
			fill('#', x, y, 1, 1)
		default:
			fill('#', x, y, 4*random.IntN(2), 1)
			fill('H', x+random.IntN(4), y, 1, 3+random.IntN(6))
		}
	}
	return grid
}
