package battle

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/world"
)

// TankRadius is the size of a tank, for walls, shells and other tanks.
const TankRadius = 17

const (
	playerSpeed  = 150  // pixels a second
	acceleration = 1200 // pixels a second, each second
	hullTurnRate = 460  // degrees a second

	// The player's turning, in radians a tick.
	playerHullTurn   = hullTurnRate * math.Pi / 180 * sim.StepSeconds
	playerTurretTurn = 12 * sim.StepSeconds
)

// place puts a tank somewhere with a solid body, at rest. An enemy drives only along its hull.
func (b *Battle) place(t Tank, body BodyData) {
	movement := components.MovementData{Solid: true, Radius: TankRadius, Acceleration: acceleration, Heading: sim.Direction(body.Heading)}
	if movement.Speed = playerSpeed; t.Entity != b.Player {
		movement.Speed, movement.TurnRate = b.difficulty().speed, hullTurnRate
	}
	*t.BodyData, *b.movement(t) = body, movement
}

func (b *Battle) movement(t Tank) *components.MovementData {
	return components.Movement.Get(b.World.Entry(t.Entity))
}

// drive gives the player's orders, ticks the enemies' behaviours, and moves every tank.
func (b *Battle) drive(in Input) {
	if b.Phase == GameOver {
		return
	}
	player := b.PlayerTank()
	player.Angle = sim.TurnTowards(player.Angle, sim.Angle(in.Aim.Sub(player.At)), playerTurretTurn)
	if b.Phase == Countdown {
		return
	}
	if in.Fire && b.Phase == Fighting {
		b.fire(player, playerCannon)
	}
	orders := b.movement(player)
	orders.Intent = in.Drive.Unit().Scale(orders.Speed)
	b.Brains.Update(sim.Step)
	b.Brains.Move(sim.Step)
	player.Velocity, player.Heading = orders.Velocity, playerHull(player.Heading, in.Drive)
	for _, t := range b.EnemyTanks() {
		t.Velocity, t.Heading = b.movement(t).Velocity, sim.Angle(b.movement(t).Heading)
	}
}

// playerHull turns the hull for show. With a TurnRate, the tank would not answer a key until it had turned.
func playerHull(heading float64, way ai.Vec2) float64 {
	if way == (ai.Vec2{}) {
		return heading
	}
	wanted := sim.Angle(way)
	if math.Abs(sim.Turn(heading, wanted)) > 0.6*math.Pi {
		wanted += math.Pi // reverse rather than turn round
	}
	return sim.TurnTowards(heading, wanted, playerHullTurn)
}

// mud is a module that slows what each tank wants, after the behaviours have ticked and before steering.
type mud struct{}

func (mud) Name() string { return "mud" }

func (mud) Plan(w *world.World, _ time.Duration) {
	grid := components.MapOf(w, "").Grid()
	for e, body := range world.Each(w, components.Movement) {
		at, _ := w.Position(e)
		body.Intent = body.Intent.Scale(1 / max(1, grid.Cost(grid.CellAt(at))))
		body.Wanted = body.Intent // or the player's stop would go unnoticed while a wall holds the tank still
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
