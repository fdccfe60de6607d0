package inspector

import (
	"fmt"
	"image"
	"math"
	"math/bits"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/world"
)

const (
	leastTint   = 5 // the narrowest block, on screen
	tintChunk   = 8 // blocks are sampled in whole squares of this side, so most pans need no new sample
	tintOpacity = 0.38
)

// islandTints is a sample of a grid's islands, kept until the grid, the radius or the view changes.
type islandTints struct {
	islandsKey
	blocks image.Rectangle
	stride int

	runs    []islandRun
	colours map[int]int // from an island to its place in palette
	corners [len(palette)][]ai.Vec2
}

// islandsKey is what the islands' numbers depend on.
type islandsKey struct {
	revision uint64
	radius   float64
}

// islandRun is blocks side by side on one island, from left up to right.
type islandRun struct{ island, y, left, right int }

func (in *Inspector) drawIslands(grid *nav.Grid, view gridView) (caption string) {
	radius, whose := 0.0, ". Pick an agent to use its own"
	if s := in.picked; s != nil && s.present() {
		whose = ": " + s.name + " has no Movement"
		if body := world.Get(in.brains.World(), s.agent.Entity(), components.Movement); body != nil {
			radius, whose = body.Radius, ", that of "+s.name
			if body.Mover != "" {
				whose += ", which moves as " + body.Mover
			}
		}
	}
	t := &in.layers.islands
	t.refresh(grid, view, radius)
	for i := range t.corners {
		t.corners[i] = t.corners[i][:0]
	}
	columns, rows := grid.Size()
	shift := standingOffset(grid, radius) - 0.5
	corner := func(x, y int) ai.Vec2 {
		return in.project(gridPoint(grid, float64(min(x*t.stride, columns))+shift, float64(min(y*t.stride, rows))+shift))
	}
	for _, run := range t.runs {
		quads := &t.corners[t.colours[run.island]]
		*quads = append(*quads, corner(run.left, run.y), corner(run.right, run.y), corner(run.left, run.y+1), corner(run.right, run.y+1))
	}
	for i, corners := range t.corners {
		in.canvas.quads(paint.Fade(palette[i], tintOpacity), corners)
	}
	return fmt.Sprintf("Islands for radius %.4g%s.", radius, whose)
}

// standingOffset returns where in a cell paths put a body: at the corner if
// its diameter rounds up to an even number of cells, and else in the middle.
func standingOffset(grid *nav.Grid, radius float64) float64 {
	const rounding = 1e-9
	if span := math.Ceil(2*radius/grid.CellSize() - rounding); span > 1 && math.Mod(span, 2) == 0 {
		return 0
	}
	return 0.5
}

func (t *islandTints) refresh(grid *nav.Grid, view gridView, radius float64) {
	blocks, stride := view.blocks(leastTint)
	if key := (islandsKey{grid.Revision(), radius}); key != t.islandsKey || t.colours == nil {
		t.islandsKey, t.colours = key, map[int]int{}
	} else if stride == t.stride && blocks.In(t.blocks) {
		return
	}
	chunks := coarsen(blocks, tintChunk)
	t.blocks, t.stride = image.Rectangle{Min: chunks.Min.Mul(tintChunk), Max: chunks.Max.Mul(tintChunk)}, stride
	t.colour(t.sample(grid))
}

// sample finds the runs, and returns each island's neighbours: those next to it in a row or a column, walls aside.
func (t *islandTints) sample(grid *nav.Grid) (neighbours map[int][]int) {
	t.runs, neighbours = t.runs[:0], map[int][]int{}
	meet := func(last *int, island int) {
		if *last != 0 && *last != island {
			neighbours[island], neighbours[*last] = append(neighbours[island], *last), append(neighbours[*last], island)
		}
		*last = island
	}
	offset, above := standingOffset(grid, t.radius), make([]int, t.blocks.Dx())
	for y := t.blocks.Min.Y; y < t.blocks.Max.Y; y++ {
		before := 0
		for x := t.blocks.Min.X; x < t.blocks.Max.X; x++ {
			c, open := standIn(grid, x, y, t.stride)
			if !open {
				continue
			}
			island := grid.Island(gridPoint(grid, float64(c.X)+offset, float64(c.Y)+offset), t.radius)
			if island == 0 {
				continue
			}
			if last := len(t.runs) - 1; island == before && t.runs[last].right == x {
				t.runs[last].right++
			} else {
				t.runs = append(t.runs, islandRun{island, y, x, x + 1})
			}
			meet(&before, island)
			meet(&above[x-t.blocks.Min.X], island)
		}
	}
	return neighbours
}

// colour gives each island a colour that its neighbours lack. It keeps the one that it had, if it can.
func (t *islandTints) colour(neighbours map[int][]int) {
	done := map[int]bool{}
	for _, run := range t.runs {
		if done[run.island] {
			continue
		}
		done[run.island] = true
		var taken uint
		for _, other := range neighbours[run.island] {
			if colour, ok := t.colours[other]; ok {
				taken |= 1 << colour
			}
		}
		colour, had := t.colours[run.island]
		if !had {
			colour = len(t.colours) % len(palette)
		}
		if taken>>colour&1 != 0 {
			colour = bits.TrailingZeros(^taken) % len(palette)
		}
		t.colours[run.island] = colour
	}
}
