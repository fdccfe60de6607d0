package components_test

import (
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

// pen has a door at D, which is the only way to g.
const pen = `
	a.......#....
	.####...#....
	....#...D..g.
	.b..#...#....
	x.......#....`

func shut(grid *nav.Grid, at ai.Vec2)   { grid.SetCost(grid.CellAt(at), nav.Blocked) }
func reopen(grid *nav.Grid, at ai.Vec2) { grid.SetCost(grid.CellAt(at), 1) }

// churn gives an open cell a cost that it has not had before.
func churn(grid *nav.Grid, at ai.Vec2) { grid.SetCost(grid.CellAt(at), grid.Cost(grid.CellAt(at))+1) }

// redrawn returns a grid's cells with another origin and cell size, and moves the marks to match.
func redrawn(grid *nav.Grid, marks map[rune]ai.Vec2, corner ai.Vec2, cellSize float64) *nav.Grid {
	width, height := grid.Size()
	moved := nav.NewGridAt(corner, width, height, cellSize)
	for i := range width * height {
		cell := nav.Cell{X: i % width, Y: i / width}
		moved.SetCost(cell, grid.Cost(cell))
	}
	for mark, at := range marks {
		marks[mark] = moved.Center(grid.CellAt(at))
	}
	return moved
}

// switchbacks is a square map whose walls, on every fourth row, have gaps at alternate ends.
func switchbacks(side int) *nav.Grid {
	grid := nav.NewGrid(side, side, wt.Cell)
	for y := 3; y < side-1; y += 4 {
		for x := range side - 2 {
			grid.SetCost(nav.Cell{X: x + y/4%2*2, Y: y}, nav.Blocked)
		}
	}
	return grid
}

func centre(x, y int) ai.Vec2 { return wt.V(float64(x)+0.5, float64(y)+0.5).Scale(wt.Cell) }

// hunt spawns an agent that runs root once, with a new thing in the key who.
func hunt(w *wt.World, root ai.Node, from, quarryAt ai.Vec2) (agent *ai.Instance, quarry ai.Entity) {
	agent, quarry = w.Once(root, from, components.Movement), w.Thing(quarryAt)
	who.Set(agent, quarry)
	return agent, quarry
}

// fromFile compiles a root, in a file that also declares walk_failure.
func fromFile(t *testing.T, root string, leaves ...ai.Part) *ai.Graph {
	t.Helper()
	text := strings.Replace(header, "{who:", "{walk_failure: {type: string}, who:", 1) + root
	return wt.Graph(t, wt.Library(t, wt.Files("a.yaml", text), leaves...), "a")
}

func once(w *wt.World, g *ai.Graph, at ai.Vec2) *ai.Instance {
	agent := w.Spawn(g, at, components.Movement)
	agent.SetRunOnce(true)
	return agent
}
