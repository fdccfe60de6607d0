package nav

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

const (
	noNode = -1

	// legReach is how far outside the goal, in cells along each axis, a node may
	// be and still try the last leg.
	legReach = 1.5
)

// search is A* that can stop between any two steps. Its nodes form a lattice of
// one point a cell: the middles for a body that spans an odd number of cells,
// and the corners for an even number, so that some always lie along the centre
// line of the narrowest corridor that it fits.
type search struct {
	grid   *Grid
	start  ai.Vec2
	goal   goal
	radius float64
	narrow bool    // the body fits in one cell
	shift  float64 // from a cell's corner to its node, along each axis

	nodes []node
	open  queue
	epoch uint32 // marks nodes as open; epoch+1 marks them closed

	// The best way into the goal so far.
	last int32
	end  ai.Vec2
	rank float64
}

type node struct {
	cost   float64
	parent int32
	mark   uint32
}

func (s *search) begin(g *Grid, start ai.Vec2, to goal, radius float64) {
	s.grid, s.start, s.goal, s.radius = g, start, to, radius
	span := max(int(math.Ceil(2*radius-slack)), 1)
	s.narrow, s.shift = span == 1, float64(span%2)/2
	s.open, s.last, s.rank = s.open[:0], noNode, math.Inf(1)

	if len(s.nodes) < len(g.costs) {
		s.nodes = make([]node, len(g.costs))
	}
	if s.epoch += 2; s.epoch == 0 {
		clear(s.nodes)
		s.epoch = 2
	}

	nearest := cellOf(ai.Vec2{X: start.X + 0.5 - s.shift, Y: start.Y + 0.5 - s.shift})
	for _, d := range block {
		if c := nearest.add(d); g.passable(start, s.point(c), radius) {
			s.reach(c, noNode, s.legCost(start, s.point(c)))
		}
	}
}

// step expands at most one node, and reports whether there is more to do.
func (s *search) step() bool {
	if len(s.open) == 0 || s.open[0].rank >= s.rank {
		return false
	}
	i := s.open.pop().node
	n := &s.nodes[i]
	if n.mark != s.epoch {
		return true // already expanded, at a lower cost
	}
	n.mark++
	c := s.cell(i)
	s.tryGoal(i, s.point(c))
	for _, d := range block[:8] {
		next := c.add(d)
		if s.grid.blocked(next) {
			continue
		}
		known := s.nodes[s.index(next)]
		if known.mark > s.epoch {
			continue
		}
		cost := n.cost + s.edgeCost(c, next)
		if (known.mark < s.epoch || cost < known.cost-slack) && s.linked(c, next) {
			s.reach(next, i, cost)
		}
	}
	return true
}

func (s *search) found() bool { return s.last != noNode }

// trace returns the path that was found, from start to end, in trail's memory.
func (s *search) trace(trail []waypoint) []waypoint {
	trail = append(trail[:0], waypoint{at: s.end})
	for i := s.last; i != noNode; i = s.nodes[i].parent {
		if at := s.point(s.cell(i)); at.Dist(s.end) > slack && at.Dist(s.start) > slack {
			trail = append(trail, waypoint{at: at})
		}
	}
	trail = append(trail, waypoint{at: s.start})
	slices.Reverse(trail)
	return trail
}

func (s *search) reach(c Cell, parent int32, cost float64) {
	i := s.index(c)
	s.nodes[i] = node{cost: cost, parent: parent, mark: s.epoch}
	left := octile(s.point(c), s.goal.at)
	s.open.push(entry{rank: rankOf(cost + left), left: float32(left), node: i})
}

// tryGoal considers ending the path from node i, at p. The way from the end to
// the goal's centre counts at cost 1, which keeps the estimate consistent.
func (s *search) tryGoal(i int32, p ai.Vec2) {
	away := p.Sub(s.goal.at)
	if max(math.Abs(away.X), math.Abs(away.Y)) > s.goal.within+legReach {
		return
	}
	if end, ok := s.goal.lastLeg(s.grid, p, s.radius); ok {
		if rank := rankOf(s.nodes[i].cost + s.legCost(p, end) + octile(end, s.goal.at)); rank < s.rank {
			s.last, s.end, s.rank = i, end, rank
		}
	}
}

// linked reports whether the body can move from c to its open neighbour.
func (s *search) linked(c, next Cell) bool {
	if s.narrow {
		return !s.grid.blocked(Cell{c.X, next.Y}) && !s.grid.blocked(Cell{next.X, c.Y})
	}
	return s.grid.passable(s.point(c), s.point(next), s.radius)
}

// edgeCost is lineCost for neighbouring nodes, only faster.
func (s *search) edgeCost(a, b Cell) float64 {
	g, length := s.grid, 1.0
	if a.X != b.X && a.Y != b.Y {
		length = math.Sqrt2
	}
	if s.shift != 0 {
		return length * (g.Cost(a) + g.Cost(b)) / 2
	}
	// Between corners, an edge crosses one cell or runs between two.
	low, high := Cell{min(a.X, b.X), min(a.Y, b.Y)}, Cell{max(a.X, b.X) - 1, max(a.Y, b.Y) - 1}
	return length * max(g.Cost(low), g.Cost(high))
}

// legCost prices a leg onto or off the lattice by its length in lattice steps,
// so that it cannot undercut the estimate.
func (s *search) legCost(a, b ai.Vec2) float64 {
	length := a.Dist(b)
	if length == 0 {
		return 0
	}
	cost, _ := s.grid.lineCost(a, b)
	return cost / length * octile(a, b)
}

func (s *search) index(c Cell) int32 { return int32(c.Y*s.grid.width + c.X) }

func (s *search) cell(i int32) Cell { return Cell{int(i) % s.grid.width, int(i) / s.grid.width} }

func (s *search) point(c Cell) ai.Vec2 {
	return ai.Vec2{X: float64(c.X) + s.shift, Y: float64(c.Y) + s.shift}
}

// octile is the distance from a to b in straight and diagonal moves.
func octile(a, b ai.Vec2) float64 {
	x, y := math.Abs(a.X-b.X), math.Abs(a.Y-b.Y)
	return max(x, y) + (math.Sqrt2-1)*min(x, y)
}

// rankOf coarsens a cost so that equal paths tie in spite of rounding.
// Otherwise a search of open ground would expand every one of them.
func rankOf(cost float64) float64 { return math.Floor(cost*(1<<24) + 0.5) }
