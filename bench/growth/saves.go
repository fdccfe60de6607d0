package main

import (
	"math"
	"runtime"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

const (
	savedAgents = 10_000
	saveRuns    = 10
)

// saveCalls prepare each call, and return it.
var saveCalls = []struct {
	name    string
	prepare func(*systems.Behaviours) func()
}{
	{"saves/save", func(b *systems.Behaviours) func() { return func() { orPanic(b.Save(nil)) } }},
	{"saves/load", func(b *systems.Behaviours) func() {
		save := orPanic(b.Save(nil))
		return func() { orPanic(b.Load(save, nil)) }
	}},
	{"saves/snapshot", func(b *systems.Behaviours) func() {
		var s systems.Snapshot
		return func() { orPanic(0, b.Snapshot(&s)) }
	}},
	{"saves/restore", func(b *systems.Behaviours) func() {
		var s systems.Snapshot
		orPanic(0, b.Snapshot(&s))
		return func() { orPanic(b.Restore(&s, nil)) }
	}},
	{"saves/snapshot for a save", func(b *systems.Behaviours) func() {
		var s ai.SaveSnapshot
		return func() { orPanic(0, b.SnapshotForSave(&s, nil)) }
	}},
	{"saves/save from a snapshot", func(b *systems.Behaviours) func() {
		var s ai.SaveSnapshot
		orPanic(0, b.SnapshotForSave(&s, nil))
		return func() { orPanic(s.Save()) }
	}},
}

func reportSaves(r *measure.Report) {
	r.Table("Agents that have wandered among rooms for a second. Each call counts with the least of ten times.",
		"Row", "Agents", "ms", "At a tenth of that", "Ratio", "Allocations an agent")
	var small, large *systems.Behaviours
	for _, call := range saveCalls {
		if !r.Wants(call.name) {
			continue
		}
		if small == nil {
			small, large = roamed(savedAgents/10), roamed(savedAgents)
		}
		few, _ := costOf(call.prepare(small))
		many, allocations := costOf(call.prepare(large))
		r.Row(call.name, savedAgents, many*1e3, few*1e3, many/few, allocations/savedAgents)
		r.AtMost(call.name+", allocations an agent", allocations/savedAgents, 10, measure.NoAim)
	}
}

func roamed(agents int) *systems.Behaviours {
	side := sideFor(agents)
	s := newScene(side, roomsOver(side))
	s.crowd(agents, bt.Loop(components.Wander(100)), components.Movement)
	for entry := range components.Movement.Iter(s.world) {
		components.Movement.Get(entry).Speed = 60
	}
	for range 60 {
		s.frame()
	}
	return s.brains
}

// costOf returns a call's least time, and its allocations once it has its storage.
func costOf(call func()) (seconds, allocations float64) {
	call()
	before := measure.CollectedHeap()
	seconds = math.Inf(1)
	for range saveRuns {
		seconds = min(seconds, measure.Seconds(call))
	}
	var after runtime.MemStats
	runtime.ReadMemStats(&after)
	return seconds, float64(after.Mallocs-before.Mallocs) / saveRuns
}

func orPanic[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
