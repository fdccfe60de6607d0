package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// waypoint is a point of a path. Its costs are filled in by smooth.
type waypoint struct {
	at   ai.Vec2
	cost float64 // of the leg that ends here
	peak float64 // the costliest ground on that leg
}

// smooth pulls a trail taut, in place: it drops each bend that a straight leg can
// cut. Points in line stay until the end, since a later cut may have to start from one.
func smooth(g *Grid, trail []waypoint, radius float64) []waypoint {
	kept := 1
	for _, next := range trail[1:] {
		if g.costly > 0 {
			next.cost, next.peak = g.lineCost(trail[kept-1].at, next.at)
		}
		for kept > 1 && !inLine(trail[kept-2].at, trail[kept-1].at, next.at) && cut(g, trail[kept-2].at, trail[kept-1], &next, radius) {
			kept--
		}
		trail[kept] = next
		kept++
	}
	trail, kept = trail[:kept], 1
	for i := 1; i < len(trail); i++ {
		if i == len(trail)-1 || !inLine(trail[kept-1].at, trail[i].at, trail[i+1].at) {
			trail[kept] = trail[i]
			kept++
		}
	}
	return mergeBends(g, trail[:kept], radius)
}

// mergeBends replaces the two bends round the end of a thin wall by one between them, where there is room.
func mergeBends(g *Grid, trail []waypoint, radius float64) []waypoint {
	kept := 1
	for i := 1; i < len(trail); i, kept = i+1, kept+1 {
		from, bend := trail[kept-1].at, trail[i].at
		if trail[kept] = trail[i]; i+2 >= len(trail) || octile(bend, trail[i+1].at) > 2 {
			continue
		}
		middle, to := bend.Add(trail[i+1].at).Scale(0.5), trail[i+2].at
		if canCut(g, from, bend, middle, radius) && canCut(g, middle, trail[i+1].at, to, radius) {
			trail[kept].at = middle
			i++
		}
	}
	return trail[:kept]
}

func canCut(g *Grid, from, by, to ai.Vec2, radius float64) bool {
	bend, next := waypoint{at: by}, waypoint{at: to}
	if g.costly > 0 {
		bend.cost, bend.peak = g.lineCost(from, by)
		next.cost, next.peak = g.lineCost(by, to)
	}
	return cut(g, from, bend, &next, radius)
}

// inLine reports whether b lies on the way from a to c.
func inLine(a, b, c ai.Vec2) bool {
	return cross(b.Sub(a), c.Sub(b)) == 0 && b.Sub(a).Dot(c.Sub(b)) >= 0
}

// cut reports whether one leg to next is as good as the two by way of a bend, and if so gives next that leg's costs.
func cut(g *Grid, from ai.Vec2, bend waypoint, next *waypoint, radius float64) bool {
	if open := g.passable(from, next.at, radius); !open || g.costly == 0 {
		return open
	}
	cost, peak := g.lineCost(from, next.at)
	if cost > (bend.cost+next.cost)*(1+slack) || peak > max(bend.peak, next.peak) {
		return false
	}
	next.cost, next.peak = cost, peak
	return true
}

// PathCost returns the cost of walking from a point through the waypoints: the
// length, each stretch multiplied by the cost of its ground. It reports false if
// a leg does not pass [Grid.CanWalk], unless it is the first and leads out of a wall.
func (g *Grid) PathCost(from ai.Vec2, path []ai.Vec2, radius float64) (cost float64, walkable bool) {
	at, radius := g.toCells(from), radius/g.cellSize
	for i, point := range path {
		next := g.toCells(point)
		if g.passable(at, next, radius) {
			leg, _ := g.lineCost(at, next)
			cost += leg
		} else if i == 0 && g.isPushedTo(at, next, radius) {
			cost += at.Dist(next)
		} else {
			return 0, false
		}
		at = next
	}
	return cost * g.cellSize, true
}

func (g *Grid) isPushedTo(from, to ai.Vec2, radius float64) bool {
	if !g.holds(radius) || !g.has(cellOf(from)) {
		return false
	}
	free, fits := g.freed(from, radius)
	return fits && free.Dist(to) < thin
}

// meanGround returns what each unit of a passable segment costs on average.
func (g *Grid) meanGround(a, b ai.Vec2) float64 {
	if g.costly == 0 {
		return 1
	}
	cost, _ := g.lineCost(a, b)
	return max(cost/max(a.Dist(b), slack), 1)
}

// lineCost returns the cost of a passable segment, and that of the costliest
// cell it crosses. A line between two cells pays for the costlier.
func (g *Grid) lineCost(a, b ai.Vec2) (cost, peak float64) {
	if g.costly == 0 {
		return a.Dist(b), 1
	}
	return g.sumCosts(a, b)
}

func (g *Grid) sumCosts(a, b ai.Vec2) (cost, peak float64) {
	d := b.Sub(a)
	length := d.Len()
	side := ai.Vec2{X: -d.Y, Y: d.X}.Unit().Scale(slack / 4)
	nextX, everyX := crossings(a.X, d.X)
	nextY, everyY := crossings(a.Y, d.Y)
	for t := 0.0; t < 1; {
		until := min(nextX, nextY, 1)
		if stretch := (until - t) * length; stretch > slack {
			middle := a.Add(d.Scale((t + until) / 2))
			ground := max(g.Cost(cellOf(middle.Add(side))), g.Cost(cellOf(middle.Sub(side))))
			cost, peak = cost+ground*stretch, max(peak, ground)
		}
		if nextX < nextY {
			nextX += everyX
		} else {
			nextY += everyY
		}
		t = until
	}
	return cost, peak
}

// crossings returns the t at which x + t*dx is first a whole number, and the
// interval at which that recurs.
func crossings(x, dx float64) (first, every float64) {
	switch {
	case dx > 0:
		return (math.Ceil(x) - x) / dx, 1 / dx
	case dx < 0:
		return (math.Floor(x) - x) / dx, -1 / dx
	}
	return math.Inf(1), 0
}
