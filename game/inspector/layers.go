package inspector

import (
	"image/color"
	"math/bits"
	"strconv"

	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/world"
)

// layerSet has a bit for each map layer that is on.
type layerSet uint8

const (
	pathsLayer layerSet = 1 << iota
	islandsLayer
	fieldsLayer
	crowdLayer
	influenceLayer
	mapLayers = pathsLayer | islandsLayer | fieldsLayer
	allLayers = mapLayers | crowdLayer | influenceLayer
)

var layerNames = [...]string{"Paths", "Islands", "Fields", "Crowd", "Influence"}

// next returns the layer after the last that is on, or none after the last of all.
func (s layerSet) next() layerSet { return 1 << bits.Len8(uint8(s)) & allLayers }

// layers is what the overlay draws of the map, whether or not an agent is picked.
type layers struct {
	on      layerSet
	paths   pathLines
	islands islandTints
	links   linkArrows
	fields  fieldArrows
	crowd   crowdLines

	influence influenceTints
}

// palette tells islands, and fields, apart.
var palette = [...]color.NRGBA{
	paint.RGB(0x35c8ff), paint.RGB(0xff4fa3), paint.RGB(0xffe23d), paint.RGB(0x8a4dff),
	paint.RGB(0xff7a1a), paint.RGB(0x2bff88), paint.RGB(0xffffff), paint.RGB(0x1f3dff),
}

// drawLayers returns a caption for each layer that is on. screen is the whole of it, in the overlay's units.
func (in *Inspector) drawLayers(screen ui.Rect) (captions []string) {
	switch {
	case in.layers.on == 0:
		return nil
	case in.Shown() != in.tick:
		return []string{"Hidden: the game is not at this tick."}
	}
	if in.layers.on&influenceLayer != 0 {
		captions = append(captions, in.drawInfluence(screen))
	}
	if in.layers.on&mapLayers != 0 {
		captions = append(captions, in.drawMapLayers(screen)...)
	}
	if in.layers.on&crowdLayer != 0 {
		captions = append(captions, in.drawCrowd(screen))
	}
	return captions
}

func (in *Inspector) drawMapLayers(screen ui.Rect) (captions []string) {
	shown := components.MapOf(in.brains.World(), in.pickedMover())
	if shown.IsOpen() {
		return []string{"No paths, islands or fields: the game has no map."}
	}
	grid, view := shown.Grid(), gridView{screen: screen}
	if board, ok := shown.Map().(*tiles.Board); ok {
		grid = board.Grid()
	}
	if grid != nil {
		view = viewOf(grid, screen, in.project)
	}
	if in.layers.on&islandsLayer != 0 {
		caption := "Islands are drawn only on a grid."
		if grid != nil {
			caption = in.drawIslands(grid, view)
		}
		if captions = append(captions, caption); in.drawLinks(shown, view) {
			captions = append(captions, "Links are arrows; those that it may not take are grey.")
		}
	}
	if in.layers.on&pathsLayer != 0 {
		captions = append(captions, in.drawPaths(view))
	}
	if in.layers.on&fieldsLayer != 0 {
		caption := "Fields are used only on a grid."
		if grid != nil {
			caption = in.drawFields(grid, view)
		}
		captions = append(captions, caption)
	}
	return captions
}

// pickedMover returns the kind of mover whose map is drawn.
func (in *Inspector) pickedMover() string {
	if s := in.picked; s != nil && s.present() {
		if body := world.Get(in.brains.World(), s.agent.Entity(), components.Movement); body != nil {
			return body.Mover
		}
	}
	return ""
}

// drawLayerBar takes its room from the foot of the side panel.
func (in *Inspector) drawLayerBar(side *ui.Rect, captions []string) {
	const lineHeight = 16
	c, height := &in.canvas, float64(buttonHeight+12+lineHeight*len(captions))
	hasLegend := in.layers.on&crowdLayer != 0 && in.Shown() == in.tick
	if hasLegend {
		height += lineHeight
	}
	side.H -= height
	bar := ui.Box(side.X, side.Y+side.H, side.W, height)
	rule(c, bar)
	left, limit, y := bar.X+padding, bar.X+bar.W-padding, bar.Y+6
	for _, caption := range captions {
		c.text(small, caption, left, limit, y+lineHeight/2-1)
		y += lineHeight
	}
	if hasLegend {
		in.drawCrowdLegend(left, limit, y+lineHeight/2-1)
		y += lineHeight
	}
	x := c.text(small, "Map", left, limit, y+buttonHeight/2) + 8
	for i, name := range layerNames {
		bit := layerSet(1) << i
		x = c.button(name, noIcon, x, y, in.layers.on&bit != 0, func() { in.layers.on ^= bit })
	}
	c.hint("F3", "next", x+8, limit, y+buttonHeight/2)
}

// counted gives "1 path" or "2 paths".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
