package level

import (
	"cmp"
	"fmt"
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
)

// squares is the surface of an orthogonal or isometric level.
type squares struct {
	Layout
	grid *nav.Grid
}

// rounding is the part of a cell that is put down to the rounding of numbers.
const rounding = 1e-6

func newSquares(l Layout, cellSize float64, plans []plan) (surface, error) {
	if cellSize == 0 {
		for _, p := range plans {
			own := squareIn(l.inUnits(cmp.Or(p.layer.TileSize, l.TileSize)))
			cellSize = min(cmp.Or(cellSize, own), own)
		}
		cellSize = cmp.Or(cellSize, squareIn(l.inUnits(l.TileSize)))
	}
	if !(cellSize > 0 && cellSize <= maxCoordinate) {
		return nil, fmt.Errorf("the cell size is %v; use a size above zero, or 0 for the level's own", cellSize)
	}
	tile := l.inUnits(l.TileSize)
	size := cmp.Or(l.Size, ai.Vec2{X: float64(l.Width) * tile.X, Y: float64(l.Height) * tile.Y})
	width, height := max(1, math.Ceil(size.X/cellSize-rounding)), max(1, math.Ceil(size.Y/cellSize-rounding))
	if !(width*height <= levelfile.MaxCells && max(width, height) <= levelfile.MaxSide) {
		return nil, fmt.Errorf("cells of %g make a grid of %.0f by %.0f, and the limit is %d cells, and %d a side; use larger cells",
			cellSize, width, height, levelfile.MaxCells, levelfile.MaxSide)
	}
	origin := ai.Vec2{X: float64(l.First.X) * tile.X, Y: float64(l.First.Y) * tile.Y}
	return &squares{l, nav.NewGridAt(origin, int(width), int(height), cellSize)}, nil
}

// squareIn returns the side of the largest square of which a tile is a whole number, unless that is tiny.
func squareIn(tile ai.Vec2) float64 {
	short := min(tile.X, tile.Y)
	for parts := 1.0; parts <= 8; parts++ {
		if isWhole(max(tile.X, tile.Y) / short * parts) {
			return short / parts
		}
	}
	return short
}

func isWhole(x float64) bool { return math.Abs(x-math.Round(x)) < rounding }

func (s *squares) fill(layer *Layer, c nav.Cell, ground nav.Ground) int {
	tile, side := s.inUnits(cmp.Or(layer.TileSize, s.TileSize)), s.grid.CellSize()
	corner := s.FromScreen(layer.Offset.Add(s.ToScreen(ai.Vec2{}))).Sub(s.grid.Origin())
	width, height := s.grid.Size()
	left, right := span(corner.X/side, tile.X/side, c.X, width)
	top, bottom := span(corner.Y/side, tile.Y/side, c.Y, height)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			s.grid.SetGround(nav.Cell{X: x, Y: y}, ground)
		}
	}
	return max(right-left, 1) * max(bottom-top, 0)
}

// span returns the grid's cells that a layer's nth tile overlaps along one axis. Where tiles are whole cells, an offset
// is rounded to whole cells too. Otherwise a nudge of one pixel would thicken every wall and shut every corridor.
func span(offset, tile float64, n, cells int) (first, end int) {
	if isWhole(tile) {
		offset = math.Floor(offset + 0.5)
	}
	start := offset + float64(n)*tile
	return max(whole(start+rounding), 0), min(whole(start+tile-rounding)+1, cells)
}

func (s *squares) paint(shape nav.Shape, m meaning) int {
	low, high := bounds(shape.Points)
	first, last := s.grid.CellAt(low), s.grid.CellAt(high)
	width, height := s.grid.Size()
	columns, rows := max(0, min(last.X, width-1)-max(first.X, 0)+1), max(0, min(last.Y, height-1)-max(first.Y, 0)+1)
	// Each row looks at each edge, and an edge may run along a whole row.
	work := 16 + float64(rows)*float64(columns) + float64(len(shape.Points))*float64(1+rows+columns)
	if work > maxWork {
		return maxWork + 1
	}
	for c := range s.grid.Cells(shape) {
		if m.covers(s.grid.Ground(c)) {
			s.grid.SetGround(c, m.ground)
		}
	}
	return int(work)
}

func bounds(points []ai.Vec2) (low, high ai.Vec2) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = ai.Vec2{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, ai.Vec2{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return low, high
}

func (s *squares) setLink(name string, link nav.Link) error {
	err := checkEnds(link, func(p ai.Vec2) (nav.Ground, bool) {
		c := s.grid.CellAt(p)
		width, height := s.grid.Size()
		return s.grid.Ground(c), c.X >= 0 && c.Y >= 0 && c.X < width && c.Y < height
	})
	if err == nil {
		s.grid.SetLink(name, link)
	}
	return err
}

func (s *squares) finish(l *Level) { l.Grid, l.Map = s.grid, s.grid }
