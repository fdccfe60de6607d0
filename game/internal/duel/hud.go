package duel

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

var (
	caption   = ui.Text{Size: 12, Bold: true, Colour: ui.Muted}
	resultBox = ui.Box(middle-175, 108, 350, 124)
)

// moveNames are what the screen calls the moves.
var moveNames = map[fight.Move]string{
	fight.Strike: "Strike", fight.Shoot: "Shoot", fight.Charge: "Charge", fight.Unleash: "Unleash",
	fight.Block: "Block", fight.Sidestep: "Sidestep", fight.Recoil: "Recoil", fight.Heal: "Heal", fight.Steal: "Life steal",
	fight.Run: "Run", fight.Escape: "Escape", fight.Stumble: "Stumble", fight.Struggle: "Struggle", fight.Hesitate: "Hesitate",
}

func drawHUD(screen *ebiten.Image, f *fight.Fight) {
	drawBars(screen, f, fight.Player, ui.Box(16, 14, 350, 86))
	drawBars(screen, f, fight.Enemy, ui.Box(arenaWidth-366, 14, 350, 86))
	ui.Text{Size: 26, Bold: true, Align: ui.Centre, Shadow: true}.Draw(screen, fmt.Sprintf("Turn %d", f.Turn), middle, 42)
	ui.Text{Size: 14, Align: ui.Centre, Colour: ui.Muted}.Draw(screen, fmt.Sprintf("Foe %d of %d", f.Rank+1, len(fight.Foes)), middle, 72)
	if f.Phase == fight.Over {
		if f.PhaseTicks >= fight.ResultTicks {
			drawResult(screen, f)
		}
		return
	}
	words, colour := prompt(f)
	style := ui.Text{Size: 17, Bold: true, Align: ui.Centre, Colour: colour}
	width := style.Width(words) + 36
	ui.Fill(screen, ui.Box(middle-width/2, 470, width, 32), 16, paint.Fade(ui.Backdrop, 0.85))
	style.Draw(screen, words, middle, 486)
}

func drawBars(screen *ebiten.Image, f *fight.Fight, side fight.Side, box ui.Rect) {
	one := f.Fighter(side)
	ui.Fill(screen, box, 10, paint.Fade(ui.Backdrop, 0.8))
	left, width := box.X+14, box.W-28
	ui.Text{Size: 18, Bold: true, Colour: colourOf(f, side)}.Draw(screen, f.Name(side), left, box.Y+19)
	ui.Text{Size: 16, Bold: true, Align: ui.Right}.Draw(screen, fmt.Sprintf("%d / %d", one.Health, one.MaxHealth), left+width, box.Y+19)

	bar, colour := ui.Box(left, box.Y+35, width, 18), ui.Good
	if one.Fraction() <= 0.3 {
		colour = ui.Danger
	}
	ui.Bar(screen, bar, one.Fraction()+draining(f, side)/float64(one.MaxHealth), ui.Bright)
	level := bar.Inset(1)
	level.W *= one.Fraction()
	ui.Fill(screen, level, 6, colour)

	for i := range fight.MaxMana {
		pip := ui.Border
		if i < one.Mana {
			pip = mana
		}
		ui.Fill(screen, ui.Box(left+25*float64(i), box.Y+62, 22, 11), 4, pip)
	}
	ui.Text{Size: 14, Bold: true, Align: ui.Right, Colour: mana}.Draw(screen, fmt.Sprintf("%d mana", one.Mana), left+width, box.Y+67)
}

// draining returns how much health, just lost, still shows on a side's bar.
func draining(f *fight.Fight, side fight.Side) float64 {
	t, lost := sinceImpact(f), f.Beat.Damage
	if f.Phase != fight.Acting || t < 0 || f.Fighter(side).Health == 0 {
		return 0
	}
	if side == f.Beat.Side {
		lost = f.Beat.Backlash
	}
	return float64(lost) * (1 - ramp(t, 10, 30))
}

// prompt returns the line under the fighters.
func prompt(f *fight.Fight) (string, color.NRGBA) {
	foe, name := f.Fighter(fight.Enemy), f.Name(fight.Enemy)
	switch {
	case f.Phase == fight.Deciding:
		return fmt.Sprintf("%s against...", moveNames[f.Fighter(fight.Player).Move]), ui.Bright
	case f.Phase == fight.Acting:
		return fmt.Sprintf("%s against %s", moveNames[f.Fighter(fight.Player).Move], moveNames[foe.Move]), ui.Bright
	case foe.Charging:
		return fmt.Sprintf("The %s is charging. Block, or risk a sidestep!", name), ui.Warning
	case foe.Move == fight.Run:
		return fmt.Sprintf("The %s is making a run for it!", name), ui.Warning
	case trapped(f):
		return fmt.Sprintf("The %s is trapped and cannot fight back.", name), ui.Good
	case f.Turn == 1:
		return "Pick a move. Your foe picks at the same time, and learns your habits.", ui.Bright
	}
	return "Your move", ui.Bright
}

func drawResult(screen *ebiten.Image, f *fight.Fight) {
	title, colour := "Victory", ui.Good
	remark := fmt.Sprintf("The %s fell in %d turns.", f.Name(fight.Enemy), f.Turn)
	next := "face the " + fight.Foes[f.NextRank()].Name
	switch f.Result {
	case fight.Lost:
		title, colour, next = "Defeat", ui.Danger, "try again"
		remark = "Vary your moves, and watch what it expects."
	case fight.Fled:
		title, colour = "It got away", ui.Warning
		remark = fmt.Sprintf("The %s fled, and the way is clear.", f.Name(fight.Enemy))
	}
	if f.NextRank() < f.Rank {
		title, colour, next = "Champion", gold, "play again"
	}
	ui.Panel(screen, resultBox, colour)
	ui.Text{Size: 34, Bold: true, Align: ui.Centre, Colour: colour}.Draw(screen, title, middle, resultBox.Y+32)
	ui.Text{Size: 15, Align: ui.Centre}.Draw(screen, remark, middle, resultBox.Y+67)
	ui.Hints(screen, middle, resultBox.Y+99, ui.Hint{Keys: "Enter", Does: next, Lit: true})
}
