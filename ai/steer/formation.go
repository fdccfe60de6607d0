package steer

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Shape is how a formation's followers stand round their leader.
type Shape string

// The shapes.
const (
	Line   Shape = "line"   // side by side, with the leader in the middle
	Column Shape = "column" // one behind another
	Wedge  Shape = "wedge"  // a V, with the leader at its tip
	Ring   Shape = "ring"   // a circle round the leader
)

// Slots appends the places of that many followers, with neighbours at least spacing apart.
// X is ahead of the leader, and Y is to its right. An unknown shape is a column.
func (s Shape) Slots(list []ai.Vec2, count int, spacing float64) []ai.Vec2 {
	for i := range count {
		out, side := float64(i/2+1)*spacing, float64(1-i%2*2)
		switch s {
		case Line:
			list = append(list, ai.Vec2{Y: side * out})
		case Wedge:
			list = append(list, ai.Vec2{X: -out, Y: side * out}.Scale(math.Sqrt2/2))
		case Ring:
			step := 2 * math.Pi / float64(count)
			radius := spacing / (2 * math.Sin(min(step, math.Pi/3)/2))
			sin, cos := math.Sincos(step * (float64(i) + 0.5)) // the way ahead is left clear
			list = append(list, ai.Vec2{X: cos, Y: sin}.Scale(radius))
		default:
			list = append(list, ai.Vec2{X: -float64(i+1) * spacing})
		}
	}
	return list
}

// Uncrossed assigns each body a slot, so that the straight lines from bodies to slots do
// not cross, and no line is much longer than necessary. It returns each body's index in
// slots, as [Matcher.Cheapest] does.
func (m *Matcher) Uncrossed(bodies, slots []ai.Vec2) []int {
	// Squares share the walk out evenly, so that nobody has to overtake.
	slotOf := m.Cheapest(len(bodies), len(slots), func(body, slot int) float64 {
		way := slots[slot].Sub(bodies[body])
		return way.Dot(way)
	})
	// Each swap shortens the ways in all, so this ends.
	for swapped := true; swapped; {
		swapped = false
		for a := range slotOf {
			for b := range a {
				if slotOf[a] >= 0 && slotOf[b] >= 0 && waysCross(bodies[a], slots[slotOf[a]], bodies[b], slots[slotOf[b]]) {
					slotOf[a], slotOf[b], swapped = slotOf[b], slotOf[a], true
				}
			}
		}
	}
	return slotOf
}

// waysCross reports whether two ways cross, by more than rounding can account for.
func waysCross(a, toA, b, toB ai.Vec2) bool {
	parts := func(from, to, p, q ai.Vec2) bool {
		way := to.Sub(from)
		return cross(way, p.Sub(from))*cross(way, q.Sub(from)) < 0
	}
	return parts(a, toA, b, toB) && parts(b, toB, a, toA) && a.Dist(toB)+b.Dist(toA) < (a.Dist(toA)+b.Dist(toB))*(1-1e-12)
}
