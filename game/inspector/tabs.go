package inspector

import (
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

type tab int

const (
	outlineTab tab = iota
	whyTab
	keysTab
	historyTab
	tabCount
)

var tabNames = [tabCount]string{"Outline", "Why", "Keys", "History"}

// paragraph is a text behind a label.
type paragraph struct {
	label, text string
	colour      color.NRGBA
	click       func()
}

func (in *Inspector) drawTabs(area ui.Rect, view *inspect.View, first tab) {
	c, strip, showing := &in.canvas, cutTop(&area, 34), max(in.tab, first)
	x := strip.X + padding
	for t := first; t < tabCount; t++ {
		x = c.button(tabNames[t], noIcon, x, strip.Y+6, t == showing, func() { in.tab = t })
	}
	area.H -= 6
	switch selected := indexOf(view, in.selected); {
	case showing == outlineTab:
		in.drawOutline(area, view)
	case showing == keysTab:
		in.drawList(area, keysTab, area.W*0.36, listKeys(view))
	case showing == historyTab:
		in.drawInterruptionButton(strip, x)
		lines := slices.Collect(in.picked.recorder.Journal(in.Shown()))
		in.drawParagraphs(area, historyTab, 44, len(lines), func(i int) paragraph { return in.recount(lines[i]) })
	case selected >= 0:
		in.drawBreakButtons(strip, x, view.Outline, breakTarget(view, selected))
		in.drawList(area, whyTab, 78, explainNode(view, selected))
	default:
		in.drawList(area, whyTab, 78, in.explainAgent(view))
	}
}

func (in *Inspector) drawInterruptionButton(strip ui.Rect, from float64) {
	var back func()
	if e, ok := in.picked.recorder.Interruption(in.Shown()); ok {
		back = func() { in.goTo(e.Tick, e.Path) }
	}
	for _, label := range [...]string{"Previous interruption", "Interruption"} {
		if x := strip.X + strip.W - padding - buttonWidth(label, noIcon); x >= from {
			in.canvas.button(label, noIcon, x, strip.Y+6, false, back)
			return
		}
	}
}

// breakLabels are the buttons' words for those of [inspect.Outline.Breaks].
var breakLabels = strings.NewReplacer("starts", "Start", "fails", "Fail", "becomes true", "True", "becomes false", "False", "is taken", "Taken", "is chosen", "Chosen")

func (in *Inspector) drawBreakButtons(strip ui.Rect, from float64, outline inspect.Outline, i int) {
	start, fail := outline.Breaks(i)
	labels := strings.Fields(breakLabels.Replace(start + " " + fail))
	c, path, x := &in.canvas, outline[i].Path, strip.X+strip.W-padding+4
	for _, label := range labels {
		x -= buttonWidth(label, noIcon) + 4
	}
	if x < from || len(labels) == 0 {
		return
	}
	if x-small.Width("Break on")-10 > from {
		c.textBefore(small, "Break on", x-6, strip.Y+18)
	}
	for k, label := range labels {
		when, one := in.breakAt(path), OnStart<<k
		x = c.button(label, noIcon, x, strip.Y+6, when&one != 0, func() { in.SetBreak(path, when^one) })
	}
}

func (in *Inspector) drawList(area ui.Rect, t tab, labelWidth float64, list []paragraph) {
	in.drawParagraphs(area, t, labelWidth, len(list), func(i int) paragraph { return list[i] })
}

// drawParagraphs asks for, and wraps, only those in view.
func (in *Inspector) drawParagraphs(area ui.Rect, t tab, labelWidth float64, count int, get func(int) paragraph) {
	const lineHeight = 16
	c, first, left := &in.canvas, &in.scrolls[t], area
	*first = max(0, min(*first, count-1))
	x, limit, next := area.X+padding+labelWidth, area.X+area.W-padding, *first
	if count == 0 {
		c.text(small, "Nothing yet.", area.X+padding, limit, area.Y+9)
	}
	c.add(spot{area: area, scroll: func(rows int) {
		if rows < 0 || next < count {
			*first += rows
		}
	}})
	for next < count && left.H >= lineHeight+2 {
		p := get(next)
		lines := small.Wrap(p.text, limit-x)
		room := int((left.H - 2) / lineHeight)
		strip := cutTop(&left, float64(max(1, min(len(lines), room))*lineHeight+2))
		if p.click != nil {
			band := ui.Box(strip.X+4, strip.Y, strip.W-12, strip.H)
			if c.add(spot{area: band, name: p.text, click: p.click}); band.Contains(c.pointer) {
				c.fill(band, 4, paint.Fade(ui.Border, 0.5))
			}
		}
		c.text(small, p.label, strip.X+padding, x-6, strip.Y+9)
		for i, line := range lines[:min(len(lines), room)] {
			c.text(tinted(small, p.colour), line, x, limit, strip.Y+9+float64(i*lineHeight))
		}
		if len(lines) > room {
			break
		}
		next++
	}
	c.scrollbar(area, *first, next-*first, count, func(to int) { *first = to })
}

func listKeys(view *inspect.View) (list []paragraph) {
	for _, key := range view.Keys {
		list = append(list, paragraph{label: "$" + key.Name, text: key.Text, colour: ui.Bright})
	}
	for _, fact := range view.Facts {
		list = append(list, paragraph{label: fact.Name, text: fact.Text, colour: ui.Bright})
	}
	return list
}

// recount words a line of the journal. A click goes to its tick and its node.
func (in *Inspector) recount(line inspect.Line) paragraph {
	return paragraph{label: strconv.Itoa(line.Tick), text: line.String(), colour: entryColour(&line.Entry), click: func() { in.goTo(line.Tick, line.Path) }}
}

func entryColour(e *inspect.Entry) color.NRGBA {
	switch {
	case e.Type == ai.Transitioned || e.Type == ai.Chose:
		return ui.Accent
	case e.Type == ai.Delivered || e.Type == ai.Restored:
		return violet
	case e.Type == ai.Stopped && e.Status == ai.None:
		return ui.Warning
	case e.Type == ai.Stopped:
		return noteColour(e.Status)
	case e.Type == ai.Started:
		return ui.Bright
	}
	return ui.Muted
}
