package main

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	"github.com/ebimiso/ebimiso/internal/test/astar"
)

func TestContendersAgreeOnCosts(t *testing.T) {
	for _, l := range withCostlyVariants(ownLevels(96, 20)) {
		grid, yardstick := l.Grid(1), ground.NewFlood(l.Terrain)
		ours, theirs := searcher{grid: grid}, baseline{Finder: astar.New(grid)}
		for _, q := range l.queries {
			yardstick.From(q.from)
			want := yardstick.DistanceTo(q.to)
			if got := theirs.shortest(q); math.Abs(got-want) > 1e-6 {
				t.Errorf("%s, %v: A* gives %v, and the flood %v", l.name, q, got, want)
			}
			found := ours.find(q)
			if got := astar.Cost(grid, middleOf(q.from), ours.path); !found || got > want+1e-6 {
				t.Errorf("%s, %v: Find gives %v, %v, and the flood %v", l.name, q, got, found, want)
			}
		}
	}
}

func TestFloodsCoverTheMapsAndPatchesAFifth(t *testing.T) {
	for _, l := range withCostlyVariants(ownLevels(256, 1)) {
		var open, flooded, costly float64
		yardstick := ground.NewFlood(l.Terrain)
		for i, cost := range l.Costs {
			if cost != nav.Blocked {
				open++
			}
			if cost > 1 {
				costly++
			}
			if !math.IsInf(yardstick.DistanceTo(nav.Cell{X: i % l.Width, Y: i / l.Width}), 1) {
				flooded++
			}
		}
		if share := open / float64(len(l.Costs)); share < 0.5 || share > 0.95 || flooded < 0.95*open {
			t.Errorf("%s: of %d cells, %v are open and %v flooded", l.name, len(l.Costs), open, flooded)
		}
		if l.isCostly && (math.Abs(costly/open-0.2) > 0.02 || slices.Max(l.Costs) != 10) || !l.isCostly && costly > 0 {
			t.Errorf("%s: %v of %v open cells are costly, up to %v", l.name, costly, open, slices.Max(l.Costs))
		}
	}
}

// Each search panics on a wrong answer.
func TestObstaclesGetTheAnswersThatTheyExpect(t *testing.T) {
	for _, newObstacle := range []func(int) obstacle{pennedGoals, splitMap, evenDoors, costlyDoors} {
		o := newObstacle(64)
		for i := range obstacleQueries {
			o.search(i)
		}
	}
}

func TestAWarmFinderAllocatesNothing(t *testing.T) {
	for _, l := range withCostlyVariants(ownLevels(64, 10)) {
		s := searcher{grid: l.Grid(1)}
		if allocations := allocs.Steady(func() {
			for _, q := range l.queries {
				s.expect(q, true)
			}
		}); allocations != 0 {
			t.Errorf("%s: %v allocations", l.name, allocations)
		}
	}
}

func TestThePeerFindsEquallyCheapPaths(t *testing.T) {
	for _, l := range withCostlyVariants(ownLevels(64, 10)) {
		library, yardstick := newPeer(l.Terrain), ground.NewFlood(l.Terrain)
		for _, q := range l.queries {
			yardstick.From(q.from)
			path := library.find(q, time.Minute)
			if got, want := path.Cost(library.stepCost), yardstick.DistanceTo(q.to); path == nil || math.Abs(got-want) > 1e-6 {
				t.Errorf("%s, %v: fzipp/astar gives %v, and the flood %v", l.name, q, got, want)
			}
		}
		if library.find(farthestQuery(l.queries), -time.Second) != nil {
			t.Errorf("%s: it went on past its deadline", l.name)
		}
	}
}
