package components_test

import (
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

func TestFollowMatchesASteadyLeadersPace(t *testing.T) {
	for name, test := range map[string]struct {
		node  ai.Node
		place ai.Vec2 // from a leader that goes down the screen
	}{
		"within": {components.Follow(who).Within(40), wt.V(0, -40)},
		"offset": {components.Follow(who).Offset(wt.V(-20, 30)), wt.V(-30, -20)},
	} {
		t.Run(name, func(t *testing.T) {
			atEachTempo(t, nil, func(t *testing.T, s *stage) {
				for _, pace := range []float64{8, 60} {
					velocity := wt.V(0, pace)
					leader := s.puppet(origin, func() ai.Vec2 { return velocity })
					agent := s.actor(test.node, wt.V(0, -90), leader)
					s.play(4)
					s.watch(agent, 3, func(_ ai.Vec2, speed float64) { expectBetween(t, "the speed", speed, 0.97*pace, 1.03*pace) })
					expectNear(t, s.World, agent, s.At(leader).Add(test.place), 1)
					velocity = ai.Vec2{}
					s.play(2)
					s.watch(agent, 1, func(_ ai.Vec2, speed float64) { expectBetween(t, "the speed at rest", speed, 0, 0) })
					expectNear(t, s.World, agent, s.At(leader).Add(test.place), 10)
				}
			})
		})
	}
}

func TestFollowDoesNotStopBehindALeaderThatMovesInJerks(t *testing.T) {
	s, frame := newStage(t, tempo{frame: time.Second / 144}, nil), 0
	leader := s.puppet(origin, func() ai.Vec2 {
		frame++
		return wt.V(float64(frame%4/3)*200, 0)
	})
	agent := s.actor(components.Follow(who), wt.V(-50, 0), leader)
	s.play(2)
	s.watch(agent, 2, func(_ ai.Vec2, speed float64) { expectBetween(t, "the speed", speed, 40, 60) })
}

func TestFollowKeepsMovingRoundWalls(t *testing.T) {
	grid := walled(400, 400, 20, [4]float64{0, 100, 300, 120}, [4]float64{100, 220, 400, 240})
	for name, node := range map[string]ai.Node{"within": components.Follow(who).Within(50), "offset": components.Follow(who).Offset(wt.V(-40, 20))} {
		t.Run(name, func(t *testing.T) {
			atEachTempo(t, grid, func(t *testing.T, s *stage) {
				leader := s.actor(components.MoveTo(wt.V(350, 350)).Speed(50), wt.V(90, 50), 0)
				agent := s.actor(node, wt.V(30, 50), leader.Entity())
				s.play(1)
				s.watch(agent, 13, func(at ai.Vec2, speed float64) {
					expectBetween(t, "the speed", speed, 3, 100.01)
					expectBetween(t, "the distance", at.Dist(s.spot(leader)), 12, 75)
				})
			})
		})
	}
}

func TestFollowGoesRoundAWallToALeaderJustBehindIt(t *testing.T) {
	grid := walled(200, 300, 20, [4]float64{100, 0, 120, 240})
	atEachTempo(t, grid, func(t *testing.T, s *stage) {
		agent := s.actor(components.Follow(wt.V(130, 30)).Within(50), wt.V(90, 30), 0)
		s.play(7)
		expectNear(t, s.World, agent, wt.V(128, 80), 5)
	})
}

func TestAnOffsetInAWallFallsInBehindTheLeader(t *testing.T) {
	atEachTempo(t, walled(900, 100, 20, [4]float64{200, 0, 600, 40}, [4]float64{200, 60, 600, 100}), func(t *testing.T, s *stage) {
		leader := s.puppet(wt.V(50, 50), steadily(50, 0))
		agent := s.actor(components.Follow(who).Offset(wt.V(0, 35)), wt.V(30, 80), leader)
		s.play(8)
		expectNear(t, s.World, agent, s.At(leader).Add(wt.V(-35, 0)), 5)
		s.play(7)
		expectNear(t, s.World, agent, s.At(leader).Add(wt.V(0, 35)), 1)
	})
}

func TestAJumpOfTheLeaderIsNotTakenForSpeed(t *testing.T) {
	s := newStage(t, tempos[1], nil)
	leader := s.Thing(origin)
	agent := s.actor(components.Follow(who).Offset(wt.V(-30, 0)), wt.V(-30, 0), leader)
	s.play(1)
	s.Put(leader, wt.V(0, 200))
	s.play(4)
	expectNear(t, s.World, agent, wt.V(-30, 200), 4)
}
