package battle

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// hidden reports whether no part of a tank at p can be seen from threat.
func (b *Battle) hidden(p, threat ai.Vec2) bool {
	side := sim.Direction(sim.Angle(p.Sub(threat)) + math.Pi/2).Scale(TankRadius)
	return !b.grid.LineOfSight(threat, p) && !b.grid.LineOfSight(threat, p.Add(side)) && !b.grid.LineOfSight(threat, p.Sub(side))
}

// nearestCover returns a hidden spot close to from, preferring those away from the threat.
func (b *Battle) nearestCover(from, threat ai.Vec2) (cover ai.Vec2, found bool) {
	const reach = 6 // cells
	centre, least := b.grid.CellAt(from), math.Inf(1)
	for y := centre.Y - reach; y <= centre.Y+reach; y++ {
		for x := centre.X - reach; x <= centre.X+reach; x++ {
			spot := b.grid.Center(nav.Cell{X: x, Y: y})
			if cost := spot.Dist(from) - spot.Dist(threat)/2; cost < least && b.grid.Fits(spot, TankRadius) && b.hidden(spot, threat) {
				cover, found, least = spot, true, cost
			}
		}
	}
	return cover, found
}
