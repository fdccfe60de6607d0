package tactics

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// A spread measures in steps. These two are within 8% of true distances.
const (
	straightStep = 5
	diagonalStep = 7

	// mostSpread is the farthest that anything spreads, in cells.
	mostSpread = 128
)

// spread finds how far each cell near one is, by way of the cells between. It keeps its storage.
type spread struct {
	view  nav.View
	plane plane
	// walking makes it go where the view's mover could. Otherwise only what blocks both feet and eyes stops it.
	walking bool
	links   map[nav.Cell][]nav.Cell // that a walking spread takes

	corner nav.Cell // of a square round the start
	side   int
	steps  []uint16 // for each cell of the square: 1 + its distance, or one of the values below
	order  []int32  // the cells that a walking spread has reached, nearest first
	queue  [diagonalStep + 1][]int32
}

const (
	shut = 0
	open = math.MaxUint16
)

// survey lays the square round a cell, and marks its cells open or shut. Its rim is shut.
func (s *spread) survey(middle nav.Cell, reach int) {
	s.corner, s.side = nav.Cell{X: middle.X - reach, Y: middle.Y - reach}, 2*reach+1
	s.steps = slices.Grow(s.steps[:0], s.side*s.side)[:s.side*s.side]
	clear(s.steps)
	grid := s.view.BaseGrid()
	if s.walking {
		grid = s.view.Grid()
	}
	for y := 1; y < s.side-1; y++ {
		row := s.steps[y*s.side:][:s.side]
		for x := 1; x < s.side-1; x++ {
			c := nav.Cell{X: s.corner.X + x, Y: s.corner.Y + y}
			if grid != nil && (grid.Cost(c) != nav.Blocked || !s.walking && !grid.Opaque(c)) || grid == nil && s.view.Fits(s.plane.center(c), 0) {
				row[x] = open
			}
		}
	}
}

func (s *spread) cell(i int32) nav.Cell {
	return nav.Cell{X: s.corner.X + int(i)%s.side, Y: s.corner.Y + int(i)/s.side}
}

// run is Dijkstra's algorithm with a bucket for each distance. It measures from a cell, even a
// shut one, to those that are nearer than a radius, in cells, and returns that radius in steps.
func (s *spread) run(from nav.Cell, radius float64) (limit int) {
	if limit = 1; radius > 0 {
		limit = int(math.Ceil(min(radius, mostSpread) * straightStep))
	}
	reach := (limit-1)/straightStep + 1
	s.survey(from, reach)
	steps, waiting := s.steps, 0
	s.order = s.order[:0]
	offer := func(i int32, distance int) {
		if distance+1 < int(steps[i]) && distance < limit {
			bucket := &s.queue[uint(distance)%uint(len(s.queue))]
			steps[i], *bucket, waiting = uint16(distance+1), append(*bucket, i), waiting+1
		}
	}
	start, down := int32(reach*s.side+reach), int32(s.side)
	steps[start] = open
	offer(start, 0)
	for distance := 0; waiting > 0; distance++ {
		bucket := &s.queue[distance%len(s.queue)]
		for _, i := range *bucket {
			if int(steps[i]) != distance+1 {
				continue
			}
			for _, side := range [2]int32{-1, 1} {
				offer(i+side, distance+straightStep)
				offer(i+side*down, distance+straightStep)
				if steps[i+side] == shut {
					continue
				}
				for _, next := range [2]int32{i - down, i + down} {
					if steps[next] != shut {
						offer(next+side, distance+diagonalStep)
					}
				}
			}
			if !s.walking {
				continue
			}
			s.order = append(s.order, i)
			for _, to := range s.links[s.cell(i)] {
				if x, y := to.X-s.corner.X, to.Y-s.corner.Y; uint(x) < uint(s.side) && uint(y) < uint(s.side) {
					offer(int32(y*s.side+x), distance+diagonalStep)
				}
			}
		}
		*bucket, waiting = (*bucket)[:0], waiting-len(*bucket)
	}
	return limit
}

// reached yields, row by row, the cells that the last run reached, with their distances in steps.
func (s *spread) reached(yield func(nav.Cell, int) bool) {
	for y := range s.side {
		for x, steps := range s.steps[y*s.side:][:s.side] {
			if steps != shut && steps != open && !yield(nav.Cell{X: s.corner.X + x, Y: s.corner.Y + y}, int(steps)-1) {
				return
			}
		}
	}
}

// stamp is influence that falls evenly from its strength at a cell to nothing at its radius.
type stamp struct {
	cell             nav.Cell
	strength, radius float32 // the radius is in cells
}

func (s *spread) stamp(f *field, st stamp, add bool) {
	s.walking, s.links = false, nil
	perStep, w := 1/float32(s.run(st.cell, float64(st.radius))), writer{field: f}
	for c, steps := range s.reached {
		// The conversion keeps a processor from fusing the two operations, which would round differently.
		w.raise(c, st.strength*(1-float32(float32(steps)*perStep)), add)
	}
}
