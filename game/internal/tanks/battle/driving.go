package battle

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// TankRadius is the size of a tank, for walls, shells and other tanks.
const TankRadius = 17

const (
	playerSpeed = 150  // pixels a second
	grip        = 0.25 // the share of the wanted change in velocity that a tick brings

	// Turning, in radians a tick.
	hullTurn         = 8 * sim.StepSeconds
	playerTurretTurn = 12 * sim.StepSeconds
)

func (b *Battle) drivePlayer(in Input) {
	if b.Phase == GameOver {
		return
	}
	player := b.PlayerTank()
	player.Angle = sim.TurnTowards(player.Angle, sim.Angle(in.Aim.Sub(player.At)), playerTurretTurn)
	if b.Phase == Countdown {
		return
	}
	b.drive(player, in.Drive.Unit().Scale(playerSpeed))
	if in.Fire && b.Phase == Fighting {
		b.fire(player, playerCannon)
	}
}

// drive moves a tank as near to a wanted velocity as mud and walls allow.
func (b *Battle) drive(t Tank, wanted ai.Vec2) {
	wanted = wanted.Scale(1 / max(1, b.grid.Cost(b.grid.CellAt(t.At))))
	velocity := t.Velocity.Add(wanted.Sub(t.Velocity).Scale(grip))
	to := b.grid.Slide(t.At, velocity.Scale(sim.StepSeconds), TankRadius)
	t.At, t.Velocity = to, to.Sub(t.At).Scale(sim.TicksPerSecond)
	if wanted == (ai.Vec2{}) {
		return
	}
	heading := sim.Angle(wanted)
	if math.Abs(sim.Turn(t.Heading, heading)) > 0.6*math.Pi {
		heading += math.Pi // reverse rather than turn round
	}
	t.Heading = sim.TurnTowards(t.Heading, heading, hullTurn)
}

// separateTanks pushes overlapping tanks apart, and a little to one side so
// that two which meet head on get past each other.
func (b *Battle) separateTanks() {
	tanks := b.Tanks()
	for i, first := range tanks {
		for _, second := range tanks[:i] {
			apart := first.At.Sub(second.At)
			if overlap := 2*TankRadius + 4 - apart.Len(); overlap > 0 {
				push := sim.Direction(sim.Angle(apart) + 0.3).Scale(overlap / 2)
				first.At = b.grid.Slide(first.At, push, TankRadius)
				second.At = b.grid.Slide(second.At, push.Scale(-1), TankRadius)
			}
		}
	}
}

// openWay returns a direction in which a tank has room to drive and still has a
// shot at its foe. It looks to either side of that turn from straight away from the foe.
func (b *Battle) openWay(from, foe ai.Vec2, turn float64) (way ai.Vec2, open bool) {
	for _, aside := range []float64{0, 0.5, -0.5, 1, -1} {
		way = sim.Direction(sim.Angle(from.Sub(foe)) + turn + aside)
		if to := from.Add(way.Scale(TankRadius)); b.grid.CanWalk(from, to, TankRadius-1) && b.clearShot(to, foe) {
			return way, true
		}
	}
	return ai.Vec2{}, false
}
