package level

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Orientation is how a level's cells are arranged.
type Orientation string

// The orientations.
const (
	Orthogonal Orientation = "orthogonal"

	// Isometric levels are seen at a slant. Their units are those of Tiled's objects: as if seen
	// from above, with square cells as long as a tile is high. See [Layout.ToScreen].
	Isometric Orientation = "isometric"

	Hexagonal Orientation = "hexagonal"
	Staggered Orientation = "staggered" // diamonds, with every other row or column shifted
)

// Layout is the extent and the arrangement of a level's own cells.
type Layout struct {
	Orientation   Orientation
	First         nav.Cell // the top left cell, which is {0, 0} except in an infinite map
	Width, Height int      // in cells
	TileSize      ai.Vec2  // in pixels
	Size          ai.Vec2  // of an LDtk level in pixels, which need not be whole cells; otherwise zero
	ScreenOrigin  ai.Vec2  // where the point (0, 0) of an isometric level is drawn

	// Hexes numbers the waypoints of a hexagonal or staggered level. Its cell {0, 0} is First.
	Hexes nav.Hexes
}

// ToScreen returns the pixel at which the editor draws a point of the level. The pixel
// differs from the point only in an isometric level.
func (l Layout) ToScreen(p ai.Vec2) ai.Vec2 {
	if l.Orientation != Isometric {
		return p
	}
	return l.ScreenOrigin.Add(ai.Vec2{X: (p.X - p.Y) * l.TileSize.X / (2 * l.TileSize.Y), Y: (p.X + p.Y) / 2})
}

// FromScreen is the reverse of [Layout.ToScreen].
func (l Layout) FromScreen(p ai.Vec2) ai.Vec2 {
	if l.Orientation != Isometric {
		return p
	}
	p = p.Sub(l.ScreenOrigin)
	across := p.X * l.TileSize.Y / l.TileSize.X
	return ai.Vec2{X: p.Y + across, Y: p.Y - across}
}

// Center returns the middle of one of the level's own cells, in the level's units.
func (l Layout) Center(c nav.Cell) ai.Vec2 {
	if !l.isSquared() {
		return l.Hexes.Center(nav.Cell{X: c.X - l.First.X, Y: c.Y - l.First.Y})
	}
	size := l.inUnits(l.TileSize)
	return ai.Vec2{X: (float64(c.X) + 0.5) * size.X, Y: (float64(c.Y) + 0.5) * size.Y}
}

// CellAt returns the level's own cell that holds a point. It may lie outside the level.
func (l Layout) CellAt(p ai.Vec2) nav.Cell {
	if !l.isSquared() {
		c := l.Hexes.CellAt(p)
		return nav.Cell{X: c.X + l.First.X, Y: c.Y + l.First.Y}
	}
	size := l.inUnits(l.TileSize)
	return nav.Cell{X: whole(p.X / size.X), Y: whole(p.Y / size.Y)}
}

func (l Layout) isSquared() bool { return l.Orientation != Hexagonal && l.Orientation != Staggered }

// inUnits converts the size of a tile to that of its cell.
func (l Layout) inUnits(tile ai.Vec2) ai.Vec2 {
	if l.Orientation == Isometric {
		tile.X = tile.Y
	}
	return tile
}

// whole rounds down, and sends NaN and huge values far outside any level.
func whole(x float64) int {
	const far = 1 << 29
	if !(x > -far) {
		return -far
	}
	return int(math.Floor(min(x, far)))
}
