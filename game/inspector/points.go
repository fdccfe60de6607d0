package inspector

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/tactics"
)

// dropColours tell the reasons for dropping a point apart.
var dropColours = [...]color.NRGBA{paint.RGB(0xff5a5a), paint.RGB(0xffa23d), paint.RGB(0xff7ad9), paint.RGB(0xa98bff), paint.RGB(0xb8c2d0)}

// plotOf returns the points of the selected node, or else those that the agent weighed last, or nil.
func (in *Inspector) plotOf(view *inspect.View) *ai.Plot {
	if view == nil {
		return nil
	}
	if i := view.Outline.Find(in.selected); i >= 0 && view.States[i].Plot != nil {
		return view.States[i].Plot
	}
	return view.LatestPlot()
}

// markPoints draws a pick's points, and returns a legend. A better score is larger and greener.
func (in *Inspector) markPoints(plot *ai.Plot) (legend []legendLine) {
	least, most := math.Inf(1), math.Inf(-1)
	for _, p := range plot.Points {
		if p.Dropped == "" {
			least, most = min(least, p.Score), max(most, p.Score)
		}
	}
	legend = []legendLine{{text: "scored from " + scoreText(least) + " to " + scoreText(most), icon: iconDot, colour: ui.Good}}
	for _, p := range plot.Points {
		at, line := in.project(p.At), 0
		if p.Dropped == "" {
			in.drawScore(at, (p.Score-least+1e-9)/(most-least+1e-9))
		} else {
			if line = slices.IndexFunc(legend[1:], func(l legendLine) bool { return l.text == p.Dropped }) + 1; line == 0 {
				line = len(legend)
				legend = append(legend, legendLine{text: p.Dropped, icon: iconCross, colour: dropColours[(line-1)%len(dropColours)]})
			}
			in.canvas.fill(ui.Box(at.X-6, at.Y-6, 12, 12), 6, paint.Fade(ui.Backdrop, 0.7))
			in.canvas.icon(iconCross, at.X, at.Y, legend[line].colour)
		}
		legend[line].count++
	}
	in.labelPoints(plot)
	return slices.DeleteFunc(legend, func(l legendLine) bool { return l.count == 0 })
}

// drawScore draws a point whose score is a share of the way from the worst to the best.
func (in *Inspector) drawScore(at ai.Vec2, share float64) {
	radius, worst := 3+int(math.Round(3*share)), paint.RGB(0x3f7fe0)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	dot := ui.Box(at.X-float64(radius), at.Y-float64(radius), float64(2*radius), float64(2*radius))
	in.canvas.fill(dot.Inset(-2), radius+2, paint.Fade(ui.Backdrop, 0.7))
	in.canvas.fill(dot, radius, color.NRGBA{mix(worst.R, ui.Good.R), mix(worst.G, ui.Good.G), mix(worst.B, ui.Good.B), 255})
}

// labelPoints writes by the chosen point, and by the one under the pointer.
func (in *Inspector) labelPoints(plot *ai.Plot) {
	var hovered *ai.PlotPoint
	nearest := 12.0
	for i, p := range plot.Points {
		at := in.project(p.At)
		if p.Chosen {
			in.drawRing(at, 10, ui.Bright)
			in.drawTag(pointText(p), at.Sub(ai.Vec2{Y: 22}), ui.Good)
		} else if distance := at.Dist(in.canvas.pointer); distance < nearest {
			hovered, nearest = &plot.Points[i], distance
		}
	}
	if hovered != nil {
		in.drawTag(pointText(*hovered), in.project(hovered.At).Sub(ai.Vec2{Y: 18}), ui.Bright)
	}
}

func pointText(p ai.PlotPoint) string {
	switch score := scoreText(p.Score); {
	case p.Chosen:
		return "picked: " + score
	case p.Passed:
		return score + ", passed"
	case p.Dropped == "":
		return score + ", not tested further"
	case p.Scored:
		return score + ", " + p.Dropped
	}
	return p.Dropped
}

func scoreText(score float64) string {
	if math.Abs(score) >= 100 {
		return strconv.FormatFloat(score, 'f', 0, 64)
	}
	return strconv.FormatFloat(score, 'g', 3, 64)
}

// legendLine says what one sort of mark means, and how many there are.
type legendLine struct {
	text   string
	icon   icon
	colour color.NRGBA
	count  int
}

// drawLegend stands in the lower left corner of an area.
func (in *Inspector) drawLegend(legend []legendLine, area ui.Rect) {
	const lineHeight, width = 17, 230
	if len(legend) == 0 || area.W < width {
		return
	}
	height := float64(lineHeight*len(legend) + 10)
	box := ui.Box(area.X, area.Y+area.H-height, width, height)
	in.canvas.fill(box, 8, paint.Fade(ui.Backdrop, 0.85))
	for i, line := range legend {
		y := box.Y + 5 + lineHeight*(float64(i)+0.5)
		in.canvas.icon(line.icon, box.X+14, y, line.colour)
		in.canvas.text(small, strconv.Itoa(line.count)+"  "+line.text, box.X+26, box.X+box.W-6, y)
	}
}

// markReservations rings what the agent and its allies have reserved.
func (in *Inspector) markReservations(agent *ai.Instance) {
	w := in.brains.World()
	for _, r := range tactics.Reservations(w) {
		colour := ui.Good
		if !tactics.Allied(w, r.Agent, agent.Entity()) {
			continue
		} else if r.Agent != agent.Entity() {
			colour = ui.Warning
		}
		ring := arc(r.At, r.Radius, 0, 2*math.Pi)
		for i, p := range ring {
			ring[i] = in.project(p)
		}
		in.canvas.line(1.2, colour, ring...)
	}
}
