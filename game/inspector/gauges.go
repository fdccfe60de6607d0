package inspector

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// drawMeasure draws a row's score, curve or time at its right end, and returns where that begins.
func (in *Inspector) drawMeasure(area ui.Rect, view *inspect.View, r row) float64 {
	c, s := &in.canvas, &view.States[r.index]
	right, y := area.X+area.W-6, area.Y+area.H/2
	gauge := ui.Box(right-106, y-4, 70, 8)
	switch {
	case s.Scored:
		c.textBefore(tinted(small, ui.Bright), score(s.Value), right, y)
	case r.node.Curve != nil:
	case s.Live():
		return c.textBefore(tinted(small, ui.Accent), timeIn(view, s), right, y)
	default:
		return right
	}
	colour := ui.Muted
	if s.Live() {
		colour = ui.Accent
	} else if r.node.Sort == inspect.Factor {
		colour = violet
	}
	if r.node.Curve != nil {
		in.drawCurve(ui.Box(gauge.X, area.Y+3, gauge.W, area.H-6), view, r.index)
	} else if s.Value >= 0 && s.Value <= 1 {
		c.bar(gauge, s.Value, colour)
	}
	return gauge.X
}

// drawCurve plots a factor against its input, and marks where they are now.
func (in *Inspector) drawCurve(area ui.Rect, view *inspect.View, i int) {
	c, curve := &in.canvas, view.Outline[i].Curve
	c.fill(area, 3, ui.Surface)
	plot, from, to := area.Inset(5), curve[0].X, curve[len(curve)-1].X
	place := func(p ai.Vec2) ai.Vec2 {
		return ai.Vec2{X: plot.X + plot.W*max(0, min(1, (p.X-from)/(to-from))), Y: plot.Y + plot.H*(1-max(0, min(1, p.Y)))}
	}
	points := make([]ai.Vec2, len(curve))
	for j, p := range curve {
		points[j] = place(p)
	}
	c.line(1.5, violet, points...)
	if input := childOf(view, i, inspect.Factor); input >= 0 && view.States[input].Scored && view.States[i].Scored {
		at := place(ai.Vec2{X: view.States[input].Value, Y: view.States[i].Value})
		c.line(1, paint.Fade(ui.Warning, 0.5), ai.Vec2{X: at.X, Y: area.Y + area.H}, at)
		c.icon(iconDot, at.X, at.Y, ui.Warning)
	}
}

// look returns the symbol and colour of a node's status. Old results are dim.
func look(view *inspect.View, i int) (icon, color.NRGBA) {
	if n := &view.Outline[i]; n.Sort == inspect.Group && !view.States[i].Live() {
		if condition := childOf(view, i, inspect.Perception); condition >= 0 && view.Outline[condition].Role == "when" && !view.States[i].Fresh {
			i = condition
		}
	}
	s := &view.States[i]
	symbol, colour := iconIdle, faint
	switch perceives := view.Outline[i].Sort == inspect.Perception; {
	case s.Status == ai.Running:
		return iconPlay, ui.Accent
	case s.Status == ai.Paused:
		return iconPause, ui.Warning
	case s.Status == ai.Success && perceives:
		symbol, colour = iconDot, ui.Good
	case s.Status == ai.Failure && perceives:
		symbol, colour = iconRing, ui.Danger
	case s.Status == ai.Success:
		symbol, colour = iconTick, ui.Good
	case s.Status == ai.Failure:
		symbol, colour = iconCross, ui.Danger
	case s.Interrupted:
		symbol, colour = iconInterrupted, ui.Warning
	}
	if !s.Fresh && (s.Ended == 0 || view.Time-s.Ended >= time.Second) {
		colour = paint.Mix(colour, faint, 0.55)
	}
	return symbol, colour
}

func noteColour(status ai.Status) color.NRGBA {
	switch status {
	case ai.Success:
		return ui.Good
	case ai.Failure:
		return paint.Mix(ui.Danger, ui.Bright, 0.3)
	}
	return ui.Muted
}

func timeIn(view *inspect.View, s *inspect.State) string {
	if s.Earlier {
		return "≥ " + seconds(view.Time-s.Since)
	}
	return seconds(view.Time - s.Since)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1fs", max(0, d).Seconds()) }

// score writes a number in about four characters.
func score(x float64) string {
	if size := math.Abs(x); size >= 1e5 {
		return strconv.FormatFloat(x, 'e', 0, 64)
	} else if size >= 10 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'f', 2, 64)
}
