package village

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

const (
	headerHeight = 44
	mapWidth     = 1024
	mapHeight    = scene.Height - headerHeight - ui.FooterHeight

	sideX, sideWidth = mapWidth + 8, scene.Width - mapWidth - 16

	paletteColumns, paletteRows         = 6, 4
	paletteCellWidth, paletteCellHeight = 40, 34
)

// Where things are on the screen. The controls and the view both go by these.
var (
	mapOrigin  = ai.Vec2{Y: headerHeight}
	mapBox     = ui.Box(0, headerHeight, mapWidth, mapHeight)
	cardBox    = ui.Box(sideX, headerHeight, sideWidth, 444)
	paletteBox = ui.Box(sideX, 547, sideWidth, paletteRows*paletteCellHeight)
	toolBoxes  = [placing]ui.Rect{ui.Box(sideX, 493, 71, 30), ui.Box(sideX+74, 493, 71, 30), ui.Box(sideX+148, 493, 92, 30)}
)

func speedBox(i int) ui.Rect { return ui.Box(sideX+68+float64(i)*44, 9, 40, 26) }

func paletteCellBox(i int) ui.Rect {
	x, y := float64(i%paletteColumns*paletteCellWidth), float64(i/paletteColumns*paletteCellHeight)
	return ui.Box(paletteBox.X+x, paletteBox.Y+y, paletteCellWidth, paletteCellHeight).Inset(1)
}

func centre(r ui.Rect) ai.Vec2 { return xy(r.X+r.W/2, r.Y+r.H/2) }

func xy(x, y float64) ai.Vec2 { return ai.Vec2{X: x, Y: y} }
