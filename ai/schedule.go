package ai

import (
	"fmt"
	"math"
	"math/bits"
	"time"
)

// Phase is the update in which an agent ticks.
type Phase uint8

// The phases.
const (
	Normal Phase = iota // in Runtime.Update
	Late                // in Runtime.LateUpdate
	Manual              // only in Instance.Update
)

// Schedule says when an agent ticks. The zero Schedule is every normal update.
type Schedule struct {
	Phase Phase

	// Every is the time between ticks; zero is every update. Agents with one
	// interval are spread over it, so that frames stay even. Each tick gets the
	// time that really passed.
	Every time.Duration
}

type timing struct {
	schedule Schedule
	scale    float64
	owed     time.Duration // on the agent's clock since its last tick
	due      time.Duration // on the phase's clock
}

// Schedule returns when the agent ticks.
func (in *Instance) Schedule() Schedule {
	if in.extra == nil {
		return Schedule{}
	}
	return in.extra.timing.schedule
}

// SetSchedule changes when the agent ticks. Giving the same one again costs nothing.
func (in *Instance) SetSchedule(s Schedule) {
	if s.Phase > Manual || s.Every < 0 {
		panic(fmt.Sprintf("ai: the schedule %+v has no such phase or a negative interval", s))
	}
	if s != in.Schedule() {
		in.ensureExtra().timing.schedule = s
		in.planNextTick()
		in.flags |= scheduled
	}
}

// TimeScale returns how fast the agent's clock runs; 1 by default.
func (in *Instance) TimeScale() float64 {
	if in.extra == nil {
		return 1
	}
	return in.extra.timing.scale
}

// SetTimeScale multiplies the time steps that the agent is given from now on.
func (in *Instance) SetTimeScale(scale float64) {
	if !(scale >= 0) || math.IsInf(scale, 1) {
		panic(fmt.Sprintf("ai: the time scale is %v; use zero or more", scale))
	}
	if scale != in.TimeScale() {
		in.ensureExtra().timing.scale = scale
		in.flags |= scheduled
	}
}

// planNextTick finds the agent's next turn. Turns lie on a grid that is shifted
// by the golden ratio for each serial, which spreads any run of agents evenly.
func (in *Instance) planNextTick() {
	t := &in.extra.timing
	if every := t.schedule.Every; every > 0 && t.schedule.Phase != Manual {
		shift, _ := bits.Mul64(in.serial*goldenGamma, uint64(every))
		now := in.rt.elapsed[t.schedule.Phase]
		t.due = now + every - (now+time.Duration(shift))%every
	} else {
		t.due = 0
	}
}

// advance moves the agent's clock on by one step.
func (in *Instance) advance(dt time.Duration) {
	if in.flags&scheduled != 0 {
		t := &in.extra.timing
		if t.scale != 1 {
			dt = time.Duration(math.Round(float64(dt) * t.scale))
		}
		t.owed += dt
	}
	in.now += dt
}

// takeDelta returns the time since the last tick, given the latest step.
func (in *Instance) takeDelta(dt time.Duration) time.Duration {
	if in.flags&scheduled == 0 {
		return dt
	}
	t := &in.extra.timing
	dt, t.owed = t.owed, 0
	if t.schedule == (Schedule{}) && t.scale == 1 {
		in.flags &^= scheduled
	}
	return dt
}
