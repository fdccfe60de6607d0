package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// View is a [Map] as it applies to one kind of mover. It offers the methods of all the
// optional interfaces, and computes those that the map lacks from those that it has.
// Stock nodes use maps only through a View. The zero View is open ground with no walls. A
// View is a small value, so get a new one in each frame.
type View struct {
	grid  *Grid // spares the usual map a call through an interface
	other Map
}

// ViewOf returns a mover's view of a map, which may be nil. The default kind of mover is
// "".
func ViewOf(m Map, mover string) View {
	if varier, ok := m.(Varier); ok {
		m, mover = varier.For(mover), ""
	}
	grid, isGrid := m.(*Grid)
	switch {
	case !isGrid:
		return View{other: m}
	case grid == nil || mover == "":
		return View{grid: grid}
	}
	return View{grid: grid.For(mover)}
}

// IsOpen reports whether there is no map.
func (v View) IsOpen() bool { return v.grid == nil && v.other == nil }

// Grid returns the mover's map if that is a grid, and otherwise nil.
func (v View) Grid() *Grid { return v.grid }

// BaseGrid returns the map's grid, or the grid that it is built on, or nil. A map of your
// own can provide its grid through a method called Grid.
func (v View) BaseGrid() *Grid {
	if m, ok := v.other.(interface{ Grid() *Grid }); ok {
		return m.Grid()
	}
	return v.grid
}

// Map returns the mover's map, or nil.
func (v View) Map() Map {
	if v.grid != nil {
		return v.grid
	}
	return v.other
}

// FindPath finds a path; see [Map.FindPath].
func (v View) FindPath(r Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	if v.IsOpen() {
		return append(path[:0], r.To), true
	}
	path, found := v.Map().FindPath(r, path[:0])
	return path, found && len(path) > 0
}

// CanWalk reports whether a circle can go straight between two points; see [Map.CanWalk].
func (v View) CanWalk(from, to ai.Vec2, radius float64) bool {
	if v.grid != nil {
		return v.grid.CanWalk(from, to, radius)
	}
	return v.other == nil || v.other.CanWalk(from, to, radius)
}

// Fits reports whether a circle can stand at a point.
func (v View) Fits(at ai.Vec2, radius float64) bool { return v.CanWalk(at, at, radius) }

// InSight reports whether one point can be seen from another; see [Map.InSight].
func (v View) InSight(from, to ai.Vec2) bool {
	if v.grid != nil {
		return v.grid.InSight(from, to)
	}
	return v.other == nil || v.other.InSight(from, to)
}

// InTouch reports whether one point can be touched from another; see [Grid.InTouch]. On a
// map that is not a grid, it is true if the line between them can be walked or seen
// along.
func (v View) InTouch(from, to ai.Vec2) bool {
	if v.grid != nil {
		return v.grid.InTouch(from, to)
	}
	return v.CanWalk(from, to, 0) || v.InSight(from, to)
}

// Ends reports whether a route may end at a point.
func (v View) Ends(r Route, at ai.Vec2) bool {
	return at.Dist(r.To) <= r.Within && (!r.InSight || v.InSight(at, r.To)) && (!r.InTouch || v.InTouch(at, r.To))
}

// Revision returns the map's revision if it is a [Reviser], and otherwise 0.
func (v View) Revision() uint64 {
	if v.grid != nil {
		return v.grid.revision
	}
	if m, ok := v.other.(Reviser); ok {
		return m.Revision()
	}
	return 0
}

// CellSize returns the map's cell size if it is a [Sizer], and otherwise 0.
func (v View) CellSize() float64 {
	if v.grid != nil {
		return v.grid.cellSize
	}
	if m, ok := v.other.(Sizer); ok {
		return m.CellSize()
	}
	return 0
}

// Reaches reports whether a route has a path. That takes a search unless the map is a [Reacher].
func (v View) Reaches(r Route) bool {
	if v.grid != nil {
		return v.grid.Reaches(r)
	}
	return v.WhyNot(r) == ""
}

// WhyNot returns why a route has no path, or "" if it has one; see [Reacher].
func (v View) WhyNot(r Route) Reason {
	if m, ok := v.Map().(Reacher); ok {
		return m.WhyNot(r)
	}
	if v.other != nil {
		if _, found := v.FindPath(r, nil); !found {
			return WalledOff
		}
	}
	return ""
}

// Slide moves a body along the map's walls; see [Slider]. If the map is not a Slider, the
// body goes as far as it can, and then continues in the nearest open direction. In that
// case, a body that does not fit where it starts moves freely.
func (v View) Slide(from, step ai.Vec2, radius float64) ai.Vec2 {
	if v.grid != nil {
		return v.grid.Slide(from, step, radius)
	}
	if m, ok := v.other.(Slider); ok {
		return m.Slide(from, step, radius)
	}
	if v.CanWalk(from, from.Add(step), radius) || !v.Fits(from, radius) {
		return from.Add(step)
	}
	at := v.lastOpen(from, from.Add(step), radius)
	rest := from.Add(step).Sub(at)
	for degrees := 15.0; degrees < 90; degrees += 15 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		for _, side := range [2]float64{sin, -sin} {
			if end := at.Add(rotated(rest, side, cos).Scale(cos)); v.CanWalk(at, end, radius) {
				return end
			}
		}
	}
	return at
}

// lastOpen returns about the farthest point of a line to which a body can walk.
func (v View) lastOpen(from, to ai.Vec2, radius float64) ai.Vec2 {
	open := from
	for range 10 {
		if middle := open.Add(to).Scale(0.5); v.CanWalk(from, middle, radius) {
			open = middle
		} else {
			to = middle
		}
	}
	return open
}

func rotated(v ai.Vec2, sin, cos float64) ai.Vec2 {
	return ai.Vec2{X: v.X*cos - v.Y*sin, Y: v.X*sin + v.Y*cos}
}

// NearestOpen returns the nearest place where a body fits; see [Grid.NearestOpen]. On
// other maps it searches in widening rings.
func (v View) NearestOpen(at ai.Vec2, radius float64) (ai.Vec2, bool) {
	if v.grid != nil {
		return v.grid.NearestOpen(at, radius)
	}
	if graph, ok := v.other.(*Waypoints); ok {
		return graph.NearestOpen(at, radius)
	}
	if slid := v.Slide(at, ai.Vec2{}, radius); v.Fits(slid, radius) {
		return slid, true
	}
	const rings = 32
	gap := max(v.CellSize(), radius) / 2
	for ring := 1; ring <= rings && gap > 0; ring++ {
		for i := range 6 * ring {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(6*ring))
			if p := at.Add(ai.Vec2{X: cos, Y: sin}.Scale(gap * float64(ring))); v.Fits(p, radius) {
				return p, true
			}
		}
	}
	return at, false
}

// CostAt returns the cost of the ground at a point, which is [Blocked] where nothing can stand.
func (v View) CostAt(at ai.Vec2) float64 {
	if v.grid != nil {
		return v.grid.Cost(v.grid.CellAt(at))
	}
	if !v.Fits(at, 0) {
		return Blocked
	}
	beside := at.Add(ai.Vec2{X: 1.0 / 1024})
	return max(1, v.LineCost(at, beside)/at.Dist(beside))
}

// LineCost returns the cost of a straight walk if the map is a [Coster], and otherwise
// its length.
func (v View) LineCost(from, to ai.Vec2) float64 {
	if v.grid != nil {
		return v.grid.LineCost(from, to)
	}
	if m, ok := v.other.(Coster); ok {
		return m.LineCost(from, to)
	}
	return from.Dist(to)
}

// LinkBetween returns the link that joins two waypoints, if any; see [Linker].
func (v View) LinkBetween(from, to ai.Vec2) (Link, bool) {
	if v.grid != nil {
		return v.grid.LinkBetween(from, to)
	}
	if m, ok := v.other.(Linker); ok {
		return m.LinkBetween(from, to)
	}
	return Link{}, false
}

// mayBeLink is a quick test that most legs fail.
func (v View) mayBeLink(from ai.Vec2) bool { return v.grid == nil || v.grid.passages.mayStartAt(from) }

// PathCost returns the cost of going from a point through the waypoints: that of
// each link, and the [View.LineCost] of the other legs. It does not look for walls.
func (v View) PathCost(from ai.Vec2, path []ai.Vec2) (cost float64) {
	for _, point := range path {
		cost, from = cost+v.legCost(from, point), point
	}
	return cost
}

func (v View) legCost(from, to ai.Vec2) float64 {
	if v.mayBeLink(from) {
		if link, ok := v.LinkBetween(from, to); ok {
			return link.cost()
		}
	}
	return v.LineCost(from, to)
}

// CanFollow reports whether each leg of a path is a link or can be walked. The first may instead lead out of a wall.
func (v View) CanFollow(from ai.Vec2, path []ai.Vec2, radius float64) bool {
	isLink := func(from ai.Vec2, onward []ai.Vec2) (is bool) {
		if len(onward) > 0 && v.mayBeLink(from) {
			_, is = v.LinkBetween(from, onward[0])
		}
		return is
	}
	crossed := false
	for i, point := range path {
		crosses := isLink(from, path[i:])
		if !crosses && !v.CanWalk(from, point, radius) && (i > 0 || !v.leadsOut(from, point, radius)) &&
			!v.canWalkBetween(from, point, radius, crossed, isLink(point, path[i+1:])) {
			return false
		}
		from, crossed = point, crosses
	}
	return true
}

// canWalkBetween is CanWalk for a leg from or to a link, whose end may lie nearer to a wall than the body can come.
func (v View) canWalkBetween(from, to ai.Vec2, radius float64, fromLink, toLink bool) bool {
	fromLink, toLink = fromLink && !v.Fits(from, radius), toLink && !v.Fits(to, radius)
	if !fromLink && !toLink || fromLink && v.CostAt(from) == Blocked || toLink && v.CostAt(to) == Blocked {
		return false
	}
	way, spared, first, last := to.Sub(from).Unit(), radius+linkReach*v.CellSize(), 0.0, from.Dist(to)
	if fromLink {
		first += spared
	}
	if toLink {
		last -= spared
	}
	return first >= last || v.CanWalk(from.Add(way.Scale(first)), from.Add(way.Scale(last)), radius)
}

func (v View) leadsOut(from, to ai.Vec2, radius float64) bool {
	if g := v.grid; g != nil {
		return g.isPushedTo(g.toCells(from), g.toCells(to), radius/g.cellSize)
	}
	return !v.Fits(from, radius)
}
