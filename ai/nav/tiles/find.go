package tiles

import (
	"cmp"
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Finder finds paths in cells. Its zero value is ready to use, on any board. It keeps its storage, 16
// bytes a cell and more for a [Route.Rough], so a warm Finder does not allocate. Give each goroutine its own.
type Finder struct {
	search search
	shared nav.SharedFinder
	points []ai.Vec2
	cells  []nav.Cell // for Board.FindPath
}

// A rough route is searched exactly if it is this near, in cells, and until the search has looked at that many.
const roughNear, roughLimit = 16, 200

// Find appends to path[:0] the cells of the cheapest path, not including r.From. The path
// is empty if the route may end at r.From. Find reports false if there is no path. A link
// counts as one step, from the cell at one end to the cell at the other.
func (f *Finder) Find(b *Board, r Route, path []nav.Cell) ([]nav.Cell, bool) {
	end, why := b.end(r)
	if r.Closest && isAboutGoal(why) {
		end, why = f.closest(b, r), ""
		r.To, r.Within = end, 0
	}
	if why != "" {
		return path[:0], false
	}
	if r.Rough && r.Occupied == nil && r.Limit == 0 {
		found := false
		if apart(r.From, end) <= roughNear {
			path, found = f.findExactly(b, r, roughLimit, path)
		}
		if !found {
			path, found = f.findRoughly(b, r, end, path)
		}
		if found {
			return path, true
		}
	}
	return f.findExactly(b, r, cmp.Or(r.Limit, math.MaxInt), path)
}

// closest returns the cell nearest to a goal that cannot be reached, of those that can.
func (f *Finder) closest(b *Board, r Route) nav.Cell {
	route, found := nav.Route{From: b.grid.Center(r.From), To: b.grid.Center(r.To), Closest: true}, false
	if f.points, found = f.shared.Find(b.grid, route, f.points); found {
		if c := b.grid.CellAt(f.points[len(f.points)-1]); apart(c, r.To) < apart(r.From, r.To) && b.connects(r.From, c) {
			return c
		}
	}
	return r.From
}

// findExactly is A*.
func (f *Finder) findExactly(b *Board, r Route, limit int, path []nav.Cell) ([]nav.Cell, bool) {
	s := &f.search
	s.begin(b, r.From)
	left := newEstimate(b, r, s.links.all)
	for c, more := s.next(); more && limit > 0; c, more = s.next() {
		if limit--; b.distance(c, r.To) <= left.spared && b.Ends(r, c) {
			return s.trace(c, path), true
		}
		s.spread(c, func(to nav.Cell, cost float64) (entry, bool) {
			// Of ways that cost the same, the one that heads for the goal looks best, and is found soonest.
			return entry{estimate: cost + left.from(to), tie: float32(apart(to, r.To))}, r.Occupied == nil || !r.Occupied(to)
		})
	}
	return path[:0], false
}

// estimate never overstates the cost of the rest of a route.
type estimate struct {
	board  *Board
	goal   nav.Cell
	spared float64 // by ending short of the goal, at the most
	byLink float64 // the least that is left on entering a link
	links  []link  // all of them, if they are few enough to measure the way to each
}

func newEstimate(b *Board, r Route, links []link) estimate {
	const few = 16
	e := estimate{board: b, goal: r.To, byLink: math.Inf(1)}
	if r.Within >= math.Sqrt2 {
		e.spared = r.Within * math.Sqrt2 * (1 + 1e-9)
	} else if r.Within >= 1 {
		e.spared = b.options.DiagonalCost
	}
	for _, l := range links {
		if l.points < b.distance(l.from, l.to) { // any other is no shortcut over open ground
			e.byLink = min(e.byLink, l.points+max(b.distance(l.to, r.To)-e.spared, 0))
		}
	}
	if len(links) <= few {
		e.links = links
	}
	return e
}

func (e *estimate) from(c nav.Cell) float64 {
	least := max(e.board.distance(c, e.goal)-e.spared, 0)
	if least <= e.byLink || e.links == nil {
		return min(least, e.byLink)
	}
	for _, l := range e.links {
		least = min(least, e.board.distance(c, l.from)+e.byLink)
	}
	return least
}

// findRoughly follows the grid's path cell by cell. It fails if that takes a step that the board does not allow.
func (f *Finder) findRoughly(b *Board, r Route, end nav.Cell, path []nav.Cell) ([]nav.Cell, bool) {
	last, ok := b.grid.Center(r.From), false
	f.points, ok = f.shared.Find(b.grid, nav.Route{From: last, To: b.grid.Center(end)}, f.points)
	path = append(path[:0], r.From)
	for _, point := range f.points {
		if _, isLink := b.grid.LinkBetween(last, point); !isLink {
			path = b.appendLine(path, b.grid.CellAt(point))
		} else if c := b.grid.CellAt(point); c != path[len(path)-1] {
			path = append(path, c)
		}
		last = point
	}
	for i := 1; i < len(path) && ok; i++ {
		if _, ok = b.StepCost(path[i-1], path[i]); ok && b.Ends(r, path[i]) {
			return append(path[:0], path[1:i+1]...), true
		}
	}
	return path[:0], false
}

// appendLine adds the cells that a line crosses, from the last of a path on, less those that a diagonal step spares.
func (b *Board) appendLine(path []nav.Cell, to nav.Cell) []nav.Cell {
	at := path[len(path)-1]
	dx, dy := gaps(at, to)
	way := nav.Cell{X: cmp.Compare(to.X, at.X), Y: cmp.Compare(to.Y, at.Y)}
	for lead := dx - dy; at != to; {
		across, down := nav.Cell{X: at.X + way.X, Y: at.Y}, nav.Cell{X: at.X, Y: at.Y + way.Y}
		if lead > 0 || lead == 0 && b.grid.Cost(across) <= b.grid.Cost(down) {
			at, lead = across, lead-2*dy
		} else {
			at, lead = down, lead+2*dx
		}
		if n := len(path); n > 1 {
			if direct := b.walkCost(path[n-2], at); direct != nav.Blocked && direct <= b.walkCost(path[n-2], path[n-1])+b.grid.Cost(at) {
				path = path[:n-1]
			}
		}
		path = append(path, at)
	}
	return path
}
