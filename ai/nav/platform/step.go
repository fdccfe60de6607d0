package platform

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Controls are what a body is told to do in one frame, as if by a player's keys.
type Controls struct {
	Run   ai.Vec2 // the velocity that it should have: X always, and Y while it climbs
	Jump  bool    // leave the ground or a ladder; it stays set while the body rises
	Drop  bool    // fall through one-way platforms
	Climb bool    // hold on to a ladder, with no gravity, and pass through one-way platforms
}

// Motion is what [Map.Step] keeps of a body from one frame to the next.
type Motion struct {
	Velocity ai.Vec2
	Climbing bool
}

// Step applies one frame of platformer physics, and returns the body's new position. It
// is for games with no physics of their own. The map also uses it to test its jumps.
func (m *Map) Step(at ai.Vec2, motion *Motion, in Controls, dt time.Duration) ai.Vec2 {
	m.refresh()
	s := state{vx: motion.Velocity.X / m.cell, vy: motion.Velocity.Y / m.cell, climbing: motion.Climbing}
	s.x, s.y = m.feet(at)
	if in.Run = in.Run.Scale(1 / m.cell); dt <= 0 || !(math.Abs(s.x)+math.Abs(s.y)+in.Run.Len()+motion.Velocity.Len() < 1<<19) {
		return at
	}
	x, y := s.x, s.y
	m.step(&m.physique, &s, in, dt.Seconds(), manner{})
	*motion = Motion{ai.Vec2{X: s.vx, Y: s.vy}.Scale(m.cell), s.climbing}
	return at.Add(ai.Vec2{X: s.x - x, Y: s.y - y}.Scale(m.cell))
}

type state struct {
	x, y, vx, vy     float64
	climbing, landed bool
}

// manner is how one game's physics may differ from another's.
type manner struct {
	lead   float64 // of gravity, in frames: 0.5 is semi-implicit Euler, 0 exact, and -0.5 explicit Euler
	clumsy bool    // it has the worst luck with where frames fall: it falls before it runs, and needs a whole frame to get into an opening
}

func (t *terrain) step(p *physique, s *state, in Controls, dt float64, how manner) {
	if p.accel > 0 {
		s.vx += min(max(in.Run.X-s.vx, -p.accel*dt), p.accel*dt)
	} else {
		s.vx = in.Run.X
	}
	if in.Jump && s.vy >= 0 && t.stands(p, s) || in.Jump && s.climbing {
		s.vy = -p.jump
	}
	var fall float64
	if s.climbing = in.Climb && !in.Jump && p.climb > 0 && t.hasLadder(s.x, s.y, p.tall); s.climbing {
		fall, s.vy = in.Run.Y*dt, 0
	} else {
		fall = min(s.vy+p.gravity*dt*(0.5+how.lead), p.maxFall) * dt
		s.vy = min(s.vy+p.gravity*dt, p.maxFall)
	}
	through := in.Drop || s.climbing
	if before := s.y; how.clumsy {
		if t.moveY(p, s, fall, through); !s.landed || s.y == before {
			t.moveX(p, s, s.vx*dt, min(before, s.y)-p.tall, max(before, s.y))
		}
	} else {
		t.moveX(p, s, s.vx*dt, s.y-p.tall, s.y)
		t.moveY(p, s, fall, through)
	}
}

func (t *terrain) stands(p *physique, s *state) bool {
	row := whole(s.y + 0.5)
	return math.Abs(s.y-float64(row)) <= hair && t.supports(s.x, p.half, row)
}

func (t *terrain) moveX(p *physique, s *state, step, head, feet float64) {
	top, bottom := covered(head, feet)
	if step > 0 {
		for x := whole(s.x+p.half-hair) + 1; float64(x) < s.x+p.half+step; x++ {
			if t.hasSolid(x, x, top, bottom) {
				s.x, s.vx = float64(x)-p.half, 0
				return
			}
		}
	} else {
		for x := whole(s.x-p.half+hair) - 1; float64(x+1) > s.x-p.half+step; x-- {
			if t.hasSolid(x, x, top, bottom) {
				s.x, s.vx = float64(x+1)+p.half, 0
				return
			}
		}
	}
	s.x += step
}

func (t *terrain) moveY(p *physique, s *state, step float64, through bool) {
	left, right := covered(s.x-p.half, s.x+p.half)
	if s.landed = false; step > 0 {
		for y := whole(s.y-hair) + 1; float64(y) <= s.y+step && y < t.height; y++ {
			if t.hasSolid(left, right, y, y) || !through && t.supports(s.x, p.half, y) {
				s.y, s.vy, s.landed = float64(y), 0, true
				return
			}
		}
	} else {
		for y := whole(s.y-p.tall+hair) - 1; float64(y+1) > s.y-p.tall+step && y >= 0; y-- {
			if t.hasSolid(left, right, y, y) {
				s.y, s.vy = float64(y+1)+p.tall, 0
				return
			}
		}
	}
	s.y += step
}
