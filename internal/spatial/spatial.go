// Package spatial finds the things near a point.
package spatial

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Item is one thing in an index.
type Item struct {
	At     ai.Vec2
	Entity ai.Entity
	Order  uint64 // breaks ties, since entity ids differ from world to world
}

// Index is a grid that wraps round, so it needs no bounds and a far-off item
// costs nothing. It is rebuilt rather than updated, which allocates nothing
// once warm. Any number of goroutines may search it. The zero Index is empty.
type Index struct {
	added   []Item
	buckets []int32 // of each that was added
	items   []Item  // by bucket
	starts  []int32 // of each bucket in items, and one more for the end
	side    int     // buckets along each axis; a power of two
	scale   float64 // cells to a unit
	spare   spareHeaps
}

// Reset begins a rebuild. Add the items, then call Build.
func (x *Index) Reset() { x.added = x.added[:0] }

// Add adds an item, unless its position is not finite.
func (x *Index) Add(item Item) {
	if finite(item.At) {
		x.added = append(x.added, item)
	}
}

func finite(p ai.Vec2) bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64
}

// An item should share its cell with about this many, and with no more than crowded.
const (
	company = 3
	crowded = 4 * company
)

// Build sorts the items into cells, whose size suits how closely they lie.
func (x *Index) Build() {
	for x.side = 1; x.side*x.side < len(x.added); {
		x.side *= 2
	}
	x.items, x.buckets = resized(x.items, len(x.added)), resized(x.buckets, len(x.added))
	x.starts = resized(x.starts, x.side*x.side+1)
	// Clusters need smaller cells than an even spread would. Items on one spot stay together in any.
	size, before := x.evenCellSize(), math.Inf(1)
	for sharing := x.count(size); sharing > crowded && sharing < before*0.75; sharing = x.count(size) {
		size, before = size*math.Sqrt(company/sharing), sharing
	}
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	for i, bucket := range x.buckets {
		x.starts[bucket]--
		x.items[x.starts[bucket]] = x.added[i]
	}
}

func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// evenCellSize supposes that the items are spread evenly. It judges their extent
// by the middle half of a sample, which a few strays cannot stretch.
func (x *Index) evenCellSize() float64 {
	var xs, ys [32]float64
	n := min(len(xs), len(x.added))
	if n == 0 {
		return 1
	}
	for i := range n {
		// Steps of the golden ratio, since even ones could keep to one column of things laid out in rows.
		_, share := math.Modf(float64(i) * math.Phi)
		at := x.added[int(share*float64(len(x.added)))].At
		xs[i], ys[i] = at.X, at.Y
	}
	slices.Sort(xs[:n])
	slices.Sort(ys[:n])
	extent := 2 * max(xs[n*3/4]-xs[n/4], ys[n*3/4]-ys[n/4])
	return extent * math.Sqrt(company/float64(len(x.added)))
}

// count puts the size of each bucket in starts, and returns how many an item shares its own with, on average.
func (x *Index) count(cellSize float64) float64 {
	if x.scale = 1 / cellSize; !(x.scale > 0 && x.scale < math.MaxFloat32) {
		x.scale = 1
	}
	clear(x.starts)
	pairs := 0
	for i := range x.added {
		at := x.added[i].At
		bucket := (x.cell(at.Y)&(x.side-1))*x.side + x.cell(at.X)&(x.side-1)
		x.buckets[i] = int32(bucket)
		pairs += int(x.starts[bucket])
		x.starts[bucket]++
	}
	return 2 * float64(pairs) / float64(max(1, len(x.added)))
}

func (x *Index) cell(coordinate float64) int {
	const limit = 1 << 29
	return int(min(2*limit, max(0, coordinate*x.scale+limit)))
}

// Within yields the items within radius of p with their distances, in no set
// order, and reports whether it came to their end. The radius may be infinite.
func (x *Index) Within(p ai.Vec2, radius float64, yield func(*Item, float64) bool) bool {
	if len(x.items) == 0 || !finite(p) || !(radius >= 0) {
		return true
	}
	left, top := x.cell(p.X-radius), x.cell(p.Y-radius)
	columns, rows := min(x.side, x.cell(p.X+radius)-left+1), min(x.side, x.cell(p.Y+radius)-top+1)
	left &= x.side - 1
	right, wrapped := min(left+columns, x.side), max(0, left+columns-x.side)
	for row := range rows {
		starts := x.starts[((top+row)&(x.side-1))*x.side:]
		if !within(x.items[starts[left]:starts[right]], p, radius*radius, yield) ||
			wrapped > 0 && !within(x.items[starts[0]:starts[wrapped]], p, radius*radius, yield) {
			return false
		}
	}
	return true
}

func within(items []Item, p ai.Vec2, reachSquared float64, yield func(*Item, float64) bool) bool {
	for i := range items {
		offset := items[i].At.Sub(p)
		if squared := offset.Dot(offset); squared <= reachSquared && !yield(&items[i], math.Sqrt(squared)) {
			return false
		}
	}
	return true
}
