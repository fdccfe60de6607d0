package main

import (
	"fmt"
	"image/color"
	_ "image/png"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

const movementPoints = 4

var (
	inReach = color.RGBA{20, 60, 70, 70}
	blood   = color.RGBA{240, 70, 70, 255}
)

func loadSheet(path string) (*ebiten.Image, error) {
	sheet, _, err := ebitenutil.NewImageFromFileSystem(files, path)
	return sheet, err
}

func (g *game) Draw(screen *ebiten.Image) {
	for _, layer := range g.level.Layers {
		for _, placed := range layer.Tiles {
			g.drawGround(screen, placed.Tile, placed.Cell)
		}
	}
	g.drawGround(screen, g.stairs.Tile, g.level.CellAt(g.stairs.At))
	if g.showReach {
		g.drawReach(screen)
	}
	for e, who := range world.Each(g.brains.World(), creature) {
		if g.visible[g.cellOf(e)] {
			at, side := g.shownAt(e), g.board.CellSize()
			if g.drawTile(screen, who.Tile, at, 1); who.Health < who.Full {
				vector.FillRect(screen, float32(at.X-side/2), float32(at.Y+side/2-2), float32(side)*float32(who.Health)/float32(who.Full), 2, blood, false)
			}
		}
	}
	news := strings.Join(g.news, " ")
	if g.isWon() {
		news = "You have found the stairs! Press Enter to play again."
	} else if g.isLost() {
		news += " Press Enter to try again."
	}
	const status = "Health %d   Turn %d      Find the stairs. Arrows or WASD and QEZC step and strike, Space waits, R shows your reach.\n%s"
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf(status, g.stats(g.hero).Health, g.turns, news), 8, screen.Bounds().Dy()-statusRoom+2)
}

// shownAt returns where to draw a creature, which glides into its cell.
func (g *game) shownAt(e ai.Entity) ai.Vec2 {
	from, to, steps := world.Get(g.brains.World(), e, components.Movement).Step()
	if !steps {
		from, to = g.cellOf(e), g.cellOf(e)
	}

	if e == g.hero { // the game moves the hero itself
		from = g.heroFrom
	}

	share := min(float64(g.frames)/glideFrames, 1)
	return g.level.Center(from).Scale(1 - share).Add(g.level.Center(to).Scale(share))
}

// drawReach marks the cells that the hero could get to in a few turns, with how many.
func (g *game) drawReach(screen *ebiten.Image) {
	isBarred := func(c nav.Cell) bool { return !g.remembered[c] || g.visible[c] && g.occupants.Has(c) }
	g.reach.Build(g.board, g.cellOf(g.hero), movementPoints, isBarred)
	for cell, points := range g.reach.Cells() {
		at, side := g.level.Center(cell), g.board.CellSize()
		vector.FillRect(screen, float32(at.X-side/2+1), float32(at.Y-side/2+1), float32(side-2), float32(side-2), inReach, false)
		ebitenutil.DebugPrintAt(screen, fmt.Sprint(points), int(at.X)-4, int(at.Y)-8)
	}
}

// drawGround draws what is in view brightly, and what is remembered dimly.
func (g *game) drawGround(screen *ebiten.Image, tile *level.Tile, cell nav.Cell) {
	if g.visible[cell] {
		g.drawTile(screen, tile, g.level.Center(cell), 1)
	} else if g.remembered[cell] {
		g.drawTile(screen, tile, g.level.Center(cell), 0.4)
	}
}

func (g *game) drawTile(screen *ebiten.Image, tile *level.Tile, middle ai.Vec2, light float32) {
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(middle.X-tile.Size.X/2, middle.Y-tile.Size.Y/2)
	options.ColorScale.Scale(light, light, light, 1)
	screen.DrawImage(g.sheet.SubImage(tile.Source).(*ebiten.Image), &options)
}
