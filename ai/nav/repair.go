package nav

import (
	"slices"
	"sync"
	"sync/atomic"
)

const (
	tileSide     = 16 // nodes
	mostLattices = 32 // beyond which the oldest is dropped
)

// lattices are those of one grid, one for each size of body that has been asked
// about. Readers build and repair them on demand, under the lock.
type lattices struct {
	lock sync.Mutex
	all  atomic.Pointer[[]*lattice] // replaced, never changed
}

func (ls *lattices) list() []*lattice {
	if all := ls.all.Load(); all != nil {
		return *all
	}
	return nil
}

func (ls *lattices) find(radius float64) *lattice {
	for _, l := range ls.list() {
		if l.suits(radius) {
			return l
		}
	}
	return nil
}

// Prepare scans the grid for bodies of a radius, which the first path query would
// otherwise do. Call it while a level loads. All radii up to half a cell share one scan.
func (g *Grid) Prepare(radius float64) {
	if radius /= g.cellSize; g.holds(radius) {
		g.latticeFor(radius)
	}
}

// latticeFor returns the lattice, up to date, for a body that [Grid.holds].
func (g *Grid) latticeFor(radius float64) *lattice {
	ls := g.lattices
	if l := ls.find(radius); l != nil && l.current.Load() {
		return l
	}
	ls.lock.Lock()
	defer ls.lock.Unlock()
	l := ls.find(radius)
	if l == nil {
		l = newLattice(g, radius)
		kept := ls.list()
		ls.all.Store(new(append(slices.Clip(kept[max(0, len(kept)+1-mostLattices):]), l)))
	}
	l.repair()
	return l
}

// holds reports whether a radius is valid, and the body no larger than the grid.
func (g *Grid) holds(radius float64) bool {
	return radius >= 0 && 2*(radius-slack) <= float64(min(g.width, g.height))
}

// changed notes a new cost. A node's turns depend on its neighbours' moves, hence the one cell more.
func (l *lattice) changed(c Cell, wallMoved bool) {
	reach := l.margin() + 1
	l.spoil(c.add(Cell{-reach, -reach}), c.add(Cell{reach, reach}))
	l.wallsMoved = l.wallsMoved || wallMoved
}

// spoil marks the tiles of a rectangle of cells as stale.
func (l *lattice) spoil(first, last Cell) {
	l.current.Store(false)
	for y := max(first.Y, 0) / tileSide; y <= min(last.Y/tileSide, l.down-1); y++ {
		for x := max(first.X, 0) / tileSide; x <= min(last.X/tileSide, l.across-1); x++ {
			if tile := y*l.across + x; !l.isStale[tile] {
				l.isStale[tile], l.stale = true, append(l.stale, tile)
			}
		}
	}
}

func (l *lattice) repair() {
	if l.wallsMoved {
		for _, tile := range l.stale {
			l.findMoves(l.bounds(tile))
			l.label(tile)
		}
		l.joinIslands()
	}
	l.findHops()
	for _, tile := range l.stale {
		l.findTurns(l.bounds(tile))
		l.isStale[tile] = false
	}
	l.findLeads()
	l.stale, l.wallsMoved = l.stale[:0], false
	l.current.Store(true)
}

// findLeads goes over the whole lines through the stale tiles, or over all lines if those are fewer.
func (l *lattice) findLeads() {
	within := func(first, last Cell) {
		for d := range 2 {
			l.runs[2*d].findLeads(first.Y, last.Y)
			l.runs[2*d+1].findLeads(first.X, last.X)
		}
	}
	if len(l.stale) >= max(l.across, l.down) {
		within(Cell{}, Cell{l.width - 1, l.grid.height - 1})
		return
	}
	for _, tile := range l.stale {
		within(l.bounds(tile))
	}
}

// bounds returns a tile's first cell and its last.
func (l *lattice) bounds(tile int) (first, last Cell) {
	first = Cell{tile % l.across * tileSide, tile / l.across * tileSide}
	return first, Cell{min(first.X+tileSide, l.width) - 1, min(first.Y+tileSide, l.grid.height) - 1}
}

func (l *lattice) tileOf(c Cell) int { return c.Y/tileSide*l.across + c.X/tileSide }
