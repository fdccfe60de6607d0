package main

import (
	"fmt"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/components"
)

var (
	floor = color.RGBA{20, 24, 34, 255}
	wall  = color.RGBA{62, 70, 92, 255}
	torch = color.RGBA{150, 135, 70, 255}
	red   = color.RGBA{230, 90, 80, 255}
	green = color.RGBA{110, 220, 140, 255}
	blue  = color.RGBA{110, 200, 255, 255}
	brown = color.RGBA{160, 110, 70, 255}
)

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(floor)
	for y, row := range plan {
		for x, mark := range row {
			if mark == '#' {
				vector.FillRect(screen, float32(x*tile), float32(y*tile), tile, tile, wall, false)
			}
		}
	}
	disc(screen, g.marks['D'], reach, wall, "door")
	disc(screen, g.at(g.pot), 8, brown, "coffee")
	for _, guard := range g.guards {
		g.drawGuard(screen, guard)
	}
	disc(screen, g.at(g.thief), radius, green, "")
	if g.score.HasGem {
		disc(screen, g.at(g.thief), 6, blue, "")
	} else {
		disc(screen, g.marks['G'], 6, blue, "gem")
	}
	const status = "WASD sneak, Shift run, F5 save, F9 load, Tab inspect.   Stolen %d, arrests %d\n%s"
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf(status, g.score.Stolen, g.score.Arrests, g.notice), 8, 4)
	g.overlay.Draw(screen)
}

// drawGuard shows what a guard sees, as rows of dots, and its state.
func (g *game) drawGuard(screen *ebiten.Image, guard donburi.Entity) {
	at, senses := g.at(guard), components.Senses.Get(g.world.Entry(guard))
	facing := math.Atan2(senses.Facing.Y, senses.Facing.X)
	for degrees := -senses.Cone / 2; degrees <= senses.Cone/2; degrees += 5 {
		sin, cos := math.Sincos(facing + degrees*math.Pi/180)
		for far := senses.Sight; far > radius; far -= 12 {
			if dot := at.Add(ai.Vec2{X: cos, Y: sin}.Scale(far)); g.grid.LineOfSight(at, dot) {
				vector.FillRect(screen, float32(dot.X), float32(dot.Y), 2, 2, torch, false)
			}
		}
	}
	label := "alert"
	if agent, err := g.brains.Agent(guard); err == nil && !g.score.HasGem {
		label = fsm.Current(agent)
	}
	disc(screen, at, radius, red, label)
}

func disc(screen *ebiten.Image, at ai.Vec2, size float32, fill color.Color, label string) {
	vector.FillCircle(screen, float32(at.X), float32(at.Y), size, fill, true)
	ebitenutil.DebugPrintAt(screen, label, int(at.X)-3*len(label), int(at.Y)+int(size))
}
