//go:build window

package main

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

type swarm struct {
	Paradigm, Detail int
	Wolf             struct {
		Present bool
		At      ai.Vec2
	}
	Counts  struct{ Scares int }
	Fences  []int
	Animals []struct{ At ai.Vec2 }
}

func TestSwarm(t *testing.T) {
	d := open(t, "-scene", "swarm", "-agents", "300")
	until := func(what string, done func(swarm) bool) swarm {
		t.Helper()
		return await(d, what, func(l line[swarm]) bool { return done(l.State) }).State
	}

	d.pointAt(1150, 300)
	calm := until("the wolf to leave with the pointer", func(s swarm) bool { return !s.Wolf.Present })
	if len(calm.Animals) != 300 {
		t.Errorf("there are %d animals, want 300", len(calm.Animals))
	}
	until("the pointer to scare an animal", func(s swarm) bool {
		d.pointAt(s.Animals[0].At.X, s.Animals[0].At.Y)
		return s.Counts.Scares > calm.Counts.Scares
	})

	for paradigm, key := range map[int]string{1: "2", 2: "3", 0: "1"} {
		d.press(key)
		until(key+" to choose its paradigm", func(s swarm) bool { return s.Paradigm == paradigm })
	}
	d.press("l")
	until("L to change the level of detail", func(s swarm) bool { return s.Detail == 1 })
	d.press("w")
	d.press("v")
	d.press("Up")
	until("the arrow to add animals", func(s swarm) bool { return len(s.Animals) == 1000 })

	d.pointAt(300, 330)
	until("the wolf to follow the pointer", func(s swarm) bool { return s.Wolf.At.Dist(ai.Vec2{X: 300, Y: 330}) < 2 })
	d.holding("f", func() { until("F to build a fence", func(s swarm) bool { return len(s.Fences) > 0 }) })
	d.holding("c", func() { until("C to clear it", func(s swarm) bool { return len(s.Fences) == 0 }) })
}

func TestTheSwarmsButtonsTakeClicks(t *testing.T) {
	d := open(t, "-scene", "swarm", "-agents", "300")
	const lastButtonX = 1240
	d.click(lastButtonX, 350)
	await(d, "a click to choose utility", func(l line[swarm]) bool { return l.State.Paradigm == 2 })
	d.click(lastButtonX, 414)
	await(d, "a click to have them think in turns", func(l line[swarm]) bool { return l.State.Detail == 2 })
	d.click(lastButtonX, 478)
	await(d, "a click to choose 8 workers", func(l line[swarm]) bool { return l.Workers == 8 })
}
