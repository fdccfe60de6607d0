package physics

import (
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
)

// A crate stands on each c. The grid has them as open ground.
const (
	yard = `
		.........
		.........
		a...c...A
		.........
		.........`
	twoDoors = `
		....#....
		a...c...A
		....#....
		....#....
		.........`
	oneDoor = `
		....#....
		a...c...A
		....#....`
)

func (g *game) addCrates() {
	for _, at := range g.marks['c'] {
		g.addBox(at, crowdtest.Cell)
	}
}

func TestAWalkGetsRoundACrateThatOnlyThePhysicsKnows(t *testing.T) {
	for name, drawing := range map[string]string{"in the open": yard, "by another door": twoDoors} {
		t.Run(name, func(t *testing.T) {
			eachGame(t, drawing, func(t *testing.T, g *game) {
				g.addCrates()
				g.send(1, 'a', 'A')
				g.expectAllAcross(t)
			})
		})
	}
}

func TestAWalkThatACrateSealsOffFailsAsBlocked(t *testing.T) {
	eachGame(t, oneDoor, func(t *testing.T, g *game) {
		g.addCrates()
		g.send(1, 'a', 'A')
		g.finish(time.Minute)
		w := g.walkers[0]
		t.Logf("done after %.1f s of play", g.now.Seconds())
		if why := components.LastWalkFailure(w.agent); w.agent.Status() != ai.Failure || why != components.Blocked {
			t.Errorf("the walk is at %.0f: %v %q; want it blocked", w.at(), w.agent.Status(), why)
		}
	})
}
