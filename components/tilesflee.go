package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components/internal/escape"
)

const (
	safeCells  = 8  // how far flee goes on a board, unless it is told
	fleeLook   = 12 // how many steps ahead one that flees looks
	fleeReview = 4  // one that is cornered by a threat that stands looks again in one of so many turns
)

// runOnTiles is run on a board. The corners are the next cells of the way.
func (r *retreat) runOnTiles(w *Walker, threat ai.Vec2, safe float64) {
	at, from := w.cellAt(w.At), w.cellAt(threat)
	if ahead := r.ahead(); len(ahead) > 0 && w.cellAt(ahead[0]) == at {
		r.next++
	}
	// It keeps out of the threat's reach, and out of the cells of those who are not moving on.
	isBarred := func(c nav.Cell) bool {
		other, taken := w.turns.last[c]
		return c == from || w.board.Adjacent(c, from) || taken && w.body.Solid && !other.movesOn()
	}
	ahead, stale := r.ahead(), true
	if len(ahead) > 0 {
		_, can := w.board.StepCost(at, w.cellAt(ahead[0]))
		end := ahead[len(ahead)-1]
		stale = !can || isBarred(w.cellAt(ahead[0])) || threat != r.threat && end.Dist(threat) < end.Dist(w.At)
	} else if r.outcome == escape.Cornered && threat == r.threat && r.revision == w.Map.Revision() {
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
	r.next, r.count, r.outcome, r.threat, r.revision = 0, 0, escape.Out, threat, w.Map.Revision()
	if r.runsStraight(w, threat, safe, isBarred) {
		return
	}
	const detourWeight = 0.1 // how much distance from the threat a unit of the way is worth
	best, most, ground := at, 0.0, max(grid.Cost(at), 1)
	spare.reach.Build(w.board, at, fleeLook*ground, isBarred)
	for c, points := range spare.reach.Cells() {
		if worth := min(grid.Center(c).Dist(threat), safe) - detourWeight*points/ground*grid.CellSize(); worth > most {
			best, most = c, worth
		}
	}
	if spare.cells, _ = spare.reach.Path(best, spare.cells); best == at {
		r.outcome = escape.Cornered
	}
	for _, c := range spare.cells[:min(len(spare.cells), len(r.corners))] {
		r.corners[r.count], r.count = grid.Center(c), r.count+1
	}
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
