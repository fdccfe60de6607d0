package inspector

import (
	"image"
	"math"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// screen is the state of the overlay's panels.
type screen struct {
	canvas            canvas
	hasMouse, hasKeys bool
	dragging          func(to ai.Vec2) // while the button is held
	hovered           *ai.Instance
	onLeft            bool
	prompt            prompt
	layers            layers
	costs             costs

	tab       tab
	scrolls   scrolls
	rows      []row           // of the outline
	unfolded  map[string]bool // by path, where the user has said
	selected  string          // a path
	following bool            // the outline scrolls to what is running
	revealing bool            // it is to scroll to what is selected
}

// scrolls holds the first row in view, for each tab.
type scrolls [tabCount]int

func newScreen() screen {
	return screen{canvas: canvas{scale: 1}, unfolded: map[string]bool{}, following: true, tab: whyTab}
}

const (
	margin  = 6  // around panels
	padding = 10 // inside them

	widestSide = 480
)

// scaleFor keeps text at its size on small screens for as long as the panels fit.
func scaleFor(width, height float64) float64 {
	if width < 400 || height < 320 {
		return 0.75
	}
	return max(1, math.Floor(min(width/1280, height/720)*4)/4)
}

// layOut makes the picture for a screen of that many pixels.
func (in *Inspector) layOut(width, height float64) {
	in.review()
	scale := in.options.Scale
	if !(scale > 0) {
		scale = scaleFor(width, height)
	}
	in.canvas.reset(scale)
	pixels := image.Rect(0, 0, int(width), int(height))
	if part := pixels.Intersect(in.options.Area); !part.Empty() {
		pixels = part
	}
	area := ui.Box(float64(pixels.Min.X)/scale, float64(pixels.Min.Y)/scale, float64(pixels.Dx())/scale, float64(pixels.Dy())/scale).Inset(margin)
	in.rows = in.rows[:0]
	if !in.open {
		if in.paused {
			in.drawTag("Paused at tick "+strconv.Itoa(in.Shown())+". F8 plays on.", ai.Vec2{X: area.X + area.W/2, Y: area.Y + 12}, ui.Warning)
		}
		return
	}
	captions := in.drawLayers(ui.Box(0, 0, width/scale, height/scale))
	legend := in.drawMarks()

	side, bar := area, ui.Box(area.X, area.Y+area.H-timelineHeight, area.W, timelineHeight)
	if area.W > widestSide {
		side.W = min(max(340, math.Round(area.W*0.35)), widestSide)
	}
	if !in.onLeft {
		side.X += area.W - side.W
	}
	if bar.W-side.W < 520 {
		side.H -= bar.H + margin
	} else if bar.W -= side.W + margin; in.onLeft {
		bar.X += side.W + margin
	}
	free := ui.Box(area.X, area.Y, area.W-side.W-margin, area.H-timelineHeight-margin)
	if in.onLeft {
		free.X += side.W + margin
	}
	in.drawLegend(legend, free)
	if in.costs.shown && free.W >= 280 {
		in.drawCosts(free)
	}
	in.drawTimeline(bar)
	in.canvas.panel(side)
	if in.costs.shown && free.W < 280 {
		in.drawTitle(&side, "Time")
		in.drawCosts(side)
		return
	}
	in.drawLayerBar(&side, captions)
	if in.picked == nil || in.prompt.asking != askNothing {
		in.drawPrompt(side)
	} else {
		in.drawAgent(side, in.view())
	}
}

// cutTop takes a strip off the top of an area.
func cutTop(area *ui.Rect, height float64) ui.Rect {
	strip := ui.Box(area.X, area.Y, area.W, min(height, area.H))
	area.Y, area.H = area.Y+strip.H, area.H-strip.H
	return strip
}

// drawTitle draws the top of the side panel, and returns where its text ends and must end.
func (in *Inspector) drawTitle(area *ui.Rect, title string) (end, limit, y float64) {
	c, strip := &in.canvas, cutTop(area, 38)
	x := strip.X + strip.W - padding - 60
	c.button("Close", iconCross, c.button("Other side", iconSide, x, strip.Y+8, false, func() { in.onLeft = !in.onLeft }),
		strip.Y+8, false, func() { in.SetOpen(false) })
	x -= buttonWidth("Time", noIcon) + 4
	c.button("Time", noIcon, x, strip.Y+8, in.costs.shown, func() { in.costs.shown = !in.costs.shown })
	return c.text(heading, title, strip.X+padding, x-8, strip.Y+20), x - 8, strip.Y + 21
}

func (in *Inspector) drawAgent(area ui.Rect, view *inspect.View) {
	c := &in.canvas
	end, limit, y := in.drawTitle(&area, in.picked.name)
	switch {
	case view == nil:
		view = &inspect.View{}
		c.text(small, "not recorded at this tick", end+10, limit, y)
	case view.Gone || !in.scrubbing && !in.picked.present():
		c.text(tinted(body, ui.Danger), "despawned", end+10, limit, y)
	default:
		c.text(tinted(body, ui.Muted), standing(view), end+10, limit, y)
	}
	in.drawActions(cutTop(&area, 32))
	if area.H > 260 {
		in.drawLevels(&area, view.Facts)
	}
	// With too little room for both, the outline becomes one of the tabs.
	first := outlineTab
	if area.H >= 380 {
		first = whyTab
		rule(c, area)
		in.drawOutline(cutTop(&area, math.Round(area.H*0.62)), view)
	}
	rule(c, area)
	in.drawTabs(area, view, first)
}

func standing(view *inspect.View) string {
	switch {
	case view.Graph == "":
		return "has no behaviour"
	case view.Status == ai.None:
		return view.Graph + " · not running"
	case view.Status == ai.Paused:
		return view.Graph + " · paused"
	}
	return view.Graph
}

func rule(c *canvas, below ui.Rect) {
	c.fill(ui.Box(below.X, below.Y, below.W, 1/c.scale), 0, paint.Fade(ui.Border, 0.8))
}

func (in *Inspector) drawActions(area ui.Rect) {
	c := &in.canvas
	asker := func(q question) func() {
		if q != askAgent && !in.picked.present() {
			return nil
		}
		return func() { in.ask(q) }
	}
	x := c.button("Agents", noIcon, area.X+padding, area.Y, false, asker(askAgent))
	x = c.button("Swap", noIcon, x, area.Y, false, asker(askGraph))
	x = c.button("Send event", noIcon, x, area.Y, false, asker(askEvent))
	c.button("Release", noIcon, x, area.Y, false, func() { _ = in.Pick(0) })
	following := in.following && len(in.unfolded) == 0 && in.selected == ""
	c.button("Follow", noIcon, area.X+area.W-padding-buttonWidth("Follow", noIcon), area.Y, following, func() {
		in.following, in.selected = !following, ""
		clear(in.unfolded)
	})
}

// drawLevels draws needs and the like as bars.
func (in *Inspector) drawLevels(area *ui.Rect, facts []inspect.Fact) {
	const maxLevels = 12
	c, columns, count := &in.canvas, int(area.W/140), 0
	width := (area.W - padding) / float64(columns)
	var strip ui.Rect
	for _, fact := range facts {
		if !fact.IsLevel || count == maxLevels {
			continue
		}
		if count%columns == 0 {
			strip = cutTop(area, 19)
		}
		x := strip.X + padding + width*float64(count%columns)
		c.text(small, fact.Name, x, x+width*0.45, strip.Y+8)
		c.bar(ui.Box(x+width*0.47, strip.Y+5, width*0.53-padding, 7), fact.Level, paint.Mix(ui.Accent, ui.Warning, fact.Level))
		count++
	}
	if count > 0 {
		cutTop(area, 4)
	}
}
