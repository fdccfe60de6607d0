package nav

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// islands says which nodes of a lattice are connected. Each tile labels its own
// connected parts, and bridges join those across tiles. So a change is labelled
// again only where it fell, and the joining goes over parts, not nodes.
type islands struct {
	across, down int
	tiles        []tile
	labels       []uint8 // each node's part of its tile, from 1; 0 where the body does not fit
	roots        []island
}

// island names a set of connected nodes, until the grid changes. 0 is none.
type island int32

type tile struct {
	base    int32 // plus a label, an index into roots
	parts   uint8
	bridged bool // bridges is up to date
	bridges []bridge
}

// bridge is a move from a part of a tile into a part of another.
type bridge struct {
	tile     int32
	from, to uint8
}

// unlabelled is above any label: nodes side by side are connected, so a tile has at most 128 parts.
const unlabelled = math.MaxUint8

func newIslands(g *Grid) islands {
	across, down := (g.width+tileSide-1)/tileSide, (g.height+tileSide-1)/tileSide
	return islands{across: across, down: down, tiles: make([]tile, across*down), labels: make([]uint8, len(g.costs))}
}

func (l *lattice) islandOf(c Cell) island {
	if !l.grid.has(c) || l.labels[l.index(c)] == 0 {
		return 0
	}
	return l.roots[l.tiles[l.tileOf(c)].base+int32(l.labels[l.index(c)])]
}

// Moves that go right, down, left and up, if only in part.
const (
	rightward directions = 1<<0 | 1<<4 | 1<<7
	downward  directions = 1<<1 | 1<<4 | 1<<5
	leftward  directions = 1<<2 | 1<<5 | 1<<6
	upward    directions = 1<<3 | 1<<6 | 1<<7
)

// leaving returns the moves that would leave the tile of c.
func leaving(c Cell) directions {
	across := [tileSide]directions{0: leftward, tileSide - 1: rightward}
	down := [tileSide]directions{0: upward, tileSide - 1: downward}
	return across[c.X&(tileSide-1)] | down[c.Y&(tileSide-1)]
}

// label numbers the parts of a tile whose moves have just been found.
func (l *lattice) label(index int) {
	first, last := l.bounds(index)
	t := &l.tiles[index]
	t.parts = 0
	ways := everyWay
	if l.span == 1 {
		ways = straightWays // it cuts no corners, so diagonals connect nothing more
	}
	var waiting [tileSide * tileSide]Cell
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			if l.labels[l.index(Cell{x, y})] != unlabelled {
				continue
			}
			t.parts++
			l.labels[l.index(Cell{x, y})] = t.parts
			for stack := append(waiting[:0], Cell{x, y}); len(stack) > 0; {
				c := stack[len(stack)-1]
				stack = stack[:len(stack)-1]
				node := l.index(c)
				for set := l.moves[node] & ways &^ leaving(c); set != 0; set &= set - 1 {
					if d := set.first(); l.labels[node+l.steps[d]] == unlabelled {
						l.labels[node+l.steps[d]], stack = t.parts, append(stack, c.add(block[d]))
					}
				}
			}
		}
	}
	for _, d := range block {
		if c := first.add(Cell{d.X * tileSide, d.Y * tileSide}); l.grid.has(c) {
			l.tiles[l.tileOf(c)].bridged = false
		}
	}
}

func (set directions) first() int { return bits.TrailingZeros8(uint8(set)) & 7 }

// findBridges lists one of each pair of opposite moves that leave a tile.
func (l *lattice) findBridges(index int) {
	first, last := l.bounds(index)
	t := &l.tiles[index]
	t.bridges, t.bridged = t.bridges[:0], true
	look := func(c Cell) {
		node := l.index(c)
		for set := l.moves[node] & leaving(c) & (downward | 1); set != 0; set &= set - 1 {
			d := set.first()
			b := bridge{int32(l.tileOf(c.add(block[d]))), l.labels[node], l.labels[node+l.steps[d]]}
			if !slices.Contains(t.bridges, b) {
				t.bridges = append(t.bridges, b)
			}
		}
	}
	for y := first.Y; y < last.Y; y++ {
		look(Cell{first.X, y})
		look(Cell{last.X, y})
	}
	for x := first.X; x <= last.X; x++ {
		look(Cell{x, last.Y})
	}
}

// joinIslands is union-find over the parts of all tiles. A root is the lowest of its set.
func (l *lattice) joinIslands() {
	roots := l.roots[:0]
	roots = append(roots, 0)
	for i := range l.tiles {
		l.tiles[i].base = int32(len(roots) - 1)
		for range l.tiles[i].parts {
			roots = append(roots, island(len(roots)))
		}
	}
	find := func(t *tile, label uint8) island {
		part := island(t.base) + island(label)
		for roots[part] != part {
			roots[part] = roots[roots[part]]
			part = roots[part]
		}
		return part
	}
	for i := range l.tiles {
		t := &l.tiles[i]
		if !t.bridged {
			l.findBridges(i)
		}
		for _, b := range t.bridges {
			one, other := find(t, b.from), find(&l.tiles[b.tile], b.to)
			roots[max(one, other)] = min(one, other)
		}
	}
	for part := range roots {
		roots[part] = roots[roots[part]]
	}
	l.roots = roots
}

// nearestNode returns the node nearest to p on a wanted island. Of two as near, it takes the nearer to home.
func (l *lattice) nearestNode(p, home ai.Vec2, wanted func(island) bool) (best ai.Vec2, found bool) {
	least := math.Inf(1)
	look := func(index int) {
		first, last := l.bounds(index)
		t, low, high := &l.tiles[index], l.point(first), l.point(last)
		corner := ai.Vec2{X: min(max(p.X, low.X), high.X), Y: min(max(p.Y, low.Y), high.Y)}
		if corner.Dist(p) > least || !slices.ContainsFunc(l.roots[t.base+1:][:t.parts], wanted) {
			return
		}
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				at := l.point(Cell{x, y})
				if gap := at.Dist(p); (gap < least || gap == least && at.Dist(home) < best.Dist(home)) && wanted(l.islandOf(Cell{x, y})) {
					best, least = at, gap
				}
			}
		}
	}
	c := cellOf(p)
	midX, midY := min(max(c.X/tileSide, 0), l.across-1), min(max(c.Y/tileSide, 0), l.down-1)
	for ring := 0; ring < max(l.across, l.down) && float64((ring-1)*tileSide) <= least; ring++ {
		for y := max(midY-ring, 0); y <= min(midY+ring, l.down-1); y++ {
			stride := 2 * ring // only the ends of a row are on the ring, but for its top and bottom
			if y == midY-ring || y == midY+ring {
				stride = 1
			}
			for x := midX - ring; x <= midX+ring; x += stride {
				if x >= 0 && x < l.across {
					look(y*l.across + x)
				}
			}
		}
	}
	return best, finite(least)
}
