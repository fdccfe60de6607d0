package inspector

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// drawOutline draws only the rows in view, so a large graph costs no more than a small one.
func (in *Inspector) drawOutline(area ui.Rect, view *inspect.View) {
	c, first := &in.canvas, &in.scrolls[outlineTab]
	area.Y, area.H = area.Y+4, area.H-6
	in.listRows(view)
	in.scrollOutline(view, area.H)
	c.add(spot{area: area, scroll: func(rows int) { *first, in.following = *first+rows, false }})

	page := in.rows[*first : *first+rowsIn(in.rows[*first:], area.H)]
	shallowest, deepest := math.MaxInt, 0
	for i := range page {
		shallowest, deepest = min(shallowest, page[i].depth), max(deepest, page[i].depth)
	}
	indent := min(13, area.W*0.3/float64(max(1, deepest-shallowest)))
	left := area
	for i := range page {
		r := &page[i]
		strip := cutTop(&left, r.height())
		x := strip.X + 24 + indent*float64(r.depth-shallowest)
		if r.note != "" {
			c.text(tinted(small, noteColour(r.status)), r.note, x+10, strip.X+strip.W-padding, strip.Y+8)
		} else {
			in.drawRow(strip, x, view, *r)
		}
	}
	c.scrollbar(area, *first, len(page), len(in.rows), func(to int) { *first, in.following = to, false })
}

// rowsIn returns how many of the rows fit in a height.
func rowsIn(rows []row, height float64) int {
	for i := range rows {
		if height -= rows[i].height(); height < 0 {
			return i
		}
	}
	return len(rows)
}

// scrollOutline moves no more than it must to show what is selected or running.
func (in *Inspector) scrollOutline(view *inspect.View, height float64) {
	first, target := &in.scrolls[outlineTab], -1
	if in.revealing {
		target = slices.IndexFunc(in.rows, func(r row) bool { return r.node.Path == in.selected })
	} else if in.following && in.selected == "" {
		for i, r := range in.rows {
			if view.States[r.index].Status == ai.Running {
				target = i
			}
		}
	}
	in.revealing = false
	firstToShow := func(last int) int {
		left := height
		for ; last >= 0 && left >= in.rows[last].height(); last-- {
			left -= in.rows[last].height()
		}
		return last + 1
	}
	if target >= 0 {
		*first = min(target, max(*first, firstToShow(min(target+2, len(in.rows)-1))))
	}
	*first = max(0, min(*first, firstToShow(len(in.rows)-1)))
}

func (in *Inspector) drawRow(area ui.Rect, x float64, view *inspect.View, r row) {
	c, n, s := &in.canvas, r.node, &view.States[r.index]
	y, band := area.Y+area.H/2, ui.Box(area.X+4, area.Y, area.W-12, area.H-1)
	switch {
	case n.Path == in.selected:
		c.fill(band, 4, ui.Border)
	case band.Contains(c.pointer):
		c.fill(band, 4, paint.Fade(ui.Border, 0.5))
	case s.Status == ai.Running:
		c.fill(band, 4, paint.Fade(ui.Accent, 0.1))
	}
	c.add(spot{area: band, name: n.Title, click: func() {
		if in.selected == n.Path {
			in.selected = ""
		} else {
			in.selected, in.scrolls[whyTab] = n.Path, 0
		}
	}})
	in.drawBreakpoint(ui.Box(area.X+4, area.Y, 13, area.H), view.Outline, breakTarget(view, r.index), n.Title)
	if r.foldable {
		c.icon(map[bool]icon{false: iconClosed, true: iconOpen}[r.open], x, y, ui.Muted)
		c.add(spot{area: ui.Box(x-7, area.Y, 26, area.H), name: "fold " + n.Title, click: func() { in.fold(n.Path, !r.whole) }})
	}
	if n.Sort != inspect.Factor {
		symbol, colour := look(view, r.index)
		c.icon(symbol, x+14, y, colour)
		x += 15
	}
	limit := in.drawMeasure(band, view, r) - 8
	title, detail := rowText(view, r)
	x += 10
	if n.Role != "" && (n.Role != "do" || view.Outline[n.Parent].Sort == inspect.Behaviour && r.index != n.Parent+1) {
		x = c.text(tinted(small, violet), n.Role, x, limit, y) + 5
	}
	if n.Graph != "" && r.index > 0 {
		x = c.text(tinted(small, violet), n.Graph, x, (x+limit)/2, y) + 5
	}
	style := body
	if !s.Live() && n.Sort != inspect.Factor {
		style.Colour = paint.Mix(ui.Muted, ui.Bright, 0.35)
	}
	if n.Curve != nil {
		c.text(style, title, x, limit, y-8)
		c.text(small, detail, x, limit, y+9)
		return
	}
	c.text(tinted(small, paint.Mix(faint, ui.Muted, 0.6)), detail, c.text(style, title, x, limit, y)+7, limit, y)
}

func rowText(view *inspect.View, r row) (title, detail string) {
	n, s := r.node, &view.States[r.index]
	switch {
	case n.Sort == inspect.Group && len(s.Facts) > 0:
		return n.Title, joinFacts(s.Facts)
	case n.Sort == inspect.Group && n.Link == nil && s.Decision != "":
		return n.Title, s.Decision
	case !r.open && r.foldable && n.Curve == nil && (n.Sort == inspect.Perception || n.Sort == inspect.Factor):
		return n.Expression, ""
	case !r.open && r.foldable && n.Sort == inspect.Behaviour && strings.HasPrefix(n.Expression, n.Title+"("):
		return n.Title, strings.TrimSuffix(n.Expression[len(n.Title)+1:], ")")
	}
	return n.Title, n.Detail
}

// fold also stops the scrolling, which would carry off what the user has just opened.
func (in *Inspector) fold(path string, open bool) { in.unfolded[path], in.following = open, false }

// drawBreakpoint goes round none, start, failure and both at each click.
func (in *Inspector) drawBreakpoint(area ui.Rect, outline inspect.Outline, i int, title string) {
	start, fail := outline.Breaks(i)
	if start == "" {
		return
	}
	possible := OnStart
	if fail != "" {
		possible |= OnFail
	}
	c, path := &in.canvas, outline[i].Path
	when := in.breakAt(path)
	x, y := area.X+7, area.Y+area.H/2
	if when&OnStart != 0 {
		c.icon(iconDot, x, y, ui.Danger)
	} else if when == 0 && area.Contains(c.pointer) {
		c.icon(iconRing, x, y, ui.Danger)
	}
	if when&OnFail != 0 {
		c.icon(iconCross, x, y, map[bool]color.NRGBA{false: ui.Danger, true: ui.Bright}[when&OnStart != 0])
	}
	c.add(spot{area: area, name: "break " + title, click: func() { in.SetBreak(path, (when+1)&possible) }})
}
