package platform

import (
	"math"
	"sort"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// finding is the moves from one floor to another, and where they were tried.
type finding struct {
	arcs []arc
	seen area
}

const (
	aimedDepth = 6 // in cells, beyond the height of a jump. Floors that lie deeper are found by falling.
	takeoffs   = 8 // the most places from which a jump to one end of a floor is tried
	spacing    = 4 // in half cells, between jumps up through a platform, and between drops
)

func (g *graph) findMoves(changed []nav.Cell) {
	g.proven, g.spare = g.spare, g.proven
	if clear(g.proven); g.proven == nil {
		g.proven = map[[2]floor]finding{}
	}
	find := func(a, b floor) {
		found, known := g.spare[[2]floor{a, b}]
		if !known || found.seen.touches(changed, &g.physique) {
			if found = (finding{seen: nowhere()}); a == b {
				g.findFalls(a, &found)
			} else {
				g.findBetween(a, b, &found)
			}
		}
		g.proven[[2]floor{a, b}] = found
		for _, one := range found.arcs {
			g.addArc(one)
		}
	}
	rise := int(g.rise())
	for _, a := range g.floors {
		if !g.isStop(a) {
			continue
		}
		find(a, a)
		for row := max(0, int(a.row)-rise); row <= min(g.height, int(a.row)+rise+aimedDepth); row++ {
			reach, floors := g.reachTo(row-int(a.row)), g.floors[g.rows[row]:g.rows[row+1]]
			for _, b := range floors[sort.Search(len(floors), func(i int) bool { return int(floors[i].right) >= int(a.left)-reach }):] {
				if int(b.left) > int(a.right)+reach {
					break
				}
				isNext := a.row == b.row && (a.right+1 == b.left || b.right+1 == a.left) && !a.hangs && !b.hangs
				if a != b && g.isStop(b) && !isNext && (!a.hangs || !b.hangs || a.left != b.left) {
					find(a, b)
				}
			}
		}
	}
}

// isStop reports whether flights may begin and end at a floor. Of a ladder's rungs, the ends, those beside a floor and every second one will do.
func (g *graph) isStop(f floor) bool {
	n := g.nodeAt(int(f.left), int(f.row))
	return !f.hangs || f.row%2 == 0 || !n.up || !n.down || g.nodeAt(int(f.left)-1, int(f.row)) != nil || g.nodeAt(int(f.left)+1, int(f.row)) != nil
}

// reachTo returns, in half cells, the widest gap that may be crossed to a floor at a depth.
func (g *graph) reachTo(depth int) int {
	return int(2*(min(g.reach(float64(depth)), mostLength)+g.half)) + 2
}

// offer adds a move if it is safe.
func (g *graph) offer(m move, found *finding) bool {
	cost, ok := g.prove(m, &found.seen)
	if ok {
		found.arcs = append(found.arcs, arc{move: m, cost: cost})
	}
	return ok
}

func (f floor) end(way int16) int16 {
	if way < 0 {
		return f.left
	}
	return f.right
}

func (f floor) clamp(x int16) int16 { return min(max(x, f.left), f.right) }

// brink returns where a body that walks off one end of a floor begins to fall.
func (g *graph) brink(a floor, way int16, seen *area) (x int16, ok bool) {
	for x = a.end(way) + way; !a.hangs; x += way {
		at := spot{x, a.row}
		if seen.include(at.x(), at.y()); !g.fits(at.x(), at.y(), g.half, g.tall) || g.supports(at.x(), g.foothold(), int(a.row)) {
			break
		}
		if !g.supports(at.x(), g.half+near/2, int(a.row)) {
			return x, true
		}
	}
	return 0, false
}

func (g *graph) findBetween(a, b floor, found *finding) {
	for _, way := range [2]int16{-1, 1} {
		if a.hangs && !b.hangs && a.row == b.row && b.end(-way) == a.left+way &&
			g.offer(move{from: spot{a.left, a.row}, to: spot{b.clamp(a.left + 2*way), b.row}, kind: stepOff}, found) {
			continue
		}
		if b.row > a.row && g.findFall(a, b, way, found) || g.jump == 0 {
			continue
		}
		// It makes for a little inside the near end of b, from as near as will do.
		edge := b.end(-way)
		m := move{to: spot{b.clamp(edge + way), b.row}, grabs: b.hangs}
		reach, x := g.reachTo(int(b.row-a.row)), a.clamp(edge-way)
		for try := 0; try < takeoffs && x == a.clamp(x) && (edge-x)*way > 0 && int((edge-x)*way) <= reach; try++ {
			m.from, m.kind = spot{x, a.row}, jump
			if g.offer(m, found) {
				break
			}
			if m.kind = lateJump; b.row < a.row && float64((edge-x)*way) <= 2*g.half+3 && g.offer(m, found) {
				break
			}
			x -= way * int16(1+try/4*(1+reach/16))
		}
	}
	if b.row < a.row && g.jump > 0 {
		for x := range spaced(max(a.left, b.left), min(a.right, b.right)) {
			if at := (spot{x, b.row}); g.isOpenBelow(at, &found.seen) {
				g.offer(move{from: spot{x, a.row}, to: at, kind: jump, grabs: b.hangs}, found)
			}
		}
	}
}

// findFall looks for a way down from one end of a, with no jump.
func (g *graph) findFall(a, b floor, way int16, found *finding) bool {
	m := move{from: spot{a.end(way), a.row}, kind: drop, grabs: b.hangs}
	if a.hangs {
		m.to = spot{b.clamp(b.end(-way) + way), b.row}
		return (b.end(-way)-a.left)*way > 0 && g.offer(m, found)
	}
	brink, ok := g.brink(a, way, &found.seen)
	if m.kind, m.brink, m.to = fall, brink, (spot{b.clamp(brink), b.row}); m.to.X > brink {
		m.to.X = b.clamp(m.to.X + 1)
	} else if m.to.X < brink {
		m.to.X = b.clamp(m.to.X - 1)
	}
	return ok && math.Abs(float64(m.to.X-brink)) <= float64(g.reachTo(int(b.row-a.row))) && g.offer(m, found)
}

// findFalls finds where the body comes down when it drops from a floor, or runs off it, however far below.
func (g *graph) findFalls(a floor, found *finding) {
	descend := func(m move, below int) {
		end := g.try(m, &trials[0], &found.seen).end
		if end != nil && end.X == m.to.X && int(end.Y-a.row) > below {
			m.to = end.spot
			g.offer(m, found)
		}
	}
	for x := range spaced(a.left, a.right) {
		if from := (spot{x, a.row}); g.isOpenBelow(from, &found.seen) && !g.nodeOf(from).down {
			descend(move{from: from, to: from, kind: drop}, 0)
		}
	}
	for _, way := range [2]int16{-1, 1} {
		if brink, ok := g.brink(a, way, &found.seen); ok {
			for _, out := range [...]int16{0, 3, 6, 12} {
				descend(move{from: spot{a.end(way), a.row}, to: spot{brink + out*way, a.row}, brink: brink, kind: fall}, int(g.rise())+aimedDepth)
			}
		}
	}
}

func (g *graph) isOpenBelow(s spot, seen *area) bool {
	seen.include(s.x(), s.y())
	return g.fits(s.x(), s.y()+1, g.half, 1)
}

// spaced yields some of the places from left to right: those next to the ends, and regular ones between.
func spaced(left, right int16) func(yield func(int16) bool) {
	return func(yield func(int16) bool) {
		for x := left; x <= right; x++ {
			if (x == left+1 || x == right-1 || right-left < 3 || x%spacing == 1 && x > left+2 && x < right-2) && !yield(x) {
				return
			}
		}
	}
}
