package main

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
)

// pennedRooms returns rooms of which some hold a closed pen of 3×3 cells, and the pens' middles.
func pennedRooms(side, count int) (t *ground.Terrain, pens []nav.Cell) {
	t, _ = ground.Rooms(side)
	across := side / ground.RoomSide
	for _, room := range ground.Seeded(2).Perm(across * across)[:count] {
		middle := ground.RoomMiddle(room%across, room/across)
		t.Fill(middle.X-2, middle.Y-2, 5, 5, nav.Blocked)
		t.Fill(middle.X-1, middle.Y-1, 3, 3, 1)
		pens = append(pens, middle)
	}
	return t, pens
}

// maze returns corridors 8 cells wide, with one way between any two places.
func maze(side int) *ground.Terrain {
	const corridor, pitch = 8, 9
	t, random := ground.NewTerrain(side, side, nav.Blocked), ground.Seeded(3)
	dig := func(a, b nav.Cell) {
		t.Fill(min(a.X, b.X), min(a.Y, b.Y), max(a.X-b.X, b.X-a.X)+corridor, max(a.Y-b.Y, b.Y-a.Y)+corridor, 1)
	}
	for trail := []nav.Cell{{X: 1, Y: 1}}; len(trail) > 0; {
		at := trail[len(trail)-1]
		var undug []nav.Cell
		for _, d := range ground.Sides {
			if x, y := at.X+d.X*pitch, at.Y+d.Y*pitch; t.Has(x, y) && !t.IsOpen(x, y) {
				undug = append(undug, nav.Cell{X: x, Y: y})
			}
		}
		if len(undug) == 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		next := ground.Pick(random, undug)
		dig(at, next)
		trail = append(trail, next)
	}
	return t
}

// city returns blocks of buildings between streets. Each quarter of the map has
// its streets at its own angle, so walls are ragged, as on a map drawn from a real city.
func city(side int) *ground.Terrain {
	const pitch, builtShare = 28, 0.85
	t, random := ground.NewTerrain(side, side, 1), ground.Seeded(4)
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
				size = nav.Cell{X: ground.Between(random, 12, pitch-3), Y: ground.Between(random, 12, pitch-3)}
			}
			if buildings[block] = size; u%pitch < size.X && v%pitch < size.Y {
				t.Fill(x, y, 1, 1, nav.Blocked)
			}
		}
	}
	return t
}

// scattered returns open ground with a fifth of its cells blocked at random.
func scattered(side int) *ground.Terrain {
	t := ground.NewTerrain(side, side, 1)
	for _, i := range ground.Seeded(5).Perm(side * side)[:side*side/5] {
		t.Costs[i] = nav.Blocked
	}
	return t
}

// withPatches returns a copy of an even map with a fifth of its ground in
// rectangles and discs, 3 to 16 cells across, of cost 2 to 10.
func withPatches(even *ground.Terrain) *ground.Terrain {
	t, random := &ground.Terrain{Width: even.Width, Height: even.Height, Costs: slices.Clone(even.Costs)}, ground.Seeded(6)
	open := 0
	for _, cost := range t.Costs {
		if cost != nav.Blocked {
			open++
		}
	}
	for covered := 0; covered < open/5; {
		width, height, cost := ground.Between(random, 3, 16), ground.Between(random, 3, 16), float64(ground.Between(random, 2, 10))
		isDisc := random.IntN(2) == 0
		if isDisc {
			height = width
		}
		left, top, radius := random.IntN(t.Width)-width/2, random.IntN(t.Height)-height/2, float64(width)/2
		for i := range width * height {
			dx, dy := i%width, i/width
			if !t.IsOpen(left+dx, top+dy) || isDisc && math.Hypot(float64(dx)+0.5-radius, float64(dy)+0.5-radius) > radius {
				continue
			}
			at := (top+dy)*t.Width + left + dx
			if t.Costs[at] == 1 {
				covered++
			}
			t.Costs[at] = cost
		}
	}
	return t
}
