package ai

import (
	"cmp"
	"slices"
	"time"
)

// turns is the range of serials that may tick in an update under MaxTicks. It
// wraps round, and the next update's begins where it ends, so nobody starves.
type turns struct {
	limited     bool
	first, last uint64
}

func (t turns) include(serial uint64) bool { return !t.limited || serial-t.first <= t.last-t.first }

func (rt *Runtime) giveTurns(phase Phase, dt time.Duration) turns {
	left, count := rt.options.MaxTicks, len(rt.agents)
	if left <= 0 || left >= count {
		return turns{}
	}
	start, _ := slices.BinarySearchFunc(rt.agents, rt.resume[phase], compareSerial)
	for i := range count {
		in := rt.agents[(start+i)%count]
		if in.flags&(stopped|paused) != 0 || in.phase != phase || !in.isDue() || in.sleepsAt(in.now+in.step(dt)) {
			continue
		}
		if left--; left == 0 {
			t := turns{true, rt.resume[phase], in.serial}
			rt.resume[phase] = in.serial + 1
			return t
		}
	}
	return turns{}
}

func compareSerial(in *Instance, serial uint64) int { return cmp.Compare(in.serial, serial) }
