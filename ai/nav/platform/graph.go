package platform

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// node is a spot at which the body can stand, or hang on a ladder.
type node struct {
	spot
	left, right, up, down bool // it can walk or climb to the next node that way
	hangs                 bool
	cost                  float32
	index                 int32
	floor                 int32
	run                   int32 // the same for all nodes between which it can walk
	ladder                int32 // likewise, to climb; 0 if none
	firstIn, firstOut     int32 // of the arcs that end here, and begin here, or -1
}

// floor is a row of nodes of one cost between which the body can walk, or one rung of a ladder.
type floor struct {
	row, left, right int16
	hangs            bool
}

// arc is a move as a search needs it.
type arc struct {
	move
	cost            float64
	nextIn, nextOut int32
}

// graph is all that one body can do in a level.
type graph struct {
	terrain
	physique

	nodes  []node
	index  []int32 // for each spot, one more than its node's index
	floors []floor // by row, then from the left
	rows   []int32 // the first floor of each row
	runs   [][2]int32
	arcs   []arc

	proven, spare map[[2]floor]finding // in this build, and the last
	sweep         sweep
}

func (g *graph) nodeAt(x, y int) *node {
	if uint(x) > uint(2*g.width) || uint(y) > uint(g.height) {
		return nil
	}
	if i := g.index[y*(2*g.width+1)+x]; i > 0 {
		return &g.nodes[i-1]
	}
	return nil
}

func (g *graph) nodeOf(s spot) *node { return g.nodeAt(int(s.X), int(s.Y)) }

// nodeFor returns the node at which feet are standing or hanging, or nil.
func (g *graph) nodeFor(x, y float64) *node {
	row := whole(y + 0.5)
	rung, isLevel := g.nodeAt(2*whole(x)+1, row), math.Abs(y-float64(row)) <= 2*near
	if rung != nil && !(rung.hangs && isLevel || rung.down && y >= rung.y()-2*near || rung.up && y <= rung.y()+2*near) {
		rung = nil
	}
	if isLevel && (rung == nil || math.Abs(x-rung.x()) > grasp) && g.supports(x, g.half, row) {
		return cmp.Or(g.under(x, row), rung)
	}
	return rung
}

// grasp is how near to the middle of a ladder a body must be to catch hold of it.
const grasp = 0.25

// under returns the nearest node of a row at which feet at x could be standing.
func (g *graph) under(x float64, row int) (best *node) {
	reach := max(g.half, 0.5) + hair
	for at := whole(2*(x-reach)) - 1; at <= whole(2*(x+reach))+1; at++ {
		if n := g.nodeAt(at, row); n != nil && !n.hangs && math.Abs(g.nearestX(n, x)-x) <= reach &&
			(best == nil || math.Abs(n.x()-x) < math.Abs(best.x()-x)) {
			best = n
		}
	}
	return best
}

// nearestX returns the place nearest to x that belongs to a node: up to half way to the next one, or up to a wall.
func (g *graph) nearestX(n *node, x float64) float64 {
	gap := x - n.x()
	if gap < 0 && n.left || gap > 0 && n.right {
		return n.x() + min(max(gap, -0.25), 0.25)
	}
	s := state{x: n.x(), y: n.y(), vx: 1}
	if g.moveX(&g.physique, &s, math.Copysign(0.5, gap), s.y-g.tall, s.y); s.vx != 0 || n.hangs || !g.supports(s.x, g.foothold(), int(n.Y)) {
		return n.x()
	}
	return min(max(x, min(s.x, n.x())), max(s.x, n.x()))
}

// foothold is half the width of the part of the feet that must touch a floor, which leaves a margin at a ledge.
func (g *graph) foothold() float64 { return g.half - min(g.half*0.75, 3*near) }

func (g *graph) climbCost() float64 { return g.speed / g.climb }

// build works the graph out from the terrain. Only flights near the changed cells are tried again.
func (g *graph) build(changed []nav.Cell) {
	g.findNodes()
	g.arcs = g.arcs[:0]
	g.findMoves(changed)
}

func (g *graph) findNodes() {
	size := (2*g.width + 1) * (g.height + 1)
	g.index = slices.Grow(g.index[:0], size)[:size]
	clear(g.index)
	g.nodes, g.floors, g.rows, g.runs = g.nodes[:0], g.floors[:0], g.rows[:0], g.runs[:0]
	for y := range g.height + 1 {
		g.rows = append(g.rows, int32(len(g.floors)))
		for x := 1; x < 2*g.width; x++ {
			s := spot{int16(x), int16(y)}
			stands := g.supports(s.x(), g.foothold(), y)
			climbs := g.climb > 0 && x%2 == 1 && (g.at(x/2, y) == ladder || g.at(x/2, y-1) == ladder)
			if (stands || climbs) && g.fits(s.x(), s.y(), g.half, g.tall) {
				g.addNode(s, !stands)
			}
		}
	}
	g.rows = append(g.rows, int32(len(g.floors)))
}

func (g *graph) addNode(s spot, hangs bool) {
	x, y, i := int(s.X), int(s.Y), int32(len(g.nodes))
	n := node{spot: s, hangs: hangs, index: i, cost: float32(g.costAt(s.x(), s.y(), &g.physique)), firstIn: -1, firstOut: -1}
	before := g.nodeAt(x-1, y)
	if n.left = before != nil && !before.hangs && !hangs; n.left {
		before.right, g.runs[len(g.runs)-1][1] = true, i
	} else {
		g.runs = append(g.runs, [2]int32{i, i})
	}
	if n.left && before.cost == n.cost {
		g.floors[len(g.floors)-1].right = s.X
	} else {
		g.floors = append(g.floors, floor{s.Y, s.X, s.X, hangs})
	}
	if above := g.nodeAt(x, y-1); above != nil && g.climb > 0 && x%2 == 1 && g.at(x/2, y-1) == ladder {
		if above.ladder == 0 {
			above.ladder = i
		}
		above.down, n.up, n.ladder = true, true, above.ladder
	}
	n.floor, n.run = int32(len(g.floors)-1), int32(len(g.runs)-1)
	g.nodes, g.index[y*(2*g.width+1)+x] = append(g.nodes, n), i+1
}

// addArc keeps the cheaper of two moves with the same ends, since a path names a move by its ends.
func (g *graph) addArc(a arc) {
	from, to := g.nodeOf(a.from), g.nodeOf(a.to)
	if from.ladder != 0 && from.ladder == to.ladder {
		return // it climbs
	}
	if old := g.arcBetween(a.from, a.to); old != nil {
		if a.cost < old.cost {
			old.move, old.cost = a.move, a.cost
		}
		return
	}
	a.nextOut, from.firstOut = from.firstOut, int32(len(g.arcs))
	a.nextIn, to.firstIn = to.firstIn, int32(len(g.arcs))
	g.arcs = append(g.arcs, a)
}

func (g *graph) arcBetween(from, to spot) *arc {
	if n := g.nodeOf(to); n != nil {
		for i := n.firstIn; i >= 0; i = g.arcs[i].nextIn {
			if g.arcs[i].from == from {
				return &g.arcs[i]
			}
		}
	}
	return nil
}

// neighbours yields the nodes that are one step's walk or climb from a node, with the cost.
func (g *graph) neighbours(n *node) func(yield func(*node, float64) bool) {
	return func(yield func(*node, float64) bool) {
		step := func(open bool, dx, dy int, length float64) bool {
			if !open {
				return true
			}
			other := g.nodeAt(int(n.X)+dx, int(n.Y)+dy)
			return yield(other, length*float64(n.cost+other.cost)/2)
		}
		_ = step(n.left, -1, 0, 0.5) && step(n.right, 1, 0, 0.5) && step(n.up, 0, -1, g.climbCost()) && step(n.down, 0, 1, g.climbCost())
	}
}

// joins reports whether a body can go between two nodes by one walk or one climb.
func joins(a, b *node) bool { return a.run == b.run || a.ladder != 0 && a.ladder == b.ladder }
