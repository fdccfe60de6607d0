package components_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

func TestKeepDistanceComesToRestBetweenItsLimits(t *testing.T) {
	grid := walled(600, 300, 20, [4]float64{300, 0, 320, 240})
	atEachTempo(t, grid, func(t *testing.T, s *stage) {
		foe := s.Thing(wt.V(50, 50))
		for _, limits := range [][2]float64{{100, 160}, {120, 120}} {
			for _, from := range []ai.Vec2{wt.V(60, 60), wt.V(20, 20), wt.V(500, 30), wt.V(50, 50)} {
				agent := s.actor(components.KeepDistance(who, limits[0], limits[1]), from, foe)
				s.play(7)
				expectBetween(t, "the distance", s.apart(agent, foe), limits[0], limits[1]+6)
				s.watch(agent, 1, func(_ ai.Vec2, speed float64) { expectBetween(t, "the speed", speed, 0, 0) })
			}
		}
		content := s.actor(components.KeepDistance(who, 100, 160), wt.V(155, 50), foe)
		s.play(1)
		expectNear(t, s.World, content, wt.V(155, 50), 0)
	})
}

func TestKeepDistanceKeepsPaceWithATargetThatComesOrGoes(t *testing.T) {
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		for _, pace := range []float64{40, -40} {
			foe := s.puppet(origin, steadily(pace, 0))
			agent := s.actor(components.KeepDistance(who, 100, 160), wt.V(130, 0), foe)
			s.play(3)
			s.watch(agent, 3, func(_ ai.Vec2, speed float64) { expectBetween(t, "the speed", speed, 38, 42) })
			expectBetween(t, "the distance", s.apart(agent, foe), 100, 160)
		}
	})
}

func TestKeepDistanceBacksOffAlongWalls(t *testing.T) {
	atEachTempo(t, walled(400, 400, 20), func(t *testing.T, s *stage) {
		hunter := s.actor(components.Chase(who).Speed(40), wt.V(200, 200), 0)
		agent := s.actor(components.KeepDistance(who, 100, 160), wt.V(90, 180), hunter.Entity())
		who.Set(hunter, agent.Entity())
		s.watch(agent, 30, func(at ai.Vec2, _ float64) { expectBetween(t, "the distance", at.Dist(s.spot(hunter)), 45, 165) })
	})
}
