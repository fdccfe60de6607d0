// Package circle spreads bodies evenly round a point, as far as walls allow.
package circle

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Shape is a circle to stand on.
type Shape struct {
	Map    nav.View
	Centre ai.Vec2
	Radius float64
	Least  float64 // how near to the centre a wall may push it
	Body   float64 // the radius of those who stand on it
}

// Member is a body to be given a spot. Only ID and At are read.
type Member struct {
	ID ai.Entity
	At ai.Vec2

	Spot     ai.Vec2
	Row      int  // 0 on the circle; those for whom it has no room stand in rows behind, and have no Spot
	Confined bool // its stretch of the circle is too narrow to pass others in

	arc             int
	along, distance float64
}

// Spacing is the least distance between neighbours, and between rows, in body radii.
const Spacing = 2.6

const (
	rays     = 48
	rayAngle = 2 * math.Pi / rays
	halvings = 5 // of the search for where a ray meets a wall
)

// Layout holds the storage of the work. The zero Layout is ready.
type Layout struct {
	reach [rays]float64 // how far out a body can stand in each direction; 0 if nowhere
	arcs  []arc
}

// arc is a run of directions in which a body can stand.
type arc struct {
	first, count int
	length       float64
}

// Spread gives each member a spot. They keep their order round the centre and their
// side of any wall, so that no two ways cross. It reorders the list; ties keep theirs.
func (l *Layout) Spread(s Shape, members []Member) {
	l.measure(s)
	for i := range members {
		one := &members[i]
		offset := one.At.Sub(s.Centre)
		one.distance = offset.Len()
		one.arc, one.along = l.locate(math.Atan2(offset.Y, offset.X) / rayAngle)
	}
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Or(a.arc-b.arc, cmp.Compare(a.distance, b.distance)) })
	for len(members) > 0 {
		count := 1
		for count < len(members) && members[count].arc == members[0].arc {
			count++
		}
		l.fill(s, l.arcs[members[0].arc], members[:count])
		members = members[count:]
	}
}

func direction(ray float64) ai.Vec2 {
	sin, cos := math.Sincos(ray * rayAngle)
	return ai.Vec2{X: cos, Y: sin}
}

// measure finds the arcs. Where there is no room at all, it leaves one of no length.
func (l *Layout) measure(s Shape) {
	closed := -1
	for ray := range rays {
		if l.reach[ray] = s.reach(direction(float64(ray))); l.reach[ray] == 0 {
			closed = ray
		}
	}
	l.arcs = l.arcs[:0]
	for ray := closed + 1; ray <= closed+rays; ray++ {
		if reach := l.reach[ray%rays]; reach > 0 {
			if ray == closed+1 || l.reach[(ray-1)%rays] == 0 {
				l.arcs = append(l.arcs, arc{first: ray % rays})
			}
			last := &l.arcs[len(l.arcs)-1]
			last.count, last.length = last.count+1, last.length+reach*rayAngle
		}
	}
	if len(l.arcs) == 0 {
		l.arcs = append(l.arcs, arc{})
	}
}

func (s Shape) reach(way ai.Vec2) float64 {
	if s.Map.IsOpen() {
		return s.Radius
	}
	near, far := min(s.Least, s.Radius), s.Radius
	start := s.Centre.Add(way.Scale(near))
	isOpen := func(distance float64) bool { return s.Map.CanWalk(start, s.Centre.Add(way.Scale(distance)), s.Body) }
	switch {
	case !s.Map.Fits(start, s.Body) || !s.Map.InTouch(start, s.Centre):
		return 0
	case isOpen(far):
		return far
	}
	for range halvings {
		if middle := (near + far) / 2; isOpen(middle) {
			near = middle
		} else {
			far = middle
		}
	}
	return near
}

// locate returns the arc that is nearest to a bearing, counted in rays, and how far along it that is.
func (l *Layout) locate(bearing float64) (nearest int, along float64) {
	least, into := math.Inf(1), 0.0
	for i, a := range l.arcs {
		half := float64(a.count) / 2
		fromMiddle := math.Remainder(bearing-(float64(a.first)-0.5+half), rays)
		if gap := math.Abs(fromMiddle) - half; gap < least {
			nearest, least, into = i, gap, half+fromMiddle
		}
	}
	a := l.arcs[nearest]
	along = min(into, 0) + max(into-float64(a.count), 0) // keeps in order those who are beyond its ends
	for ray := range a.count {
		along += min(max(into-float64(ray), 0), 1) * l.reach[(a.first+ray)%rays] * rayAngle
	}
	return nearest, along
}

// fill spreads over an arc as many as fit. The members come nearest first.
func (l *Layout) fill(s Shape, a arc, members []Member) {
	room := max(1, int(min(a.length/(Spacing*s.Body), float64(len(members)))))
	for i := range members {
		members[i].Row, members[i].Confined = i/room, a.length < 3*Spacing*s.Body && a.count < rays
		members[i].Spot = members[i].At
	}
	if a.count == 0 {
		return
	}
	members = members[:room]
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(a.along, b.along) })
	step := a.length / float64(room)
	start := step / 2
	if a.count == rays { // a whole circle is turned so that its members walk least
		start = 0
		for i, one := range members {
			start += (one.along - float64(i)*step) / float64(room)
		}
	}
	for i := range members {
		members[i].Spot = l.pointAlong(s, a, math.Mod(start+float64(i)*step+a.length, a.length))
	}
}

func (l *Layout) pointAlong(s Shape, a arc, along float64) ai.Vec2 {
	ray := a.first
	for ; ray < a.first+a.count-1 && along > l.reach[ray%rays]*rayAngle; ray++ {
		along -= l.reach[ray%rays] * rayAngle
	}
	// It lies between its ray and a neighbour, unless that one is closed.
	own := l.reach[ray%rays]
	aside, next := along/(own*rayAngle)-0.5, ray+1
	if aside < 0 {
		next = ray + rays - 1
	}
	onRay := s.Centre.Add(direction(float64(ray)).Scale(own))
	if other := l.reach[next%rays]; other > 0 {
		between := s.Centre.Add(direction(float64(ray) + aside).Scale(own + (other-own)*math.Abs(aside)))
		if s.Map.Fits(between, s.Body) {
			return between
		}
	}
	return onRay
}
