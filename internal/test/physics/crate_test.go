package physics

import (
	"testing"

	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
)

// A crate stands on each c. The grid has them as open ground.
const yard = `
	.........
	.........
	a...c...A
	.........
	.........`

func (g *game) addCrates() {
	for _, at := range g.marks['c'] {
		g.addBox(at, crowdtest.Cell)
	}
}

func TestAWalkGetsRoundACrateThatOnlyThePhysicsKnows(t *testing.T) {
	eachGame(t, yard, func(t *testing.T, g *game) {
		g.addCrates()
		g.send(1, 'a', 'A')
		g.expectAllAcross(t)
	})
}
