package swarm

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// A choice is a setting on the panel: its name and keys, above a button for each of its values.
type choice struct {
	y      float64
	name   string
	keys   []string
	values []string
}

var (
	paradigmChoice = choice{324, "PARADIGM", []string{"1", "2", "3"}, []string{"Tree", "Machine", "Utility"}}
	detailChoice   = choice{388, "LEVEL OF DETAIL", []string{"L"}, []string{"Full", "Distance", "In turns"}}
	workersChoice  = choice{452, "WORKERS", []string{"W"}, []string{"Off", "2", "4", "8"}} // as in workerCounts
	overlayChoice  = choice{516, "SHOW", []string{"V"}, []string{"Activity", "Detail", "Flow"}}
)

func (c choice) button(i int) ui.Rect {
	width := (right - left + 4) / float64(len(c.values))
	return ui.Box(left+width*float64(i), c.y+14, width-4, 26)
}

// clicked returns the index of the value whose button was clicked in this tick.
func (c choice) clicked() (index int, ok bool) {
	for i := range c.values {
		if ui.Clicked() && c.button(i).Contains(ui.Pointer()) {
			return i, true
		}
	}
	return 0, false
}

func (c choice) draw(screen *ebiten.Image, chosen int, colour color.NRGBA) {
	caption.Draw(screen, c.name, left, c.y)
	for i, key := range c.keys {
		ui.KeyCap(screen, key, right-23-27*float64(len(c.keys)-1-i), c.y-1, false)
	}
	for i, text := range c.values {
		box, face, style := c.button(i), ui.Surface, ui.Text{Size: 14, Align: ui.Centre, Colour: ui.Muted}
		if i == chosen {
			face, style.Colour, style.Bold = colour, ui.Backdrop, true
		}
		ui.Fill(screen, box, 5, face)
		style.Draw(screen, text, box.X+box.W/2, box.Y+box.H/2)
	}
}
