package main

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ebimiso/ebimiso/ai"
)

const (
	margin      = 40
	arenaTop    = 44
	curveTop    = arenaTop + side + 30
	curveHeight = 150
	curvePoints = 200 // at most

	leastReward, mostReward = -1, 2
)

var (
	backdrop    = color.RGBA{22, 24, 30, 255}
	floor       = color.RGBA{40, 45, 54, 255}
	faint       = color.RGBA{80, 86, 98, 255}
	archerColor = color.RGBA{235, 235, 225, 255}
	pupilColor  = color.RGBA{245, 160, 60, 255}
	hunterColor = color.RGBA{90, 190, 245, 255}
)

func (g *game) Layout(int, int) (width, height int) {
	return 2*side + 3*margin, curveTop + curveHeight + 50
}

// corner returns where an arena's top left corner is on the screen.
func (g *game) corner(m *match) ai.Vec2 {
	if m == g.pupil {
		return ai.Vec2{X: margin, Y: arenaTop}
	}
	return ai.Vec2{X: side + 2*margin, Y: arenaTop}
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(backdrop)
	title, speed, learning := "The pupil learns by table as you watch", "F fast", "L stop learning"
	if frozen.Get(g.pupil.agent) {
		title, learning = "The pupil is frozen, and only uses its table", "L learn on"
	}
	if g.fast {
		speed = "F slow"
	}
	g.drawMatch(screen, g.pupil, title, pupilColor)
	g.drawMatch(screen, g.hunter, "The hunter runs a network that was trained with PPO", hunterColor)
	keys := fmt.Sprintf("%s    %s    R forget all    Tab inspect the %s    E inspect the other", speed, learning, g.inspected.id)
	ebitenutil.DebugPrintAt(screen, keys, margin, curveTop+curveHeight+26)
	g.overlay.Draw(screen)
}

func (g *game) drawMatch(screen *ebiten.Image, m *match, title string, tint color.Color) {
	corner := g.corner(m)
	ebitenutil.DebugPrintAt(screen, title+"\n"+m.summary(), int(corner.X), arenaTop-38)
	vector.FillRect(screen, float32(corner.X), arenaTop, side, side, floor, false)
	drawBody(screen, corner.Add(m.archer), archerColor)
	drawBody(screen, corner.Add(m.enemy()), tint)
	if m.arrowFlies() {
		tip := corner.Add(m.arrow)
		drawLine(screen, tip.Sub(m.arrowWay.Scale(14)), tip, 2, archerColor)
	}
	drawCurve(screen, m, corner.X, tint)
}

// drawCurve plots the mean reward of recent rounds, from the first round to the latest.
func drawCurve(screen *ebiten.Image, m *match, left float64, tint color.Color) {
	rounds := len(m.rewards)
	span := max(rounds, recent)
	place := func(round int, reward float64) ai.Vec2 {
		height := (max(reward, leastReward) - leastReward) / (mostReward - leastReward)
		return ai.Vec2{X: left + side*float64(round)/float64(span), Y: curveTop + curveHeight*(1-height)}
	}
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("Mean reward of the last %d rounds", recent), int(left), curveTop-20)
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%12s", fmt.Sprint("round ", span)), int(left)+side-72, curveTop+curveHeight+2)
	for reward := leastReward; reward <= mostReward; reward++ {
		from := place(0, float64(reward))
		drawLine(screen, from, place(span, float64(reward)), 1, faint)
		ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%2d", reward), int(left)-18, int(from.Y)-8)
	}
	stride := rounds/curvePoints + 1
	for round := 1; round+stride <= rounds; round += stride {
		drawLine(screen, place(round, m.meanReward(round)), place(round+stride, m.meanReward(round+stride)), 2, tint)
	}
}

func drawBody(screen *ebiten.Image, at ai.Vec2, tint color.Color) {
	vector.FillCircle(screen, float32(at.X), float32(at.Y), radius, tint, true)
}

func drawLine(screen *ebiten.Image, from, to ai.Vec2, width float32, tint color.Color) {
	vector.StrokeLine(screen, float32(from.X), float32(from.Y), float32(to.X), float32(to.Y), width, tint, false)
}
