package components_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

func TestInterceptCutsOffItsQuarry(t *testing.T) {
	for name, test := range map[string]struct {
		from    ai.Vec2
		speed   float64
		seconds float64 // of the best straight run
	}{
		"from the side": {wt.V(300, 280), 80, 3}, "a faster one": {wt.V(700, 300), 140, 2.19},
		"head on": {wt.V(660, 100), 80, 2}, "from behind": {wt.V(200, 100), 50, 2},
	} {
		for _, node := range []ai.Node{components.Intercept(who), components.Intercept(who).Within(3)} {
			t.Run(name, func(t *testing.T) {
				atEachTempo(t, walled(1200, 400, 20), func(t *testing.T, s *stage) {
					quarry := s.puppet(wt.V(300, 100), steadily(test.speed, 0))
					agent := s.actor(node, test.from, quarry)
					expectBetween(t, "the seconds", s.finish(agent, 9), test.seconds-0.5, test.seconds+0.6)
					expectBetween(t, "the distance", s.apart(agent, quarry), 0, 17+test.speed*s.frame.Seconds())
				})
			})
		}
	}
}

func TestInterceptCatchesNothingThroughAWall(t *testing.T) {
	atEachTempo(t, walled(200, 300, 20, [4]float64{100, 0, 120, 240}), func(t *testing.T, s *stage) {
		agent := s.actor(components.Intercept(wt.V(130, 30)).Within(50), wt.V(90, 30), 0)
		expectBetween(t, "the seconds", s.finish(agent, 9), 3.5, 5)
		expectNear(t, s.World, agent, wt.V(130, 30), 50)
	})
}

func TestInterceptCatchesAQuarryThatTurnsAtWalls(t *testing.T) {
	atEachTempo(t, walled(400, 400, 20, [4]float64{100, 100, 300, 300}), func(t *testing.T, s *stage) {
		quarry := s.actor(components.Patrol([]ai.Vec2{{X: 370, Y: 30}, {X: 370, Y: 370}, {X: 30, Y: 370}, {X: 30, Y: 30}}).Speed(80), wt.V(200, 30), 0)
		agent := s.actor(components.Intercept(who), wt.V(30, 200), quarry.Entity())
		s.finish(agent, 9)
		wt.Equal(t, "the status", agent.Status(), ai.Success)
	})
}
