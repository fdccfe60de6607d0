package astar

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

const noNode = -1

// search is A* over the lattice.
type search struct {
	lattice
	start ai.Vec2
	goal  goal

	nodes []node
	open  queue
	ties  []entry // open nodes as good as the last one expanded, which need no sorting
	level rank    // the worst rank that counts as such
	epoch uint32  // marks nodes as open; epoch+1 marks them closed

	// The best way into the goal so far.
	last  int32
	end   ai.Vec2
	total float64
	rank  rank
}

type node struct {
	cost   float64
	parent int32
	mark   uint32
}

func (s *search) begin(start ai.Vec2, to goal, radius float64) {
	s.fit(radius)
	s.start, s.goal = start, to
	s.open, s.ties, s.level, s.last, s.rank = s.open[:0], s.ties[:0], 0, noNode, worst

	if s.epoch += 2; s.epoch == 0 {
		clear(s.nodes)
		s.epoch = 2
	}

	for _, d := range block {
		if c := s.nearest(start).add(d); s.grid.CanWalk(start, s.point(c), radius) {
			s.reach(c, noNode, s.legCost(start, s.point(c)))
		}
	}
}

// step expands one node, or reports false if the search is over.
func (s *search) step() bool {
	for {
		var e entry
		switch last := len(s.ties) - 1; {
		case last >= 0:
			e, s.ties = s.ties[last], s.ties[:last]
		case len(s.open) > 0:
			e = s.open.pop()
			s.level = e.rank | tieMask
		default:
			return false
		}
		if e.rank >= s.rank {
			return false
		}
		// A node that is closed has been expanded already, at a lower cost.
		if s.nodes[e.node].mark == s.epoch {
			s.expand(e.node)
			return true
		}
	}
}

func (s *search) expand(i int32) {
	nodes, c := s.nodes, s.cell(i)
	nodes[i].mark++
	if p := s.point(c); s.goal.isNear(p) {
		s.tryGoal(i, p)
	}
	var prices [8]float64
	s.price(c, &prices)
	here := nodes[i].cost
	for d := range prices {
		if prices[d] == nav.Blocked {
			continue
		}
		known, cost := &nodes[int(i)+s.moves[d].to], here+prices[d]
		if known.mark < s.epoch || cost < known.cost-slack && known.mark == s.epoch {
			s.reach(c.add(block[d]), i, cost)
		}
	}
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

func (s *search) reach(c cell, parent int32, cost float64) {
	i := s.index(c)
	s.nodes[i] = node{cost: cost, parent: parent, mark: s.epoch}
	left := octile(s.point(c), s.goal.at)
	if e := (entry{rankOf(cost+left, left), int32(i)}); e.rank <= s.level {
		s.ties = append(s.ties, e)
	} else {
		s.open.push(e)
	}
}

// tryGoal considers ending the path from node i, at p. The way from the end to
// the goal's centre counts at cost 1, which keeps the estimate consistent.
func (s *search) tryGoal(i int32, p ai.Vec2) {
	if end, ok := s.goal.lastLeg(s.grid, p, s.radius); ok {
		total := s.nodes[i].cost + s.legCost(p, end) + octile(end, s.goal.at)
		if rank := rankOf(total, 0); rank < s.rank {
			s.last, s.end, s.total, s.rank = i, end, total, rank
		}
	}
}
