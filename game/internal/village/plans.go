package village

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
)

// mostSteps is how many of a plan's steps a bubble or a card has room for.
const mostSteps = 7

// shownSteps returns the stretch of a plan to show, which has the current step in it.
func shownSteps(craft life.Craft) (from, to int) {
	from = max(0, min(craft.Next-1, len(craft.Steps)-mostSteps))
	return from, min(from+mostSteps, len(craft.Steps))
}

// craftIcon stands in for a step or a fact that a file has added.
func craftIcon(name string) string {
	if icons[name] == nil {
		return life.Work
	}
	return name
}

// drawWideBubble returns the inside of a bubble of any width, which it keeps on the map.
func (v *view) drawWideBubble(dst *ebiten.Image, f figure, width float64, colour color.NRGBA) ui.Rect {
	at := f.at.Add(mapOrigin).Add(xy(0, -48))
	box := ui.Box(math.Round(max(2, min(at.X-width/2, mapWidth-width-2))), math.Round(max(at.Y-12, headerHeight+2)), width, 24)
	for _, tail := range []struct{ y, size float64 }{{19, 0.2}, {14, 0.32}} {
		v.art.dot.Draw(dst, paint.Pose{At: at.Add(xy(0, tail.y)), Scale: tail.size + 0.13, Tint: ink})
		v.art.dot.Draw(dst, paint.Pose{At: at.Add(xy(0, tail.y)), Scale: tail.size, Tint: colour})
	}
	ui.Fill(dst, box.Inset(-1), 12, ink)
	ui.Fill(dst, box, 11, colour)
	return box
}

// drawPlanBubble shows the steps, with those that are done faded and the current one lit, and the cost.
func (v *view) drawPlanBubble(dst *ebiten.Image, f figure) {
	const gap = 19
	from, to := shownSteps(f.craft)
	style, cost := ui.Text{Size: 12, Bold: true, Colour: ink, Align: ui.Right}, fmt.Sprintf("%.0fs", f.craft.Cost)
	box := v.drawWideBubble(dst, f, float64(to-from)*gap+style.Width(cost)+15, paint.White)
	y := centre(box).Y
	for i := from; i < to; i++ {
		pose := paint.Pose{At: xy(box.X+13+float64(i-from)*gap, y), Scale: 0.9}
		if i < f.craft.Next {
			pose.Tint = paint.Fade(paint.White, 0.3)
		} else if i == f.craft.Next {
			v.art.dot.Draw(dst, paint.Pose{At: pose.At, Scale: 1.3, Tint: gold})
		}
		v.art.icons[craftIcon(f.craft.Steps[i])].Draw(dst, pose)
	}
	style.Draw(dst, cost, box.X+box.W-7, y)
}

func (v *view) drawStumpedBubble(dst *ebiten.Image, f figure) {
	style, text := ui.Text{Size: 12, Bold: true, Colour: ink}, "Cannot reach: "+f.craft.Missing
	box := v.drawWideBubble(dst, f, style.Width(text)+38, paint.Mix(paint.White, red, 0.2))
	at := xy(box.X+14, centre(box).Y)
	v.art.icons[craftIcon(f.craft.Missing)].Draw(dst, paint.Pose{At: at})
	v.art.icons["cross"].Draw(dst, paint.Pose{At: at.Add(xy(7, 6)), Scale: 0.55})
	style.Draw(dst, text, box.X+29, at.Y)
}

// drawItinerary numbers the objects that the selected villager's plan has yet to use.
func (v *view) drawItinerary(dst *ebiten.Image) {
	e := v.life.Find(v.life.Selected)
	if e == nil {
		return
	}
	craft, before := v.life.CraftOf(e), map[ai.Entity]float64{}
	_, to := shownSteps(craft)
	for i := craft.Next; i < to; i++ {
		by := craft.By[i]
		if inUse := i == craft.Next && life.Actor.Get(e).Says != ""; inUse || !v.life.World.Valid(donburi.Entity(by)) {
			continue
		}
		at := life.Body.Get(v.life.World.Entry(donburi.Entity(by))).At.Add(mapOrigin).Add(xy(16*before[by]+14, -28))
		v.drawStepNumber(dst, at, i, craft.Next)
		before[by]++
	}
}

func (v *view) drawStepNumber(dst *ebiten.Image, at ai.Vec2, step, current int) {
	colour := linen
	if step == current {
		colour = gold
	}
	v.art.dot.Draw(dst, paint.Pose{At: at, Scale: 1.1, Tint: ink})
	v.art.dot.Draw(dst, paint.Pose{At: at, Scale: 0.95, Tint: colour})
	ui.Text{Size: 12, Bold: true, Colour: ink, Align: ui.Centre}.Draw(dst, strconv.Itoa(step+1), at.X, at.Y)
}
