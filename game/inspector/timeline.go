package inspector

import (
	"fmt"
	"image/color"
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

const timelineHeight = 64

func (in *Inspector) drawTimeline(area ui.Rect) {
	c := &in.canvas
	c.panel(area)
	earliest, y, right := in.earliest(), area.Y+8, area.X+area.W-padding
	var back func()
	if in.Shown() > earliest {
		back = func() { in.Scrub(in.Shown() - 1) }
	}
	x := c.button("Back", iconBack, area.X+padding, y, false, back)
	if in.paused {
		x = c.button("Play", iconPlay, x, y, true, func() { in.SetPaused(false) })
	} else {
		x = c.button("Pause", iconPause, x, y, false, func() { in.SetPaused(true) })
	}
	x = c.button("Step", iconStep, x, y, false, in.Step)

	// Room for the widest label, so that the track keeps its length while it is dragged.
	label := fmt.Sprintf("tick %d", in.Shown())
	if in.Shown() < in.latest {
		label += fmt.Sprintf(" of %d", in.latest)
	}
	c.textBefore(tinted(small, ui.Bright), label, right, y+12)
	end := right - small.Width(fmt.Sprintf("tick %[1]d of %[1]d", in.latest)) - 14
	in.drawTrack(ui.Box(x+10, y, max(20, end-x-10), buttonHeight), earliest)

	if in.rewound && in.tick < in.latest {
		const resume = "Forget what follows"
		right -= buttonWidth(resume, noIcon)
		c.button(resume, noIcon, right, y+buttonHeight+4, false, in.resumeHere)
	}
	if text, colour := in.caption(); text != "" {
		c.text(tinted(small, colour), text, area.X+padding, right-6, area.Y+area.H-16)
	} else {
		in.drawHints(area.X+padding, right, area.Y+area.H-16)
	}
}

func (in *Inspector) caption() (string, color.NRGBA) {
	switch {
	case in.alarmed:
		return in.notice, ui.Warning
	case in.notice != "":
		return in.notice, ui.Good
	case in.rewound && in.tick != in.cursor:
		return fmt.Sprintf("The panel shows tick %d, but the game could only go to tick %d.", in.cursor, in.tick), ui.Warning
	case in.rewound && in.tick < in.latest:
		return fmt.Sprintf("The game is back at tick %d. F8 plays on from there.", in.tick), ui.Accent
	case in.scrubbing && !in.rewound:
		return "This is the agent's history; the game has not moved. F8 plays on.", ui.Accent
	}
	return "", ui.Muted
}

func (in *Inspector) drawHints(x, limit, y float64) {
	hints := [][2]string{{"F8", "pause"}, {",", "back"}, {".", "step"}, {"/", "find an agent"}}
	if in.paused {
		hints[0][1] = "play"
		hints = append(hints, [2]string{"Arrows", "outline"})
	}
	for _, hint := range hints {
		x = in.canvas.hint(hint[0], hint[1], x, limit, y)
	}
}

// drawTrack draws the history, with a mark for each decision, event, interruption and failure.
func (in *Inspector) drawTrack(area ui.Rect, earliest int) {
	c, span, y := &in.canvas, float64(max(1, in.latest-earliest)), area.Y+area.H/2
	place := func(tick int) float64 { return area.X + area.W*(1-float64(in.latest-tick)/span) }
	c.fill(ui.Box(area.X, y-2, area.W, 4), 2, paint.Fade(ui.Border, 0.7))
	if in.picked != nil {
		first, last := in.picked.recorder.Range()
		from := place(max(first, earliest))
		c.fill(ui.Box(from, y-2, place(last)-from, 4), 2, faint)
		drawn := math.Inf(1)
		for line := range in.picked.recorder.Journal(last) {
			notable := line.Type == ai.Stopped && line.Status != ai.Success || line.Type == ai.Transitioned || line.Type == ai.Chose || line.Type == ai.Delivered
			if x := place(line.Tick); notable && line.Tick >= earliest && drawn-x >= 3 {
				c.fill(ui.Box(x-1, y-6, 2, 12), 0, entryColour(&line.Entry))
				drawn = x
			}
		}
	}
	c.fill(ui.Box(place(in.Shown())-3, y-10, 6, 20), 3, ui.Bright)
	latest := in.latest
	c.add(spot{
		area: ui.Box(area.X-6, area.Y, area.W+12, area.H), name: "timeline",
		drag:   func(to ai.Vec2) { in.Scrub(latest - int(math.Round(span*(1-(to.X-area.X)/area.W)))) },
		scroll: func(ticks int) { in.Scrub(in.Shown() + ticks) },
	})
}
