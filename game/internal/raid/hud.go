package raid

import (
	"fmt"
	"image/color"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/raid/fort"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

const (
	headerHeight = 44
	middle       = scene.Width / 2
)

// orders holds the goal of each stage, and a tip that shows as it begins.
var orders = [...]struct{ goal, tip string }{
	fort.SlayOgre:  {"Slay the ogre for the key to the keep", "Red shows where a blow will land: roll out of it. Tall grass hides you, and guards walk round fire."},
	fort.TakeCrown: {"The keep is open: take the crown", "A foe who has not noticed you takes triple damage."},
	fort.HoldOut:   {"Hold out until the boat comes", "Goblins pour from the holes. Unlike guards, they run straight into fire."},
	fort.Escape:    {"The water gate is open: run for the boat", "It is in the south-east corner of the keep."},
	fort.Won:       {goal: "You got away with the crown"},
	fort.Lost:      {goal: "You have fallen"},
}

func clock(ticks int) string {
	seconds := (ticks + sim.TicksPerSecond - 1) / sim.TicksPerSecond
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func (v *view) drawHUD(f *fort.Fort, shown layerSet) {
	if pain := v.effects.pain; pain > 0.05 {
		for _, x := range []float64{0, field.W - 28} {
			ui.Fill(v.screen, ui.Box(x, field.Y, 28, field.H), 0, paint.Fade(ui.Danger, 0.45*pain))
		}
	}
	v.drawHeader(f)
	v.drawLayerKeys(shown)
	if tip := orders[f.Stage].tip; tip != "" && f.StageTicks < 9*sim.TicksPerSecond {
		style := ui.Text{Size: 15, Align: ui.Centre}
		width := style.Width(tip) + 40
		ui.Panel(v.screen, ui.Box(middle-width/2, field.Y+10, width, 36), gold)
		style.Draw(v.screen, tip, middle, field.Y+28)
	}
	if f.Over() && f.StageTicks > 20 {
		v.drawOutcome(f)
	}
	ui.Footer(v.screen, hints...)
}

func (v *view) drawHeader(f *fort.Fort) {
	const y = headerHeight / 2
	caption, figure := ui.Text{Size: 12, Bold: true, Colour: ui.Muted}, ui.Text{Size: 20, Bold: true}
	ui.Fill(v.screen, ui.Box(0, 0, scene.Width, headerHeight), 0, ui.Backdrop)
	health, colour := healthOf(f.Raider()), ui.Good
	if health <= 0.35 {
		colour = ui.Danger
	}
	bar := ui.Box(20, y-8, 200, 16)
	ui.Fill(v.screen, bar.Inset(-1), 7, ui.Border)
	ui.Bar(v.screen, bar, health, paint.Mix(colour, paint.White, v.effects.pain))
	figure.Draw(v.screen, strconv.Itoa(f.Raider().HP), 230, y)
	for i := range fort.MostPots {
		pose := paint.Pose{At: ai.Vec2{X: 300 + 24*float64(i), Y: y}}
		if i >= f.Hero.Pots {
			pose.Tint = paint.Fade(ui.Muted, 0.25)
		}
		v.art.pot.Draw(v.screen, pose)
	}
	goal := orders[f.Stage].goal
	if f.Stage == fort.HoldOut {
		goal += "  " + clock(fort.HoldTicks-f.StageTicks)
	}
	ui.Text{Size: 18, Bold: true, Align: ui.Centre, Colour: gold}.Draw(v.screen, goal, middle, y)
	if f.Alarm {
		ui.Text{Size: 18, Bold: true, Colour: paint.Mix(ui.Danger, paint.White, float64(f.Frame/20%2)/2)}.Draw(v.screen, "ALARM", 930, y)
	}
	caption.Draw(v.screen, "SLAIN", 1050, y)
	figure.Draw(v.screen, strconv.Itoa(f.Kills), 1096, y)
	caption.Draw(v.screen, "TIME", 1170, y)
	figure.Draw(v.screen, clock(f.Ticks), 1210, y)
}

func (v *view) drawLayerKeys(shown layerSet) {
	style, x, y := ui.Text{Size: 13, Bold: true}, 12.0, field.Y+field.H-16
	ui.Fill(v.screen, ui.Box(-10, y-16, 610, 42), 8, paint.Fade(ui.Backdrop, 0.8))
	for i, l := range layers {
		if style.Colour = ui.Muted; shown[i] {
			style.Colour = l.colour
		}
		x += ui.KeyCap(v.screen, strconv.Itoa(i+1), x, y, shown[i]) + 5
		style.Draw(v.screen, l.name, x, y)
		x += style.Width(l.name) + 14
	}
}

func (v *view) drawOutcome(f *fort.Fort) {
	colour, remark := ui.Danger, "Roll out of the red, and throw fire where they must pass."
	if f.Stage == fort.Won {
		colour, remark = ui.Good, fmt.Sprintf("Your best time is %s. Next time they are %.0f%% quicker than at first.", clock(f.Best), 100*(f.Pace()-1))
	}
	line := func(words string, size float64, c color.NRGBA, y float64) {
		ui.Text{Size: size, Bold: size > 15, Align: ui.Centre, Colour: c}.Draw(v.screen, words, middle, y)
	}
	ui.Panel(v.screen, ui.Box(middle-260, 130, 520, 180), colour)
	line(orders[f.Stage].goal, 28, colour, 168)
	line(fmt.Sprintf("%d slain in %s", f.Kills, clock(f.Ticks)), 20, ui.Bright, 208)
	line(remark, 15, ui.Muted, 242)
	ui.Hints(v.screen, middle, 282, ui.Hint{Keys: "R/Enter", Does: "raid again"})
}
