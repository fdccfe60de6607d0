package main

import (
	"math"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/platformtest"
)

// From a to g is one long jump, or the way round, if there is a second ladder.
const ravine = `
	.............
	.............
	.............
	.a........g..
	H####....##.#
	H............
	H............
	H............
	H............
	H............
	#############`

func TestAMissedJumpIsRecoveredFrom(t *testing.T) {
	weak := func(a *Actor, _ int) { a.Build.JumpHeight = 12 }
	for name, c := range map[string]struct {
		meddle    func(a *Actor, jumps int)
		hasLadder bool
		jumps     int // at least
		why       nav.Reason
	}{
		"left alone": {func(*Actor, int) {}, false, 1, ""},
		"knocked down once": {func(a *Actor, jumps int) {
			if jumps == 1 && a.At.X > 95 && a.At.X < 110 && !a.Grounded {
				a.Velocity.Y = 400
			}
		}, false, 2, ""},
		"in whole pixels":             {func(a *Actor, _ int) { a.At.X = math.Round(a.At.X) }, false, 1, ""},
		"too weak, with a way round":  {weak, true, 2, ""},
		"too weak, with no other way": {weak, false, 2, platform.MissedJumps},
		"unable to jump":              {func(a *Actor, _ int) { a.Build.JumpHeight = 0 }, false, 1, platform.MissedJumps},
	} {
		t.Run(name, func(t *testing.T) {
			grid, marks := platformtest.Draw(ravine)
			for y := 4; y < 10; y++ {
				if c.hasLadder {
					grid.SetGround(nav.Cell{X: 11, Y: y}, platformtest.Grounds['H'])
				}
			}
			s, err := newStage(grid, platformtest.Bodies(), nil)
			check(t, err)
			e := s.addMonster("", marks['a'])
			agent, jumps, was := s.begin(t, e, components.MoveTo(marks['g'])), 0, false
			for range time.Minute / step {
				if s.moveMonsters(step); agent.Status() != ai.Running {
					break
				}
				jumping := components.Movement.Get(s.world.Entry(e)).Jump
				if jumping && !was {
					jumps++
				}
				was = jumping
				c.meddle(s.actor(e), jumps)
			}
			if why := components.LastWalkFailure(agent); why != c.why || agent.Status() != ai.Result(why == "") || jumps < c.jumps {
				t.Errorf("after %d jumps it is %v at %v: %q", jumps, agent.Status(), s.actor(e).At, why)
			}
		})
	}
}

func (s *stage) begin(t *testing.T, e donburi.Entity, root ai.Node) *ai.Instance {
	check(t, s.brains.Swap(e, ai.MustCompile("test", root)))
	agent, err := s.brains.Agent(e)
	check(t, err)
	agent.SetRunOnce(true)
	return agent
}
