// Package ui is the look that the demo's scenes share: a palette, text,
// panels, bars and key caps. Its images are made when first drawn.
package ui

import (
	"bytes"
	"cmp"
	"image/color"
	"math"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/ebimiso/ebimiso/game/internal/paint"
)

// The palette.
var (
	Backdrop = paint.RGB(0x11151c)
	Surface  = paint.RGB(0x1c232e)
	Border   = paint.RGB(0x394556)
	Bright   = paint.RGB(0xf1f4f8)
	Muted    = paint.RGB(0x9aa8ba)
	Accent   = paint.RGB(0x4fd1e8)
	Good     = paint.RGB(0x6fdc8c)
	Warning  = paint.RGB(0xffc857)
	Danger   = paint.RGB(0xff5d5d)
)

// Align says which part of a text stands at the x that it is given.
type Align = text.Align

// The alignments.
const (
	Left   = text.AlignStart
	Centre = text.AlignCenter
	Right  = text.AlignEnd
)

// Text is a style of writing. The zero value is bright, 16 pixels high and aligned left.
type Text struct {
	Size   float64 // each size keeps glyphs of its own, so do not animate it
	Bold   bool
	Colour color.NRGBA
	Align  Align
	Shadow bool // for text over a picture
}

// Draw writes one line whose middle is at the height y.
func (t Text) Draw(dst *ebiten.Image, line string, x, y float64) {
	colour := cmp.Or(t.Colour, Bright)
	if t.Shadow {
		shadow := t
		shadow.Shadow, shadow.Colour = false, color.NRGBA{R: 1, A: colour.A / 3 * 2}
		shadow.Draw(dst, line, x+1, y+1+t.Size/24)
	}
	var options text.DrawOptions
	options.PrimaryAlign, options.SecondaryAlign = t.Align, text.AlignCenter
	options.GeoM.Translate(math.Round(x), math.Round(y))
	options.ColorScale.ScaleWithColor(colour)
	text.Draw(dst, line, t.face(), &options)
}

// Width returns the width of a line, in pixels.
func (t Text) Width(line string) float64 { return text.AdvanceAt(line, len(line), t.face()) }

// Wrap breaks a paragraph between words into lines that fit a width.
func (t Text) Wrap(paragraph string, width float64) []string {
	var lines []string
	for _, word := range strings.Fields(paragraph) {
		if last := len(lines) - 1; last >= 0 && t.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, t.cut(word, width)...)
		}
	}
	return lines
}

// cut breaks a word that is too long for a line, such as a path.
func (t Text) cut(word string, width float64) (parts []string) {
	if t.Width(word) <= width {
		return []string{word}
	}
	start, used := 0, 0.0
	for i, letter := range word {
		advance := t.Width(string(letter))
		if used += advance; used > width && i > start {
			parts, start, used = append(parts, word[start:i]), i, advance
		}
	}
	return append(parts, word[start:])
}

func (t Text) face() text.Face {
	source := regular
	if t.Bold {
		source = bold
	}
	return &text.GoTextFace{Source: source(), Size: cmp.Or(t.Size, 16)}
}

var regular, bold = font(goregular.TTF), font(gobold.TTF)

func font(ttf []byte) func() *text.GoTextFaceSource {
	return sync.OnceValue(func() *text.GoTextFaceSource {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(ttf))
		if err != nil {
			panic(err) // the fonts are compiled in
		}
		return source
	})
}
