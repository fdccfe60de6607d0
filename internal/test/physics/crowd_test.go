package physics

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
)

const seeds = 8

func eachGame(t *testing.T, drawing string, test func(*testing.T, *game)) {
	for _, how := range []drive{beforeStep, inCallback} {
		for seed := range seeds {
			t.Run(fmt.Sprintf("%s/seed %d", how, seed), func(t *testing.T) { test(t, newGame(drawing, seed, how)) })
		}
	}
}

// mostOverlap is a share of two radii.
const mostOverlap = 0.02

// expectAllAcross checks that every walk succeeds, on the other side of the map's middle.
func (g *game) expectAllAcross(t *testing.T) {
	t.Helper()
	width, _ := g.grid.Size()
	middle := float64(width) * crowdtest.Cell / 2
	var sides []bool
	for _, w := range g.walkers {
		sides = append(sides, math.Signbit(w.at().X-middle))
	}
	g.finish(2 * time.Minute)
	t.Logf("done after %.1f s of play; the deepest overlap was %.1f%%", g.now.Seconds(), 100*g.overlap)
	for i, w := range g.walkers {
		if w.agent.Status() != ai.Success || math.Signbit(w.at().X-middle) == sides[i] {
			t.Errorf("walker %d is at %.0f: %v %s", i, w.at(), w.agent.Status(), components.LastWalkFailure(w.agent))
		}
	}
	if g.overlap > mostOverlap {
		t.Errorf("two bodies overlapped by %.2f of their radii; want at most %v", g.overlap, mostOverlap)
	}
}

func TestThirtyGetThroughADoor(t *testing.T) {
	eachGame(t, crowdtest.Door, func(t *testing.T, g *game) {
		g.send(30, 'a', 'A')
		g.expectAllAcross(t)
	})
}

func TestTenPassTenInADoor(t *testing.T) {
	eachGame(t, crowdtest.Door, func(t *testing.T, g *game) {
		g.send(10, 'a', 'A')
		g.send(10, 'b', 'B')
		g.expectAllAcross(t)
	})
}
