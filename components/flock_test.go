package components_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

func birds(s *stage, root ai.Node, count int) (flock []*ai.Instance) {
	random := rand.New(rand.NewPCG(3, 3))
	for range count {
		flock = append(flock, s.actor(root, spotIn(random, 250, 250, 350, 350), 0))
	}
	return flock
}

// shape plays a tenth of a second. It returns how well a flock is aligned, from 0 to 1, and the least and the most distance to a nearest neighbour.
func shape(s *stage, flock []*ai.Instance) (aligned, tightest, loneliest float64) {
	before := make([]ai.Vec2, len(flock))
	for i, bird := range flock {
		before[i] = s.spot(bird)
	}
	s.play(0.1)
	var sum ai.Vec2
	tightest = math.Inf(1)
	for i, bird := range flock {
		nearest := math.Inf(1)
		for _, other := range flock {
			if other != bird {
				nearest = min(nearest, s.apart(bird, other.Entity()))
			}
		}
		sum, tightest, loneliest = sum.Add(s.spot(bird).Sub(before[i]).Unit()), min(tightest, nearest), max(loneliest, nearest)
	}
	return sum.Len() / float64(len(flock)), tightest, loneliest
}

func TestAFlockAlignsAndKeepsItsSpacing(t *testing.T) {
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		flock := birds(s, components.Flock(nil), 12)
		s.play(10)
		aligned, tightest, loneliest := shape(s, flock)
		expectBetween(t, "the alignment", aligned, 0.97, 1.01)
		expectBetween(t, "the tightest gap", tightest, 20, 40)
		expectBetween(t, "the widest gap", loneliest, 20, 50)
	})
}

func TestEachRuleOfAFlockHasItsWeight(t *testing.T) {
	play := func(separation, alignment, cohesion float64) (aligned, tightest, loneliest float64) {
		s := newStage(t, tempos[1], nil)
		flock := birds(s, components.Flock(nil).Weights(separation, alignment, cohesion), 12)
		s.play(10)
		return shape(s, flock)
	}
	_, tightest, _ := play(0, 1, 1)
	expectBetween(t, "the tightest gap with no separation", tightest, 0, 10)
	aligned, _, _ := play(1, 0, 1)
	expectBetween(t, "the alignment with none", aligned, 0, 0.8)
	_, _, loneliest := play(1, 0, 0)
	expectBetween(t, "the widest gap with only separation", loneliest, 200, 2000)
}

func TestAFlockTurnsFromWalls(t *testing.T) {
	grid := walled(600, 600, 20, [4]float64{100, 100, 160, 160}, [4]float64{400, 380, 420, 600})
	atEachTempo(t, grid, func(t *testing.T, s *stage) {
		flock, touching, samples := birds(s, components.Flock(nil), 12), 0.0, 0.0
		for range 200 {
			s.play(0.1)
			for _, bird := range flock {
				if samples++; !grid.Fits(s.spot(bird), 6.5) {
					touching++
				}
			}
		}
		expectBetween(t, "the share of time against a wall", touching/samples, 0, 0.03)
	})
}

func TestAFlockHeedsOnlyTheNearestOfItsOwnThatAreInSight(t *testing.T) {
	north, south := wt.V(330, 260), wt.V(330, 370)
	for name, test := range map[string]struct {
		node       string
		walls      [][4]float64
		prey, rest []ai.Vec2
		drawn      float64 // the sign of its pull, down the screen
	}{
		"a tag":        {"{flock: Prey}", nil, []ai.Vec2{south}, []ai.Vec2{north, north}, 1},
		"all movers":   {"{flock: }", nil, []ai.Vec2{south}, []ai.Vec2{north, north}, -1},
		"a list":       {"{flock: Kin, neighbours: 1}", nil, nil, []ai.Vec2{south, north, south}, -1},
		"the nearest":  {"{flock: Prey, neighbours: 1}", nil, []ai.Vec2{south, north, south}, nil, -1},
		"all of a tag": {"{flock: Prey}", nil, []ai.Vec2{south, north, south}, nil, 1},
		"too far":      {"{flock: Prey, within: 60}", nil, []ai.Vec2{south}, nil, 0},
		"a wall":       {"{flock: Prey}", [][4]float64{{0, 340, 600, 360}}, []ai.Vec2{south}, nil, 0},
	} {
		t.Run(name, func(t *testing.T) {
			w := newStage(t, tempos[0], walled(600, 600, 20, test.walls...)).World
			var kin []ai.Entity
			for _, at := range test.prey {
				w.Thing(at, components.Movement, prey)
			}
			for _, at := range test.rest {
				kin = append(kin, w.Thing(at, components.Movement))
			}
			list := ai.List("Kin", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return append(list, kin...) })
			agent := once(w, fromFile(t, test.node, components.Tagged("Prey", prey), list), wt.V(300, 300))
			body(w, agent).Heading = wt.V(1, 0)
			w.Run(1)
			wt.Equal(t, "the sign of its pull", wt.V(0, w.At(agent.Entity()).Y-300).Unit().Y, test.drawn)
		})
	}
}

func TestAFlockMixedWithAWalkGoesThereSpacedOut(t *testing.T) {
	atEachTempo(t, nil, func(t *testing.T, s *stage) {
		flock := birds(s, components.Mix(components.Flock(nil), components.MoveTo(wt.V(5000, 300))).Weights(1, 0.5), 12)
		s.play(10)
		_, tightest, _ := shape(s, flock)
		expectBetween(t, "the tightest gap", tightest, 15, 40)
		expectNear(t, s.World, flock[0], wt.V(1150, 300), 250)
	})
}

func TestASolidFlockDoesNotJamInCorners(t *testing.T) {
	withEachBody(t, walled(600, 600, 20, [4]float64{100, 100, 160, 160}), func(t *testing.T, s *stage) {
		flock, flown := birds(s, components.Flock(nil), 12), 0.0
		s.play(10)
		for _, bird := range flock {
			s.watch(bird, 2, func(_ ai.Vec2, speed float64) { flown += speed * s.frame.Seconds() })
		}
		expectBetween(t, "the mean speed", flown/24, 50, 100)
	})
}
