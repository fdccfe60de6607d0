package recipes

import (
	"testing"
	"time"

	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAGoblinTakesOneStepATurnAndStrikesEveryOtherTurn(t *testing.T) {
	grid, marks := worldtest.Map(`
		g....P.
		.......`)

	board := tiles.New(grid, tiles.Options{Diagonal: true})
	options := systems.Options{Map: board}

	g := newGame(t, "A turn-based game", options)
	player, at := g.body(marks['P'], Player), marks['g']
	goblin, _ := g.spawn("goblin", at, components.Senses)

	takeTurn := func(to nav.Cell) {
		transform.SetWorldPosition(player, math.Vec2(grid.Center(to)))
		g.brains.Update(time.Second)
		g.brains.Move(time.Second)
	}

	for turn := 1; turn <= 5; turn++ {
		takeTurn(nav.Cell{X: 6})
		cell := grid.CellAt(positionOf(goblin))
		if cell.X != turn || positionOf(goblin) != grid.Center(cell) {
			t.Fatalf("after turn %d the goblin is at %v", turn, positionOf(goblin))
		}
	}
	g.deeds = nil
	for range 12 {
		takeTurn(nav.Cell{X: 6})
	}
	worldtest.Equal(t, "the number of blows in 12 turns", len(g.deeds), 6)
}
