package tanks

import (
	"fmt"
	"image/color"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/tanks/battle"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

const (
	headerHeight = 44
	middle       = scene.Width / 2
)

var (
	caption = ui.Text{Size: 12, Bold: true, Colour: ui.Muted}
	figure  = ui.Text{Size: 22, Bold: true}
)

func drawHUD(screen *ebiten.Image, b *battle.Battle, pain float64) {
	if pain > 0.05 {
		drawPain(screen, pain)
	}
	drawHeader(screen, b, pain)
	switch b.Phase {
	case battle.Countdown:
		left := (battle.CountdownTicks-b.PhaseTicks-1)/sim.TicksPerSecond + 1
		drawBanner(screen, fmt.Sprintf("Round %d", b.Round), strconv.Itoa(left), tips[(b.Round-1)%len(tips)], ui.Accent)
	case battle.Fighting:
		if t := float64(b.PhaseTicks) / 40; t < 1 {
			ui.Text{Size: 56, Bold: true, Align: ui.Centre, Shadow: true, Colour: paint.Fade(ui.Bright, 2*(1-t))}.Draw(screen, "Fight!", middle, 356)
		}
	case battle.Cleared:
		drawBanner(screen, fmt.Sprintf("Round %d cleared", b.Round), fmt.Sprintf("+%d", b.RoundBonus()), "The next round is tougher.", ui.Good)
	case battle.GameOver:
		if b.PhaseTicks > 45 { // let the explosion be seen first
			drawBanner(screen, fmt.Sprintf("Destroyed in round %d", b.Round), fmt.Sprintf("%d points", b.Score), "", ui.Danger)
			ui.Hints(screen, middle, 418, ui.Hint{Keys: "R/Enter", Does: "play again"})
		}
	}
}

var tips = []string{
	"You are the blue tank. Hold Space to fire.",
	"Red barrels hurt every tank near them.",
	"Enemies can take the repair kits too.",
	"Click an enemy that you fear to change its mind.",
	"Crates stop two shells. Mud halves your speed.",
}

func drawBanner(screen *ebiten.Image, title, large, remark string, colour color.NRGBA) {
	ui.Panel(screen, ui.Box(middle-190, 272, 380, 176), colour)
	ui.Text{Size: 22, Bold: true, Align: ui.Centre, Colour: colour}.Draw(screen, title, middle, 304)
	ui.Text{Size: 56, Bold: true, Align: ui.Centre}.Draw(screen, large, middle, 360)
	ui.Text{Size: 15, Align: ui.Centre, Colour: ui.Muted}.Draw(screen, remark, middle, 418)
}

func drawHeader(screen *ebiten.Image, b *battle.Battle, pain float64) {
	const y = headerHeight / 2
	ui.Fill(screen, ui.Box(0, 0, scene.Width, headerHeight), 0, ui.Backdrop)
	player, colour := b.PlayerTank(), ui.Accent
	if player.Fraction() <= 0.35 {
		colour = ui.Danger
	}
	caption.Draw(screen, "ARMOUR", 20, y)
	bar := ui.Box(86, y-8, 240, 16)
	ui.Fill(screen, bar.Inset(-1), 7, ui.Border)
	ui.Bar(screen, bar, player.Fraction(), paint.Mix(colour, paint.White, pain))
	figure.Draw(screen, strconv.Itoa(player.HP), 338, y)
	for _, item := range []struct {
		name  string
		value int
		x     float64
	}{{"ROUND", b.Round, 530}, {"ENEMIES", len(b.Enemies), 660}, {"SCORE", b.Score, 990}, {"BEST", b.Best, 1150}} {
		caption.Draw(screen, item.name, item.x, y)
		figure.Draw(screen, strconv.Itoa(item.value), item.x+caption.Width(item.name)+10, y)
	}
}

// drawPain reddens the edges of the map.
func drawPain(screen *ebiten.Image, pain float64) {
	const width = 40
	field := ui.Box(0, headerHeight, scene.Width, scene.Height-headerHeight-ui.FooterHeight)
	for _, edge := range []ui.Rect{
		ui.Box(0, field.Y, field.W, width),
		ui.Box(0, field.Y+field.H-width, field.W, width),
		ui.Box(0, field.Y+width, width, field.H-2*width),
		ui.Box(field.W-width, field.Y+width, width, field.H-2*width),
	} {
		ui.Fill(screen, edge, 0, paint.Fade(ui.Danger, 0.4*pain))
	}
}
