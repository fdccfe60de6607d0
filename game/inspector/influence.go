package inspector

import (
	"iter"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/tactics"
)

const (
	shades       = 6
	maxTintCells = 20_000
)

// paletteNames say what a caption cannot show.
var paletteNames = [len(palette)]string{"blue", "pink", "yellow", "violet", "orange", "green", "white", "navy"}

// influenceTints is the corners of the cells of each shade of each layer.
type influenceTints struct {
	corners [len(palette)][shades][]ai.Vec2
	drawn   int
}

// drawInfluence tints each layer in its colour, more deeply the nearer it is to 1.
func (in *Inspector) drawInfluence(screen ui.Rect) (caption string) {
	w, view := in.brains.World(), gridView{screen: screen}
	var names []string
	in.layers.influence.drawn = 0
	show := func(name string, cells iter.Seq2[ai.Vec2, float64]) {
		if i := len(names); i < len(palette) {
			in.tint(i, cells, tactics.LayerOf(w, "").CellSize(), view)
			names = append(names, name+" is "+paletteNames[i])
		}
	}
	for _, layer := range tactics.Layers(w) {
		show(layer.Name(), layer.Cells())
	}
	if s := in.picked; s != nil && s.present() {
		for range tactics.Unsearched(w, s.agent.Entity()) {
			show("its search", tactics.Unsearched(w, s.agent.Entity()))
			break
		}
	}
	switch {
	case len(names) == 0:
		return "Influence: there is no layer, and no search."
	case in.layers.influence.drawn >= maxTintCells:
		return "Influence: too many cells to draw all, so zoom in."
	}
	return "Influence: " + strings.Join(names, ", ") + "."
}

func (in *Inspector) tint(colour int, cells iter.Seq2[ai.Vec2, float64], size float64, view gridView) {
	t := &in.layers.influence
	corners := &t.corners[colour]
	for shade := range corners {
		corners[shade] = corners[shade][:0]
	}
	for at, value := range cells {
		if t.drawn >= maxTintCells {
			break
		}
		corner := func(x, y float64) ai.Vec2 { return in.project(at.Add(ai.Vec2{X: x, Y: y}.Scale(size / 2))) }
		if first, last := corner(-1, -1), corner(1, 1); value >= 0.02 && view.touches(first, last) {
			shade := min(int(value*shades), shades-1)
			corners[shade], t.drawn = append(corners[shade], first, corner(1, -1), corner(-1, 1), last), t.drawn+1
		}
	}
	for shade := range corners {
		in.canvas.quads(paint.Fade(palette[colour], 0.6*float64(shade+1)/shades), corners[shade])
	}
}
