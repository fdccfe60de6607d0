package ground

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// Flood is the yardstick: Dijkstra's search over a whole map, with a binary
// heap, in steps to the eight neighbours that cut no corners. It keeps its memory.
type Flood struct {
	Corner   nav.Cell  // the mainland's nearest cell to the top left
	width    int       // with the border
	costs    []float64 // with a border of wall, so that no step needs a test of bounds
	distance []float64
	open     heap
}

// NewFlood returns a flood that has run once.
func NewFlood(t *Terrain) *Flood {
	size := (t.Width + 2) * (t.Height + 2)
	f := &Flood{width: t.Width + 2, costs: make([]float64, size), distance: make([]float64, size)}
	f.Corner = slices.MinFunc(t.Mainland(), func(a, b nav.Cell) int { return a.X + a.Y - b.X - b.Y })
	for y := range t.Height {
		copy(f.costs[f.index(nav.Cell{Y: y}):], t.Costs[y*t.Width:][:t.Width])
	}
	f.Run()
	return f
}

func (f *Flood) index(c nav.Cell) int { return (c.Y+1)*f.width + c.X + 1 }

// DistanceTo returns what the latest run found.
func (f *Flood) DistanceTo(c nav.Cell) float64 { return f.distance[f.index(c)] }

// Run floods the map from its top left corner.
func (f *Flood) Run() { f.From(f.Corner) }

// From floods the map from a cell.
func (f *Flood) From(start nav.Cell) {
	costs, distance, down := f.costs, f.distance, f.width
	steps := [8]struct {
		dx, dy int // offsets in costs
		length float64
	}{
		{1, 0, 1}, {-1, 0, 1}, {0, down, 1}, {0, -down, 1},
		{1, down, math.Sqrt2}, {-1, down, math.Sqrt2}, {1, -down, math.Sqrt2}, {-1, -down, math.Sqrt2},
	}
	for i := range distance {
		distance[i] = math.Inf(1)
	}
	distance[f.index(start)] = 0
	f.open.push(visit{0, f.index(start)})
	for len(f.open) > 0 {
		v := f.open.pop()
		if v.distance > distance[v.cell] {
			continue
		}
		for _, step := range &steps {
			next := v.cell + step.dx + step.dy
			d := v.distance + step.length*(costs[v.cell]+costs[next])/2
			if d < distance[next] && costs[next] != nav.Blocked && costs[v.cell+step.dx] != nav.Blocked && costs[v.cell+step.dy] != nav.Blocked {
				distance[next] = d
				f.open.push(visit{d, next})
			}
		}
	}
}

type visit struct {
	distance float64
	cell     int
}

// heap is written out because container/heap allocates on each push, which
// would slow the yardstick and so flatter whatever is measured by it.
type heap []visit

func (h *heap) push(v visit) {
	*h = append(*h, v)
	s, i := *h, len(*h)-1
	for ; i > 0 && v.distance < s[(i-1)/2].distance; i = (i - 1) / 2 {
		s[i] = s[(i-1)/2]
	}
	s[i] = v
}

func (h *heap) pop() visit {
	s, size := *h, len(*h)-1
	least, last, i := s[0], s[size], 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		right := 0 // added, so that the compiler makes no branch
		if s[child+1].distance < s[child].distance {
			right = 1
		}
		if child += right; last.distance <= s[child].distance {
			break
		}
		s[i] = s[child]
	}
	s[i], *h = last, s[:size]
	return least
}
