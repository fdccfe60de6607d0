package steer

import "github.com/ebimiso/ebimiso/ai"

// Flock holds the rules by which a member of a flock reacts to its neighbours.
type Flock struct {
	Spacing float64 // neighbours nearer than this push it away

	// The weights of keeping apart, going the same way, and staying together. They are in balance at 1.
	Separation, Alignment, Cohesion float64
}

// Neighbour is another member of a flock.
type Neighbour struct {
	Offset   ai.Vec2 // relative to the member that is being steered
	Velocity ai.Vec2
}

// Pull returns what to add to a member's heading, a unit vector, to follow the
// rules. Each rule gives a length of up to about 1 at a weight of 1, and separation up to 3.
func (f Flock) Pull(heading ai.Vec2, neighbours []Neighbour) ai.Vec2 {
	if len(neighbours) == 0 {
		return ai.Vec2{}
	}
	var apart, along, middle ai.Vec2
	for _, n := range neighbours {
		if distance := n.Offset.Len(); distance < f.Spacing {
			apart = apart.Sub(n.Offset.Unit().Scale(3 * (1 - distance/f.Spacing)))
		}
		if n.Velocity != (ai.Vec2{}) {
			along = along.Add(n.Velocity.Unit().Sub(heading))
		}
		middle = middle.Add(n.Offset)
	}
	share := 1 / float64(len(neighbours))
	together := middle.Unit()
	if f.Spacing > 0 {
		together = capped(middle.Scale(share/(3*f.Spacing)), 1)
	}
	return capped(apart, 3).Scale(f.Separation).Add(along.Scale(share * f.Alignment)).Add(together.Scale(f.Cohesion))
}
