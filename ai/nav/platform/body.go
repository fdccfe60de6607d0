package platform

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Body describes how the game's physics moves one kind of mover, in the game's units and
// seconds.
type Body struct {
	Size    ai.Vec2 // of its box, whose middle is its position
	Speed   float64 // of its run, on the ground and in the air
	Gravity float64

	// Give one of these, or neither for a body that cannot jump.
	JumpHeight float64 // how far its feet rise
	JumpSpeed  float64 // upward, as it leaves the ground

	MaxFall      float64 // its top falling speed; 0 is no limit
	ClimbSpeed   float64 // 0 cannot use ladders
	Acceleration float64 // sideways, for braking too; the lesser of that on the ground and in the air. 0 is at once.
}

// The limits of a body, in cells and seconds.
const (
	leastSize, mostSize = 0.25, 8
	mostHeight          = 32
	mostLength          = 64
	longestFlight       = 10
)

// physique is a Body in cells.
type physique struct {
	half, tall                                  float64
	speed, gravity, jump, maxFall, climb, accel float64
}

func (b Body) inCells(cell float64) (physique, error) {
	for _, field := range []struct {
		name   string
		value  float64
		needed bool
	}{
		{"Size.X", b.Size.X, true}, {"Size.Y", b.Size.Y, true}, {"Speed", b.Speed, true}, {"Gravity", b.Gravity, true},
		{"JumpHeight", b.JumpHeight, false}, {"JumpSpeed", b.JumpSpeed, false}, {"MaxFall", b.MaxFall, false},
		{"ClimbSpeed", b.ClimbSpeed, false}, {"Acceleration", b.Acceleration, false},
	} {
		if !(field.value >= 0 && field.value < 1e100) || field.needed && field.value == 0 {
			return physique{}, fmt.Errorf("its %s is %v; use a finite number above 0", field.name, field.value)
		}
	}
	p := physique{
		half: b.Size.X / 2 / cell, tall: b.Size.Y / cell, speed: b.Speed / cell, gravity: b.Gravity / cell,
		jump:    cmp.Or(b.JumpSpeed, math.Sqrt(2*b.Gravity*b.JumpHeight)) / cell,
		maxFall: cmp.Or(b.MaxFall/cell, math.Inf(1)), climb: b.ClimbSpeed / cell, accel: b.Acceleration / cell,
	}
	switch {
	case b.JumpHeight > 0 && b.JumpSpeed > 0:
		return p, errors.New("it has both JumpHeight and JumpSpeed; give one of them")
	case min(2*p.half, p.tall) < leastSize || max(2*p.half, p.tall) > mostSize:
		return p, fmt.Errorf("its Size is %v by %v; use %v to %v, which is a quarter of a cell to %d cells", b.Size.X, b.Size.Y, leastSize*cell, mostSize*cell, mostSize)
	case p.rise() > mostHeight || p.reach(0) > mostLength:
		return p, fmt.Errorf("it jumps %.3g cells high and %.3g far; use larger cells, so that those are within %d and %d", p.rise(), p.reach(0), mostHeight, mostLength)
	}
	return p, nil
}

// rise is the height of a jump.
func (p *physique) rise() float64 { return p.jump * p.jump / (2 * p.gravity) }

// reach is how far a jump goes, at most, before it has come down to a depth below its start.
func (p *physique) reach(depth float64) float64 {
	fall := max(0, p.rise()+depth)
	seconds := math.Sqrt(2 * fall / p.gravity)
	if seconds*p.gravity > p.maxFall {
		seconds = fall/p.maxFall + p.maxFall/(2*p.gravity)
	}
	return p.speed * (p.jump/p.gravity + seconds)
}

// toward returns the sideways velocity that closes a gap soonest and stops there.
func (p *physique) toward(gap, speed, dt float64) float64 {
	distance := math.Abs(gap)
	if p.accel > 0 {
		speed = min(speed, math.Sqrt(p.accel*distance), distance/(1.5*dt))
	}
	return math.Copysign(min(speed, distance/dt), gap)
}

// climbTo returns the velocity that closes a gap on a ladder.
func (p *physique) climbTo(gap, dt float64) float64 { return min(max(gap/dt, -p.climb), p.climb) }
