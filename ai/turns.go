package ai

import (
	"cmp"
	"slices"
	"time"
)

// turns is the serials that may tick in an update under MaxTicks. They go round
// in laps, each of the agents that there were when it began, so nobody starves
// however many are added.
type turns struct {
	limited     bool
	first, last uint64 // of the lap under way
	nextLap     uint64 // the last of the next lap, if this update begins it
}

func (t turns) include(serial uint64) bool {
	return !t.limited || serial >= t.first && serial <= t.last || serial <= t.nextLap
}

func (rt *Runtime) giveTurns(phase Phase, dt time.Duration) turns {
	left, count := rt.options.MaxTicks, len(rt.agents)-rt.lingering
	if left <= 0 || left >= count {
		return turns{}
	}
	t := turns{limited: true, first: rt.resume[phase], last: rt.lapEnd[phase]}
	start, _ := slices.BinarySearchFunc(rt.agents, t.first, compareSerial)
	end, _ := slices.BinarySearchFunc(rt.agents, t.last+1, compareSerial)
	end = max(start, end)
	for stretch, agents := range [...][]*Instance{rt.agents[start:end], rt.agents[:start], rt.agents[end:]} {
		for _, in := range agents {
			if in.flags&(stopped|paused) != 0 || in.phase != phase || !in.isDue() || in.sleepsAt(in.Now()+in.step(dt)) {
				continue
			}
			if left--; left > 0 {
				continue
			}
			if rt.resume[phase] = in.serial + 1; stretch == 0 {
				t.last = in.serial
			} else {
				t.nextLap, rt.lapEnd[phase] = in.serial, rt.lastSerial
			}
			return t
		}
	}
	return turns{}
}

func compareSerial(in *Instance, serial uint64) int { return cmp.Compare(in.serial, serial) }
