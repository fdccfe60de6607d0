package fort

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

const (
	doorBehaviour = "door" // also the kind of its link
	doorReach     = 52
)

// A Door is an obstacle while it is shut. It then has a link through it too, by
// which walks plan to open it. A gate has none, and opens only when its stage comes.
type Door struct {
	At, Size ai.Vec2
	Through  ai.Vec2 // the unit vector of the way through it
	Gate     bool

	name    string
	shape   nav.Shape
	opensAt Stage
}

func (p *Plan) readDoors() error {
	grid := p.Map.Grid
	for _, o := range slices.Concat(p.Map.OfClass("door"), p.Map.OfClass("gate")) {
		d := Door{At: o.At, Size: o.Size, Through: ai.Vec2{X: 1}, Gate: o.Class == "gate", name: "door " + o.ID, shape: o.Shape}
		if d.opensAt = TakeCrown; o.Name == "water gate" {
			d.opensAt = Escape
		}
		isWay := func() bool {
			link := d.link(grid)
			return grid.CanWalk(link.From, link.To, Raider.Radius())
		}
		if !isWay() {
			d.Through = ai.Vec2{Y: 1}
		}
		if !isWay() || !o.Shape.Closed {
			return fmt.Errorf("%s: the %s at %g, %g leads nowhere; draw it as a rectangle over a gap in a wall", p.Map.File, o.Class, o.At.X, o.At.Y)
		}
		p.Doors = append(p.Doors, d)
	}
	return nil
}

func (d *Door) link(grid *nav.Grid) nav.Link {
	step := d.Through.Scale(grid.CellSize())
	return nav.Link{From: d.At.Sub(step), To: d.At.Add(step), Cost: 5 * grid.CellSize(), Kind: doorBehaviour, Behaviour: doorBehaviour}
}

// setDoor opens or shuts a door, on the grid too.
func (f *Fort) setDoor(i int, open bool) {
	d, grid := &f.Doors[i], f.Map.Grid
	switch f.Open[i] = open; {
	case open:
		grid.RemoveObstacle(d.name)
		grid.RemoveLink(d.name)
	case d.Gate:
		grid.SetObstacle(d.name, d.shape, nav.Ground{Name: "bars", Blocked: true})
	default:
		grid.SetObstacle(d.name, d.shape, nav.Wall())
		grid.SetLink(d.name, d.link(grid))
	}
}

// doorNear returns the index of a door that can be worked from a place, or -1.
func (f *Fort) doorNear(at ai.Vec2) int {
	return slices.IndexFunc(f.Doors, func(d Door) bool { return !d.Gate && d.At.Dist(at) <= doorReach })
}

// DoorAtHand returns the index of the door that the raider can open or shut now, or -1.
func (f *Fort) DoorAtHand() int {
	i := f.doorNear(f.Raider().At)
	if i >= 0 && f.Open[i] && f.inDoorway(i) {
		return -1
	}
	return i
}

// inDoorway reports whether somebody keeps a door from shutting.
func (f *Fort) inDoorway(door int) bool {
	d := &f.Doors[door]
	return slices.ContainsFunc(f.Fighters, func(e donburi.Entity) bool {
		who := f.Get(e)
		off := who.At.Sub(d.At)
		gap := ai.Vec2{X: max(0, max(off.X, -off.X)-d.Size.X/2), Y: max(0, max(off.Y, -off.Y)-d.Size.Y/2)}
		return gap.Len() < who.Kind.Radius()-0.01
	})
}
