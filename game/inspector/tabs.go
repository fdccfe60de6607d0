package inspector

import (
	"fmt"
	"image/color"
	"strconv"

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
		lines := in.picked.journal.until(in.Shown())
		in.drawParagraphs(area, historyTab, 44, len(lines), func(i int) paragraph { return in.recount(&lines[len(lines)-1-i]) })
	case selected >= 0:
		in.drawBreakButtons(strip, x, &view.Outline[actor(view, selected)])
		in.drawList(area, whyTab, 78, explainNode(view, selected))
	default:
		in.drawList(area, whyTab, 78, in.explainAgent(view))
	}
}

func (in *Inspector) drawBreakButtons(strip ui.Rect, from float64, n *inspect.Node) {
	labels := [2]string{"Start", "Fail"}
	if n.Sort == inspect.Perception {
		labels = [2]string{"True", "False"}
	} else if n.Sort != inspect.Behaviour {
		return
	}
	c, when := &in.canvas, in.breakpoints[n.Path]
	x := strip.X + strip.W - padding - buttonWidth(labels[0], noIcon) - buttonWidth(labels[1], noIcon) - 4
	if x < from {
		return
	}
	if x-small.Width("Break on")-10 > from {
		c.textBefore(small, "Break on", x-6, strip.Y+18)
	}
	for i, b := range [2]Break{OnStart, OnFail} {
		x = c.button(labels[i], noIcon, x, strip.Y+6, when&b != 0, func() { in.SetBreak(n.Path, when^b) })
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
func (in *Inspector) recount(line *journalLine) paragraph {
	p := paragraph{label: strconv.Itoa(line.Tick), text: line.text, colour: entryColour(&line.Entry)}
	if line.last > line.Tick && line.last <= in.Shown() {
		p.text += fmt.Sprintf(" (%d times, to tick %d)", line.count, line.last)
	}
	tick, path := line.Tick, line.Path
	p.click = func() {
		in.Scrub(tick)
		in.selected, in.revealing, in.scrolls[historyTab] = path, true, 0
	}
	return p
}

func entryColour(e *inspect.Entry) color.NRGBA {
	switch {
	case e.Type == ai.Transitioned || e.Type == ai.Chose:
		return ui.Accent
	case e.Type == ai.Delivered:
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
