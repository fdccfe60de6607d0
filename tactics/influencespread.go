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
	links   map[nav.Cell][]nav.Cell // to take; nil for none

	corner nav.Cell // of a square round the start
	side   int
	steps  []uint16 // for each cell of the square: 1 + its distance, or one of the values below
	queue  [diagonalStep + 1][]int32
}

const (
	unknown = 0
	open    = math.MaxUint16 - 1
	shut    = math.MaxUint16
)

func (s *spread) isOpen(c nav.Cell) bool {
	switch grid := s.view.Ground(); {
	case s.walking && s.view.Grid() != nil:
		return grid.Cost(c) != nav.Blocked
	case s.walking || grid == nil:
		return s.view.Fits(s.plane.center(c), 0)
	default:
		return grid.Cost(c) != nav.Blocked || !grid.Opaque(c)
	}
}

func (s *spread) cell(i int32) nav.Cell {
	row := uint32(i) / uint32(s.side)
	return nav.Cell{X: s.corner.X + int(uint32(i)-row*uint32(s.side)), Y: s.corner.Y + int(row)}
}

// run is Dijkstra's algorithm with a bucket for each distance. It measures from a cell, even a
// shut one, to those that are nearer than a radius, in cells, and returns that radius in steps.
func (s *spread) run(from nav.Cell, radius float64) (limit int) {
	if limit = 1; radius > 0 {
		limit = int(math.Ceil(min(radius, mostSpread) * straightStep))
	}
	reach := limit/straightStep + 1
	s.corner, s.side = nav.Cell{X: from.X - reach, Y: from.Y - reach}, 2*reach+1
	s.steps = slices.Grow(s.steps[:0], s.side*s.side)[:s.side*s.side]
	clear(s.steps)
	waiting := 0
	offer := func(i int32, distance int) {
		if distance < limit && distance+1 < int(s.steps[i]) {
			bucket := &s.queue[distance%len(s.queue)]
			s.steps[i], *bucket, waiting = uint16(distance+1), append(*bucket, i), waiting+1
		}
	}
	start, down := int32(reach*s.side+reach), int32(s.side)
	s.steps[start] = open
	offer(start, 0)
	for distance := 0; waiting > 0; distance++ {
		bucket := &s.queue[distance%len(s.queue)]
		for _, i := range *bucket {
			if int(s.steps[i]) != distance+1 {
				continue
			}
			c := s.cell(i)
			if s.isInside(c) {
				left, right := s.passes(i-1, c, -1, 0), s.passes(i+1, c, 1, 0)
				for _, dy := range [2]int{-1, 1} {
					if next := i + int32(dy)*down; s.passes(next, c, 0, dy) {
						offer(next, distance+straightStep)
						if left && s.passes(next-1, c, -1, dy) {
							offer(next-1, distance+diagonalStep)
						}
						if right && s.passes(next+1, c, 1, dy) {
							offer(next+1, distance+diagonalStep)
						}
					}
				}
				if left {
					offer(i-1, distance+straightStep)
				}
				if right {
					offer(i+1, distance+straightStep)
				}
			}
			if s.links != nil {
				for _, to := range s.links[c] {
					if next := int32((to.Y-s.corner.Y)*s.side + to.X - s.corner.X); s.isInside(to) && s.passes(next, to, 0, 0) {
						offer(next, distance+diagonalStep)
					}
				}
			}
		}
		*bucket, waiting = (*bucket)[:0], waiting-len(*bucket)
	}
	return limit
}

// isInside reports whether a cell and its neighbours are in the square.
func (s *spread) isInside(c nav.Cell) bool {
	return uint(c.X-s.corner.X-1) < uint(s.side-2) && uint(c.Y-s.corner.Y-1) < uint(s.side-2)
}

// passes reports whether the cell at an index, which is at an offset from c, is open.
func (s *spread) passes(i int32, c nav.Cell, dx, dy int) bool {
	if s.steps[i] == unknown {
		s.look(i, nav.Cell{X: c.X + dx, Y: c.Y + dy})
	}
	return s.steps[i] != shut
}

func (s *spread) look(i int32, c nav.Cell) {
	if s.steps[i] = shut; s.isOpen(c) {
		s.steps[i] = open
	}
}

// reached yields, row by row, the cells that the last run reached, with their distances in steps.
func (s *spread) reached(yield func(nav.Cell, int) bool) {
	for y := range s.side {
		for x, steps := range s.steps[y*s.side:][:s.side] {
			if steps != unknown && steps < open && !yield(nav.Cell{X: s.corner.X + x, Y: s.corner.Y + y}, int(steps)-1) {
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
