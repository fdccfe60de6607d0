package crowdtest

import (
	"math/rand/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

// Rooms returns a random map of connected rooms, with doors of one or two cells
// in walls up to three thick, and a few pillars. It also returns its open places.
func Rooms(random *rand.Rand) (*nav.Grid, []ai.Vec2) {
	width, height := 14+random.IntN(12), 10+random.IntN(8)
	grid := nav.NewGrid(width, height, Cell)
	isConnected := func() bool {
		places := openPlaces(grid)
		for _, at := range places {
			if grid.Island(at, 0) != grid.Island(places[0], 0) {
				return false
			}
		}
		return true
	}
	// build keeps a wall only if it cuts nothing off.
	build := func(cells []nav.Cell) {
		before := grid.Copy(nil)
		for _, cell := range cells {
			grid.SetCost(cell, nav.Blocked)
		}
		if !isConnected() {
			grid = before
		}
	}
	for wall := range 2 + random.IntN(3) {
		across, along := width, height
		if wall%2 == 1 {
			across, along = height, width
		}
		thickness, doors := 1+random.IntN(5)/3*random.IntN(3), map[int]bool{}
		for range 2 + random.IntN(2) {
			door := random.IntN(along)
			doors[door], doors[door+random.IntN(4)/3] = true, true
		}
		var cells []nav.Cell
		for i, start := 0, 3+random.IntN(across-6-thickness); i < along*thickness; i++ {
			if cell := (nav.Cell{X: start + i/along, Y: i % along}); !doors[cell.Y] {
				if wall%2 == 1 {
					cell.X, cell.Y = cell.Y, cell.X
				}
				cells = append(cells, cell)
			}
		}
		build(cells)
	}
	for range random.IntN(6) {
		build([]nav.Cell{{X: random.IntN(width), Y: random.IntN(height)}})
	}
	return grid, openPlaces(grid)
}

func openPlaces(grid *nav.Grid) (places []ai.Vec2) {
	width, height := grid.Size()
	for i := range width * height {
		if cell := (nav.Cell{X: i % width, Y: i / width}); grid.Cost(cell) != nav.Blocked {
			places = append(places, grid.Center(cell))
		}
	}
	return places
}

// Errands is up to 40 solid bodies of random sizes, speeds and masses in random
// rooms. Most walk to a goal, their own or one that they share, and a few idle.
func Errands(seed int, options systems.Options) *Scene {
	random := Random(seed)
	grid, places := Rooms(random)
	options.Grid, options.Seed = grid, uint64(seed)
	s := New(options)
	shared := []ai.Vec2{places[random.IntN(len(places))], places[random.IntN(len(places))]}
	for range 8 + random.IntN(min(33, len(places)/5)) {
		body := components.MovementData{Solid: true, Radius: 5 + 9*random.Float64(), Speed: 50 + 110*random.Float64()}
		if random.IntN(6) == 0 {
			body.Mass = 3
		}
		goal, kind := places[random.IntN(len(places))], random.IntN(8)
		if kind < 4 {
			goal = shared[kind%2]
		}
		at := s.FreeSpot(random, places, body.Radius)
		if kind == 0 {
			s.Add(at, body, bt.Succeed()).Goal = at
		} else {
			s.Add(at, body, components.MoveTo(goal)).Goal = goal
		}
	}
	return s
}
