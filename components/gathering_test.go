package components_test

import (
	"math"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	ct "github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

var yardMiddle = wt.V(400, 176)

// yard has a crowd at one end, of which each runs root again and again, with a player at the middle in the key who.
func yard(seed, count int, root ai.Node, withPlayer bool) *ct.Scene {
	row := "aaaaa.............. "
	grid, marks := ct.Map(row + row + row + row + row + row + row + row + row + row + row)
	s, random := ct.New(systems.Options{Grid: grid}), ct.Random(seed)
	for range count {
		s.Add(s.FreeSpot(random, marks['a'], 10), person, root).Agent.SetRunOnce(false)
	}
	if withPlayer {
		player := s.Add(yardMiddle, person, nil)
		for _, b := range s.Bodies[:count] {
			who.Set(b.Agent, player.Entity())
		}
	}
	return s
}

// expectSettled checks that a crowd lies round a point, and has stopped dead.
func expectSettled(t *testing.T, s *ct.Scene, round ai.Vec2) {
	t.Helper()
	s.Run(16 * time.Second)
	var sum ai.Vec2
	packed, since := 10*math.Sqrt(float64(len(s.Bodies))/0.6), s.Frames-int(2*time.Second/s.Frame)
	for _, b := range s.Bodies {
		if sum = sum.Add(b.At()); b.At() != b.Track[since] || b.At().Dist(round) > 1.5*packed {
			s.Fail(t, "one has gone from %.1f to %.1f", b.Track[since], b.At())
			return
		}
	}
	if middle := sum.Scale(1 / float64(len(s.Bodies))); middle.Dist(round) > packed/3 || s.Overlap > 0.01 {
		s.Fail(t, "the crowd's middle is at %.0f, and the overlap was %.3f", middle, s.Overlap)
	}
}

func TestAgentsWithOneGoalSettleRoundIt(t *testing.T) {
	atEachPace(t, 3, func(seed int) *ct.Scene { return yard(seed, 10+20*seed, components.MoveTo(yardMiddle), false) }, func(t *testing.T, s *ct.Scene) {
		expectSettled(t, s, yardMiddle)
		for _, b := range s.Bodies {
			wt.Equal(t, "the status", b.Agent.Status(), ai.Success)
		}
	})
}

func TestChasersSpreadRoundTheirQuarry(t *testing.T) {
	atEachPace(t, 4, func(seed int) *ct.Scene { return yard(seed, 12+8*seed, components.Chase(who), true) }, func(t *testing.T, s *ct.Scene) {
		expectSettled(t, s, yardMiddle)
		caught := 0
		for _, b := range s.Bodies[:len(s.Bodies)-1] {
			if b.Agent.Status() == ai.Success {
				caught++
			}
			wt.Equal(t, "whether it has caught the player", b.Agent.Status() == ai.Success, b.At().Dist(yardMiddle) <= 21.4)
		}
		if player := s.Bodies[len(s.Bodies)-1]; caught < 3 || player.At() != yardMiddle {
			s.Fail(t, "%d have caught the player, who is at %v", caught, player.At())
		}
	})
}

func TestAQuarryThatIsAnAgentIsTouchedAndNotShoved(t *testing.T) {
	for _, root := range []ai.Node{components.Chase(who), components.Chase(who).Within(1), components.MoveTo(who)} {
		s := yard(1, 8, root, false)
		quarry := s.Add(yardMiddle, person, bt.Idle())
		for _, b := range s.Bodies[:8] {
			who.Set(b.Agent, quarry.Entity())
		}
		s.Run(8 * time.Second)
		touching := 0
		for _, b := range s.Bodies[:8] {
			if b.Agent.Status() == ai.Success {
				touching++
			}
		}
		if moved := quarry.At().Dist(yardMiddle); touching < 3 || moved > 5 {
			s.Fail(t, "%d have arrived, and the quarry has been moved by %.1f", touching, moved)
		}
	}
}

func TestAGuardWhoWasPushedAsideGoesBackToItsPost(t *testing.T) {
	s, at := drawn(oneDoor)
	guard := s.Add(at['D'], person, components.MoveTo(at['D']))
	guard.Agent.SetRunOnce(false)
	walker := s.Add(at['a'], person, components.MoveTo(at['g']))
	s.Run(12 * time.Second)
	wt.Equal(t, "the walker's status", walker.Agent.Status(), ai.Success)
	wt.Equal(t, "whether the guard is back", guard.At().Dist(at['D']) <= guard.Radius, true)
}

func TestOneWhoWasCarriedOffIsNoLongerPartOfTheCrowdAtItsGoal(t *testing.T) {
	s, at := drawn(ct.Corridor)
	first := s.Add(at['A'], person, components.MoveTo(at['A']))
	s.Run(time.Second)
	first.Put(wt.V(400, at['A'].Y))
	first.Planted = true
	second := s.Add(at['B'], person, components.MoveTo(at['A']))
	s.Finish(30 * time.Second)
	wt.Equal(t, "the status of one that it stops", second.Agent.Status(), ai.Failure)
}
