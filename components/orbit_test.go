package components_test

import (
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

// circle plays while an agent keeps a distance from a centre. It returns the radians gone clockwise, and how often it turned back.
func circle(t *testing.T, s *stage, agent *ai.Instance, centre ai.Entity, seconds, least, most float64) (radians float64, reversals int) {
	t.Helper()
	last, lastTurn := s.spot(agent).Sub(s.At(centre)), 0.0
	s.watch(agent, seconds, func(at ai.Vec2, _ float64) {
		out := at.Sub(s.At(centre))
		expectBetween(t, "the radius", out.Len(), least, most)
		turn := math.Atan2(last.X*out.Y-last.Y*out.X, last.Dot(out))
		if turn*lastTurn < 0 {
			reversals++
		}
		radians, last, lastTurn = radians+turn, out, turn
	})
	return radians, reversals
}

func TestOrbitGoesRoundAtItsRadius(t *testing.T) {
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		for _, test := range []struct {
			node        ai.Node
			from        ai.Vec2
			drift, want float64
		}{
			{components.Orbit(who, 50), wt.V(200, 0), 0, 10},
			{components.Orbit(who, 50).Anticlockwise(), origin, 0, -10},
			{components.Orbit(who, 50), wt.V(0, 20), 30, 9.3},
		} {
			centre := s.puppet(origin, steadily(test.drift, 0))
			agent := s.actor(test.node, test.from, centre)
			s.play(3)
			radians, _ := circle(t, s, agent, centre, 5, 48.5, 51.5)
			expectBetween(t, "the radians", radians, test.want-0.5, test.want+0.5)
		}
	})
}

func TestOrbitTakesAPathToTheCircleAndTurnsBackAtWalls(t *testing.T) {
	atEachTempo(t, walled(400, 300, 20, [4]float64{100, 0, 120, 240}), func(t *testing.T, s *stage) {
		centre := s.Thing(wt.V(160, 120))
		agent := s.actor(components.Orbit(who, 80), wt.V(85, 120), centre)
		s.play(5)
		expectBetween(t, "x", s.spot(agent).X, 120, 400)
		_, reversals := circle(t, s, agent, centre, 12, 77, 83)
		expectBetween(t, "the reversals", float64(reversals), 3, 5)
	})
}

func TestOrbitKeepsMovingInARoomSmallerThanItsCircle(t *testing.T) {
	atEachTempo(t, walled(200, 200, 20), func(t *testing.T, s *stage) {
		agent := s.actor(components.Orbit(wt.V(100, 100), 300), wt.V(120, 100), 0)
		s.play(1)
		s.watch(agent, 10, func(_ ai.Vec2, speed float64) { expectBetween(t, "the speed", speed, 50, 100.01) })
	})
}
