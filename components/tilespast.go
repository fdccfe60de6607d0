package components

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
)

// A walk's patience with those in its way; see stepping.
const mostBarred, mostWaited, mostDetours, mostClosings = 8, 100, 24, 8

const (
	glanceLimit, lookLimit = 64, 1024 // cells that a short and a long search for a way round look at
	rejoinAfter            = 3        // steps beyond the one in the way
)

// getPast deals with whoever is in the next cell: it follows, goes round, settles behind, waits or gives up.
func (w *Walker) getPast(r *Walk, route tiles.Route) (presses bool, status ai.Status) {
	s, next := &r.stepping, w.cellAt(r.ahead()[0])
	if s.waited > mostWaited {
		r.stepping = stepping{}
		return false, failWalk(w.c, Blocked)
	}
	other := w.census.at(next)
	if other == nil || !w.body.Solid {
		return false, ai.Running
	}
	isOncoming := other.tried && w.board.Toward(next, direction(other.from, other.to)) == route.From
	switch {
	case other.movesOn() && !isOncoming && s.waited == 0:
		return false, ai.Running
	case isOncoming && !s.faced && (route.From.X < next.X || route.From.X == next.X && route.From.Y < next.Y):
		s.faced = true // it lets the other try first: were both to go round, they might meet again on the same side
	case s.detours < mostDetours && w.goRoundOnTiles(r, route, next):
		s.detours++
		return false, ai.Running
	case other.tried:
		s.barred = 0
	case w.gathers && (w.board.Ends(route, next) || other.settled && other.goal == route.To && w.isInCrowd(route)):
		if s.closings++; s.closings <= mostClosings && w.closeUp(r, route) {
			return false, ai.Running
		}
		return false, w.settleOnTiles(r, route.To)
	default:
		w.body.order.shoves = true
		if s.barred++; s.barred > mostBarred {
			r.stepping, r.spoilt = stepping{}, true
			return false, failWalk(w.c, Blocked)
		}
	}
	return true, ai.Running
}

func direction(from, to nav.Cell) ai.Vec2 {
	return ai.Vec2{X: float64(to.X - from.X), Y: float64(to.Y - from.Y)}
}

// goRoundOnTiles looks for a short way back to the path, past those who are not moving on. One
// that has long been barred also looks, once, for any way to its goal.
func (w *Walker) goRoundOnTiles(r *Walk, route tiles.Route, next nav.Cell) (found bool) {
	spare, s, ahead := ai.Scratch[tileScratch](w.c), &r.stepping, r.ahead()
	isInTheWay := func(c nav.Cell) bool { return c == next || w.census.isHeld(c) }
	rejoin := min(rejoinAfter, len(ahead)-1)
	for rejoin < len(ahead)-1 && isInTheWay(w.cellAt(ahead[rejoin])) {
		rejoin++
	}
	// Agents differ in when they look, which spreads the work over turns.
	looksFar := s.barred == 3+(route.From.X+route.From.Y)%4
	if route.Closest && r.short {
		route.To, route.Within = w.cellAt(ahead[len(ahead)-1]), 0
	}
	if route.Occupied, route.Limit, route.Closest = isInTheWay, glanceLimit, false; looksFar {
		rejoin, route.Limit = len(ahead)-1, lookLimit
	} else if rejoin < len(ahead)-1 {
		route.To, route.Within = w.cellAt(ahead[rejoin]), 0
	}
	spare.cells, found = spare.finder.Find(w.board, route, spare.cells)
	if found = found && len(spare.cells) > 0 && (looksFar || len(spare.cells) <= rejoin+5+2*s.waited); found {
		r.splice(w, len(r.path)-len(ahead)+rejoin+1, spare.cells)
	}
	return found
}

// isInCrowd reports whether the agent is about as near to its goal as a round crowd of those who have
// settled there would let it be. Those who make for a quarry will also wait in a file.
func (w *Walker) isInCrowd(route tiles.Route) bool {
	return w.Quarry != 0 || direction(route.From, route.To).Len() <= route.Within+1+math.Sqrt(float64(w.census.settled[route.To])/2)
}

// closeUp makes for a free cell nearby that is nearer to the goal, so that a crowd settles round it and not in a file.
func (w *Walker) closeUp(r *Walk, route tiles.Route) bool {
	const look = 6 // in steps
	spare, grid, best := ai.Scratch[tileScratch](w.c), w.board.Grid(), route.From
	spare.reach.Build(w.board, route.From, look*grid.Cost(route.From), w.census.isTaken)
	for c := range spare.reach.Cells() {
		if direction(c, route.To).Len() < direction(best, route.To).Len()-0.5 && w.board.Sees(c, route.To) {
			best = c
		}
	}
	if spare.cells, _ = spare.reach.Path(best, spare.cells); best != route.From {
		r.splice(w, len(r.path), spare.cells)
	}
	return best != route.From
}
