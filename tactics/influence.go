package tactics

import (
	"iter"
	"math"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Influences makes an entity a source of influence on some layers, wherever it goes.
var Influences = donburi.NewComponentType[[]Source]().SetName("Influences")

// Source is influence that falls linearly from Strength at its centre to 0 at Radius. The
// distance is measured round walls. The sources of several entities add up. A source
// whose Strength is not above 0 does nothing.
type Source struct {
	Layer            string
	Strength, Radius float64
}

// mostInfluence keeps sums finite.
const mostInfluence = 1e9

// Layer is one influence map of a world, such as "danger". It is a small value, and stays
// valid after a load.
type Layer struct {
	m    *influenceModule
	name string
}

// LayerOf returns a layer by its name. One that nothing has written to is 0 everywhere.
func LayerOf(w *world.World, name string) Layer { return Layer{stock[*influenceModule](w), name} }

// Layers lists, in order of name, the layers that have been written to or set up.
func Layers(w *world.World) (layers []Layer) {
	m := stock[*influenceModule](w)
	for i := range m.state.layers {
		layers = append(layers, Layer{m, m.state.layers[i].name})
	}
	return layers
}

// Name returns the layer's name.
func (l Layer) Name() string { return l.name }

// SetTiming says how long influence takes to fade by half, and how often the layer is
// updated. The defaults are 2 seconds and a tenth of a second. An argument of 0 leaves
// that setting unchanged.
func (l Layer) SetTiming(halfLife, every time.Duration) {
	state := l.m.ensure(l.name)
	if halfLife > 0 {
		state.halfLife = halfLife
	}
	if every > 0 {
		state.every = every
	}
}

// Mark raises the layer round a point to at least what a [Source] there would give. The
// mark then fades over time.
func (l Layer) Mark(at ai.Vec2, strength, radius float64) {
	l.m.write(l.name, at, strength, radius, false)
}

// Add is [Layer.Mark] for things that pile up, such as deaths: it adds to what is there.
func (l Layer) Add(at ai.Vec2, strength, radius float64) {
	l.m.write(l.name, at, strength, radius, true)
}

// At returns the influence at a point.
func (l Layer) At(at ai.Vec2) float64 {
	state := l.m.find(l.name)
	if cell, ok := l.m.plane().cellAt(at); ok && state != nil {
		return float64(state.values.at(cell))
	}
	return 0
}

// Peak returns the centre and the value of the highest cell within a straight-line
// distance of a point. The distance may be infinite. In a tie, the nearer cell wins. The
// value is 0 if no cell there has any influence.
func (l Layer) Peak(around ai.Vec2, within float64) (at ai.Vec2, value float64) {
	state, p := l.m.find(l.name), l.m.plane()
	if state == nil {
		return at, 0
	}
	best, nearest := float32(math.SmallestNonzeroFloat32), math.Inf(1)
	for _, i := range p.rowsNear(&state.values, around, within) {
		k := &state.values.chunks[i]
		if k.most < best || !(p.gap(k, around) <= within) {
			continue
		}
		for index, here := range &k.values {
			if here < best {
				continue
			}
			spot := p.center(k.cell(index))
			if distance := spot.Dist(around); distance <= within && (here > best || distance < nearest) {
				at, value, best, nearest = spot, float64(here), here, distance
			}
		}
	}
	return at, value
}

// CellSize returns the side of the layer's cells: the map's cell size, or else 32.
func (l Layer) CellSize() float64 { return l.m.plane().size }

// Cells yields the middle and the value of each cell that is above 0, for drawing.
func (l Layer) Cells() iter.Seq2[ai.Vec2, float64] {
	values := new(field)
	if state := l.m.find(l.name); state != nil {
		values = &state.values
	}
	return l.m.plane().cells(values)
}
