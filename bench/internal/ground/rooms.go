package ground

import "github.com/ebimiso/ebimiso/ai/nav"

// RoomSide is in cells, with one wall.
const RoomSide = 16

// Door is a gap of two cells in a wall.
type Door [2]nav.Cell

// Rooms returns square rooms with a door in each wall between two.
func Rooms(side int) (*Terrain, []Door) {
	t, random := NewTerrain(side, side, 1), Seeded(1)
	for wall := RoomSide; wall < side; wall += RoomSide {
		t.Fill(wall, 0, 1, side, nav.Blocked)
		t.Fill(0, wall, side, 1, nav.Blocked)
	}
	var doors []Door
	for wall := RoomSide; wall < side; wall += RoomSide {
		for room := 0; room < side; room += RoomSide {
			x, y := room+Between(random, 1, RoomSide-2), room+Between(random, 1, RoomSide-2)
			t.Fill(x, wall, 2, 1, 1)
			t.Fill(wall, y, 1, 2, 1)
			doors = append(doors, Door{{X: x, Y: wall}, {X: x + 1, Y: wall}}, Door{{X: wall, Y: y}, {X: wall, Y: y + 1}})
		}
	}
	return t, doors
}

// RoomMiddle returns the cell at the centre of a room.
func RoomMiddle(column, row int) nav.Cell {
	return nav.Cell{X: column*RoomSide + RoomSide/2, Y: row*RoomSide + RoomSide/2}
}
