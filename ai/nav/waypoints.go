package nav

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Waypoints is a [Map] that is a graph: waypoints, numbered from 0, and the edges between
// them. It serves roads, and [Hexes] lays one out as a hexagonal map.
//
// Paths keep to the edges. Bodies may walk in a corridor round each edge and waypoint, and across
// a triangle of edges so small that its corridors cover it. The map is flat, so edges that cross should share a waypoint.
//
// Any number of goroutines may use one at once, so long as none changes it. The first
// query after a change scans the whole graph.
type Waypoints struct {
	*network

	mover string
	own   Costs

	// These are the network as that mover meets it.
	costs      []float64
	costly     int // how many waypoints cost more than 1
	groundHash uint64
	passages   passages
	routes     routes
}

// network is what the Waypoints of all the movers over one map share.
type network struct {
	views []*Waypoints // the usual mover's first

	width     float64
	points    []waypoint
	opaque    int // how many waypoints are
	edgesHash uint64
	links     map[string]Link
	sight     Map
	layout    layout
}

type waypoint struct {
	at     ai.Vec2
	ground Ground
	next   []int32 // where its edges lead, in order
}

// NewWaypoints returns an empty graph whose corridors are that wide. It panics unless the width is positive and finite.
func NewWaypoints(width float64) *Waypoints {
	if !(width > 0 && finite(width)) {
		panic(fmt.Sprintf("nav.NewWaypoints: the width is %v; use a finite width above zero", width))
	}
	w := &Waypoints{network: &network{width: width}}
	w.views = []*Waypoints{w}
	return w
}

// Width returns the width of the corridors. No wider body fits anywhere.
func (w *Waypoints) Width() float64 { return w.width }

// CellSize implements [Sizer]. It is half the width.
func (w *Waypoints) CellSize() float64 { return w.width / 2 }

// Len returns the number of waypoints.
func (w *Waypoints) Len() int { return len(w.points) }

// Add adds a waypoint, and returns its number. It panics on a point that is not finite, and on a cost out of range.
func (w *Waypoints) Add(at ai.Vec2, ground Ground) int {
	if !finite(at.Len()) {
		panic(fmt.Sprintf("nav.Waypoints.Add: the point is %v; use finite numbers", at))
	}
	ground.mustBeSound("nav.Waypoints.Add")
	w.points = append(w.points, waypoint{at: at.Add(ai.Vec2{})}) // -0 must hash as 0
	last := len(w.points) - 1
	for _, view := range w.views {
		view.addCost()
	}
	w.SetGround(last, ground)
	w.reshaped()
	return last
}

// At returns where a waypoint is. Like all methods that take a waypoint's number, it panics if there is no such waypoint.
func (w *Waypoints) At(waypoint int) ai.Vec2 { return w.point(waypoint, "At").at }

// Ground returns the ground of a waypoint.
func (w *Waypoints) Ground(waypoint int) Ground { return w.point(waypoint, "Ground").ground }

// SetGround replaces the ground of a waypoint. Each half of an edge costs what the
// waypoint at its end does, and a blocked waypoint closes its edges. An opaque waypoint
// blocks sight within half a corridor's width of itself, and of any edge that joins it to
// another opaque waypoint. It panics on a cost out of range.
func (w *Waypoints) SetGround(waypoint int, ground Ground) {
	p := w.point(waypoint, "SetGround")
	ground.mustBeSound("nav.Waypoints.SetGround")
	for _, view := range w.views {
		view.setCost(waypoint, view.own.of(ground), p.ground.Opaque, ground.Opaque)
	}
	w.opaque += oneIf(ground.Opaque) - oneIf(p.ground.Opaque)
	p.ground = ground
}

// Connect joins two waypoints by an edge that leads both ways.
func (w *Waypoints) Connect(a, b int) { w.setEdge(a, b, true, true, "Connect") }

// ConnectOneWay joins two waypoints by an edge that leads one way only, in place of any edge between them.
func (w *Waypoints) ConnectOneWay(from, to int) { w.setEdge(from, to, true, false, "ConnectOneWay") }

// Disconnect takes away the edge between two waypoints, if there is one.
func (w *Waypoints) Disconnect(a, b int) { w.setEdge(a, b, false, false, "Disconnect") }

// Neighbours yields, in order, the waypoints to which an edge leads from this one,
// including blocked ones.
func (w *Waypoints) Neighbours(waypoint int) iter.Seq[int] {
	next := w.point(waypoint, "Neighbours").next
	return func(yield func(int) bool) {
		for _, other := range next {
			if !yield(int(other)) {
				return
			}
		}
	}
}

// SetSight makes another map decide what is in sight, such as a grid of the buildings
// between the roads. Opaque waypoints are then ignored. SetSight(nil) goes back to using
// them.
func (w *Waypoints) SetSight(m Map) { w.sight = m }

// Revision implements [Reviser]. It is a hash of the width, waypoints, edges, costs, sight and links.
func (w *Waypoints) Revision() uint64 {
	return mix(math.Float64bits(w.width)^ViewOf(w.sight, "").Revision()) ^ w.edgesHash ^ w.groundHash ^ w.passages.hash
}

// SetMover gives a kind of mover its own costs; see [Grid.SetMover].
func (w *Waypoints) SetMover(mover string, costs Costs) {
	costs.mustBeSound("nav.Waypoints.SetMover", mover)
	view := w.viewOf(mover)
	view.own = maps.Clone(costs)
	view.takeAll()
}

// For implements [Varier], as [Grid.For] does. The map is a *Waypoints.
func (w *Waypoints) For(mover string) Map { return w.find(mover) }

// SetLink adds or replaces a link; see [Grid.SetLink]. The link can be used only while
// both its ends lie in open corridors.
func (w *Waypoints) SetLink(name string, link Link) {
	w.links = withLink(w.links, name, link, "nav.Waypoints.SetLink")
	for _, mover := range link.Movers {
		w.viewOf(mover)
	}
	w.shareLink(name)
}

// RemoveLink takes away the link of that name, if there is one.
func (w *Waypoints) RemoveLink(name string) {
	delete(w.links, name)
	w.shareLink(name)
}

// Links yields every link with its name; see [Grid.Links].
func (w *Waypoints) Links() iter.Seq2[string, Link] { return inOrder(w.links) }

// LinkBetween implements [Linker].
func (w *Waypoints) LinkBetween(from, to ai.Vec2) (Link, bool) { return w.passages.between(from, to) }

func (n *network) point(i int, caller string) *waypoint {
	if i < 0 || i >= len(n.points) {
		panic(fmt.Sprintf("nav.Waypoints.%s: there is no waypoint %d among the %d; use a number that Add gave", caller, i, len(n.points)))
	}
	return &n.points[i]
}

func (n *network) setEdge(a, b int, there, back bool, caller string) {
	if n.point(a, caller) == n.point(b, caller) {
		panic(fmt.Sprintf("nav.Waypoints.%s: both ends are waypoint %d; use two", caller, a))
	}
	n.setArc(int32(a), int32(b), there)
	n.setArc(int32(b), int32(a), back)
}

func (n *network) setArc(from, to int32, on bool) {
	next := &n.points[from].next
	switch i, has := slices.BinarySearch(*next, to); {
	case has == on:
		return
	case on:
		*next = slices.Insert(*next, i, to)
	default:
		*next = slices.Delete(*next, i, i+1)
	}
	n.edgesHash ^= mix(^(uint64(from)<<32 | uint64(to)))
	n.reshaped()
}

func (n *network) leads(from, to int32) bool {
	_, has := slices.BinarySearch(n.points[from].next, to)
	return has
}

func (n *network) reshaped() {
	n.layout.spoil()
	for _, view := range n.views {
		view.routes.spoil()
	}
}

func (n *network) shareLink(name string) {
	for _, view := range n.views {
		was := view.passages.hash
		if view.passages.take(name, n.links, view.mover, view.own); view.passages.hash != was {
			view.routes.spoil()
		}
	}
}

func (n *network) find(mover string) *Waypoints {
	for _, view := range n.views {
		if view.mover == mover {
			return view
		}
	}
	return n.views[0]
}

// viewOf is find, and makes the view of a new mover.
func (n *network) viewOf(mover string) *Waypoints {
	view := n.find(mover)
	if view.mover != mover {
		view = &Waypoints{network: n, mover: mover}
		n.views = append(n.views, view)
		view.takeAll()
	}
	return view
}

// takeAll works out every waypoint and link for one mover.
func (w *Waypoints) takeAll() {
	w.costs, w.costly, w.groundHash = w.costs[:0], 0, 0
	for i, p := range w.points {
		w.addCost()
		w.setCost(i, w.own.of(p.ground), false, p.ground.Opaque)
	}
	for name := range w.links {
		w.passages.take(name, w.links, w.mover, w.own)
	}
	w.routes.spoil()
}

// addCost takes up the next waypoint, as open ground.
func (w *Waypoints) addCost() {
	w.groundHash ^= w.pointHash(len(w.costs), 1, false)
	w.costs = append(w.costs, 1)
}

func (w *Waypoints) setCost(i int, cost float64, wasOpaque, opaque bool) {
	was := w.costs[i]
	w.groundHash ^= w.pointHash(i, was, wasOpaque) ^ w.pointHash(i, cost, opaque)
	if w.costs[i], w.costly = cost, w.costly+oneIf(cost > 1)-oneIf(was > 1); cost != was {
		w.routes.spoil()
	}
}

func (n *network) pointHash(i int, cost float64, opaque bool) uint64 {
	at := n.points[i].at
	return mix(mix(cellHash(i, cost, opaque)^math.Float64bits(at.X)) ^ math.Float64bits(at.Y))
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
