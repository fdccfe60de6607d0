package swarm

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/swarm/herd"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

const (
	left  = herd.Width + 16
	right = scene.Width - 16
)

var (
	caption = ui.Text{Size: 12, Bold: true, Colour: ui.Muted}
	label   = ui.Text{Size: 14, Colour: ui.Muted}
	value   = ui.Text{Size: 14, Bold: true, Align: ui.Right}

	paradigmColours = [herd.Paradigms]color.NRGBA{ui.Good, paint.RGB(0xb284ff), ui.Warning}
	activityNames   = [herd.Activities]string{"Flocking", "Seeking grass", "Grazing", "Seeking water", "Drinking", "Fleeing"}
)

func drawPanel(screen *ebiten.Image, h *herd.Herd, m *meter, shown overlay) {
	ui.Fill(screen, ui.Box(herd.Width, 0, scene.Width-herd.Width, scene.Height), 0, ui.Backdrop)
	ui.Fill(screen, ui.Box(0, herd.Height, herd.Width, scene.Height-herd.Height), 0, ui.Backdrop)
	count := ui.Text{Size: 32, Bold: true}
	count.Draw(screen, grouped(len(h.Animals)), left, 32)
	label.Draw(screen, "agents", left+count.Width(grouped(len(h.Animals)))+8, 38)
	drawTimes(screen, h, m, 76)

	paradigmChoice.draw(screen, int(h.Paradigm), paradigmColours[h.Paradigm])
	detailChoice.draw(screen, int(h.Detail), ui.Accent)
	workersChoice.draw(screen, slices.Index(workerCounts, h.Workers), ui.Accent)
	overlayChoice.draw(screen, int(shown), ui.Accent)
	drawLegend(screen, h, shown, 574)

	ui.Footer(screen,
		ui.Hint{Keys: "Mouse", Does: "lead the wolf"}, ui.Hint{Keys: "F", Does: "hold to fence"}, ui.Hint{Keys: "C", Does: "clear"},
		ui.Hint{Keys: "↑/↓", Does: "agents"}, ui.Hint{Keys: "M", Does: grouped(herd.MaxAgents), Lit: len(h.Animals) < herd.MaxAgents})
}

func drawTimes(screen *ebiten.Image, h *herd.Herd, m *meter, y float64) {
	thinking := m.quantile(recent, 0.5, aiTime)
	caption.Draw(screen, "AI, EACH FRAME", left, y)
	ui.Text{Size: 22, Bold: true, Align: ui.Right, Colour: paradigmColours[h.Paradigm]}.Draw(screen, fmt.Sprintf("%.2f ms", milliseconds(thinking)), right, y-2)

	box, top := ui.Box(left, y+18, right-left, 104), m.ceiling()
	ui.Fill(screen, box, 0, ui.Surface)
	ui.Fill(screen, ui.Box(box.X, box.Y+box.H/2, box.W, 1), 0, ui.Border)
	for i, s := range m.samples {
		height := max(1, box.H*min(1, float64(s.ai)/float64(top)))
		ui.Fill(screen, ui.Box(right-2*float64(len(m.samples)-i), box.Y+box.H-height, 2, height), 0, paint.Fade(paradigmColours[s.paradigm], 0.8))
	}
	ui.Text{Size: 12, Shadow: true}.Draw(screen, fmt.Sprintf("%g ms", milliseconds(top)), box.X+5, box.Y+10)

	for i, row := range [...][2]string{
		{"For each agent", fmt.Sprintf("%d ns", int(thinking)/len(h.Animals))},
		{"Acted in this frame", grouped(h.Thoughts)},
		{"Moving and eating", fmt.Sprintf("%.2f ms", milliseconds(m.quantile(recent, 0.5, worldTime)))},
		{"Drawing, on the CPU", fmt.Sprintf("%.2f ms", milliseconds(m.drawing))},
	} {
		label.Draw(screen, row[0], left, y+142+22*float64(i))
		value.Draw(screen, row[1], right, y+142+22*float64(i))
	}
}

func drawLegend(screen *ebiten.Image, h *herd.Herd, shown overlay, y float64) {
	row := func(i int, colour color.NRGBA, name string, count int) {
		at := y + 19*float64(i)
		ui.Fill(screen, ui.Box(left, at-5, 10, 10), 3, colour)
		label.Draw(screen, name, left+18, at)
		value.Draw(screen, grouped(count), right, at)
	}
	if shown != showDetail {
		for doing, name := range activityNames {
			row(doing, activityColours[doing], name, h.Doing[doing])
		}
		return
	}
	var counts [len(herd.Bands)]int
	for i := range h.Animals {
		counts[h.Animals[i].Band]++
	}
	switch h.Detail {
	case herd.ByDistance:
		row(0, bandColours[0], "Think in every frame", counts[0])
		for i := 1; i < len(counts); i++ {
			row(i, bandColours[i], fmt.Sprintf("Every %d ms", herd.Bands[i].Every.Milliseconds()), counts[i])
		}
	case herd.InTurns:
		row(0, bandColours[1], fmt.Sprintf("Think every %d frames", herd.TurnShare), len(h.Animals))
	default:
		row(0, bandColours[0], "Think in every frame", len(h.Animals))
	}
}

// grouped writes a count with commas between its thousands.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
