package nav

import "slices"

type obstacle struct {
	ground Ground
	cells  []Cell
}

// cover is a cell that has obstacles on it.
type cover struct {
	ground    Ground // under them
	obstacles []*obstacle
}

// SetObstacle puts a shape down on the ground, in place of any that had this name. An
// obstacle only ever makes a cell worse: the cell is blocked or opaque if its ground or
// any obstacle on it is, and it has the highest of their costs. So obstacles can overlap,
// and be taken away in any order. It panics on a cost out of range.
func (g *Grid) SetObstacle(name string, s Shape, ground Ground) {
	ground.mustBeSound("nav.Grid.SetObstacle")
	if g.obstacles == nil {
		g.obstacles, g.covered = map[string]*obstacle{}, map[int]*cover{}
	}
	o := &obstacle{ground, slices.Collect(g.Cells(s))}
	for _, c := range o.cells {
		i := c.Y*g.width + c.X
		over := g.covered[i]
		if over == nil {
			over = &cover{ground: g.Ground(c)}
			g.covered[i] = over
		}
		over.obstacles = append(over.obstacles, o)
		g.lay(c, over.ground, over.obstacles)
	}
	// The old one goes last, so that the cells that both cover never change.
	g.RemoveObstacle(name)
	g.obstacles[name] = o
}

// RemoveObstacle takes away the obstacle of that name, if there is one.
func (g *Grid) RemoveObstacle(name string) {
	o := g.obstacles[name]
	if o == nil {
		return
	}
	delete(g.obstacles, name)
	for _, c := range o.cells {
		i := c.Y*g.width + c.X
		over := g.covered[i]
		if over.obstacles = slices.DeleteFunc(over.obstacles, func(other *obstacle) bool { return other == o }); len(over.obstacles) == 0 {
			delete(g.covered, i)
		}
		g.lay(c, over.ground, over.obstacles)
	}
}
