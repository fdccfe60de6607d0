package components_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

// sweepFlee runs a flight from each of many starts, and tells how near to the threat each came.
func sweepFlee(t *testing.T, grid *nav.Grid, radius, until float64, draw func(*rand.Rand) (from, threat ai.Vec2), check func(from, threat, end ai.Vec2, nearest float64) bool) {
	t.Helper()
	random := rand.New(rand.NewPCG(7, 7))
	for i := 0; i < 188; {
		from, threat := draw(random)
		if !grid.Fits(from, radius) || from.Dist(threat) < 20 {
			continue
		}
		s := newStage(t, tempos[i%len(tempos)], grid)
		agent, nearest := s.actor(components.Flee(threat).Until(until), from, 0), math.Inf(1)
		body(s.World, agent).Radius = radius
		s.finish(agent, 12, func() { nearest = min(nearest, s.spot(agent).Dist(threat)) })
		if i++; agent.Status() != ai.Success || !check(from, threat, s.spot(agent), nearest) {
			t.Errorf("from %v, with the threat at %v and %v: %v at %v, having come within %.0f", from, threat, s.tempo, agent.Status(), s.spot(agent), nearest)
		}
	}
}

func spotIn(random *rand.Rand, left, top, right, bottom float64) ai.Vec2 {
	return wt.V(left+random.Float64()*(right-left), top+random.Float64()*(bottom-top))
}

func keptClear(from, threat, _ ai.Vec2, nearest float64) bool {
	return nearest > 0.6*min(from.Dist(threat), 30)
}

func TestFleeGetsAwayFromAnywhereInAnEmptyRoom(t *testing.T) {
	for _, size := range [][2]float64{{32, 10}, {20, 0}, {4, 12}, {320, 6}} {
		t.Run(fmt.Sprint("cell and radius ", size), func(t *testing.T) {
			sweepFlee(t, walled(640, 640, size[0]), size[1], 300, func(random *rand.Rand) (from, threat ai.Vec2) {
				from = spotIn(random, 0, 0, 200, 640)
				return from, from.Add(spotIn(random, 0, -100, 150, 100))
			}, keptClear)
		})
	}
}

func TestFleeTakesTheDoor(t *testing.T) {
	for _, size := range [][2]float64{{20, 6}, {20, 18}, {10, 0}, {5, 14}} {
		t.Run(fmt.Sprint("cell and radius ", size), func(t *testing.T) {
			grid := walled(700, 240, size[0], [4]float64{240, 0, 260, 60}, [4]float64{240, 100, 260, 240})
			sweepFlee(t, grid, size[1], 320, func(random *rand.Rand) (from, threat ai.Vec2) {
				return spotIn(random, 0, 0, 240, 240), spotIn(random, 60, 60, 180, 180)
			}, func(from, threat, end ai.Vec2, nearest float64) bool {
				return end.X > 260 && keptClear(from, threat, end, nearest)
			})
		})
	}
}

// loop is a corridor round a block, with a way out at its top right.
func loop() *nav.Grid {
	return walled(900, 260, 20, [4]float64{60, 60, 240, 200}, [4]float64{300, 60, 900, 260})
}

func TestFleeGoesTheLongWayIfTheThreatIsOnTheShortOne(t *testing.T) {
	sweepFlee(t, loop(), 6, 350, func(random *rand.Rand) (from, threat ai.Vec2) {
		return spotIn(random, 0, 0, 100, 60), spotIn(random, 140, 10, 180, 50)
	}, func(from, threat, _ ai.Vec2, nearest float64) bool { return nearest > 0.9*min(from.Dist(threat), 80) })
}

func TestFleeSlipsPastTheThreatIfThatIsTheOnlyWay(t *testing.T) {
	atEachTempo(t, walled(800, 120, 20), func(t *testing.T, s *stage) {
		agent := s.actor(components.Flee(wt.V(120, 40)), wt.V(20, 30), 0)
		s.finish(agent, 7, func() { expectBetween(t, "the distance", s.spot(agent).Dist(wt.V(120, 40)), 50, 320) })
		wt.Equal(t, "the status", agent.Status(), ai.Success)
	})
}

func TestACorneredAgentStandsAtTheBestPlaceUntilADoorOpens(t *testing.T) {
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		grid := walled(700, 200, 20, [4]float64{200, 0, 220, 200})
		s.SetGrid(grid)
		agent := s.actor(components.Flee(wt.V(60, 70)), wt.V(30, 30), 0)
		s.play(1)
		wt.Equal(t, "whether it shows a path", len(components.Path(agent)) > 0, true)
		s.play(4)
		expectNear(t, s.World, agent, wt.V(194, 194), 2)
		s.watch(agent, 5, func(_ ai.Vec2, speed float64) { expectBetween(t, "the speed", speed, 0, 0) })
		wt.Equal(t, "the status", agent.Status(), ai.Running)
		reopen(grid, wt.V(210, 10))
		s.finish(agent, 6)
		wt.Equal(t, "the status with a door", agent.Status(), ai.Success)
	})
}

func TestFleeDoesNotRunThroughAThreatThatFillsADeadEnd(t *testing.T) {
	atEachTempo(t, walled(800, 20, 20), func(t *testing.T, s *stage) {
		agent := s.actor(components.Flee(wt.V(100, 10)), wt.V(70, 10), 0)
		s.play(2)
		s.watch(agent, 3, func(at ai.Vec2, _ float64) { expectBetween(t, "x", at.X, 5.9, 7.5) })
	})
}

func TestFleeSettlesWhenNowhereIsFarEnough(t *testing.T) {
	atEachTempo(t, walled(1000, 1000, 4), func(t *testing.T, s *stage) {
		agent := s.actor(components.Flee(wt.V(400, 400)).Until(1e9), wt.V(450, 420), 0)
		s.play(14)
		expectNear(t, s.World, agent, wt.V(994, 994), 2)
		s.watch(agent, 2, func(_ ai.Vec2, speed float64) { expectBetween(t, "the speed", speed, 0, 0) })
	})
}

func TestFleeStaysAheadOfASlowerHunterInARoom(t *testing.T) {
	atEachTempo(t, walled(480, 480, 20, [4]float64{200, 200, 280, 280}), func(t *testing.T, s *stage) {
		hunter := s.actor(components.Chase(who).Speed(60), wt.V(150, 150), 0)
		agent := s.actor(components.Flee(who).Until(1000), wt.V(90, 100), hunter.Entity())
		who.Set(hunter, agent.Entity())
		s.watch(agent, 40, func(at ai.Vec2, _ float64) { expectBetween(t, "the distance", at.Dist(s.spot(hunter)), 25, 700) })
	})
}

func TestFleeGoesRoundDearGround(t *testing.T) {
	grid := walled(600, 400, 20)
	for y := 6; y < 14; y++ {
		grid.SetCost(nav.Cell{X: 10, Y: y}, 100)
	}
	s := newStage(t, tempos[1], grid)
	agent := s.actor(components.Flee(wt.V(100, 200)), wt.V(150, 200), 0)
	s.finish(agent, 5, func() { expectBetween(t, "the ground's cost", grid.Cost(grid.CellAt(s.spot(agent))), 1, 1) })
	wt.Equal(t, "the status", agent.Status(), ai.Success)
}
