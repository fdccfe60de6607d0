package platform

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Bodies maps the name of each kind of mover that gravity affects to its [Body]. The
// default kind is "".
type Bodies map[string]Body

// Level is a platformer's map for all kinds of mover. A kind that has no [Body] flies,
// and uses the grid as its map. When the Level itself is used as a map, it is the map for
// the default kind of mover.
type Level struct {
	grid *nav.Grid
	maps map[string]*Map
}

// The limits of a level, in cells.
const mostSide, mostCells = 8192, 1 << 20

// New works out what each body can do on a grid. The level then follows changes to the grid.
// It returns an error for a body that is out of range, and for a grid of more than 8192 cells a side or a million in all.
func New(grid *nav.Grid, bodies Bodies) (*Level, error) {
	if grid == nil {
		return nil, errors.New("platform: the grid is nil; give it the level's grid")
	}
	if width, height := grid.Size(); max(width, height) > mostSide || width*height > mostCells {
		return nil, fmt.Errorf("platform: the grid is %d by %d cells; use at most %d a side and %d in all", width, height, mostSide, mostCells)
	}
	level := &Level{grid: grid, maps: map[string]*Map{}}
	var errs []error
	for _, mover := range slices.Sorted(maps.Keys(bodies)) {
		m := &Map{grid: grid, mover: mover, body: bodies[mover], cell: grid.CellSize()}
		var err error
		if m.physique, err = m.body.inCells(m.cell); err != nil {
			errs = append(errs, fmt.Errorf("platform: the body %q: %w", mover, err))
		}
		level.maps[mover] = m
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	for _, m := range level.maps {
		m.rebuild()
	}
	return level, nil
}

// For implements [nav.Varier].
func (l *Level) For(mover string) nav.Map {
	if m := l.maps[mover]; m != nil {
		return m
	}
	return l.grid.For(mover)
}

// FindPath implements [nav.Map].
func (l *Level) FindPath(r nav.Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	return l.For("").FindPath(r, path)
}

// CanWalk implements [nav.Map].
func (l *Level) CanWalk(from, to ai.Vec2, radius float64) bool {
	return l.For("").CanWalk(from, to, radius)
}

// InSight implements [nav.Map].
func (l *Level) InSight(from, to ai.Vec2) bool { return l.grid.InSight(from, to) }

// Mover returns the map of a kind of mover, or nil if it has no body.
func (l *Level) Mover(mover string) *Map { return l.maps[mover] }

// Map is a level as it applies to one body. Its points are positions of the body's
// centre, and it ignores radius arguments. Any number of goroutines may use it, so long
// as none changes the grid.
type Map struct {
	grid  *nav.Grid
	mover string
	body  Body
	cell  float64

	built atomic.Uint64 // the stamp of the grid that the graph is for
	lock  sync.Mutex    // for building, and for the searches
	graph
	searches
}

func (m *Map) stamp() uint64 { return m.grid.For(m.mover).Revision() + m.grid.Edits() }

func (m *Map) refresh() {
	if m.built.Load() != m.stamp() {
		m.lock.Lock()
		defer m.lock.Unlock()
		if m.built.Load() != m.stamp() {
			m.rebuild()
		}
	}
}

func (m *Map) rebuild() {
	grid := m.grid.For(m.mover)
	m.build(m.read(grid, nil))
	for _, link := range grid.Links() {
		m.addTeleport(grid, link.From, link.To)
		m.addTeleport(grid, link.To, link.From)
	}
	m.forget()
	m.built.Store(m.stamp())
}

func (m *Map) addTeleport(grid *nav.Grid, from, to ai.Vec2) {
	if link, ok := grid.LinkBetween(from, to); ok && link.Instant && link.Behaviour == "" && link.Object == 0 {
		a, _ := m.beneath(m.inGrid(from))
		b, _ := m.beneath(m.inGrid(to))
		if a != nil && b != nil && a != b {
			m.addArc(arc{move: move{from: a.spot, to: b.spot, kind: teleport}, cost: cmp.Or(link.Cost, from.Dist(to)) / m.cell})
		}
	}
}

func (m *Map) inGrid(p ai.Vec2) (x, y float64) {
	p = p.Sub(m.grid.Origin())
	return p.X / m.cell, p.Y / m.cell
}

// feet converts a body's position, and point converts back.
func (m *Map) feet(at ai.Vec2) (x, y float64) {
	x, y = m.inGrid(at)
	return x, y + m.tall/2
}

func (m *Map) point(x, y float64) ai.Vec2 {
	return ai.Vec2{X: x, Y: y - m.tall/2}.Scale(m.cell).Add(m.grid.Origin())
}

func (m *Map) pointOf(s spot) ai.Vec2 { return m.point(s.x(), s.y()) }

// Body returns the body that the map is for.
func (m *Map) Body() Body { return m.body }

// Grid returns the grid that it is built on.
func (m *Map) Grid() *nav.Grid { return m.grid }

// CellSize implements [nav.Sizer].
func (m *Map) CellSize() float64 { return m.cell }

// Revision implements [nav.Reviser].
func (m *Map) Revision() uint64 {
	m.refresh()
	return m.grid.For(m.mover).Revision() ^ m.hash
}

// InSight implements [nav.Map], using the grid's sight.
func (m *Map) InSight(from, to ai.Vec2) bool { return m.grid.InSight(from, to) }

// CanWalk reports whether the body can walk along one floor, or climb one ladder, between two
// points. For a single point, it reports whether the body fits there; with a radius of 0, whether the point is open.
func (m *Map) CanWalk(from, to ai.Vec2, radius float64) bool {
	m.refresh()
	if from != to {
		a, b := m.nodeFor(m.feet(from)), m.nodeFor(m.feet(to))
		return a != nil && b != nil && joins(a, b)
	}
	if x, y := m.feet(from); radius > 0 {
		return y < float64(m.height) && m.fits(x, y-near, m.half-near, m.tall-2*near)
	}
	x, y := m.inGrid(from)
	return y < float64(m.height) && m.at(whole(x), whole(y)) != solid
}

// LineCost implements [nav.Coster].
func (m *Map) LineCost(from, to ai.Vec2) float64 {
	m.refresh()
	x, y := m.feet(from)
	way, mean := to.Sub(from).Scale(1/m.cell), 0.0
	samples := min(max(whole(2*way.Len()), 0), 2*mostSide) + 1
	for i := range samples {
		along := way.Scale((float64(i) + 0.5) / float64(samples))
		mean += m.costAt(x+along.X, y+along.Y, &m.physique) / float64(samples)
	}
	if m.climb > 0 && math.Abs(way.Y) > math.Abs(way.X) && m.CanWalk(from, to, 0) {
		mean *= m.climbCost()
	}
	return mean * from.Dist(to)
}

// LinkBetween implements [nav.Linker]. The kinds are "jump", "fall", "drop", "step" (off
// a ladder) and "teleport". A move through the air costs the same as running for the same
// time, plus one cell.
func (m *Map) LinkBetween(from, to ai.Vec2) (nav.Link, bool) {
	m.refresh()
	if a := m.arcFor(from, to); a != nil {
		return m.linkOf(a), true
	}
	return nav.Link{}, false
}

func (m *Map) arcFor(from, to ai.Vec2) *arc {
	if a := m.arcBetween(m.spotOf(from), m.spotOf(to)); a != nil && m.pointOf(a.from) == from && m.pointOf(a.to) == to {
		return a
	}
	return nil
}

func (m *Map) spotOf(p ai.Vec2) spot {
	x, y := m.feet(p)
	return spot{int16(whole(2*x + 0.5)), int16(whole(y + 0.5))}
}

func (m *Map) linkOf(a *arc) nav.Link {
	return nav.Link{From: m.pointOf(a.from), To: m.pointOf(a.to), OneWay: true, Cost: a.cost * m.cell, Kind: kindNames[a.kind], Instant: a.kind == teleport}
}

// Moves yields all that the body can do, for drawing: a link of the kind "walk" for each
// floor, "climb" for each cell of a ladder, and those of [Map.LinkBetween].
func (m *Map) Moves() iter.Seq[nav.Link] {
	return func(yield func(nav.Link) bool) {
		m.refresh()
		for _, run := range m.runs {
			if first, last := &m.nodes[run[0]], &m.nodes[run[1]]; !first.hangs && !yield(nav.Link{From: m.pointOf(first.spot), To: m.pointOf(last.spot), Kind: "walk"}) {
				return
			}
		}
		for i := range m.nodes {
			if n := &m.nodes[i]; n.down && !yield(nav.Link{From: m.pointOf(n.spot), To: m.point(n.x(), n.y()+1), Kind: "climb"}) {
				return
			}
		}
		for i := range m.arcs {
			if !yield(m.linkOf(&m.arcs[i])) {
				return
			}
		}
	}
}
