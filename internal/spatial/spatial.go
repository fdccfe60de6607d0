// Package spatial finds the things near a point.
package spatial

import (
	"cmp"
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

// Hit is an item and its distance from the point asked about.
type Hit struct {
	*Item
	Distance float64
}

// Index is a grid that wraps round, so it needs no bounds and a far-off item
// costs nothing. It is rebuilt rather than updated: that is one pass, and
// allocates nothing once warm. The zero Index is empty.
type Index struct {
	added  []Item
	items  []Item  // by bucket
	starts []int32 // of each bucket in items, and one more for the end
	side   int     // buckets along each axis; a power of two
	scale  float64 // cells to a unit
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

// Build sorts the items into cells. cellSize affects only speed, and is best
// near the radius of the queries to come.
func (x *Index) Build(cellSize float64) {
	for x.side = 1; x.side*x.side < len(x.added); {
		x.side *= 2
	}
	if x.scale = 1 / cellSize; !(x.scale > 0 && x.scale < math.MaxFloat32) {
		x.scale = 1
	}
	x.items = slices.Grow(x.items[:0], len(x.added))[:len(x.added)]
	x.starts = slices.Grow(x.starts[:0], x.side*x.side+1)[:x.side*x.side+1]
	clear(x.starts)
	for i := range x.added {
		x.starts[x.bucket(x.added[i].At)]++
	}
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	for i := range x.added {
		start := &x.starts[x.bucket(x.added[i].At)]
		*start--
		x.items[*start] = x.added[i]
	}
}

func (x *Index) cell(coordinate float64) int {
	const limit = 1 << 29
	return int(min(2*limit, max(0, coordinate*x.scale+limit)))
}

func (x *Index) bucket(p ai.Vec2) int {
	return (x.cell(p.Y)&(x.side-1))*x.side + x.cell(p.X)&(x.side-1)
}

// Near appends the items within radius of p, in no set order. The radius may be infinite.
func (x *Index) Near(p ai.Vec2, radius float64, hits []Hit) []Hit {
	if len(x.items) == 0 || !finite(p) || !(radius >= 0) {
		return hits
	}
	left, top := x.cell(p.X-radius), x.cell(p.Y-radius)
	columns, rows := min(x.side, x.cell(p.X+radius)-left+1), min(x.side, x.cell(p.Y+radius)-top+1)
	left &= x.side - 1
	right, wrapped := min(left+columns, x.side), max(0, left+columns-x.side)
	// Counting first also has the processor fetch all the rows' bounds at once.
	inCells := 0
	for row := range rows {
		starts := x.startsOf(top + row)
		inCells += int(starts[right] - starts[left])
		if wrapped > 0 {
			inCells += int(starts[wrapped] - starts[0])
		}
	}
	hits = slices.Grow(hits, inCells)
	room, found := hits[len(hits):len(hits)+inCells], 0
	for row := range rows {
		starts := x.startsOf(top + row)
		if found += within(x.items[starts[left]:starts[right]], p, radius*radius, room[found:]); wrapped > 0 {
			found += within(x.items[starts[0]:starts[wrapped]], p, radius*radius, room[found:])
		}
	}
	for i := range room[:found] {
		room[i].Distance = math.Sqrt(room[i].Distance)
	}
	return hits[:len(hits)+found]
}

func (x *Index) startsOf(row int) []int32 { return x.starts[(row&(x.side-1))*x.side:] }

// within puts the items in reach in room, with the squares of their distances,
// and counts them. It writes each and keeps some, which takes no branch.
func within(items []Item, p ai.Vec2, reachSquared float64, room []Hit) (found int) {
	for i := range items {
		offset := items[i].At.Sub(p)
		squared, kept := offset.Dot(offset), 0
		if room[found] = (Hit{&items[i], squared}); squared <= reachSquared {
			kept = 1
		}
		found += kept
	}
	return found
}

// SortByDistance puts the nearest first, and the earlier of two equally near.
func SortByDistance(hits []Hit) {
	slices.SortFunc(hits, func(a, b Hit) int {
		if a.Distance != b.Distance {
			return cmp.Compare(a.Distance, b.Distance)
		}
		return cmp.Compare(a.Order, b.Order)
	})
}
