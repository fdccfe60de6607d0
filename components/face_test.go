package components_test

import (
	"math"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

var gun = ai.NewKey[ai.Vec2]("gun")

func degreesOf(v ai.Vec2) float64 { return math.Atan2(v.Y, v.X) * 180 / math.Pi }

func TestFaceTurnsTheBodyAtItsRate(t *testing.T) {
	south := components.Face(wt.V(0, 100))
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		for _, test := range []struct {
			node                     ai.Node
			turnRate, seconds, short float64
		}{{south, 0, 0, 0}, {south, 90, 0.94, 5}, {south.Tolerance(45), 90, 0.5, 45}, {south.TurnRate(45), 90, 1.88, 5}} {
			agent := s.actor(test.node, origin, 0)
			body(s.World, agent).Heading, body(s.World, agent).TurnRate = wt.V(1, 0), test.turnRate
			expectBetween(t, "the seconds", s.finish(agent, 3), test.seconds-0.11, test.seconds+0.25)
			expectBetween(t, "the heading", degreesOf(body(s.World, agent).Heading), 89.99-test.short, 90.01)
			expectNear(t, s.World, agent, origin, 0)
		}
	})
}

func TestFaceCatchesUpWithATargetThatPassesClose(t *testing.T) {
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		agent := s.actor(components.Face(who).Tolerance(2), origin, s.puppet(wt.V(-20, 50), steadily(100, 0)))
		expectBetween(t, "the seconds", s.finish(agent, 3), 0, 0.45)
	})
}

func TestATurretTracksWhileTheBodyGoesItsOwnWay(t *testing.T) {
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		foe := s.puppet(wt.V(0, 200), steadily(-20, 0))
		agent := s.actor(bt.Parallel(components.MoveTo(wt.V(900, 0)).Speed(20), components.Face(who).Turret(gun).TurnRate(60).Track()).Successes(1), origin, foe)
		body(s.World, agent).Heading = wt.V(1, 0)
		s.play(1)
		expectBetween(t, "the turret after a second", degreesOf(gun.Get(agent)), 53, 61)
		s.play(4)
		expectBetween(t, "the turret", degreesOf(gun.Get(agent)), 134, 135.1)
		expectBetween(t, "the heading", degreesOf(body(s.World, agent).Heading), 0, 0)
		wt.Equal(t, "the status", agent.Status(), ai.Running)
	})
}

func TestAShotThatIsLedHits(t *testing.T) {
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		for _, turret := range []bool{false, true} {
			node := components.Face(who).Lead(200).Tolerance(0.5)
			if turret {
				node = node.Turret(gun)
			}
			foe := s.puppet(wt.V(-50, 300), steadily(90, -20))
			agent := s.actor(node, origin, foe)
			expectBetween(t, "the seconds", s.finish(agent, 3), 0, 0.45)
			aim, miss := body(s.World, agent).Heading, math.Inf(1)
			if turret {
				aim = gun.Get(agent)
			}
			at := s.At(foe).Sub(wt.V(90, -20).Scale(s.frame.Seconds())) // as the agent last saw it
			for flight := 0.0; flight < 3; flight += 0.001 {
				miss = min(miss, aim.Scale(200*flight).Dist(at.Add(wt.V(90, -20).Scale(flight))))
			}
			expectBetween(t, "the miss", miss, 0, 3)
		}
	})
}

func TestAShotThatCannotCatchUpIsAimedAtTheTarget(t *testing.T) {
	s := newStage(t, tempos[0], nil)
	agent := s.actor(components.Face(who).Lead(50).Turret(gun), origin, s.puppet(wt.V(90, 100), steadily(100, 0)))
	expectBetween(t, "the seconds", s.finish(agent, 1), 0.2, 0.2)
	expectBetween(t, "the turret", degreesOf(gun.Get(agent)), 44.99, 45.01)
}

func TestAnAgentWithOnlySensesCanFace(t *testing.T) {
	w := newStage(t, tempos[0], nil).World
	w.Thing(wt.V(0, 100), prey)
	agent := w.Once(bt.Sequence(ai.Not(components.Sees(prey, who)), components.Face(wt.V(0, 100)).TurnRate(90), components.Sees(prey, who)), origin, components.Senses)
	senses(w, agent).Cone, senses(w, agent).Facing = 30, wt.V(1, 0)
	wt.Equal(t, "the ticks", w.Finish(agent, ai.Success, 20), 10)

	w.Finish(w.Once(components.Face(who), origin, components.Senses), ai.Failure, 1)
	w.Finish(w.Once(components.Face(origin), origin, components.Senses), ai.Success, 1)
	w.Finish(w.Once(components.Face(wt.V(1, 1)), origin), ai.Failure, 1)
	wt.Equal(t, "the warnings", strings.Count(w.Log.String(), "nothing to turn"), 1)
}
