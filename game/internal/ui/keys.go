package ui

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/scene"
)

// FooterHeight is the height of the strip that Footer draws.
const FooterHeight = 36

// A Hint tells the player what some keys do.
type Hint struct {
	Keys string // one cap for each part between slashes: "Space/Right click"
	Does string
	Lit  bool // draws the eye to it
}

var (
	capText  = Text{Size: 12, Bold: true, Align: Centre}
	hintText = Text{Size: 14, Colour: Muted}
)

const capGap, hintGap = 4, 20

// KeyCap draws a key from x, with its middle at the height y, and returns its width.
func KeyCap(dst *ebiten.Image, key string, x, y float64, lit bool) float64 {
	width, face, style := capWidth(key), Border, capText
	if lit {
		face, style.Colour = Warning, Backdrop
	}
	Fill(dst, Rect{x, y - 9, width, 21}, 5, paint.Mix(face, paint.Black, 0.45))
	Fill(dst, Rect{x, y - 11, width, 20}, 5, face)
	style.Draw(dst, key, x+width/2, y-1)
	return width
}

func capWidth(key string) float64 { return max(22, capText.Width(key)+14) }

func hintsWidth(hints []Hint) float64 {
	width := float64(-hintGap)
	for _, hint := range hints {
		for key := range strings.SplitSeq(hint.Keys, "/") {
			width += capWidth(key) + capGap
		}
		width += capGap + hintText.Width(hint.Does) + hintGap
	}
	return width
}

// Hints draws a row of hints that is centred on x and y.
func Hints(dst *ebiten.Image, x, y float64, hints ...Hint) {
	x -= hintsWidth(hints) / 2
	for _, hint := range hints {
		for key := range strings.SplitSeq(hint.Keys, "/") {
			x += KeyCap(dst, key, x, y, hint.Lit) + capGap
		}
		hintText.Draw(dst, hint.Does, x+capGap, y)
		x += capGap + hintText.Width(hint.Does) + hintGap
	}
}

// shellHints are in order of importance.
var shellHints = []Hint{{Keys: "Tab", Does: "inspect"}, {Keys: "Esc", Does: "menu"}, {Keys: "F5/F9", Does: "save, load"}, {Keys: "P", Does: "pause"}}

// Footer draws a scene's hints, and then as many of the shell's as fit, along the bottom of the screen.
// A key that the scene explains is not explained again.
func Footer(dst *ebiten.Image, hints ...Hint) {
	Fill(dst, Rect{0, scene.Height - FooterHeight, scene.Width, FooterHeight}, 0, Backdrop)
	all := slices.Clone(hints)
	for _, shell := range shellHints {
		if !slices.ContainsFunc(hints, func(h Hint) bool { return slices.Contains(strings.Split(h.Keys, "/"), shell.Keys) }) {
			all = append(all, shell)
		}
	}
	for len(all) > len(hints) && hintsWidth(all) > scene.Width-hintGap {
		all = all[:len(all)-1]
	}
	Hints(dst, scene.Width/2, scene.Height-FooterHeight/2, all...)
}
