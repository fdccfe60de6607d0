package main

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai/nav"
)

const roomSide = 16

type door [2]nav.Cell

// rooms returns square rooms with a door in each wall between two.
func rooms(side int) (*terrain, []door) {
	t, random := newTerrain(side, side, 1), seeded(1)
	for wall := roomSide; wall < side; wall += roomSide {
		t.fill(wall, 0, 1, side, nav.Blocked)
		t.fill(0, wall, side, 1, nav.Blocked)
	}
	var doors []door
	for wall := roomSide; wall < side; wall += roomSide {
		for room := 0; room < side; room += roomSide {
			x, y := room+between(random, 1, roomSide-2), room+between(random, 1, roomSide-2)
			t.fill(x, wall, 2, 1, 1)
			t.fill(wall, y, 1, 2, 1)
			doors = append(doors, door{{X: x, Y: wall}, {X: x + 1, Y: wall}}, door{{X: wall, Y: y}, {X: wall, Y: y + 1}})
		}
	}
	return t, doors
}

func roomMiddle(column, row int) nav.Cell {
	return nav.Cell{X: column*roomSide + roomSide/2, Y: row*roomSide + roomSide/2}
}

// pennedRooms returns rooms of which some hold a closed pen of 3×3 cells, and the pens' middles.
func pennedRooms(side, count int) (t *terrain, pens []nav.Cell) {
	t, _ = rooms(side)
	across := side / roomSide
	for _, room := range seeded(2).Perm(across * across)[:count] {
		middle := roomMiddle(room%across, room/across)
		t.fill(middle.X-2, middle.Y-2, 5, 5, nav.Blocked)
		t.fill(middle.X-1, middle.Y-1, 3, 3, 1)
		pens = append(pens, middle)
	}
	return t, pens
}

// maze returns corridors 8 cells wide, with one way between any two places.
func maze(side int) *terrain {
	const corridor, pitch = 8, 9
	t, random := newTerrain(side, side, nav.Blocked), seeded(3)
	dig := func(a, b nav.Cell) {
		t.fill(min(a.X, b.X), min(a.Y, b.Y), max(a.X-b.X, b.X-a.X)+corridor, max(a.Y-b.Y, b.Y-a.Y)+corridor, 1)
	}
	for trail := []nav.Cell{{X: 1, Y: 1}}; len(trail) > 0; {
		at := trail[len(trail)-1]
		var undug []nav.Cell
		for _, d := range sides {
			if x, y := at.X+d.X*pitch, at.Y+d.Y*pitch; t.has(x, y) && !t.isOpen(x, y) {
				undug = append(undug, nav.Cell{X: x, Y: y})
			}
		}
		if len(undug) == 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		next := pick(random, undug)
		dig(at, next)
		trail = append(trail, next)
	}
	return t
}

// city returns blocks of buildings between streets. Each quarter of the map has
// its streets at its own angle, so walls are ragged, as on a map drawn from a real city.
func city(side int) *terrain {
	const pitch, builtShare = 28, 0.85
	t, random := newTerrain(side, side, 1), seeded(4)
	half := side / 2
	for quarter := range 4 {
		sin, cos := math.Sincos(random.Float64() * math.Pi / 2)
		buildings := map[nav.Cell]nav.Cell{} // the size of the one on each block
		for i := range half * half {
			x, y := quarter%2*half+i%half, quarter/2*half+i/half
			// The offset keeps both coordinates positive.
			u, v := int(float64(x)*cos+float64(y)*sin), int(float64(y)*cos-float64(x)*sin+float64(side))
			block := nav.Cell{X: u / pitch, Y: v / pitch}
			size, planned := buildings[block]
			if !planned && random.Float64() < builtShare {
				size = nav.Cell{X: between(random, 12, pitch-3), Y: between(random, 12, pitch-3)}
			}
			if buildings[block] = size; u%pitch < size.X && v%pitch < size.Y {
				t.fill(x, y, 1, 1, nav.Blocked)
			}
		}
	}
	return t
}

// scattered returns open ground with a fifth of its cells blocked at random.
func scattered(side int) *terrain {
	t := newTerrain(side, side, 1)
	for _, i := range seeded(5).Perm(side * side)[:side*side/5] {
		t.costs[i] = nav.Blocked
	}
	return t
}

// withPatches returns a copy of an even map with a fifth of its ground in
// rectangles and discs, 3 to 16 cells across, of cost 2 to 10.
func withPatches(even *terrain) *terrain {
	t, random := &terrain{even.width, even.height, slices.Clone(even.costs)}, seeded(6)
	ground := 0
	for _, cost := range t.costs {
		if cost != nav.Blocked {
			ground++
		}
	}
	for covered := 0; covered < ground/5; {
		width, height, cost := between(random, 3, 16), between(random, 3, 16), float64(between(random, 2, 10))
		isDisc := random.IntN(2) == 0
		if isDisc {
			height = width
		}
		left, top, radius := random.IntN(t.width)-width/2, random.IntN(t.height)-height/2, float64(width)/2
		for i := range width * height {
			dx, dy := i%width, i/width
			if !t.isOpen(left+dx, top+dy) || isDisc && math.Hypot(float64(dx)+0.5-radius, float64(dy)+0.5-radius) > radius {
				continue
			}
			at := (top+dy)*t.width + left + dx
			if t.costs[at] == 1 {
				covered++
			}
			t.costs[at] = cost
		}
	}
	return t
}
