package components_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

var triangle = map[rune]ai.Vec2{'a': wt.V(30, 0), 'b': wt.V(30, 40), 'c': wt.V(0, 40)}

func TestPatrolBackAndForthKeepsItsDirectionAfterAnInterruption(t *testing.T) {
	at, w := triangle, wt.New(t, systems.Options{})
	patrol := components.Patrol([]ai.Vec2{at['a'], at['b'], at['c']}).BackAndForth()
	agent := w.Once(bt.Priority(bt.When(ai.Has(where), bt.Idle()), bt.Otherwise(patrol)), origin, components.Movement)
	wt.Equal(t, "the visits", visits(w, agent, at, 15), "abcb")
	where.Set(agent, origin)
	w.Run(3)
	where.Clear(agent)
	wt.Equal(t, "the visits after", visits(w, agent, at, 13), "abcb")

	single := w.Once(components.Patrol([]ai.Vec2{at['a']}).BackAndForth(), origin, components.Movement)
	wt.Equal(t, "the visits on a route of one point", visits(w, single, at, 9), "a")
}

func TestPatrolOnceSucceedsAtTheEndAndBeginsAgain(t *testing.T) {
	at := triangle
	patrol := components.Patrol([]ai.Vec2{at['a'], at['b'], at['c']}).Once()
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		agent := s.actor(patrol, origin, 0)
		expectBetween(t, "the seconds", s.finish(agent, 2), 0.75, 1.3)
		wt.Equal(t, "the status", agent.Status(), ai.Success)
		expectNear(t, s.World, agent, at['c'], 6)
	})
	w := wt.New(t, systems.Options{})
	wt.Equal(t, "the visits", visits(w, w.Spawn(ai.MustCompile("again", patrol), origin, components.Movement), at, 24), "abcabc")
}

func TestPatrolOnceFailsAtALastPointWithNoWay(t *testing.T) {
	onMap(t, "a..#b", func(t *testing.T, w *wt.World, _ *nav.Grid, at map[rune]ai.Vec2) {
		w.Finish(w.Once(components.Patrol([]ai.Vec2{at['a'], at['b']}).Once(), centre(2, 0), components.Movement), ai.Failure, 9)
	})
}
