package nav

import (
	"fmt"
	"maps"
	"slices"
)

// Costs are what one kind of mover pays, by the name of a [Ground] or the kind of a
// [Link]: [Blocked], or from 1 to a million. The value replaces a ground's cost, and
// multiplies a link's cost. The name "" stands for all unnamed ground.
type Costs map[string]float64

func (own Costs) mustBeSound(caller, mover string) {
	if mover == "" {
		panic(caller + `: the mover "" pays what the ground itself costs; give this kind of mover a name`)
	}
	for name, cost := range own {
		if cost != Blocked && !isCost(cost) {
			panic(fmt.Sprintf("%s: the cost of %q to %q is %v; use nav.Blocked, or 1 to %d", caller, name, mover, cost, int(maxCost)))
		}
	}
}

func (own Costs) of(ground Ground) float64 {
	if cost, has := own[ground.Name]; has {
		return cost + 0 // -0 must hash as 0
	}
	return ground.cost()
}

// under returns the cost of ground with obstacles on it: that of the worst of them.
func (own Costs) under(ground Ground, obstacles []*obstacle) float64 {
	cost := own.of(ground)
	for _, o := range obstacles {
		added := o.ground.cost()
		if o.ground.Name != "" {
			added = own.of(o.ground)
		}
		if cost == Blocked || added == Blocked {
			return Blocked
		}
		cost = max(cost, added)
	}
	return cost
}

// SetMover gives a kind of mover its own costs, in place of any that it had:
//
//	grid.SetMover("flyer", nav.Costs{"pit": 1, "water": 1, "mud": 1})
//	grid.SetMover("fish", nav.Costs{"water": 1, "": nav.Blocked})
//
// It takes a pass over the grid. It panics on an empty name, and on a cost out of range.
func (g *Grid) SetMover(mover string, costs Costs) {
	costs.mustBeSound("nav.Grid.SetMover", mover)
	g.gridOf(mover, mover)
	for _, other := range g.grids {
		if other.like == mover {
			other.own = maps.Clone(costs)
			other.layAll(g.opaque.has)
			other.takeLinks()
		}
	}
}

// Variant returns the grid for a new kind of mover called name. That kind has the costs
// and links of the kind called like, and can be given extra costs with
// [Grid.SetSurcharge], for example to avoid danger. The first call for a name scans the
// whole grid.
func (g *Grid) Variant(name, like string) *Grid { return g.gridOf(name, like) }

// SetSurcharge sets the extra cost that a variant pays in an open cell, and replaces any
// earlier surcharge there. It panics if the grid did not come from [Grid.Variant], if the
// cell is outside it, or if the amount is negative.
func (g *Grid) SetSurcharge(c Cell, amount float64) {
	if g.mustHave(c, "nav.Grid.SetSurcharge"); g.like == g.mover || !(amount >= 0) {
		panic(fmt.Sprintf("nav.Grid.SetSurcharge: the amount is %v for the mover %q; give zero or more, to a grid from Variant", amount, g.mover))
	}
	if g.surcharges == nil {
		g.surcharges = make([]float32, len(g.costs))
	}
	if i, rounded := c.Y*g.width+c.X, float32(min(amount, maxCost)); g.surcharges[i] != rounded {
		g.surcharges[i] = rounded
		g.layAgain(c, g.opaque.has(c))
	}
}

// For returns the grid as it applies to one kind of mover, with that kind's costs and the
// links that it may use. The result shares everything else with g, so a change to either
// changes both. A kind that has no costs and is named by no link gets the default grid,
// as "" does.
func (g *Grid) For(mover string) *Grid {
	for _, other := range g.grids {
		if other.mover == mover {
			return other
		}
	}
	return g.grids[0]
}

// Movers lists, in order, the kinds of mover that have costs or that a link has named.
func (g *Grid) Movers() (movers []string) {
	for _, other := range g.grids[1:] {
		if other.like == other.mover {
			movers = append(movers, other.mover)
		}
	}
	slices.Sort(movers)
	return movers
}

// gridOf is For, and makes the grid of a new mover.
func (g *Grid) gridOf(mover, like string) *Grid {
	own := g.For(mover)
	if own.mover != mover {
		own = newGrid(g.origin, g.width, g.height, g.cellSize)
		own.land, own.mover, g.grids = g.land, mover, append(g.grids, own)
		own.like, own.own = like, g.For(like).own
		own.layAll(func(Cell) bool { return false })
		own.takeLinks()
	}
	return own
}

// layAll works out every cell for one mover. wasOpaque is what its revision holds so far.
func (g *Grid) layAll(wasOpaque func(Cell) bool) {
	for y := range g.height {
		for x := range g.width {
			g.layAgain(Cell{x, y}, wasOpaque(Cell{x, y}))
		}
	}
}

func (g *Grid) layAgain(c Cell, wasOpaque bool) {
	var obstacles []*obstacle
	if over := g.covered[c.Y*g.width+c.X]; over != nil {
		obstacles = over.obstacles
	}
	g.store(c, g.own.under(g.Ground(c), obstacles), wasOpaque, g.opaque.has(c))
}
