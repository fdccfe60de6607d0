package tactics

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

const (
	chunkBits = 4
	chunkSide = 1 << chunkBits
	chunkArea = chunkSide * chunkSide
)

// field is a number for each cell of an endless grid. It keeps only the chunks that have some.
type field struct {
	chunks []chunk
	order  []int32 // indexes into chunks, by place
}

type chunk struct {
	place  nav.Cell // in chunks
	most   float32  // no value is higher
	values [chunkArea]float32
}

func chunkOf(c nav.Cell) nav.Cell { return nav.Cell{X: c.X >> chunkBits, Y: c.Y >> chunkBits} }

func indexIn(c nav.Cell) int { return c.Y&(chunkSide-1)<<chunkBits | c.X&(chunkSide-1) }

func (k *chunk) cell(index int) nav.Cell {
	return nav.Cell{X: k.place.X<<chunkBits | index&(chunkSide-1), Y: k.place.Y<<chunkBits | index>>chunkBits}
}

func compareCells(a, b nav.Cell) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

func (f *field) search(place nav.Cell) (at int, found bool) {
	return slices.BinarySearchFunc(f.order, place, func(i int32, place nav.Cell) int { return compareCells(f.chunks[i].place, place) })
}

// find returns a chunk, or nil. The pointer lasts until one is added or dropped.
func (f *field) find(place nav.Cell) *chunk {
	if at, found := f.search(place); found {
		return &f.chunks[f.order[at]]
	}
	return nil
}

// ensure is find, and adds a chunk that is missing.
func (f *field) ensure(place nav.Cell) *chunk {
	at, found := f.search(place)
	if !found {
		f.order, f.chunks = slices.Insert(f.order, at, int32(len(f.chunks))), append(f.chunks, chunk{place: place})
	}
	return &f.chunks[f.order[at]]
}

func (f *field) at(c nav.Cell) float32 {
	if k := f.find(chunkOf(c)); k != nil {
		return k.values[indexIn(c)]
	}
	return 0
}

func (f *field) clear() { f.chunks, f.order = f.chunks[:0], f.order[:0] }

// dropEmpty lets go of the chunks whose most is 0.
func (f *field) dropEmpty() {
	count := len(f.chunks)
	if f.chunks = slices.DeleteFunc(f.chunks, func(k chunk) bool { return !(k.most > 0) }); len(f.chunks) < count {
		f.sort()
	}
}

// sort makes order from the chunks, so a save that was edited cannot mislead a search.
func (f *field) sort() {
	f.order = f.order[:0]
	for i := range f.chunks {
		f.order = append(f.order, int32(i))
	}
	slices.SortFunc(f.order, func(a, b int32) int { return compareCells(f.chunks[a].place, f.chunks[b].place) })
}

// writer sets cells, most of which lie in the same chunk as the one before.
type writer struct {
	field *field
	last  *chunk
}

// raise makes a cell at least a value or, with add, that much higher.
func (w *writer) raise(c nav.Cell, value float32, add bool) {
	if w.last == nil || w.last.place != chunkOf(c) {
		w.last = w.field.ensure(chunkOf(c))
	}
	held := &w.last.values[indexIn(c)]
	if add {
		value = min(value+*held, mostInfluence)
	}
	if value > *held {
		*held, w.last.most = value, max(w.last.most, value)
	}
}

// plane places the cells of fields in the world.
type plane struct {
	origin ai.Vec2
	size   float64
}

// planeOf gives the cells of a map's grid. A map that has no size of cell gets 32 units.
func planeOf(view nav.View) plane {
	if grid := view.BaseGrid(); grid != nil {
		return plane{grid.Origin(), grid.CellSize()}
	}
	return plane{size: cmp.Or(view.CellSize(), 32)}
}

// cellAt reports false for a point that is absurdly far off, or not a number.
func (p plane) cellAt(at ai.Vec2) (nav.Cell, bool) {
	x, y := math.Floor((at.X-p.origin.X)/p.size), math.Floor((at.Y-p.origin.Y)/p.size)
	if !(math.Abs(x)+math.Abs(y) < 1<<29) {
		return nav.Cell{}, false
	}
	return nav.Cell{X: int(x), Y: int(y)}, true
}

func (p plane) center(c nav.Cell) ai.Vec2 {
	return p.origin.Add(ai.Vec2{X: float64(c.X) + 0.5, Y: float64(c.Y) + 0.5}.Scale(p.size))
}

// gap returns the distance from a point to the nearest middle of a cell of a chunk.
func (p plane) gap(k *chunk, to ai.Vec2) float64 {
	low, high := p.center(k.cell(0)), p.center(k.cell(chunkArea-1))
	return to.Dist(ai.Vec2{X: min(max(to.X, low.X), high.X), Y: min(max(to.Y, low.Y), high.Y)})
}

// rowsNear returns the part of a field's order whose rows of chunks come within a distance of a point.
func (p plane) rowsNear(f *field, at ai.Vec2, within float64) []int32 {
	top, hasTop := p.cellAt(at.Sub(ai.Vec2{Y: within}))
	bottom, hasBottom := p.cellAt(at.Add(ai.Vec2{Y: within}))
	if !hasTop || !hasBottom {
		return f.order
	}
	first, _ := f.search(nav.Cell{X: math.MinInt32, Y: chunkOf(top).Y})
	last, _ := f.search(nav.Cell{X: math.MaxInt32, Y: chunkOf(bottom).Y})
	return f.order[first:max(first, last)]
}

// cells yields the middle and the value of each cell that has one.
func (p plane) cells(f *field) iter.Seq2[ai.Vec2, float64] {
	return func(yield func(ai.Vec2, float64) bool) {
		for _, i := range f.order {
			for index, value := range &f.chunks[i].values {
				if value > 0 && !yield(p.center(f.chunks[i].cell(index)), float64(value)) {
					return
				}
			}
		}
	}
}
