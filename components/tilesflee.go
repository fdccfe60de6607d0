package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/components/internal/escape"
)

const (
	safeCells  = 8  // how far flee goes on a board, unless it is told
	fleeLook   = 12 // how many steps ahead one that flees looks
	fleeGlance = 4  // and how many at first, if the threat is not near
	fleeReview = 8  // one that is cornered by a threat that stands, or is not near, looks again in one of so many turns
)

// runOnTiles is run on a board. The corners are the next cells of the way.
func (r *retreat) runOnTiles(w *Walker, threat ai.Vec2, safe float64) {
	at, from := w.cellAt(w.At), w.cellAt(threat)
	if ahead := r.ahead(); len(ahead) > 0 && w.cellAt(ahead[0]) == at {
		r.next++
	}
	// It keeps out of the threat's reach, and out of the cells of those who are not moving on.
	isBarred := func(c nav.Cell) bool {
		return c == from || w.board.Adjacent(c, from) || w.body.Solid && w.census.isHeld(c)
	}
	ahead, stale := r.ahead(), true
	if len(ahead) > 0 {
		_, can := w.board.StepCost(at, w.cellAt(ahead[0]))
		end := ahead[len(ahead)-1]
		stale = !can || isBarred(w.cellAt(ahead[0])) || threat != r.threat && end.Dist(threat) < end.Dist(w.At)
	} else if r.outcome == escape.Cornered && (threat == r.threat || w.isFarFrom(threat)) {
		stale = w.c.Rand().IntN(fleeReview) == 0
	}
	if stale {
		r.chooseOnTiles(w, threat, safe, isBarred)
	}
	if ahead := r.ahead(); len(ahead) > 0 {
		w.stepTo(w.cellAt(ahead[0]), false)
	}
}

// chooseOnTiles makes for the nearest cell that is safe, or else the farthest from the threat of those nearby.
func (r *retreat) chooseOnTiles(w *Walker, threat ai.Vec2, safe float64, isBarred func(nav.Cell) bool) {
	spare, grid, at := ai.Scratch[tileScratch](w.c), w.board.Grid(), w.cellAt(w.At)
	wasCornered := r.outcome == escape.Cornered
	r.next, r.count, r.outcome, r.threat = 0, 0, escape.Out, threat
	if r.runsStraight(w, threat, safe, isBarred) {
		return
	}
	best := at
	if w.isFarFrom(threat) {
		best = w.refuge(&spare.reach, threat, safe, fleeGlance, isBarred)
	}
	// Only some of those who have time look further in any one turn.
	if best == at && (!w.isFarFrom(threat) || wasCornered) {
		best = w.refuge(&spare.reach, threat, safe, fleeLook, isBarred)
	}
	if spare.cells, _ = spare.reach.Path(best, spare.cells); best == at {
		r.outcome = escape.Cornered
	}
	for _, c := range spare.cells[:min(len(spare.cells), len(r.corners))] {
		// A retreat has no room to run a link's behaviour.
		if link, ok := w.Map.LinkBetween(grid.Center(at), grid.Center(c)); ok && isCrossedByBehaviour(link) {
			break
		}
		at = c
		r.corners[r.count], r.count = grid.Center(c), r.count+1
	}
}

func (w *Walker) isFarFrom(threat ai.Vec2) bool { return w.At.Dist(threat) > safeCells*w.cellSize() }

// refuge returns the best cell within so many steps, and leaves the way to it in reach.
func (w *Walker) refuge(reach *tiles.Range, threat ai.Vec2, safe, steps float64, isBarred func(nav.Cell) bool) nav.Cell {
	const detourWeight = 0.1 // how much distance from the threat a unit of the way is worth
	grid, best, most := w.board.Grid(), w.cellAt(w.At), 0.0
	ground := max(grid.Cost(best), 1)
	reach.Build(w.board, best, steps*ground, isBarred)
	for c, points := range reach.Cells() {
		if worth := min(grid.Center(c).Dist(threat), safe) - detourWeight*points/ground*grid.CellSize(); worth > most {
			best, most = c, worth
		}
	}
	return best
}

// runsStraight takes the way straight from the threat, if that is clear for as far as the agent would look.
func (r *retreat) runsStraight(w *Walker, threat ai.Vec2, safe float64, isBarred func(nav.Cell) bool) bool {
	grid, away, at := w.board.Grid(), awayFrom(w, threat), w.cellAt(w.At)
	for step := 0; step < fleeLook && (step == 0 || grid.Center(at).Dist(threat) < safe); step++ {
		next := w.board.Toward(at, away)
		if _, can := w.board.StepCost(at, next); !can || grid.Cost(next) > grid.Cost(at) || isBarred(next) {
			r.count = 0
			return false
		}
		if at = next; step < len(r.corners) {
			r.corners[step], r.count = grid.Center(at), uint8(step+1)
		}
	}
	return true
}
