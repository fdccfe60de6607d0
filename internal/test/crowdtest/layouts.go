package crowdtest

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

// Cell is the side of a cell in a drawn map.
const Cell = 32

// Map reads a drawing in which # is a wall, and returns the middles of the cells that have each other mark.
func Map(drawing string) (*nav.Grid, map[rune][]ai.Vec2) {
	rows := strings.Fields(drawing)
	grid, marks := nav.NewGrid(len(rows[0]), len(rows), Cell), map[rune][]ai.Vec2{}
	for y, row := range rows {
		for x, mark := range row {
			if cell := (nav.Cell{X: x, Y: y}); mark == '#' {
				grid.SetCost(cell, nav.Blocked)
			} else {
				marks[mark] = append(marks[mark], grid.Center(cell))
			}
		}
	}
	return grid, marks
}

// Random returns the stream of a seed.
func Random(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0x5eed)) }

// FreeSpot returns a random point near one of the places, where a body touches no wall and no other.
func (s *Scene) FreeSpot(random *rand.Rand, places []ai.Vec2, radius float64) ai.Vec2 {
	for range 100_000 {
		at := places[random.IntN(len(places))].Add(ai.Vec2{X: random.Float64() - 0.5, Y: random.Float64() - 0.5}.Scale(s.Grid.CellSize()))
		if s.Grid.Fits(at, radius) && !slices.ContainsFunc(s.Bodies, func(b *Body) bool { return b.At().Dist(at) < b.Radius+radius }) {
			return at
		}
	}
	panic("crowdtest: there is no room for another body")
}

// These maps have two sides, whose starts are a and b and whose goals are A and B.
const (
	Door = `
		aaaaaaaaaa.#.bbbbbbbbbb
		aaaaaaaaaa.#.bbbbbbbbbb
		aaaaaaaaaa.#.bbbbbbbbbb
		aaaaaaaaaa.#.bbbbbbbbbb
		aaaaaaaaaa.#.bbbbbbbbbb
		aaaBaaaaaa...bbbbbbAbbb
		aaaaaaaaaa.#.bbbbbbbbbb
		aaaaaaaaaa.#.bbbbbbbbbb
		aaaaaaaaaa.#.bbbbbbbbbb
		aaaaaaaaaa.#.bbbbbbbbbb
		aaaaaaaaaa.#.bbbbbbbbbb`
	Corridor = `
		aaaaaaaa##########bbbbbbbb
		aaaaaaaa##########bbbbbbbb
		aaaaaaaa##########bbbbbbbb
		aaBaaaaa..........bbbbbAbb
		aaaaaaaa##########bbbbbbbb
		aaaaaaaa##########bbbbbbbb
		aaaaaaaa##########bbbbbbbb`
)

// Crossing is solid bodies of radius 9 to 13 and speed 100 on each side of a map, each bound for the goal on the other.
func Crossing(drawing string, fromA, fromB, seed int, options systems.Options) *Scene {
	grid, marks := Map(drawing)
	options.Grid, options.Seed = grid, uint64(seed)
	s, random := New(options), Random(seed)
	for i := range fromA + fromB {
		starts, goal, radius := marks['a'], marks['A'][0], 9+4*random.Float64()
		if i >= fromA {
			starts, goal = marks['b'], marks['B'][0]
		}
		s.Add(s.FreeSpot(random, starts, radius), components.MovementData{Speed: 100, Radius: radius, Solid: true}, components.MoveTo(goal))
	}
	return s
}

// rvoStep is the step of the RVO2 library's examples, whose agents want a speed of 1 and may use 2.
const rvoStep = 250 * time.Millisecond

// Circle is RVO2's example of that name: bodies on a circle, each bound for the opposite point.
func Circle(count int) *Scene {
	s := New(systems.Options{})
	s.Frame = rvoStep
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
		at := ai.Vec2{X: cos, Y: sin}.Scale(0.8 * float64(count))
		s.Add(at, components.MovementData{Speed: 2, Radius: 1.5, Solid: true}, components.MoveTo(at.Scale(-1)).Speed(1))
	}
	return s
}

// Blocks is RVO2's example of that name: four groups that swap corners, past four squares. A seed shifts each start a little.
func Blocks(seed int) *Scene {
	grid, random := nav.NewGridAt(ai.Vec2{X: -120, Y: -120}, 48, 48, 5), Random(seed)
	for i := range 48 * 48 {
		cell := nav.Cell{X: i % 48, Y: i / 48}
		if x, y := math.Abs(grid.Center(cell).X), math.Abs(grid.Center(cell).Y); min(x, y) > 10 && max(x, y) < 40 {
			grid.SetCost(cell, nav.Blocked)
		}
	}
	s := New(systems.Options{Grid: grid, Seed: uint64(seed)})
	s.Frame = rvoStep
	for i := range 25 {
		for _, corner := range []ai.Vec2{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
			at := ai.Vec2{X: corner.X * (55 + 10*float64(i/5) + random.Float64()/10), Y: corner.Y * (55 + 10*float64(i%5) + random.Float64()/10)}
			s.Add(at, components.MovementData{Speed: 2, Radius: 2, Solid: true}, components.MoveTo(corner.Scale(-75)).Within(20).Speed(1))
		}
	}
	return s
}

// Across counts the bodies that are on the other half of the map from where they began.
func (s *Scene) Across() (count int) {
	low, high := s.bounds()
	for _, b := range s.Bodies {
		if middle := (low.X + high.X) / 2; (b.Track[0].X-middle)*(b.At().X-middle) < 0 {
			count++
		}
	}
	return count
}
