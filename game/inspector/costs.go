package inspector

import (
	"strconv"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/systems"
)

// costs is the state of the panel that says where the AI's time goes.
type costs struct {
	shown   bool
	started *systems.Behaviours // whose profiling the panel turned on, and so turns off
}

// keepProfiling profiles while the panel can be seen. It leaves alone a game that profiles by itself.
func (in *Inspector) keepProfiling() {
	c, wanted := &in.costs, in.costs.shown && in.open
	if c.started != nil && (!wanted || c.started != in.brains) {
		c.started.SetProfiling(false)
		c.started = nil
	}
	if wanted && c.started == nil {
		if _, on := in.brains.Profile(); !on {
			in.brains.SetProfiling(true)
			c.started = in.brains
		}
	}
}

const costRow = 16

// drawCosts draws the panel in the top corner of an area, away from the side panel.
func (in *Inspector) drawCosts(area ui.Rect) {
	profile, _ := in.brains.Profile()
	type section struct {
		title string
		rows  []ai.Cost
	}
	sections := []section{{"Stages", profile.Stages}, {"Modules", profile.Modules}, {"Graphs", profile.Graphs}, {"Nodes", profile.Nodes}}
	rows := 2
	for i, most := range [...]int{5, 4, 4, 8} {
		sections[i].rows = sections[i].rows[:min(len(sections[i].rows), most)]
		rows += 1 + len(sections[i].rows)
	}
	c, panel := &in.canvas, ui.Box(area.X, area.Y, min(area.W, 400), min(area.H, float64(rows*costRow+2*padding)))
	if in.onLeft {
		panel.X += area.W - panel.W
	}
	c.panel(panel)
	panel = panel.Inset(padding)
	line := func(style ui.Text, cells [4]string) (strip ui.Rect) {
		if panel.H < costRow {
			return strip
		}
		strip = cutTop(&panel, costRow)
		y, right := strip.Y+costRow/2, strip.X+strip.W
		c.text(style, keepEnd(style, cells[0], strip.W-165), strip.X, right-160, y)
		for i, cell := range cells[1:] {
			c.textBefore(style, cell, right-float64(2-i)*54, y)
		}
		return strip
	}
	line(small, [4]string{"In a frame, of the last 60", "mean ms", "worst", "calls"})
	if len(profile.Stages) == 0 {
		line(small, [4]string{"Play on to measure."})
		return
	}
	line(tinted(small, ui.Bright), [4]string{"All the AI", milliseconds(profile.Frame.Mean), milliseconds(profile.Frame.Worst)})
	for i, s := range sections {
		line(tinted(small, ui.Accent), [4]string{s.title})
		for _, cost := range s.rows {
			cells := [4]string{cost.Name, milliseconds(cost.Mean), milliseconds(cost.Worst)}
			if i >= 2 {
				cells[3] = strconv.FormatFloat(cost.Calls, 'f', 0, 64)
			}
			strip := line(tinted(small, ui.Bright), cells)
			share := min(float64(cost.Mean)/float64(max(profile.Frame.Mean, 1)), 1)
			c.fill(ui.Box(strip.X, strip.Y+1, (strip.W-165)*share, strip.H-2), 2, paint.Fade(ui.Accent, 0.25))
		}
	}
}

func milliseconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds()*1e3, 'f', 3, 64) }

// keepEnd shortens a path from the front, since its end says most.
func keepEnd(style ui.Text, path string, width float64) string {
	for rest := []rune(path); len(rest) > 1 && style.Width(path) > width; path = "…" + string(rest) {
		rest = rest[1:]
	}
	return path
}
