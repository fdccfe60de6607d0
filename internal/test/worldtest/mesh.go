package worldtest

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Maps returns maps that are no grids, each with the same way, 100 wide: from (50, 50) east to (450, 50), south
// to (450, 350), and west to (50, 350). Nothing sees between its two arms. No way leads to the place round (750, 50).
func Maps() map[string]nav.Map {
	road := nav.NewWaypoints(100)
	for i, at := range []ai.Vec2{V(50, 50), V(450, 50), V(450, 350), V(50, 350), V(750, 50), V(0, 200), V(300, 200)} {
		if road.Add(at, nav.Ground{Opaque: i > 4, Blocked: i > 4}); i > 0 && i != 4 && i != 5 {
			road.Connect(i-1, i)
		}
	}
	hexes := nav.Hexes{Columns: 24, Rows: 13, Side: 20, Origin: V(-2, 0)}.Waypoints()
	for i := range hexes.Len() {
		if at := hexes.At(i); at.X < 390 && at.Y > 115 && at.Y < 285 || at.X > 520 && at.X < 680 {
			hexes.SetGround(i, nav.Wall())
		}
	}
	return map[string]nav.Map{"roads": road, "hexes": hexes, "mesh": mesh{
		{V(0, 0), V(500, 0), V(400, 100), V(0, 100)}, {V(500, 0), V(500, 400), V(400, 300), V(400, 100)},
		{V(500, 400), V(0, 400), V(0, 300), V(400, 300)}, {V(700, 0), V(800, 0), V(800, 100), V(700, 100)},
	}}
}

// mesh is a map with only the three methods: convex polygons, whose corners go clockwise on a screen. A side that two share is a door.
type mesh [][]ai.Vec2

func (m mesh) FindPath(r nav.Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	end, fits := m.spotNear(r)
	if !fits {
		return path[:0], false
	}
	return m.through(m.polygonAt(r.From), end, path[:0], nil)
}

func (m mesh) CanWalk(from, to ai.Vec2, radius float64) bool {
	return m.polygonAt(from) >= 0 && m.clearance(from, to) > max(radius-1e-9, 0)
}

func (m mesh) InSight(from, to ai.Vec2) bool { return m.CanWalk(from, to, 0) }

// spotNear returns the goal, or a point near enough where the body fits.
func (m mesh) spotNear(r nav.Route) (ai.Vec2, bool) {
	for _, way := range []ai.Vec2{{}, {X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		if at := r.To.Add(way.Scale(r.Within)); m.CanWalk(at, at, r.Radius) {
			return at, true
		}
	}
	return r.To, false
}

// through searches depth first, by the middles of the doors.
func (m mesh) through(polygon int, end ai.Vec2, path []ai.Vec2, seen []int) ([]ai.Vec2, bool) {
	if polygon < 0 || slices.Contains(seen, polygon) {
		return path, false
	}
	if polygon == m.polygonAt(end) {
		return append(path, end), true
	}
	for a, b := range sides(m[polygon]) {
		if way, found := m.through(m.beyond(a, b), end, append(path, a.Add(b).Scale(0.5)), append(seen, polygon)); found {
			return way, true
		}
	}
	return path, false
}

func sides(corners []ai.Vec2) func(func(a, b ai.Vec2) bool) {
	return func(yield func(a, b ai.Vec2) bool) {
		for i, a := range corners {
			if !yield(a, corners[(i+1)%len(corners)]) {
				return
			}
		}
	}
}

// side is above 0 for a point to the right of a line, on a screen.
func side(a, b, p ai.Vec2) float64 { return (b.X-a.X)*(p.Y-a.Y) - (b.Y-a.Y)*(p.X-a.X) }

func (m mesh) polygonAt(p ai.Vec2) int {
	return slices.IndexFunc(m, func(corners []ai.Vec2) bool {
		for a, b := range sides(corners) {
			if !(side(a, b, p) >= 0) {
				return false
			}
		}
		return true
	})
}

// beyond returns the polygon on the other side of a side, or -1.
func (m mesh) beyond(a, b ai.Vec2) int {
	return slices.IndexFunc(m, func(corners []ai.Vec2) bool {
		i := slices.Index(corners, b)
		return i >= 0 && corners[(i+1)%len(corners)] == a
	})
}

// clearance is the least distance from a line to a wall.
func (m mesh) clearance(from, to ai.Vec2) float64 {
	gap := func(p, a, b ai.Vec2) float64 {
		along := b.Sub(a).Unit()
		return p.Dist(a.Add(along.Scale(min(max(p.Sub(a).Dot(along), 0), a.Dist(b)))))
	}
	least := 1e9
	for _, corners := range m {
		for a, b := range sides(corners) {
			switch {
			case m.beyond(a, b) >= 0:
			case side(a, b, from)*side(a, b, to) < 0 && side(from, to, a)*side(from, to, b) < 0:
				return 0
			default:
				least = min(least, gap(from, a, b), gap(to, a, b), gap(a, from, to), gap(b, from, to))
			}
		}
	}
	return least
}
