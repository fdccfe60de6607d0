package duel

import (
	"cmp"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

const (
	sidebarWidth          = scene.Width - arenaWidth
	textLeft, textWidth   = arenaWidth + 24, sidebarWidth - 48
	scoresTop, scoresRoom = 116, 161
	revealTicks           = fight.DecidingTicks * 2 / 3 // until the enemy's choice is lit
)

// drawSidebar shows the enemy's mind from the outside in, and the log.
func drawSidebar(screen *ebiten.Image, f *fight.Fight) {
	ui.Fill(screen, ui.Box(arenaWidth, 0, sidebarWidth, scene.Height), 0, ui.Backdrop)
	ui.Panel(screen, ui.Box(arenaWidth+10, 10, sidebarWidth-20, 420), ui.Border)
	colour, revealed := colourOf(f, fight.Enemy), f.Phase != fight.Deciding || f.PhaseTicks >= revealTicks
	ui.Text{Size: 18, Bold: true, Colour: colour}.Draw(screen, fmt.Sprintf("The %s's mind", f.Name(fight.Enemy)), textLeft, 34)

	state := f.Thought.State
	if f.Phase == fight.Choosing {
		state = f.MachineState(fight.Enemy)
	}
	drawChips(screen, "MACHINE", 68, []string{"combat", "escape", "trapped"}, cmp.Or(state, "combat"), colour)
	drawScores(screen, f, colour, revealed)
	special := ""
	if revealed {
		special = moveNames[f.Fighter(fight.Enemy).Move]
	}
	drawChips(screen, "SPECIAL", 298, []string{moveNames[fight.Heal], moveNames[fight.Steal], moveNames[fight.Recoil]}, special, colour)
	drawHabits(screen, f)
	drawLog(screen, f, ui.Box(arenaWidth+10, 438, sidebarWidth-20, 242))
}

func drawChips(screen *ebiten.Image, title string, y float64, names []string, lit string, colour color.NRGBA) {
	caption.Draw(screen, title, textLeft, y)
	for i, name := range names {
		box, face, style := ui.Box(textLeft+76+83*float64(i), y-11, 78, 22), ui.Backdrop, ui.Text{Size: 13, Align: ui.Centre, Colour: ui.Muted}
		if name == lit {
			face, style.Colour, style.Bold = colour, ui.Backdrop, true
		}
		ui.Fill(screen, box, 11, face)
		style.Draw(screen, name, box.X+box.W/2, y)
	}
}

// scoresStatus says what the scores on show count for. It does not give away a choice that is not yet revealed.
func scoresStatus(f *fight.Fight, revealed bool) string {
	thought, choosing := f.Thought, f.Phase == fight.Choosing
	option := strings.ToLower(thought.Chosen)
	switch {
	case f.Turn == 1 && choosing:
		return "scored once you move"
	case option == "":
		return "not running"
	case thought.GoesOn() && revealed, thought.Kept && !choosing:
		return "committed to " + option
	case thought.Kept:
		return "last turn, it kept to " + option
	case choosing:
		return "last turn's scores"
	}
	return "this turn's scores"
}

func drawScores(screen *ebiten.Image, f *fight.Fight, colour color.NRGBA, revealed bool) {
	thought, grown := f.Thought, 1.0
	if f.Phase == fight.Deciding && thought.Chosen != "" {
		grown = ramp(float64(f.PhaseTicks), 0, revealTicks)
	}
	caption.Draw(screen, "UTILITY", textLeft, 101)
	ui.Text{Size: 13, Align: ui.Right, Colour: ui.Muted}.Draw(screen, scoresStatus(f, revealed), textLeft+textWidth, 101)
	pitch := scoresRoom / float64(max(7, len(thought.Scores)))
	for i, score := range thought.Scores {
		y, fill, style := scoresTop+pitch*(float64(i)+0.5), iron, ui.Text{Size: 14, Colour: ui.Muted}
		if revealed && score.Name == thought.Chosen {
			fill, style = colour, ui.Text{Size: 14, Bold: true}
			ui.Fill(screen, ui.Box(textLeft-6, y-pitch/2, textWidth+12, pitch), 6, paint.Fade(colour, 0.16))
		} else if thought.Chosen == "" {
			fill = ui.Border
		}
		style.Draw(screen, score.Name, textLeft, y)
		ui.Bar(screen, ui.Box(textLeft+76, y-6, 202, 12), score.Value*grown, fill)
		if style.Align = ui.Right; score.Scored {
			style.Draw(screen, fmt.Sprintf("%.2f", score.Value*grown), textLeft+textWidth, y)
		}
	}
}

func drawHabits(screen *ebiten.Image, f *fight.Fight) {
	ui.Fill(screen, ui.Box(textLeft, 324, textWidth, 1), 0, ui.Border)
	caption.Draw(screen, "WHAT IT EXPECTS OF YOU", textLeft, 344)
	habits := f.Fighter(fight.Player).Habits
	for i, habit := range []struct {
		name, answer string
		level        float64
	}{
		{"Melee", "sidesteps", habits.Swings}, {"Ranged", "blocks", habits.Shoots},
		{"Block", "charges", habits.Blocks}, {"Sidestep", "shoots", habits.Sidesteps},
	} {
		x, answer := textLeft+82*float64(i), ui.Text{Size: 12, Colour: paint.Mix(ui.Muted, ui.Warning, 2*habit.level)}
		ui.Text{Size: 14}.Draw(screen, habit.name, x, 369)
		ui.Bar(screen, ui.Box(x, 382, 72, 12), habit.level, ui.Warning)
		answer.Draw(screen, "it "+habit.answer, x, 408)
	}
}

func drawLog(screen *ebiten.Image, f *fight.Fight, box ui.Rect) {
	const shown, pitch = 10, 19.5
	ui.Panel(screen, box, ui.Border)
	caption.Draw(screen, "BATTLE LOG", textLeft, box.Y+21)
	lines := f.Log[max(0, len(f.Log)-shown):]
	for i, line := range lines {
		y, strength := box.Y+46+pitch*float64(i), 0.6
		if line.Turn == lines[len(lines)-1].Turn {
			strength = 1
		}
		if i == 0 || line.Turn != lines[i-1].Turn {
			ui.Text{Size: 12, Align: ui.Right, Colour: ui.Muted}.Draw(screen, strconv.Itoa(line.Turn), textLeft+14, y)
		}
		colour := paint.Mix(colourOf(f, line.Side), ui.Bright, 0.45)
		ui.Text{Size: 14, Colour: paint.Fade(colour, strength)}.Draw(screen, line.Text, textLeft+24, y)
	}
}
