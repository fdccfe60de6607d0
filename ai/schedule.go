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

	// Every is the time between ticks; zero is every update. Agents with the same
	// interval tick at different moments within it, which spreads the work evenly over
	// frames. Each tick gets the time that really passed.
	Every time.Duration
}

// Schedule returns when the agent ticks.
func (in *Instance) Schedule() Schedule {
	if in.flags&timed == 0 || in.extra == nil {
		return Schedule{Phase: in.phase}
	}
	return Schedule{in.phase, in.extra.every}
}

// SetSchedule changes when the agent ticks. Giving the same one again costs
// nothing, so a game can set it by distance in every frame.
func (in *Instance) SetSchedule(s Schedule) {
	if s.Phase > Manual || s.Every < 0 {
		panic(fmt.Sprintf("ai: the schedule %+v has an unknown phase or a negative interval", s))
	}
	if s != in.Schedule() {
		in.beTimed()
		planned, samePhase := in.due, in.phase == s.Phase
		in.phase, in.ensureExtra().every = s.Phase, s.Every
		if in.planNextTurn(); samePhase && planned != 0 {
			in.due = min(in.due, planned) // or an interval that keeps changing could put it off for ever
		}
	}
}

// TimeScale returns how fast the agent's clock runs; 1 by default.
func (in *Instance) TimeScale() float64 {
	if in.flags&scaled == 0 {
		return 1
	}
	return in.extra.scale
}

// SetTimeScale multiplies the time steps that the agent is given from now on.
func (in *Instance) SetTimeScale(scale float64) {
	if !(scale >= 0) || math.IsInf(scale, 1) {
		panic(fmt.Sprintf("ai: the time scale is %v; use zero or more", scale))
	}
	if scale == in.TimeScale() {
		return
	}
	in.rouse()
	in.beTimed()
	if in.flags &^= scaled; scale != 1 {
		in.ensureExtra().scale = scale
		in.flags |= scaled
	}
}

func (in *Instance) beTimed() {
	if in.flags&timed == 0 {
		in.endNap()
		in.flags |= timed
		in.ticked, in.due = in.now, 0
	}
}

// planNextTurn finds the agent's next turn. Turns lie on a grid that is shifted
// by the golden ratio for each serial, which spreads any run of agents evenly.
func (in *Instance) planNextTurn() {
	in.due = 0
	if every := in.Schedule().Every; every > 0 && in.phase != Manual {
		shift, _ := bits.Mul64(in.serial*goldenGamma, uint64(every))
		now := in.rt.elapsed[in.phase]
		in.due = now + every - (now+time.Duration(shift))%every
	}
}

// step returns a time step as the agent's clock takes it.
func (in *Instance) step(dt time.Duration) time.Duration {
	if in.flags&scaled == 0 {
		return dt
	}
	return time.Duration(math.Round(float64(dt) * in.extra.scale))
}

// takeDelta returns the time since the last tick, given the latest step.
func (in *Instance) takeDelta(dt time.Duration) time.Duration {
	if in.flags&timed == 0 {
		return dt
	}
	dt, in.ticked = in.now-in.ticked, in.now
	if in.flags&scaled == 0 && in.Schedule() == (Schedule{}) {
		in.flags &^= timed
	}
	return dt
}
