package components

import (
	"cmp"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
)

// stepping is how a walk on a board is getting on.
type stepping struct {
	at       nav.Cell // where the agent was in its last tick
	waited   int      // turns since it last stepped
	barred   int      // of those, in a row, behind one who stands
	faced    bool     // it has met one head on here
	fewest   int      // steps that it has had left
	detours  int      // since then
	closings int      // how often it has closed up
	review   int      // it looks for a shortcut when this has counted down to 1
}

// tileScratch is the storage of an agent's searches.
type tileScratch struct {
	finder tiles.Finder
	reach  tiles.Range
	cells  []nav.Cell
}

// goOnTiles is Go on a board.
func (w *Walker) goOnTiles(r *Walk, goal ai.Vec2, within float64) ai.Status {
	route := w.tileRoute(goal, within)
	switch {
	case w.crosses(r):
		return ai.Running
	case len(r.detour.shunned) > 0:
		r.detour.shunned = r.detour.shunned[:0]
		return failWalk(w.c, LinkFailed)
	case !(w.At.Dist(goal) < farthest):
		return failWalk(w.c, NoTarget)
	case w.board.Ends(route, route.From):
		return w.settleOnTiles(r, route.To)
	case w.Speed <= 0:
		w.c.Warn(zeroSpeed)
		return ai.Running
	case w.c.Delta() <= 0:
		return ai.Running
	}
	if r.noteStep(w, route.From); r.isStaleOnTiles(w, route, goal) && !w.planOnTiles(r, route, goal) {
		r.asked = w.route(goal, within)
		w.refuse(r)
		return failWalk(w.c, r.refusal)
	}
	if len(r.ahead()) == 0 {
		return w.settleOnTiles(r, route.To) // as close as it can get
	}
	presses, status := w.getPast(r, route)
	if status != ai.Running {
		return status
	}
	next := r.ahead()[0]
	if link, ok := w.Map.LinkBetween(r.from, next); ok && isCrossedByBehaviour(link) {
		r.take(w, link)
		w.crosses(r)
	} else {
		w.stepTo(w.cellAt(next), presses)
	}
	return ai.Running
}

func isCrossedByBehaviour(link nav.Link) bool { return link.Behaviour != "" || link.Object != 0 }

func (w *Walker) settleOnTiles(r *Walk, goal nav.Cell) ai.Status {
	w.body.course.turn.settled, w.body.course.turn.goal, r.stepping = true, goal, stepping{}
	return endWalk(w.c)
}

// noteStep passes the cell that the agent has come to.
func (r *Walk) noteStep(w *Walker, at nav.Cell) {
	s, ahead := &r.stepping, r.ahead()
	if len(ahead) > 0 && w.cellAt(ahead[0]) == at {
		r.from, r.next = ahead[0], max(r.next, 0)+1
	}
	if s.waited++; s.at != at {
		s.at, s.waited, s.barred, s.faced = at, 0, 0, false
	}
	if left := len(r.ahead()); left < s.fewest {
		s.fewest, s.detours = left, 0
	}
}

// isStaleOnTiles reports whether the goal has moved far, the agent is off its path, or a change to the map may matter.
func (r *Walk) isStaleOnTiles(w *Walker, route tiles.Route, goal ai.Vec2) bool {
	s := &r.stepping
	if r.revision != w.Map.Revision() {
		// A path that still holds stands until its review. Agents differ in when that is, which spreads the work.
		r.revision, r.spoilt = w.Map.Revision(), r.spoilt || r.short || !w.canStepAlong(route.From, r.ahead())
		s.review = cmp.Or(s.review, 2+(route.From.X+route.From.Y)%8)
	}
	if s.review = max(s.review-1, 0); r.spoilt || s.review == 1 || w.cellAt(r.from) != route.From {
		return true
	}
	if len(r.ahead()) == 0 {
		return !r.short || w.cellAt(r.goal) != route.To
	}
	return w.cellAt(r.goal) != route.To && goal.Dist(r.goal) > w.At.Dist(goal)/8
}

func (w *Walker) canStepAlong(from nav.Cell, path []ai.Vec2) bool {
	for _, point := range path {
		if _, can := w.board.StepCost(from, w.cellAt(point)); !can {
			return false
		}
		from = w.cellAt(point)
	}
	return true
}

func (w *Walker) planOnTiles(r *Walk, route tiles.Route, goal ai.Vec2) (found bool) {
	spare := ai.Scratch[tileScratch](w.c)
	route.Rough = true
	if spare.cells, found = spare.finder.Find(w.board, route, spare.cells); !found {
		r.path, r.next, r.short = r.path[:0], 0, false
		return false
	}
	r.splice(w, len(r.path), spare.cells)
	if w.cellAt(r.goal) != route.To || r.stepping.fewest == 0 {
		r.stepping.fewest, r.stepping.detours = len(r.path), 0
	}
	r.from, r.goal, r.revision, r.spoilt = w.board.Grid().Center(route.From), goal, w.Map.Revision(), false
	r.stepping.review = 0
	r.short = len(r.path) == 0 || !w.board.Ends(route, spare.cells[len(spare.cells)-1])
	return true
}

// splice puts cells in place of the path up to an index.
func (r *Walk) splice(w *Walker, upTo int, cells []nav.Cell) {
	rest := len(r.path) - upTo
	r.path = slices.Grow(r.path, len(cells))
	copy(r.path[len(cells):len(cells)+rest], r.path[upTo:])
	r.path, r.next = r.path[:len(cells)+rest], 0
	for i, c := range cells {
		r.path[i] = w.board.Grid().Center(c)
	}
}

// crossOnTiles is Cross on a board: one step, as soon as the far end is free.
func (w *Walker) crossOnTiles(x *crossing) ai.Status {
	end := w.cellAt(x.to)
	if x.arrived = x.arrived || w.cellAt(w.At) == end; x.arrived {
		return ai.Success
	}
	if _, can := w.board.StepCost(w.cellAt(w.At), end); !can || x.turns > mostBarred {
		return ai.Failure
	}
	if w.c.Delta() > 0 {
		x.turns++
	}
	w.stepTo(end, true)
	w.body.order.shoves = true
	return ai.Running
}
