package components

import (
	"slices"
	"sync"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// detour is the cells and links that one walk has found it cannot pass, though the map says that it can.
type detour struct {
	closed  []nav.Cell
	shunned [][2]ai.Vec2  // the ends of links
	left    time.Duration // until the cells are forgotten
}

const (
	mostClosed  = 96
	detourLasts = 30 * time.Second
)

func (d *detour) age(dt time.Duration) {
	if len(d.closed) > 0 {
		if d.left -= dt; d.left <= 0 {
			d.closed = d.closed[:0]
		}
	}
}

// shun lasts for the walk: on a long way round, the link must not look good again.
func (d *detour) shun(ends [2]ai.Vec2) { d.shunned = append(d.shunned, ends) }

// planAround plans for a walk that has a detour, or returns None. It gives up
// closed cells that leave no way, but fails sooner than try a link again.
func (w *Walker) planAround(r *Walk, route nav.Route) ai.Status {
	d, onGrid := &r.detour, w.Map.Grid() != nil
	if len(d.closed) > 0 && onGrid && w.planDetour(r, route) {
		return ai.Success
	}
	if d.closed = d.closed[:0]; len(d.shunned) == 0 {
		return ai.None
	}
	if onGrid && w.planDetour(r, route) {
		return ai.Success
	}
	d.shunned, r.asked, r.refusal, r.reviewing = d.shunned[:0], nav.Route{}, LinkFailed, false
	return ai.Failure
}

// findWayRound closes the cells of what is in the way, and takes a path that avoids them, if there is one.
func (w *Walker) findWayRound(r *Walk, goal ai.Vec2, within float64) bool {
	grid, d, known := w.Map.Grid(), &r.detour, len(r.detour.closed)
	closeCell := func(cell nav.Cell) {
		if len(d.closed) < mostClosed && cell != grid.CellAt(w.At) && grid.Cost(cell) != nav.Blocked && !slices.Contains(d.closed, cell) {
			d.closed = append(d.closed, cell)
		}
	}
	// What is in the way may be known only to the game's physics. A step aside is tried for that first.
	if ahead := r.ahead(); !w.closeFixedBodies(closeCell) && r.headway.tries%2 == 0 && len(ahead) > 0 {
		way, half := ahead[0].Sub(w.At).Unit(), w.cellSize()/2
		for step := 0.0; step < 3 && len(d.closed) == known; step++ {
			closeCell(grid.CellAt(w.At.Add(way.Scale(w.Radius + (step+0.25)*half))))
		}
	}
	if r.reviewing = false; len(d.closed) == known || !w.planDetour(r, w.route(goal, within)) {
		d.closed = d.closed[:known]
		return false
	}
	d.left = detourLasts
	r.headway.restart()
	return true
}

// isTaken reports whether a body that makes way for nobody stands on a goal that the agent has come up to.
func (w *Walker) isTaken(goal ai.Vec2, within float64) bool {
	around := world.Of(w.c)
	for hit := range around.Within(Movement, w.At, w.leeway()+4*w.Radius) {
		other := world.Get(around, hit.Entity, Movement)
		if other != nil && w.isStoppedBy(hit.Entity, other) && hit.At.Dist(goal)+within < 1.05*(w.Radius+other.Radius) {
			return true
		}
	}
	return false
}

func (w *Walker) isStoppedBy(e ai.Entity, other *MovementData) bool {
	return w.Solid && other.course.fixed && e != w.Quarry && e != w.c.Entity() && w.avoids(other)
}

// closeFixedBodies closes the cells under the bodies nearby that make way for nobody, if one of them is close.
func (w *Walker) closeFixedBodies(closeCell func(nav.Cell)) (found bool) {
	grid, around, size := w.Map.Grid(), world.Of(w.c), w.cellSize()
	for hit := range around.Nearest(Movement, w.At, 8*(size+w.Radius)) {
		other := world.Get(around, hit.Entity, Movement)
		if !w.Solid || !found && !w.course.WalledIn && hit.Distance > 2*size+4*w.Radius {
			break
		}
		if other == nil || !w.isStoppedBy(hit.Entity, other) {
			continue
		}
		found = true
		span := ai.Vec2{X: other.Radius, Y: other.Radius}
		first, last := grid.CellAt(hit.At.Sub(span)), grid.CellAt(hit.At.Add(span))
		width, height := grid.Size()
		for y := max(first.Y, 0); y <= min(last.Y, height-1); y++ {
			for x := max(first.X, 0); x <= min(last.X, width-1); x++ {
				if cell := (nav.Cell{X: x, Y: y}); grid.Center(cell).Dist(hit.At) < other.Radius+size/2 || cell == grid.CellAt(hit.At) {
					closeCell(cell)
				}
			}
		}
	}
	return found
}

// planDetour searches at once, whatever the budget, since no other walk has this map.
func (w *Walker) planDetour(r *Walk, route nav.Route) bool {
	route.Closest = route.Closest && !w.reachesInFull(route.To, route.Within/(1-rim))
	spare := ai.Scratch[sparePath](w.c)
	path, found := w.paths.sketch.find(w.Map.Grid(), &r.detour, route, *spare)
	if *spare = path; found {
		r.Cancel(w.c)
		r.asked, r.askedOn, r.refusal = route, w.Map.Revision(), ""
		w.adopt(r, path)
	}
	return found
}

// canGoStraight reports whether a line from the agent is clear of walls, and of the cells that its walk has closed.
func (w *Walker) canGoStraight(r *Walk, to ai.Vec2) bool {
	grid := w.Map.Grid()
	return w.Map.CanWalk(w.At, to, w.Radius) && !slices.ContainsFunc(r.detour.closed, func(cell nav.Cell) bool {
		return grid != nil && distanceToLeg(grid.Center(cell), w.At, to) < w.Radius+w.cellSize()/2
	})
}

// sketch is a copy of the map on which a walk can close cells and links for one search.
type sketch struct {
	lock   sync.Mutex
	grid   *nav.Grid
	finder nav.Finder
}

func (s *sketch) find(live *nav.Grid, d *detour, route nav.Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.grid = live.Copy(s.grid)
	set := func(cell nav.Cell, blocked bool) {
		if cost := live.Cost(cell); cost != nav.Blocked {
			s.grid.SetGround(cell, nav.Ground{Cost: cost, Blocked: blocked, Opaque: live.Opaque(cell)})
		}
	}
	for _, cell := range d.closed {
		set(cell, true)
	}
	if len(d.shunned) > 0 { // the next Copy puts them back
		for name, link := range s.grid.Links() {
			if slices.Contains(d.shunned, [2]ai.Vec2{link.From, link.To}) || !link.OneWay && slices.Contains(d.shunned, [2]ai.Vec2{link.To, link.From}) {
				s.grid.RemoveLink(name)
			}
		}
	}
	path, found := s.finder.Find(s.grid, route, path)
	for _, cell := range d.closed {
		set(cell, false)
	}
	return path, found
}
