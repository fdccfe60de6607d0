package platform

import "math"

// spot is a place for a body's feet: X counts half cells, so that a body of any width
// can be in the middle of any shaft, and Y is the row on whose top they are.
type spot struct{ X, Y int16 }

func (s spot) x() float64 { return float64(s.X) / 2 }
func (s spot) y() float64 { return float64(s.Y) }

type kind uint8

// Saves hold these numbers.
const (
	jump     kind = iota + 1
	lateJump      // straight up until it is above its goal, as round the end of a ledge
	fall          // off an edge
	drop          // through a platform, or from a ladder
	teleport
	stepOff // a ladder, to a floor beside it
)

var kindNames = [...]string{jump: "jump", lateJump: "jump", fall: "fall", drop: "drop", teleport: "teleport", stepOff: "step"}

// move is a way from one spot to another that is neither walked nor climbed.
type move struct {
	from, to spot
	brink    int16 // for a fall, the X at which the body is clear of its floor
	kind     kind
	grabs    bool // it ends on a ladder
}

// flight is a move under way. It steers by where the body is and not by the
// clock, which is what makes it work at any rate of updates.
type flight struct {
	move
	left, peaked, cleared bool
}

// controls returns what to press, in cells.
func (f *flight) controls(p *physique, x, y, vy, dt float64) (in Controls) {
	f.peaked = f.peaked || f.left && vy >= 0
	f.left = f.left || math.Abs(y-f.from.y()) > 2*near
	f.cleared = f.cleared || y < f.to.y() || f.peaked
	aim := f.to.x()
	switch f.kind {
	case jump, lateJump:
		if in.Jump = !f.peaked; f.kind == lateJump && !f.cleared {
			aim = f.from.x()
		}
	case fall:
		if brink := float64(f.brink) / 2; !f.left && (aim-brink)*(brink-f.from.x()) < 0 {
			aim = brink
		}
	case drop:
		in.Drop = !f.left
	case stepOff:
		f.left = f.left || math.Abs(x-f.from.x()) > 0.4
		in.Climb, in.Run.Y = !f.left, p.climbTo(f.from.y()-near/2-y, dt)
	}
	in.Run.X = p.toward(aim-x, p.speed, dt)
	return in
}

// hasGrabbed reports whether a flight to a ladder has come to it.
func (g *graph) hasGrabbed(f *flight, x, y float64) bool {
	if !f.grabs || !f.left || math.Abs(x-f.to.x()) > grasp || g.at(whole(x), whole(y)) != ladder || g.at(whole(x), whole(y-hair)) == solid {
		return false
	}
	rung, goal := g.nodeAt(int(f.to.X), whole(y)), g.nodeAt(int(f.to.X), int(f.to.Y))
	return rung != nil && goal != nil && rung.ladder == goal.ladder && rung.down
}
