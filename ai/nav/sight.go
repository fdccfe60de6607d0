package nav

import "github.com/ebimiso/ebimiso/ai"

// LineOfSight reports whether the segment between two points is inside the grid
// and touches no opaque cell, its ends included. It does not pass between
// such cells that meet at a corner. The order of the points does not matter.
func (g *Grid) LineOfSight(from, to ai.Vec2) bool {
	return g.misses(&g.opaque, g.toCells(from), g.toCells(to), 0)
}

// InSight is like [Grid.LineOfSight], but either end may be a thing that stands in the
// middle of a cell and blocks that cell, such as a well or a turret. Someone who stands
// in walkable opaque ground, such as tall grass, can see out of that cell, and can be
// seen only from up to a cell away.
func (g *Grid) InSight(from, to ai.Vec2) bool { return g.inSight(g.toCells(from), g.toCells(to)) }

func (g *Grid) inSight(a, b ai.Vec2) bool {
	if usual := g.grids[0]; g.unlike && g.opaque.has(cellOf(b)) && !usual.blocked(cellOf(b)) {
		return a.Dist(b) <= 1 && usual.inTouch(a, b)
	}
	return g.joins(&g.opaque, a, b)
}

// InTouch is like [Grid.InSight], but for touch instead of sight: a window or a pit
// blocks it, and smoke does not.
func (g *Grid) InTouch(from, to ai.Vec2) bool { return g.inTouch(g.toCells(from), g.toCells(to)) }

func (g *Grid) inTouch(a, b ai.Vec2) bool { return g.joins(&g.walls, a, b) }

// joins reports whether a line misses some cells, but for those that its ends are in the middle of.
func (g *Grid) joins(cells *plane, a, b ai.Vec2) bool {
	outOfCell := func(p, toward ai.Vec2) ai.Vec2 {
		if !cells.has(cellOf(p)) {
			return p
		}
		back := toward.Sub(p)
		return p.Add(back.Unit().Scale(min(back.Len(), 0.75)))
	}
	return g.misses(cells, outOfCell(a, b), outOfCell(b, a), 0)
}
