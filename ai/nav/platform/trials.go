package platform

import (
	"math"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// trial is one way in which a game may differ from the Body that it declared.
type trial struct {
	manner
	dt, speed, jump float64 // the last two are factors
	ahead           float64 // 1 starts a little toward the goal and up a ladder, and -1 the other way
}

// A move is offered if it works in all of these. Most that fail do so in the first.
var trials = [...]trial{
	{manner{0.5, true}, 1.0 / 30, 0.93, 0.98, -1},
	{manner{-0.5, false}, 1.0 / 30, 1.05, 1.02, 1},
	{manner{0.5, false}, 1.0 / 30, 1.05, 0.98, 1},
	{manner{-0.5, true}, 1.0 / 30, 0.93, 1.02, 1},
	{manner{}, 1.0 / 60, 1, 1, 0},
	{manner{2, false}, 1.0 / 120, 1.05, 0.98, 1},
}

// creep is the share of its speed that a body with an acceleration may still have at a takeoff.
const creep = 0.1

// area is a rectangle of cells that a result depends on.
type area struct{ left, right, top, bottom float64 }

func nowhere() area { return area{math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)} }

func (a *area) include(x, y float64) {
	if x < a.left {
		a.left = x
	}
	if x > a.right {
		a.right = x
	}
	if y < a.top {
		a.top = y
	}
	if y > a.bottom {
		a.bottom = y
	}
}

// touches reports whether any of the cells could matter to a body that is in the area.
func (a *area) touches(cells []nav.Cell, p *physique) bool {
	for _, c := range cells {
		x, y := float64(c.X)+0.5, float64(c.Y)+0.5
		if x > a.left-2*p.half-2 && x < a.right+2*p.half+2 && y > a.top-p.tall-2 && y < a.bottom+2 {
			return true
		}
	}
	return false
}

// takeoffTime is the most seconds that a body may take to leave its floor.
const takeoffTime = 1

// outcome is how one trial of a move went.
type outcome struct {
	end    *node // nil unless it came down at one
	cost   float64
	top    float64 // the highest that its feet were
	struck int     // a hash of the walls that took its speed
}

// try flies a move once.
func (g *graph) try(m move, how *trial, seen *area) (o outcome) {
	p, f := g.physique, flight{move: m}
	p.speed, p.accel, p.jump = p.speed*how.speed, p.accel*how.speed, p.jump*how.jump
	way := how.ahead
	if m.kind == fall && m.brink < m.from.X || m.kind != fall && m.to.X < m.from.X {
		way = -way
	}
	s := state{x: m.from.x(), y: m.from.y(), climbing: g.nodeOf(m.from).hangs}
	if s.climbing && (!how.clumsy || how.ahead < 0) { // the other stays level, where it may be under a ledge
		g.moveY(&p, &s, -near*how.ahead, true)
	}
	g.moveX(&p, &s, 1.25*near*way, s.y-p.tall, s.y)
	s.vx, o.top = creep*p.speed*way, s.y
	startY := s.y
	seen.include(s.x, s.y)
	canGrab := false
	for seconds := 0.0; seconds < longestFlight && (f.left || seconds < takeoffTime) && s.y < float64(g.height); seconds += how.dt {
		was, in := s, f.controls(&p, s.x, s.y, s.vy, how.dt)
		g.step(&p, &s, in, how.dt, how.manner)
		if !how.clumsy && s.vx == 0 && in.Run.X != 0 {
			g.slipIn(&s, was.y, math.Copysign(near, in.Run.X))
		}
		if x := s.x; s.y > was.y && !in.Drop {
			if how.clumsy {
				x = was.x
			}
			g.sweep.pass(x, was.y, s.y)
		}
		seen.include(s.x, s.y)
		o.cost, o.top = o.cost+g.costAt(s.x, s.y, &p)*g.speed*how.dt, min(o.top, s.y)
		if p.accel > 0 && s.vx == 0 && math.Abs(was.vx) > max(p.speed/2, p.accel*how.dt) {
			o.struck = 31*o.struck + whole(s.x) + 1
		}
		if m.kind == fall && how.clumsy && s.y == m.from.y() && !g.stands(&p, &s) {
			s.x = lastOnFloor(m, s.x, p.half)
		}
		couldGrab := canGrab || !how.clumsy
		switch canGrab = g.hasGrabbed(&f, s.x, s.y); {
		case (m.kind == jump || m.kind == lateJump) && !f.left && s.y >= startY-hair:
			return o // it has no room to rise
		case canGrab && couldGrab:
			o.end, o.cost = g.nodeOf(m.to), o.cost+math.Abs(s.y-m.to.y())*g.climbCost()
			return o
		case s.landed && (f.left || s.y != m.from.y()):
			if !m.grabs {
				o.end = g.nodeFor(s.x, s.y)
			}
			return o
		}
	}
	return o
}

// slipIn puts a body that is sliding along a wall into an opening that it has just passed, as luck might.
func (g *graph) slipIn(s *state, wasY, step float64) {
	for row := math.Ceil(min(wasY, s.y)); row < max(wasY, s.y); row++ {
		if !g.fits(s.x+step, wasY, g.half, g.tall) && g.fits(s.x+step, row, g.half, g.tall) {
			s.x, s.y = s.x+step, row
		}
	}
}

// sweep is, for each row, the least and the greatest x at which the trials of a move fell past its top.
type sweep struct {
	first int
	rows  [][2]float64
}

func (w *sweep) pass(x, from, to float64) {
	for row := whole(from-hair) + 1; float64(row) < to; row++ {
		for row-w.first >= len(w.rows) {
			w.rows = append(w.rows, [2]float64{math.Inf(1), math.Inf(-1)})
		}
		if i := row - w.first; i >= 0 {
			w.rows[i] = [2]float64{min(w.rows[i][0], x), max(w.rows[i][1], x)}
		}
	}
}

// straddlesFloor reports whether the trials went by on both sides of something that could be landed on.
func (g *graph) straddlesFloor() bool {
	for i, span := range g.sweep.rows {
		if span[0] < span[1] && g.supports((span[0]+span[1])/2, (span[1]-span[0])/2+g.half, g.sweep.first+i) {
			return true
		}
	}
	return false
}

// lastOnFloor takes a body that has just run off an edge back to where it first had no floor.
func lastOnFloor(m move, x, half float64) float64 {
	if m.brink > m.from.X {
		return math.Floor(x-half+hair) + half
	}
	return math.Ceil(x+half-hair) - half
}

// prove returns the cost of a move, or false unless it comes to the floor of its goal in every trial.
func (g *graph) prove(m move, seen *area) (cost float64, ok bool) {
	goal := g.nodeOf(m.to)
	seen.include(goal.x(), goal.y())
	g.sweep = sweep{max(0, whole(m.from.y()-2*g.rise())-2), g.sweep.rows[:0]}
	var first outcome
	for i := range trials {
		o := g.try(m, &trials[i], seen)
		if i == 0 {
			first = o
		}
		// If one trial hits a ceiling or a wall that another clears, those between them may go anywhere.
		isAlike := o.struck == first.struck && (m.grabs || math.Abs(o.top-first.top) <= g.rise()/10+g.jump/25)
		if o.end == nil || o.end.floor != goal.floor || !isAlike {
			return 0, false
		}
		cost = max(cost, o.cost)
	}
	// The extra cell keeps a body from jumping where it could as well walk.
	return max(cost, math.Abs(m.to.x()-m.from.x())) + 1, !g.straddlesFloor()
}
