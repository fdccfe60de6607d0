package tiles

import (
	"math"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// Route is a request for a path in cells.
type Route struct {
	From, To nav.Cell

	// Within lets the path end in any cell whose middle is this many cells from To's.
	// From 1 up, every cell that is [Board.Adjacent] counts too.
	Within float64

	// These are as in a [nav.Route].
	InSight, InTouch, Closest bool

	// Occupied, unless it is nil, says which cells the path may not enter.
	Occupied func(nav.Cell) bool

	// Limit, unless it is 0, makes the search give up after it has looked at that many cells.
	Limit int

	// Rough lets a long path cost a little more than the cheapest, so that it can be
	// found much faster. It uses the grid's own search, which routes to the same goal
	// share. It has no effect if Occupied or Limit is set.
	Rough bool
}

// RouteOf converts a route in the game's units to a route in cells. It ignores the body's
// radius.
func (b *Board) RouteOf(r nav.Route) Route {
	return Route{
		From: b.grid.CellAt(r.From), To: b.grid.CellAt(r.To), Within: r.Within / b.grid.CellSize(),
		InSight: r.InSight, InTouch: r.InTouch, Closest: r.Closest,
	}
}

// Ends reports whether a route may end in a cell.
func (b *Board) Ends(r Route, c nav.Cell) bool {
	if c == r.To || r.Within >= 1 && b.Adjacent(c, r.To) {
		return true
	}
	return apart(c, r.To) <= r.Within && (!r.InSight || b.Sees(c, r.To)) && (!r.InTouch || b.grid.InTouch(b.grid.Center(c), b.grid.Center(r.To)))
}

// connects takes no search. No step squeezes between two corners, so a board joins just the cells that its grid does.
func (b *Board) connects(from, to nav.Cell) bool {
	return b.isOpen(to) && b.grid.Reaches(nav.Route{From: b.grid.Center(from), To: b.grid.Center(to)})
}

// end returns a cell in which a route can end, whoever is in the way: its goal if that is about
// all that will do, and else the one nearest to its start. Or it says why there is none.
func (b *Board) end(r Route) (best nav.Cell, why nav.Reason) {
	switch {
	case !(r.Within >= 0):
		return best, nav.BadRoute
	case !b.has(r.From):
		return best, nav.StartOffMap
	case !b.isOpen(r.From):
		return best, nav.StartBlocked
	case b.Ends(r, r.From):
		return r.From, ""
	case r.Within <= 2 && b.connects(r.From, r.To):
		return r.To, ""
	}
	width, height := b.grid.Size()
	reach, least := int(min(r.Within, 1<<30)), math.Inf(1)
	for y := max(r.To.Y-reach, 0); y <= min(r.To.Y+reach, height-1); y++ {
		for x := max(r.To.X-reach, 0); x <= min(r.To.X+reach, width-1); x++ {
			if c := (nav.Cell{X: x, Y: y}); b.isOpen(c) && apart(r.From, c) < least && b.Ends(r, c) && b.connects(r.From, c) {
				best, least = c, apart(r.From, c)
			}
		}
	}
	switch {
	case !math.IsInf(least, 1):
		return best, ""
	case !b.has(r.To):
		return best, nav.GoalOffMap
	case !b.isOpen(r.To):
		return best, nav.GoalBlocked
	}
	return best, nav.WalledOff
}

// isAboutGoal reports whether [Route.Closest] gets round a reason.
func isAboutGoal(why nav.Reason) bool {
	return why == nav.GoalOffMap || why == nav.GoalBlocked || why == nav.WalledOff
}
