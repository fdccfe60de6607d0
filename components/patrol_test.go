package components_test

import (
	"math"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	ct "github.com/ebimiso/ebimiso/internal/test/crowdtest"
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

func TestASolidCrowdDoesNotJamAtThePointsOfAPatrol(t *testing.T) {
	route := []ai.Vec2{wt.V(200, 450), wt.V(500, 550), wt.V(550, 150), wt.V(850, 400)}
	for name, grid := range map[string]*nav.Grid{"on a grid": nav.NewGrid(32, 22, ct.Cell), "with no map": nil} {
		t.Run(name, func(t *testing.T) {
			s := ct.New(systems.Options{Grid: grid})
			for i := range 60 {
				s.Add(wt.V(float64(50+i%10*25), float64(50+i/10*25)), person, components.Patrol(route).Once())
			}
			expectAllArrive(t, s, 30*time.Second) // one alone needs 15
			for _, b := range s.Bodies {
				for _, point := range route[:3] {
					if gap := nearestPass(b, point); gap > 2*(ct.Cell+b.Radius) {
						t.Errorf("one came no nearer to %v than %.0f", point, gap)
					}
				}
			}
		})
	}
}

func TestASolidAgentAloneTouchesEachPointOfItsPatrol(t *testing.T) {
	route := []ai.Vec2{wt.V(200, 50), wt.V(200, 200), wt.V(50, 200)}
	s := ct.New(systems.Options{Grid: nav.NewGrid(8, 8, ct.Cell)})
	b := s.Add(wt.V(50, 50), person, components.Patrol(route).Once())
	expectAllArrive(t, s, 6*time.Second)
	for _, point := range route {
		expectBetween(t, "the gap to a point", nearestPass(b, point), 0, b.Radius)
	}
}

func nearestPass(b *ct.Body, point ai.Vec2) float64 {
	nearest := math.Inf(1)
	for _, at := range b.Track {
		nearest = min(nearest, at.Dist(point))
	}
	return nearest
}
