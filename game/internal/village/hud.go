package village

import (
	"fmt"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
)

var (
	caption = ui.Text{Size: 12, Bold: true, Colour: ui.Muted}
	heading = ui.Text{Size: 22, Bold: true}
	plain   = ui.Text{Size: 14}
	muted   = ui.Text{Size: 14, Colour: ui.Muted}
)

func (v *view) drawHeader(dst *ebiten.Image) {
	const y = headerHeight / 2
	ui.Fill(dst, ui.Box(0, 0, scene.Width, headerHeight), 0, ui.Backdrop)
	day, hour := v.life.Clock()
	darkness := v.life.Darkness()
	v.art.dot.Draw(dst, paint.Pose{At: xy(26, y), Scale: 1.2, Tint: paint.Mix(gold, linen, darkness)})
	v.art.dot.Draw(dst, paint.Pose{At: xy(46-14*darkness, y-3), Scale: 1.05, Tint: ui.Backdrop})
	heading.Draw(dst, fmt.Sprintf("Day %d", day), 46, y)
	muted.Draw(dst, fmt.Sprintf("%02d:%d0", int(hour), int(hour*6)%6), 56+heading.Width(fmt.Sprintf("Day %d", day)), y+1)

	caption.Draw(dst, "THE VILLAGE NEEDS", 214, y)
	for i, need := range life.Needs {
		x, sum := 356+float64(i)*94, 0.0
		for _, f := range v.villagers {
			sum += components.Needs.Get(f.entry).Level(need.Name)
		}
		v.drawBadge(dst, need.Name, x, y)
		ui.Fill(dst, ui.Box(x+14, y-6, 58, 12), 5, ui.Border)
		ui.Bar(dst, ui.Box(x+15, y-5, 56, 10), sum/float64(len(v.villagers)), tint(need.Name))
	}
	caption.Draw(dst, "INTERACTIONS", 850, y)
	heading.Draw(dst, strconv.Itoa(v.life.Counts.Interactions), 952, y)

	caption.Draw(dst, "SPEED", sideX+16, y)
	for i, speed := range life.Speeds {
		box := speedBox(i)
		v.drawButton(dst, box, speed == v.life.Speed)
		ui.Text{Size: 14, Bold: true, Align: ui.Centre}.Draw(dst, fmt.Sprintf("%d×", speed), centre(box).X, y)
	}
}

// drawBadge draws an icon on a pale disc, where its dark line can be seen.
func (v *view) drawBadge(dst *ebiten.Image, icon string, x, y float64) {
	if sprite, ok := v.art.icons[icon]; ok {
		v.art.dot.Draw(dst, paint.Pose{At: xy(x, y), Scale: 1.3, Tint: linen})
		sprite.Draw(dst, paint.Pose{At: xy(x, y), Scale: 0.9})
	}
}

func (v *view) drawButton(dst *ebiten.Image, box ui.Rect, chosen bool) {
	border, face := ui.Border, ui.Surface
	switch {
	case chosen:
		border, face = ui.Accent, paint.Mix(ui.Surface, ui.Accent, 0.25)
	case box.Contains(v.controls.pointer):
		border, face = ui.Muted, ui.Border
	}
	ui.Fill(dst, box, 7, border)
	ui.Fill(dst, box.Inset(1), 6, face)
}

var toolButtons = [placing]struct{ icon, label string }{looking: {"eye", "Look"}, dropping: {"wolf", "Wolf"}, removing: {"cross", "Remove"}}

func (v *view) drawPalette(dst *ebiten.Image) {
	c := v.controls
	for t, button := range toolButtons {
		box := toolBoxes[t]
		v.drawButton(dst, box, c.tool == tool(t))
		v.drawBadge(dst, button.icon, box.X+17, centre(box).Y)
		plain.Draw(dst, button.label, box.X+32, centre(box).Y)
	}
	title, shown := "PLACE AN OBJECT", c.shownKinds(v.life)
	if len(shown) < len(v.life.Kinds()) {
		title += " · SCROLL FOR MORE"
	}
	caption.Draw(dst, title, sideX+2, paletteBox.Y-10)
	for i, kind := range shown {
		box := paletteCellBox(i)
		v.drawButton(dst, box, c.tool == placing && c.kind == kind.ID)
		v.drawThumbnail(dst, kind, box.Inset(2))
	}
}

func (v *view) drawThumbnail(dst *ebiten.Image, kind life.Kind, box ui.Rect) {
	ui.Fill(dst, box, 5, meadow)
	v.drawObject(dst, kind, paint.Pose{At: centre(box).Add(xy(0, 5)), Scale: 0.5}, motion{})
}

// meadow is behind the pictures on the panel.
var meadow = paint.RGB(0x8fb86e)
