package platform

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Pilot sets the controls of one body so that it follows a path. It needs only the body's
// position and velocity. Once a flight (a jump or a fall) has begun, the pilot finishes
// it, even if the path changes. A Pilot is plain data, and its zero value is ready to
// use.
type Pilot struct {
	flight   flight // its kind is 0 if there is none
	missed   misses
	leg      [2]spot // that it was last told to take, while it is on the ground
	seconds  float32 // of the flight, or for which it has gained no ground
	nearest  float32 // that it has been to the end of the leg
	landings uint16
	rose     bool // in the last frame
	airborne bool
	holding  bool // a ladder
	walking  bool // leg is set
	stalled  bool
	gaveUp   bool
}

// Frame is the input to [Pilot.Steer] in each frame.
type Frame struct {
	At, Velocity ai.Vec2 // the velocity is the last frame's step divided by its time
	Delta        time.Duration

	// Way is the rest of a path, of which the first two points are used. With none, the
	// body goes sideways at Speed, which may be negative, and stops at a ledge or at
	// costlier ground.
	Way   []ai.Vec2
	Speed float64 // on the ground, up to the body's own
}

// Stuck is why a pilot gives up when the body does not move as it is told.
const Stuck nav.Reason = "the body does not move as it is told"

// patience is the seconds for which a body may gain no ground.
const patience = 2

// FindPath is like [Map.FindPath], but avoids moves that the body has missed twice. If
// the body is in flight, the path starts from where it will land.
func (p *Pilot) FindPath(m *Map, r nav.Route, path []ai.Vec2) ([]ai.Vec2, nav.Reason) {
	r.From = p.Start(m, r.From)
	return m.findPath(r, p.missed, path)
}

// Start returns where the current flight should end. If the body is not in flight, it
// returns at.
func (p *Pilot) Start(m *Map, at ai.Vec2) ai.Vec2 {
	if p.flight.kind != 0 {
		return m.pointOf(p.flight.to)
	}
	return at
}

// InAir reports whether the body is neither on a floor nor on a ladder, or is about to leave one.
func (p *Pilot) InAir() bool { return p.airborne || p.flight.kind != 0 }

// Landings returns how many flights and falls have ended. Find the path again when the
// number changes.
func (p *Pilot) Landings() int { return int(p.landings) }

// Trouble returns why the walk should be given up, or "".
func (p *Pilot) Trouble() nav.Reason {
	switch {
	case p.gaveUp:
		return MissedJumps
	case p.stalled:
		return Stuck
	}
	return ""
}

// Forget clears the record of missed moves and the [Pilot.Trouble]. Call it when a walk
// has ended. A flight in progress continues.
func (p *Pilot) Forget() { p.missed, p.gaveUp, p.stalled, p.walking = misses{}, false, false, false }

// Release tells the pilot that something else is setting the controls. Call it in each
// such frame. It ends any flight.
func (p *Pilot) Release(climbing bool) {
	p.flight, p.walking, p.airborne, p.holding, p.seconds = flight{}, false, true, climbing, 0
}

// Steer returns the controls for one frame, and where the body is to be: f.At, unless it takes a teleporter.
func (p *Pilot) Steer(m *Map, f Frame) (in Controls, at ai.Vec2) {
	dt := f.Delta.Seconds()
	if m.refresh(); dt <= 0 {
		return Controls{Climb: p.holding}, f.At
	}
	s := state{vx: f.Velocity.X / m.cell, vy: f.Velocity.Y / m.cell}
	s.x, s.y = m.feet(f.At)
	here := p.observe(m, &s, dt)
	at = f.At
	switch speed := min(max(f.Speed/m.cell, -m.speed), m.speed); {
	case p.flight.kind != 0:
	case here == nil:
		in.Run.X = m.drift(&s, speed, len(f.Way) > 0, dt)
	case len(f.Way) == 0:
		p.walking, p.stalled = false, false
		in = p.roam(m, here, &s, speed, dt)
	default:
		in = p.follow(m, here, &s, f.Way, math.Abs(speed), dt)
	}
	if p.flight.kind == teleport {
		in, at = Controls{Climb: m.nodeOf(p.flight.to).hangs}, m.pointOf(p.flight.to)
		p.flight, p.landings = flight{}, p.landings+1
	} else if p.flight.kind != 0 {
		in = p.flight.controls(&m.physique, s.x, s.y, s.vy, dt)
	}
	p.holding, in.Run = in.Climb, in.Run.Scale(m.cell)
	return in, at
}

// observe returns the node at which the body rests or hangs, or nil in the air, and notes how a flight has ended.
func (p *Pilot) observe(m *Map, s *state, dt float64) (here *node) {
	// At the top of a jump a body is still too, but it was rising in the frame before.
	still, row := m.gravity*dt/4, whole(s.y+0.5)
	s.landed = math.Abs(s.vy) < still && !p.rose && math.Abs(s.y-float64(row)) <= near && m.supports(s.x, m.half, row)
	p.rose = s.vy <= -still
	f := &p.flight
	grabs := m.hasGrabbed(f, s.x, s.y)
	if s.landed || p.holding && f.kind == 0 || grabs {
		here = m.nodeFor(s.x, s.y)
	}
	s.climbing = here != nil && (p.holding || grabs)
	switch {
	case f.kind != 0:
		if p.seconds += float32(dt); here == nil && s.y < float64(m.height) && p.seconds < 1.5*longestFlight || !f.left && p.seconds < 1.5*takeoffTime {
			return nil
		}
		if goal := m.nodeOf(f.to); here == nil || goal == nil || !grabs && here.floor != goal.floor {
			p.gaveUp = !p.missed.add(f.from, f.to) || p.gaveUp
		} else if old := p.missed.find(f.from, f.to); old != nil {
			*old = miss{}
		}
		p.flight, p.landings, p.seconds = flight{}, p.landings+1, 0
	case p.airborne && here != nil:
		// Knocked off its floor or its ladder, or it has slid off.
		if goal := m.nodeOf(p.leg[0]); p.walking && goal != nil && !joins(here, goal) {
			p.gaveUp = !p.missed.add(p.leg[0], p.leg[1]) || p.gaveUp
		}
		p.landings, p.seconds = p.landings+1, 0
	case here == nil:
		// It may lie on something that the map does not have.
		if p.seconds += float32(dt); math.Abs(s.vy) >= still || !p.airborne {
			p.seconds = 0
		}
		p.stalled = p.seconds > patience
	}
	p.airborne = here == nil
	return here
}

// drift returns the sideways velocity in a fall that was not planned. A body with a way to go makes for a floor.
func (g *graph) drift(s *state, speed float64, hasWay bool, dt float64) float64 {
	if !hasWay {
		return speed
	}
	if n, _ := g.beneath(s.x, s.y); n != nil {
		return g.toward(g.nearestX(n, s.x)-s.x, g.speed, dt)
	}
	return 0
}

// roam goes sideways as far as is safe. From a ladder it first climbs to the nearest floor.
func (p *Pilot) roam(m *Map, here *node, s *state, speed, dt float64) Controls {
	if s.climbing && (here.hangs || !s.isLevel(here.y(), false)) {
		end := here
		for step := 1; speed != 0 && end.hangs && step <= 2*m.height; step++ {
			if n := m.nodeAt(int(here.X), int(here.Y)+(step+1)/2*(step%2*2-1)); n != nil && n.ladder == here.ladder && !n.hangs {
				end = n
			}
		}
		if speed == 0 && here.hangs {
			return Controls{Climb: true}
		}
		return m.approach(s, end.x(), end.y(), end.hangs, m.speed, dt)
	}
	if speed == 0 {
		return Controls{}
	}
	f, way := m.floors[here.floor], int16(math.Copysign(1, speed))
	end := m.nodeAt(int(f.end(way)), int(f.row))
	stop := m.nearestX(end, s.x+float64(way)*mostSide)
	if next := m.nodeAt(int(end.X+way), int(end.Y)); next != nil && next.run == end.run {
		if stop = end.x(); next.cost < end.cost {
			stop = m.nearestX(next, s.x+float64(way)*mostSide)
		}
	}
	return Controls{Run: ai.Vec2{X: m.toward(stop-s.x, math.Abs(speed), dt)}}
}

// follow goes to the first point of a way, and there begins the move to the second, if there is one.
func (p *Pilot) follow(m *Map, here *node, s *state, way []ai.Vec2, speed, dt float64) Controls {
	x, y := m.feet(way[0])
	goal := m.nodeFor(x, y)
	if goal == nil || !joins(here, goal) {
		return p.roam(m, here, s, 0, dt)
	}
	var next *arc
	leg := [2]spot{goal.spot, goal.spot}
	if len(way) > 1 {
		if next = m.arcFor(way[0], way[1]); next != nil {
			leg[1] = next.to
		}
	}
	left := float32(math.Abs(x-s.x) + math.Abs(y-s.y))
	if p.seconds += float32(dt); !p.walking || leg != p.leg || left < p.nearest-near/8 || speed == 0 || next == nil && (left < 100*hair || left < near && len(way) > 1) {
		p.leg, p.walking, p.nearest, p.seconds = leg, true, left, 0
	}
	p.stalled = p.seconds > patience
	isSlow := m.accel == 0 || math.Abs(s.vx) <= creep*m.speed
	if next != nil && speed > 0 && math.Abs(x-s.x) <= near && isSlow && s.isLevel(goal.y(), goal.hangs) && (s.landed || goal.hangs && p.holding) {
		p.flight, p.seconds, p.walking = flight{move: next.move}, 0, false
	}
	if math.Abs(y-goal.y()) > 2*near {
		return m.approach(s, x, y, true, speed, dt)
	}
	if !s.isLevel(goal.y(), goal.hangs) && goal.ladder != 0 {
		x = goal.x()
	}
	return m.approach(s, x, goal.y(), goal.hangs, speed, dt)
}

// isLevel reports whether feet are at a height. Those that climb to a floor must be above it.
func (s *state) isLevel(y float64, hangs bool) bool {
	return s.y >= y-near && (s.y <= y+hair || (hangs || !s.climbing) && s.y <= y+near)
}

// approach walks or climbs toward a place on a floor, or one at which the body hangs.
func (g *graph) approach(s *state, x, y float64, hangs bool, speed, dt float64) (in Controls) {
	in.Run.X = g.toward(x-s.x, speed, dt)
	if in.Climb = (hangs || !s.isLevel(y, hangs)) && (s.climbing || math.Abs(x-s.x) <= 2*near); in.Climb && speed > 0 {
		if !hangs {
			y -= near / 2 // so that it comes down on the floor, and not through it
		}
		in.Run.Y = g.climbTo(y-s.y, dt)
	}
	return in
}
