package game

import (
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// menu lists the scenes, beside a preview in which the built-in player plays the selected one.
type menu struct {
	config   scene.Config
	selected int
	pointer  ai.Vec2

	preview scene.Scene
	problem error // why the selected scene cannot start
	canvas  *ebiten.Image
}

var previewBox = ui.Box(512, 176, 704, 396)

func cardBox(i int) ui.Rect { return ui.Box(64, 172+float64(i)*96, 412, 86) }

func (m *menu) listing() listing { return listings[m.selected] }

// update reports whether the player has picked the selected scene.
func (m *menu) update() (picked bool) {
	if m.readInput() {
		m.preview, m.problem = nil, nil
		return true
	}
	if m.preview == nil && m.problem == nil {
		m.preview, m.problem = m.listing().start(m.config)
	}
	if m.preview != nil {
		m.preview.Autoplay()
	}
	return false
}

func (m *menu) readInput() (picked bool) {
	pointer := ui.Pointer()
	moved := pointer != m.pointer
	m.pointer = pointer
	for i := range listings {
		over := cardBox(i).Contains(pointer)
		if over && ui.Clicked() || ui.Pressed(ebiten.KeyDigit1+ebiten.Key(i)) {
			m.choose(i)
			return true
		}
		if over && moved {
			m.choose(i)
		}
	}
	if ui.Pressed(ebiten.KeyArrowDown, ebiten.KeyS) {
		m.choose((m.selected + 1) % len(listings))
	}
	if ui.Pressed(ebiten.KeyArrowUp, ebiten.KeyW) {
		m.choose((m.selected + len(listings) - 1) % len(listings))
	}
	return ui.Pressed(ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeySpace) || ui.Clicked() && previewBox.Contains(pointer)
}

func (m *menu) choose(i int) {
	if i != m.selected {
		m.selected, m.preview, m.problem = i, nil, nil
	}
}

func (m *menu) draw(screen *ebiten.Image) {
	screen.Fill(ui.Backdrop)
	ui.Text{Size: 56, Bold: true, Colour: ui.Accent}.Draw(screen, "ebimiso", 62, 76)
	ui.Text{Size: 20, Colour: ui.Muted}.Draw(screen, "NPC AI for Go games on Ebitengine and donburi", 64, 126)
	for i, l := range listings {
		box, border := cardBox(i), ui.Border
		if i == m.selected {
			border = ui.Accent
		}
		ui.Panel(screen, box, border)
		ui.KeyCap(screen, strconv.Itoa(i+1), box.X+20, box.Y+30, false)
		ui.Text{Size: 24, Bold: true}.Draw(screen, l.title, box.X+56, box.Y+29)
		ui.Text{Size: 15, Colour: ui.Muted}.Draw(screen, l.summary, box.X+56, box.Y+60)
	}
	m.drawPreview(screen)
	about := ui.Text{Size: 17, Colour: ui.Muted}
	for i, line := range about.Wrap(m.listing().about, previewBox.W) {
		about.Draw(screen, line, previewBox.X, previewBox.Y+previewBox.H+32+26*float64(i))
	}
	ui.Hints(screen, scene.Width/2, scene.Height-ui.FooterHeight,
		ui.Hint{Keys: "↑/↓", Does: "choose"}, ui.Hint{Keys: "Enter/Click", Does: "play"}, ui.Hint{Keys: "Q", Does: "quit"})
}

func (m *menu) drawPreview(screen *ebiten.Image) {
	ui.Panel(screen, previewBox.Inset(-4), ui.Border)
	if m.problem != nil {
		m.drawProblem(screen)
	}
	if m.preview == nil {
		return
	}
	if m.canvas == nil {
		m.canvas = ebiten.NewImage(scene.Width, scene.Height)
	}
	m.canvas.Clear()
	m.preview.Draw(m.canvas)
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Scale(previewBox.W/scene.Width, previewBox.H/scene.Height)
	options.GeoM.Translate(previewBox.X, previewBox.Y)
	screen.DrawImage(m.canvas, &options)
}

func (m *menu) drawProblem(screen *ebiten.Image) {
	style, box := ui.Text{Size: 15, Colour: ui.Danger}, previewBox.Inset(24)
	y := box.Y
	for paragraph := range strings.Lines(m.problem.Error()) {
		for _, line := range style.Wrap(paragraph, box.W) {
			if y <= box.Y+box.H {
				style.Draw(screen, line, box.X, y)
			}
			y += 22
		}
	}
}
