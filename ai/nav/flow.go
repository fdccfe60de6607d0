package nav

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Destination is where a [Flow] leads.
type Destination struct {
	// To lists the places, any of which will do. Those outside the grid are ignored.
	To []ai.Vec2

	// Radius and Within are as in a [Route].
	Radius, Within float64
}

// Flow is a flow field: the way to a destination from everywhere on a grid. One
// search serves any number of agents, each of which then asks for its direction
// in constant time. The zero Flow leads nowhere. It keeps its memory, 16 bytes
// a cell and a little more, so building it again does not allocate.
//
// Any number of goroutines may read a Flow at once, so long as none calls [Flow.Build].
type Flow struct {
	*lattice
	grid     *Grid
	radius   float64
	revision uint64
	nodes    []flowNode
	arrivals []arrival
	open     queue
}

type flowNode struct {
	cost    float64 // to the destination; +Inf if there is no way
	arrival int32   // the last leg of the way from here
	move    uint8   // the index in block of the next step, or lastLeg
	settled bool
	plain   bool // every move from here is open, and over the same ground
}

const lastLeg = 8

// arrival is where a way ends, or comes to a link.
type arrival struct {
	goal goal
	end  ai.Vec2
	link [2]ai.Vec2 // its ends in the game's units; zero for none
}

// Build finds the cheapest way to d from every cell, by the same steps, costs, links
// and clearance as [Finder.Find]. If a value in d is negative or not a number,
// there is no way from anywhere. The Flow keeps g, but not d.To.
func (f *Flow) Build(g *Grid, d Destination) {
	f.grid, f.revision = g, g.revision
	f.nodes, f.arrivals = f.nodes[:0], f.arrivals[:0]
	radius, within := d.Radius/g.cellSize, d.Within/g.cellSize
	if valid := g.holds(radius) && within >= 0; !valid {
		return
	}
	f.lattice, f.radius = g.latticeFor(radius), radius
	f.nodes = slices.Grow(f.nodes, len(g.costs))[:len(g.costs)]
	for i := range f.nodes {
		f.nodes[i] = flowNode{cost: math.Inf(1)}
	}
	f.open.reset(0)
	for _, to := range d.To {
		if at := g.toCells(to); g.has(cellOf(at)) {
			f.seed(goal{at: at, within: within})
		}
	}
	// No move costs less than 1, so the nodes of a bucket that wide cannot improve on each other.
	for f.open.ready() {
		if i := f.open.pop(); !f.nodes[i].settled {
			f.settle(i)
		}
	}
}

// seed gives their last legs to the nodes in and around a goal.
func (f *Flow) seed(to goal) {
	g, reach := f.grid, to.within+legReach
	for y := max(floor(to.at.Y-reach), 0); y <= min(floor(to.at.Y+reach), g.height-1); y++ {
		for x := max(floor(to.at.X-reach), 0); x <= min(floor(to.at.X+reach), g.width-1); x++ {
			i, p := f.index(Cell{x, y}), f.point(Cell{x, y})
			n := &f.nodes[i]
			if n.cost == 0 || !to.isNear(p) || !g.passable(p, p, f.radius) {
				continue
			}
			end, ok := to.lastLeg(g, p, f.radius)
			if !ok {
				continue
			}
			if cost := g.legCost(p, end); cost < n.cost {
				n.cost, n.arrival, n.move = cost, int32(len(f.arrivals)), lastLeg
				f.arrivals = append(f.arrivals, arrival{goal: to, end: end})
				f.open.push(int64(cost), int32(i))
			}
		}
	}
}

func (f *Flow) settle(i int32) {
	nodes, plain := f.nodes, f.moves[i] == everyWay
	here, arrival := nodes[i].cost, nodes[i].arrival
	var costs [8]float64
	for moves := f.moves[i]; moves != 0; moves &= moves - 1 {
		d := moves.first()
		costs[d] = f.moveCost(int(i), d)
		plain = plain && costs[d] == costs[d&4] // the first of each four moves is as long as the others
		next := int(i) + f.steps[d]
		if n, cost := &nodes[next], here+costs[d]; cost < n.cost-slack && !n.settled {
			n.cost, n.arrival, n.move = cost, arrival, uint8(opposite(d))
			f.open.push(int64(cost), int32(next))
		}
	}
	if nodes[i].settled, nodes[i].plain = true, plain; f.isExit(int(i)) {
		f.takeHops(i)
	}
}

// takeHops makes the entry of each hop to a node a goal of its own, which leads on.
func (f *Flow) takeHops(exit int32) {
	for _, h := range f.hopsTo(exit) {
		n, cost := &f.nodes[h.entry], f.nodes[exit].cost+max(float64(h.price)/float64(straightPrice), 1)
		if cost < n.cost-slack && !n.settled {
			from := f.grid.toCells(h.ends[0])
			n.cost, n.arrival, n.move = cost, int32(len(f.arrivals)), lastLeg
			f.arrivals = append(f.arrivals, arrival{goal{at: from}, from, h.ends})
			f.open.push(int64(cost), h.entry)
		}
	}
}

// Grid returns the grid that it was last built on, or nil.
func (f *Flow) Grid() *Grid { return f.grid }

// Stale reports whether the Flow needs building: it never was built, or its grid
// has changed since. A stale Flow is safe to read, but may lead into a new wall.
func (f *Flow) Stale() bool { return f.grid == nil || f.revision != f.grid.revision }
