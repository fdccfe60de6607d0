package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Direction returns the unit vector along which a body at p should go, or zero
// if it has arrived. It reports false if there is no way from p. Move the body
// with [Grid.Slide], by less than a cell at a time: it may brush a corner.
func (f *Flow) Direction(p ai.Vec2) (ai.Vec2, bool) {
	at, c, ok := f.locate(p)
	if !ok {
		return ai.Vec2{}, false
	}
	n, toward := &f.nodes[f.index(c)], f.point(c)
	leg := &f.arrivals[n.arrival]
	near := n.move == lastLeg || leg.goal.isNear(at)
	switch {
	case near && at.Dist(leg.goal.at) <= leg.goal.within:
		return ai.Vec2{}, true
	case near && f.grid.passable(at, leg.end, f.radius) && (n.move == lastLeg || f.grid.legCost(at, leg.end) <= n.cost):
		// A last leg may pass nearer to other nodes, which must not turn the body back.
		toward = leg.end
	case n.move == lastLeg:
		toward = join(at, toward, leg.end)
	case n.plain && c == f.nearest(at):
		// Going in parallel keeps a crowd from being drawn into single files.
		return headings[n.move], true
	default:
		toward = f.aim(at, c)
	}
	return toward.Sub(at).Unit(), true
}

// aim returns the point for which a body at p, nearest to c, should make. A
// diagonal move passes as near to two other nodes as to its own, so a body that
// is on a cheaper node's diagonal stays on it.
func (f *Flow) aim(p ai.Vec2, c Cell) ai.Vec2 {
	const onIt = 0.35 // half the way from a diagonal to the nodes beside it
	n, offset := &f.nodes[f.index(c)], p.Sub(f.point(c))
	x, y := int(math.Copysign(1, offset.X)), int(math.Copysign(1, offset.Y))
	for _, diagonal := range [2][2]Cell{{{x, 0}, {-x, y}}, {{0, y}, {x, -y}}} {
		from := c.add(diagonal[0])
		if !f.leads(from) {
			continue
		}
		other := &f.nodes[f.index(from)]
		if block[other.move] == diagonal[1] && other.cost < n.cost && math.Abs(cross(headings[other.move], p.Sub(f.point(from)))) < onIt {
			return join(p, f.point(from), f.point(from.add(diagonal[1])))
		}
	}
	return join(p, f.point(c), f.point(c.add(block[n.move])))
}

func cross(a, b ai.Vec2) float64 { return a.X*b.Y - a.Y*b.X }

// join returns the point of a leg for which a body at p should make. It is a
// little way ahead, or the body would circle it.
func join(p, from, to ai.Vec2) ai.Vec2 {
	const lead = 0.5
	along := to.Sub(from).Unit()
	return from.Add(along.Scale(min(max(p.Sub(from).Dot(along), 0)+lead, from.Dist(to))))
}

// Cost returns the cost of the way from p: its length in the game's units, each
// stretch multiplied by the cost of its ground. It is measured from the search's
// nearest point, at most a cell or so from p. It reports false if there is no way.
func (f *Flow) Cost(p ai.Vec2) (float64, bool) {
	_, c, ok := f.locate(p)
	if !ok {
		return 0, false
	}
	return f.nodes[f.index(c)].cost * f.grid.cellSize, true
}

// Left returns the straight distance from p to the spot at which its way ends, so
// that a follower can slow down and not overshoot. It reports false if there is no way.
func (f *Flow) Left(p ai.Vec2) (float64, bool) {
	at, c, ok := f.locate(p)
	if !ok {
		return 0, false
	}
	return at.Dist(f.arrivals[f.nodes[f.index(c)].arrival].end) * f.grid.cellSize, true
}

// Link returns the first link on the way from p, if there is one. [Flow.Direction] and
// [Flow.Left] lead to its From, and go on from its To once the body has crossed.
func (f *Flow) Link(p ai.Vec2) (Link, bool) {
	if len(f.nodes) == 0 || len(f.grid.passages.byName) == 0 {
		return Link{}, false
	}
	_, c, ok := f.locate(p)
	if !ok {
		return Link{}, false
	}
	ends := f.arrivals[f.nodes[f.index(c)].arrival].link
	return f.grid.LinkBetween(ends[0], ends[1])
}

// locate returns p in cells, and the node from which a body there goes on.
func (f *Flow) locate(p ai.Vec2) (at ai.Vec2, node Cell, ok bool) {
	if len(f.nodes) == 0 {
		return at, node, false
	}
	at = f.grid.toCells(p)
	if node = f.nearest(at); f.leads(node) {
		return at, node, true
	}
	if !f.grid.has(cellOf(at)) {
		return at, node, false
	}
	start, fits := f.grid.freed(at, f.radius)
	least := math.Inf(1)
	for _, d := range block {
		if c := f.nearest(start).add(d); fits && f.leads(c) {
			if gap := start.Dist(f.point(c)); gap < least && f.grid.passable(start, f.point(c), f.radius) {
				node, least = c, gap
			}
		}
	}
	return at, node, finite(least)
}

func (f *Flow) leads(c Cell) bool { return f.grid.has(c) && f.nodes[f.index(c)].settled }

const slant = math.Sqrt2 / 2

// headings are the moves of block at length 1.
var headings = [8]ai.Vec2{
	{X: 1}, {Y: 1}, {X: -1}, {Y: -1},
	{X: slant, Y: slant}, {X: -slant, Y: slant}, {X: -slant, Y: -slant}, {X: slant, Y: -slant},
}
