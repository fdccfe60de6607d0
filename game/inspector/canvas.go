package inspector

import (
	"image/color"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// canvas is one picture of the overlay as a list, in the overlay's own units,
// with the spots that answer the mouse. Making it needs no graphics.
type canvas struct {
	shapes  []shape
	spots   []spot
	scale   float64 // pixels to a unit
	pointer ai.Vec2
	mesh    mesh
}

// shape is a text, an icon, a line through points, the area within them, or else a rectangle.
type shape struct {
	area   ui.Rect
	colour color.NRGBA
	radius int
	text   string
	style  ui.Text
	icon   icon
	points []ai.Vec2
	width  float64 // of a line
	batch  batch
}

// batch says that a shape's points are many small figures, drawn at once.
type batch uint8

const (
	noBatch      batch = iota
	segmentBatch       // two points each
	quadBatch          // four each: two along the top, then two along the bottom
)

// spot is an area that hides the game from the mouse, and may do more.
type spot struct {
	area   ui.Rect
	name   string
	click  func()
	drag   func(to ai.Vec2)
	scroll func(rows int)
}

// The overlay's own colours, beside the shared ones.
var (
	faint  = paint.RGB(0x66748a)
	violet = paint.RGB(0xc3a6ff)
)

var (
	body    = ui.Text{Size: 13, Colour: ui.Bright}
	small   = ui.Text{Size: 12, Colour: ui.Muted}
	heading = ui.Text{Size: 17, Bold: true, Colour: ui.Bright}
)

func tinted(style ui.Text, colour color.NRGBA) ui.Text {
	style.Colour = colour
	return style
}

func (c *canvas) reset(scale float64) {
	clear(c.spots)
	c.shapes, c.spots, c.scale = c.shapes[:0], c.spots[:0], scale
}

// find returns the topmost spot under the pointer that fits, or nil.
func (c *canvas) find(fits func(*spot) bool) *spot {
	for i := range slices.Backward(c.spots) {
		if s := &c.spots[i]; s.area.Contains(c.pointer) && fits(s) {
			return s
		}
	}
	return nil
}

func (c *canvas) add(s spot) { c.spots = append(c.spots, s) }

func (c *canvas) fill(area ui.Rect, radius int, colour color.NRGBA) {
	c.shapes = append(c.shapes, shape{area: area, radius: radius, colour: colour})
}

// panel draws a surface that the mouse cannot reach through.
func (c *canvas) panel(area ui.Rect) {
	c.fill(area, 8, ui.Border)
	c.fill(area.Inset(1), 7, ui.Backdrop)
	c.add(spot{area: area})
}

func (c *canvas) icon(i icon, x, y float64, colour color.NRGBA) {
	c.shapes = append(c.shapes, shape{area: ui.Box(x, y, 0, 0), icon: i, colour: colour})
}

// line with a width of 0 fills the fan from the first point to the others.
func (c *canvas) line(width float64, colour color.NRGBA, points ...ai.Vec2) {
	if len(points) > 1 {
		c.shapes = append(c.shapes, shape{points: points, width: width, colour: colour})
	}
}

// boldSegments draws a line between each pair of points, so that it shows against any background.
func (c *canvas) boldSegments(colour color.NRGBA, ends []ai.Vec2) {
	if len(ends) > 0 {
		c.shapes = append(c.shapes, shape{points: ends, batch: segmentBatch, width: 3.8, colour: paint.Fade(ui.Backdrop, 0.85)})
	}
	c.segments(colour, ends)
}

// segments is boldSegments with no dark outline.
func (c *canvas) segments(colour color.NRGBA, ends []ai.Vec2) {
	if len(ends) > 0 {
		c.shapes = append(c.shapes, shape{points: ends, batch: segmentBatch, width: 1.4, colour: colour})
	}
}

func (c *canvas) quads(colour color.NRGBA, corners []ai.Vec2) {
	if len(corners) > 0 {
		c.shapes = append(c.shapes, shape{points: corners, batch: quadBatch, colour: colour})
	}
}

// hint draws a key and what it does, if there is room, and returns where the next may begin.
func (c *canvas) hint(key, does string, x, limit, y float64) float64 {
	style := ui.Text{Size: 11, Bold: true, Colour: ui.Bright}
	width := max(18, style.Width(key)+10)
	if x+width+5+small.Width(does) > limit {
		return limit
	}
	c.fill(ui.Box(x, y-8, width, 16), 4, ui.Border)
	c.text(style, key, x+(width-style.Width(key))/2, limit, y)
	return c.text(small, does, x+width+5, limit, y) + 16
}

// text writes as much as fits from x to limit, with its middle at y, and returns where it ends.
func (c *canvas) text(style ui.Text, text string, x, limit, y float64) float64 {
	if text = fit(style, text, limit-x); text == "" {
		return x
	}
	width := style.Width(text)
	c.shapes = append(c.shapes, shape{area: ui.Box(x, y-style.Size/2, width, style.Size), text: text, style: style})
	return x + width
}

// textBefore writes a short text that ends at x, and returns where it begins.
func (c *canvas) textBefore(style ui.Text, text string, x, y float64) float64 {
	from := x - style.Width(text)
	c.text(style, text, from, x+1, y)
	return from
}

// bar draws a gauge from 0 to 1.
func (c *canvas) bar(area ui.Rect, level float64, colour color.NRGBA) {
	c.fill(area, 2, paint.Fade(ui.Border, 0.7))
	area.W *= max(0, min(level, 1))
	c.fill(area, 2, colour)
}

const buttonHeight = 24

// button draws a label, or an icon if it has one, from x, and returns where
// the next may begin. With no click it is greyed out.
func (c *canvas) button(label string, i icon, x, y float64, lit bool, click func()) float64 {
	area := ui.Box(x, y, buttonWidth(label, i), buttonHeight)
	face, ink := ui.Surface, ui.Bright
	switch {
	case click == nil:
		ink = faint
	case lit:
		face, ink = paint.Mix(ui.Surface, ui.Accent, 0.25), ui.Accent
	case area.Contains(c.pointer):
		face = ui.Border
	}
	c.fill(area, 5, face)
	if i != noIcon {
		c.icon(i, x+area.W/2, y+area.H/2, ink)
	} else {
		c.text(tinted(small, ink), label, x+8, x+area.W, y+area.H/2)
	}
	c.add(spot{area: area, name: label, click: click})
	return x + area.W + 4
}

func buttonWidth(label string, i icon) float64 {
	if i != noIcon {
		return 28
	}
	return small.Width(label) + 16
}

// scrollbar shows which of a list's rows are in view, and scrolls it.
func (c *canvas) scrollbar(area ui.Rect, first, shown, total int, scrollTo func(first int)) {
	if shown >= total {
		return
	}
	height := max(16, area.H*float64(shown)/float64(total))
	travel, last := area.H-height, float64(total-shown)
	c.fill(ui.Box(area.X+area.W-5, area.Y+travel*min(1, float64(first)/last), 3, height), 1, faint)
	c.add(spot{area: ui.Box(area.X+area.W-8, area.Y, 8, area.H), name: "scrollbar", drag: func(to ai.Vec2) {
		scrollTo(int(max(0, min(1, (to.Y-area.Y-height/2)/travel)) * last))
	}})
}

// maxRunes is more than any line has room for.
const maxRunes = 300

// fit makes a text one line, and ends it with an ellipsis if it is too wide.
func fit(style ui.Text, text string, width float64) string {
	runes := make([]rune, 0, min(len(text), maxRunes))
	for _, r := range text {
		if unicode.IsControl(r) {
			r = ' '
		}
		if runes = append(runes, r); len(runes) == maxRunes {
			break
		}
	}
	if text = string(runes); style.Width(text) <= width {
		return text
	}
	n := sort.Search(len(runes), func(n int) bool { return style.Width(string(runes[:n+1])+"…") > width })
	if n < 2 {
		return ""
	}
	return strings.TrimRight(string(runes[:n]), " ") + "…"
}
