package game

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// A notice is a message from the shell, drawn over the scene. The zero notice says nothing.
type notice struct {
	Title  string
	Lines  []string
	colour color.NRGBA
}

func failure(title string, err error) notice {
	return notice{title, strings.Split(err.Error(), "\n"), ui.Danger}
}

// ticks returns how long the notice takes to read.
func (n notice) ticks() int { return min(3+2*len(n.Lines), 10) * sim.TicksPerSecond }

func (n notice) String() string { return strings.Join(append([]string{n.Title}, n.Lines...), "\n  ") }

// draw puts the notice at the bottom of an area, and returns the area above it.
func (n notice) draw(screen *ebiten.Image, area ui.Rect) ui.Rect {
	if n.Title == "" {
		return area
	}
	const margin, padding, lineHeight, maxLines, maxWidth = 10, 16, 20, 8, 860
	title, body := ui.Text{Size: 16, Bold: true, Colour: n.colour}, ui.Text{Size: 14}
	var lines []string
	for i, paragraph := range n.Lines {
		if len(lines) >= maxLines {
			lines = append(lines[:maxLines], fmt.Sprintf("… and %d more", len(n.Lines)-i))
			break
		}
		wrapped := body.Wrap(paragraph, min(maxWidth, area.W-2*margin-2*padding))
		lines = append(lines, wrapped[:min(len(wrapped), maxLines)]...)
	}
	width := title.Width(n.Title)
	for _, line := range lines {
		width = max(width, body.Width(line))
	}
	box := ui.Rect{W: width + 2*padding, H: 42 + lineHeight*float64(len(lines))}
	box.X, box.Y = area.X+(area.W-box.W)/2, area.Y+area.H-margin-box.H
	ui.Panel(screen, box, n.colour)
	title.Draw(screen, n.Title, box.X+padding, box.Y+20)
	for i, line := range lines {
		body.Draw(screen, line, box.X+padding, box.Y+42+lineHeight*float64(i))
	}
	area.H = box.Y - area.Y
	return area
}
