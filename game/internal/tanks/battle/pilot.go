package battle

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// Pilot is the memory of the built-in player.
type Pilot struct {
	Drive    ai.Vec2
	Sidestep float64 // the turn of its course from straight away from its target
}

const (
	pilotReaction = 10 // ticks between changes of course
	pilotRange    = 300
)

// Autopilot returns the built-in player's input for the next step. It fetches
// repair kits when hurt, closes in, and circles its target as it shoots.
func (b *Battle) Autopilot() Input {
	if b.Phase == GameOver {
		return Input{Restart: b.PhaseTicks >= CountdownTicks}
	}
	me := b.PlayerTank()
	target, ok := b.Target()
	if !ok {
		return Input{Aim: me.Muzzle()}
	}
	inRange := b.clearShot(me.At, target.At) && me.At.Dist(target.At) < pilotRange
	if b.Frame%pilotReaction == 0 {
		b.Pilot.Drive = b.pilotCourse(me, target, inRange)
	}
	aim := lead(me.At, target, playerCannon)
	onTarget := math.Abs(sim.Turn(me.Angle, sim.Angle(aim.Sub(me.At)))) < 0.1
	return Input{Drive: b.Pilot.Drive, Aim: aim, Fire: inRange && onTarget}
}

func (b *Battle) pilotCourse(me, target Tank, inRange bool) ai.Vec2 {
	if kit, ok := b.nearestKit(me.At); ok && me.Fraction() < 0.6 {
		return b.wayTo(me.At, kit)
	}
	if !inRange {
		return b.wayTo(me.At, target.At)
	}
	if b.Pilot.Sidestep == 0 || b.Random.IntN(8) == 0 {
		b.Pilot.Sidestep = math.Copysign(b.Random.Between(1.3, 1.9), -b.Pilot.Sidestep)
	}
	way, _ := b.openWay(me.At, target.At, b.Pilot.Sidestep)
	return way
}

func (b *Battle) wayTo(from, to ai.Vec2) ai.Vec2 {
	path, _ := b.finder.Find(b.grid, nav.Route{From: from, To: to, Radius: TankRadius, Within: TankRadius}, nil)
	for _, waypoint := range path {
		if waypoint.Dist(from) > TankRadius/2 {
			return waypoint.Sub(from)
		}
	}
	return to.Sub(from)
}
