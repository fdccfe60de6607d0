package battle

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/tactics"
)

// leaves are the names that the files in assets/behaviours/tanks can use.
var leaves = []ai.Part{
	inSight(reach{farLimit}), closerThan(reach{nearLimit}), cornered,
	approach, rush(pace{200}), backOff, circle{}, spin, fetchKit, findCover,
	aim, aimAhead, fire, scatter,
	damage, reloading, lineOfFire, playerDistance, kitDistance,

	// A GAIA machine cannot pass arguments or combine leaves, so it gets names of its own.
	ai.Leaf("TooFar", tooFar),
	ai.Leaf("TooClose", tooClose),
	ai.Leaf("InRange", ai.Not(ai.Or(tooFar, tooClose))),
	ai.Leaf("Shoot", bt.Sequence(aim, fire)),
}

const nearLimit, circleRadius, farLimit = 140, 190, 280

// Parameters.
type (
	reach struct {
		Distance float64 `min:"0" unit:"pixels"`
	}
	pace struct {
		Speed float64 `min:"1" max:"600" unit:"pixels a second"`
	}
)

func battleOf(c *ai.Context) *Battle { return c.Game().(*Battle) }
func self(c *ai.Context) Tank        { return battleOf(c).tank(components.Entry(c).Entity()) }
func player(c *ai.Context) Tank      { return battleOf(c).PlayerTank() }

// Perceptions.
var (
	// InSight: the player is within the distance, with nothing in the way of a shell.
	inSight = ai.WithParams("InSight", func(p reach) ai.Perception {
		return components.Check("", Body, func(c *ai.Context, body *BodyData) bool {
			return body.At.Dist(player(c).At) <= p.Distance && battleOf(c).clearShot(body.At, player(c).At)
		})
	})

	closerThan = ai.WithParams("CloserThan", func(p reach) ai.Perception {
		return components.Check("", Body, func(c *ai.Context, body *BodyData) bool {
			return body.At.Dist(player(c).At) < p.Distance
		})
	})

	// Cornered: there is no way to back off and still see the player.
	cornered = ai.Check("Cornered", func(c *ai.Context) bool {
		_, open := wayBack(c)
		return !open
	})

	tooFar   = ai.Not(inSight(reach{farLimit}))
	tooClose = ai.And(ai.Not(tooFar), closerThan(reach{nearLimit}), ai.Not(cornered))
)

// Driving. These write movement intent, which the system steers and applies.
var (
	toPlayer = components.MoveTo(playerPlace).Within(3 * TankRadius)

	approach = ai.Leaf("Approach", toPlayer)
	rush     = ai.WithParams("Rush", func(p pace) ai.Node { return toPlayer.Speed(p.Speed) })
	fetchKit = ai.Leaf("FetchKit", components.MoveTo(func(c *ai.Context) (ai.Vec2, bool) {
		return battleOf(c).nearestKit(self(c).At)
	}))

	// BackOff retreats until cornered, and then fails. Unlike the stock keep_distance, it never gives up its shot.
	backOff = components.Do("BackOff", components.Movement, func(c *ai.Context, m *components.MovementData) ai.Status {
		way, open := wayBack(c)
		if !open {
			return ai.Failure
		}
		m.Intent = way.Scale(m.Speed)
		return ai.Running
	})

	// FindCover puts the nearest spot that the player cannot see in $cover, or fails. A YAML file can write a pick of its own.
	findCover = ai.Leaf("FindCover", tactics.Pick(ai.NewKey[ai.Vec2]("cover"), tactics.Cover(playerKey, 250)))
)

// playerKey is $player, which every enemy is given.
var playerKey = ai.NewKey[ai.Entity]("player")

func playerPlace(c *ai.Context) (ai.Vec2, bool) { return player(c).At, true }

// wayBack looks for room to drive away from the player.
func wayBack(c *ai.Context) (way ai.Vec2, open bool) {
	return battleOf(c).openWay(self(c).At, player(c).At, 0)
}

// Shooting.
var (
	// Aim turns the turret until it points at the player and the gun is loaded.
	aim = ai.Do("Aim", func(c *ai.Context) ai.Status { return aimAt(c, player(c).At) })

	// AimAhead is Aim, at where the player will be.
	aimAhead = ai.Do("AimAhead", func(c *ai.Context) ai.Status {
		return aimAt(c, lead(self(c).At, player(c), battleOf(c).enemyCannon()))
	})

	// Fire shoots the cannon, which takes a second to reload. Scatter shoots a light, quick gun.
	fire    = trigger("Fire", (*Battle).enemyCannon)
	scatter = trigger("Scatter", (*Battle).enemyScattergun)

	// Spin turns the whole tank on the spot, for ever.
	spin = components.Do("Spin", components.Movement, func(c *ai.Context, m *components.MovementData) ai.Status {
		t := self(c)
		t.Angle += spinSpeed * c.Delta().Seconds()
		m.Look = sim.Direction(t.Angle)
		return ai.Running
	})
)

const turretSpeed, spinSpeed = 3.5, 6 // radians a second

func aimAt(c *ai.Context, p ai.Vec2) ai.Status {
	t := self(c)
	wanted := sim.Angle(p.Sub(t.At))
	t.Angle = sim.TurnTowards(t.Angle, wanted, turretSpeed*c.Delta().Seconds())
	if t.Reload > 0 || math.Abs(sim.Turn(t.Angle, wanted)) > 0.02 {
		return ai.Running
	}
	return ai.Success
}

// trigger makes an action that waits for the gun to be loaded and fires it once.
func trigger(name string, weaponOf func(*Battle) weapon) ai.Node {
	return ai.Do(name, func(c *ai.Context) ai.Status {
		if b := battleOf(c); !b.fire(self(c), weaponOf(b)) {
			return ai.Running
		}
		return ai.Success
	})
}

// Factors, for utility systems. The distances are in pixels, and the rest from 0 to 1.
var (
	damage = components.Measure("Damage", Health, func(_ *ai.Context, h *HealthData) float64 {
		return 1 - h.Fraction()
	})
	reloading = components.Measure("Reloading", Gun, func(_ *ai.Context, gun *GunData) float64 {
		return float64(gun.Reload) / sim.TicksPerSecond
	})
	lineOfFire = components.Measure("LineOfFire", Body, func(c *ai.Context, body *BodyData) float64 {
		if battleOf(c).clearShot(body.At, player(c).At) {
			return 1
		}
		return 0
	})
	playerDistance = components.Measure("PlayerDistance", Body, func(c *ai.Context, body *BodyData) float64 {
		return body.At.Dist(player(c).At)
	})
	kitDistance = components.Measure("KitDistance", Body, func(c *ai.Context, body *BodyData) float64 {
		if kit, found := battleOf(c).nearestKit(body.At); found {
			return kit.Dist(body.At)
		}
		return math.Inf(1)
	})
)
