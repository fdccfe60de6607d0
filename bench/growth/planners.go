package main

import (
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/bench"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/systems"
)

const (
	planners   = 100
	choreCount = 30
)

// household is a goal that needs 30 chores. The first few may hinder each other.
type household struct {
	name    string
	ring    int  // how many of the chores each undo the next
	trade   bool // those are counts, and each takes one from the next
	coins   int  // if there are any, each chore costs one
	oddSock bool // it also wants one sock, and they come in pairs
	budget  int  // for all planners together
}

func (h household) planner() ai.Node {
	facts := []goap.Fact{goap.Kept(ai.NewKey[int]("coins").WithDefault(h.coins)), goap.Kept(ai.NewKey[int]("socks"))}
	var wants []ai.Requirement
	var steps []goap.StepDef
	for i := range choreCount {
		name, next := fmt.Sprint("chore", i), fmt.Sprint("chore", (i+1)%max(1, h.ring))
		fact, effects := goap.Kept(ai.NewKey[bool](name)), []ai.Effect{ai.Effect(name)}
		if i < h.ring && h.trade {
			fact, effects = goap.Kept(ai.NewKey[int](name)), []ai.Effect{ai.Effect(name + " += 1"), ai.Effect(next + " -= 1")}
		} else if i < h.ring {
			effects = append(effects, ai.Effect("not "+next))
		}
		step := goap.Step(name, bt.Idle(), effects...)
		if h.coins > 0 {
			step = goap.Step(name, bt.Idle(), append(effects, "coins -= 1")...).Requires("coins >= 1")
		}
		facts, wants, steps = append(facts, fact), append(wants, ai.Requirement(name)), append(steps, step)
	}
	if h.oddSock {
		wants = append(wants, "socks = 1")
		steps = append(steps, goap.Step("buy socks", bt.Idle(), "socks += 2"), goap.Step("lose socks", bt.Idle(), "socks -= 2"))
	}
	return goap.Planner(goap.Goal("tidy", wants...)).Facts(facts...).Steps(steps...)
}

func (h household) scene(size int) *scene {
	s := &scene{world: donburi.NewWorld(), side: yardSide, random: ground.Seeded(1)}
	s.brains = systems.NewBehaviours(s.world, systems.Options{PlanBudget: h.budget})
	s.crowd(size, h.planner())
	return s
}

// oddSock is hopeless in a way that no proof finds, so its search runs to the limit.
var oddSock = household{name: "odd-sock", oddSock: true}

func reportPlanners(r *measure.Report) {
	r.Table("100 planners whose goal needs 30 steps, over 300 frames. The flood is of the Horde map.",
		"Row", "Mean, ms", "Worst, ms", "Worst, in floods", "Peak, MB", "Kept, MB")
	for i, h := range []household{
		{name: "two-undo", ring: 2},
		{name: "ring-of-three", ring: 3},
		{name: "two-undo-for-coins", ring: 2, coins: choreCount},
		{name: "counts-traded", ring: 3, trade: true},
		{name: "a-coin-short", coins: choreCount - 1},
		{name: "solvable"},
		{name: "solvable-for-coins", coins: choreCount},
		oddSock,
		{name: "odd-sock-capped-at-1000", oddSock: true, budget: 1000},
	} {
		l := load{"planners/" + h.name, planners, 300, func(size int) func() { return h.scene(size).frame }}
		if !r.Wants(l.name) {
			continue
		}
		flood := hordeFlood()
		t := l.time()
		flood = min(flood, hordeFlood())
		peak, kept := l.megabytes()
		r.Row(l.name, t.mean()*1e3, t.worst()*1e3, t.worst()/flood, peak, kept)
		if i == 0 {
			r.AtMost(l.name+", worst frame in floods", t.worst()/flood, 2.5, measure.NoAim)
			r.AtMost(l.name+", peak in MB", peak, 32, measure.NoAim)
		}
	}
	reportRestore(r)
	reportTenSteps(r)
}

func hordeFlood() float64 {
	rooms, _ := ground.Rooms(256)
	return leastSeconds(ground.NewFlood(rooms).Run)
}

func leastSeconds(work func()) float64 {
	least := math.Inf(1)
	for range 20 {
		least = min(least, measure.Seconds(work))
	}
	return least
}

// megabytes returns the most live memory that a run of the load adds, looking every ten frames, and what is left at its end.
func (l load) megabytes() (peak, kept float64) {
	frame := l.setUp(l.size)
	before := measure.CollectedHeap().HeapAlloc
	for i := range l.frames {
		if frame(); i%10 == 0 || i == l.frames-1 {
			kept = (float64(measure.CollectedHeap().HeapAlloc) - float64(before)) / 1e6
			peak = max(peak, kept)
		}
	}
	runtime.KeepAlive(frame)
	return peak, kept
}

// reportRestore takes a snapshot after 100 frames of a search that lasts 200, plays on, and goes back.
func reportRestore(r *measure.Report) {
	r.Table("The first frame after `Restore`, for the odd-sock planners in mid-search.",
		"Row", "Ordinary frame, ms", "Restore, ms", "First frame, ms", "Ratio")
	for _, back := range []int{0, 8, 150} {
		name := fmt.Sprintf("planners/restore/%d-frames-back", back)
		if !r.Wants(name) {
			continue
		}
		var ordinary, restore, first measure.Samples
		for range runs {
			s := oddSock.scene(planners)
			var frames measure.Samples
			for range 100 {
				frames = append(frames, measure.Seconds(s.frame))
			}
			var snapshot systems.Snapshot
			if err := s.brains.Snapshot(&snapshot); err != nil {
				panic(err)
			}
			for range back {
				s.frame()
			}
			runtime.GC()
			restore = append(restore, measure.Seconds(func() {
				if _, err := s.brains.Restore(&snapshot, nil); err != nil {
					panic(err)
				}
			}))
			ordinary, first = append(ordinary, frames.Median()), append(first, measure.Seconds(s.frame))
		}
		ratio := slices.Min(first) / slices.Min(ordinary)
		r.Row(name, slices.Min(ordinary)*1e3, slices.Min(restore)*1e3, slices.Min(first)*1e3, ratio)
		r.AtMost(name+", in ordinary frames", ratio, 2, measure.NoAim)
	}
}

func reportTenSteps(r *measure.Report) {
	const name = "planners/ten-steps"
	if !r.Wants(name) {
		return
	}
	run := bench.Start(bench.Plans.Impls[0], 1)
	search, flood := leastSeconds(func() { run.Advance(1) }), hordeFlood()
	r.Table("One whole search for a plan of ten steps, among 50 that all serve the goal.", "Row", "Search, ms", "In floods")
	r.Row(name, search*1e3, search/flood)
}
