package nav

import (
	"fmt"
	"math"
	"slices"
)

// Ground is the terrain at a place: its cost, and whether it blocks walking or sight. The
// zero Ground is open, and costs 1.
type Ground struct {
	Name    string  // lets a kind of mover have its own cost for this ground; see [Grid.SetMover]
	Cost    float64 // of each unit of distance: from 1 to a million, or 0 for 1
	Blocked bool    // blocks walking, as a pit or a window does
	Opaque  bool    // blocks sight, as smoke or tall grass does
}

// Wall returns the ground that blocks both walking and sight. Its name is "wall".
func Wall() Ground { return Ground{Name: wallName, Blocked: true, Opaque: true} }

const wallName = "wall"

// Check returns an error if the cost is out of range.
func (ground Ground) Check() error {
	if ground.Cost != 0 && !isCost(ground.Cost) {
		return fmt.Errorf("the cost is %v; use 1 to %d", ground.Cost, int(maxCost))
	}
	return nil
}

func (ground Ground) mustBeSound(caller string) {
	if err := ground.Check(); err != nil {
		panic(fmt.Sprintf("%s: %v", caller, err))
	}
}

func isCost(cost float64) bool { return cost >= 1 && cost <= maxCost }

// cost is for a mover that has none of its own.
func (ground Ground) cost() float64 {
	if ground.Blocked {
		return Blocked
	}
	return max(ground.Cost, 1)
}

func groundOf(name string, cost float64, opaque bool) Ground {
	if cost == Blocked || cost == 1 {
		return Ground{Name: name, Blocked: cost == Blocked, Opaque: opaque}
	}
	return Ground{Name: name, Cost: cost, Opaque: opaque}
}

// land is what the grids of all the movers over one map share.
type land struct {
	grids []*Grid // the usual mover's first

	opaque  plane
	unlike  bool     // some cell has blocked sight or walking alone, for some mover
	names   []string // the first is unused
	named   []uint16 // for each cell; 0 is "wall" if it is blocked, and else "". Nil while all are 0.
	covered map[int]*cover
	edits   uint64

	obstacles map[string]*obstacle
	links     map[string]Link
}

// SetCost sets the cost of each unit of distance travelled in c: [Blocked], or
// from 1 to a million. Since 1 is the cheapest ground, make a road attractive
// by raising the cost of the land around it. It is [Grid.SetGround] with a [Wall], or with
// ground that has no name. SetCost panics on any other cost, and on a cell outside the grid.
func (g *Grid) SetCost(c Cell, cost float64) {
	g.mustHave(c, "nav.Grid.SetCost")
	switch {
	case cost == Blocked:
		g.setGround(c, Wall())
	case isCost(cost):
		g.setGround(c, Ground{Cost: cost})
	default:
		panic(fmt.Sprintf("nav.Grid.SetCost: cost of cell %v is %v; use nav.Blocked, or 1 to %d", c, cost, int(maxCost)))
	}
}

// SetGround replaces the ground of a cell, under any obstacles. It panics on a
// cell outside the grid, on a cost out of range, and past 65,535 names.
func (g *Grid) SetGround(c Cell, ground Ground) {
	g.mustHave(c, "nav.Grid.SetGround")
	ground.mustBeSound("nav.Grid.SetGround")
	g.setGround(c, ground)
}

// Paint is [Grid.SetGround] for each cell of a shape. To take a shape away again, use [Grid.SetObstacle].
func (g *Grid) Paint(s Shape, ground Ground) {
	ground.mustBeSound("nav.Grid.Paint")
	for c := range g.Cells(s) {
		g.setGround(c, ground)
	}
}

// Ground returns what [Grid.SetGround] gave a cell, whatever obstacles lie on it. Outside the grid it is a [Wall].
func (g *Grid) Ground(c Cell) Ground {
	if !g.has(c) {
		return Wall()
	}
	i := c.Y*g.width + c.X
	if over := g.covered[i]; over != nil {
		return over.ground
	}
	cost, name := g.grids[0].costs[i], ""
	if g.named != nil && g.named[i] != 0 {
		name = g.names[g.named[i]]
	} else if cost == Blocked {
		name = wallName
	}
	return groundOf(name, cost, g.opaque.has(c))
}

// Edits counts the times that a cell's ground has been set. Unlike [Grid.Revision], it
// also changes when only a ground's name does.
func (g *Grid) Edits() uint64 { return g.edits }

// Opaque reports whether a cell's ground, or an obstacle on it, blocks sight. Outside the grid it is true.
func (g *Grid) Opaque(c Cell) bool { return g.opaque.has(c) }

func (g *Grid) mustHave(c Cell, caller string) {
	if !g.has(c) {
		panic(fmt.Sprintf("%s: cell %v is outside the grid; use {0 0} to {%d %d}", caller, c, g.width-1, g.height-1))
	}
}

func (g *Grid) setGround(c Cell, ground Ground) {
	i := c.Y*g.width + c.X
	g.setName(i, ground)
	g.edits++
	if over := g.covered[i]; over != nil {
		over.ground = groundOf(ground.Name, ground.cost(), ground.Opaque)
		g.lay(c, ground, over.obstacles)
	} else {
		g.lay(c, ground, nil)
	}
}

func (g *Grid) setName(i int, ground Ground) {
	number := 0
	if isUsual := ground.Name == wallName && ground.Blocked || ground.Name == "" && !ground.Blocked; !isUsual {
		if g.named == nil {
			g.named, g.names = make([]uint16, len(g.costs)), []string{""}
		}
		if number = 1 + slices.Index(g.names[1:], ground.Name); number == 0 {
			if number = len(g.names); number > math.MaxUint16 {
				panic("nav.Grid.SetGround: there are more than 65535 names of ground; name kinds of ground, not places")
			}
			g.names = append(g.names, ground.Name)
		}
	}
	if g.named != nil {
		g.named[i] = uint16(number)
	}
}

// lay works out what a cell is to each mover.
func (l *land) lay(c Cell, ground Ground, obstacles []*obstacle) {
	was, opaque := l.opaque.has(c), ground.Opaque
	for _, o := range obstacles {
		opaque = opaque || o.ground.Opaque
	}
	for _, g := range l.grids {
		g.store(c, g.own.under(ground, obstacles), was, opaque)
	}
	l.opaque.set(c, opaque)
}

// store sets one mover's cost of a cell, and keeps what follows from it up to date.
func (g *Grid) store(c Cell, cost float64, wasOpaque, opaque bool) {
	i := c.Y*g.width + c.X
	was := g.costs[i]
	if g.surcharges != nil && cost != Blocked {
		cost = min(cost+float64(g.surcharges[i]), maxCost)
	}
	if cost == was && opaque == wasOpaque {
		return
	}
	g.revision ^= cellHash(i, was, wasOpaque) ^ cellHash(i, cost, opaque)
	g.unlike = g.unlike || opaque != (cost == Blocked)
	if cost == was {
		return
	}
	g.costs[i] = cost
	g.walls.set(c, cost == Blocked)
	if was > 1 {
		g.costly--
	}
	if cost > 1 {
		g.costly++
	}
	for _, l := range g.lattices.list() {
		l.changed(c, was == Blocked || cost == Blocked)
	}
}

// cellHash is a cell's part of a revision. Saves hold revisions, so it must not change.
func cellHash(i int, cost float64, opaque bool) uint64 {
	bits := math.Float64bits(cost)
	if opaque != (cost == Blocked) {
		bits = ^bits
	}
	return mix(mix(uint64(i)) ^ bits)
}
