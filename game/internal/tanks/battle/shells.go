package battle

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// Props and their blasts.
const (
	CrateHP     = 2 // in hits
	BlastRadius = 100
	blastDamage = 30
)

const (
	barrelLength = 28
	shellRadius  = 3
)

// A weapon is what a gun fires.
type weapon struct {
	damage, reload int
	speed          float64 // pixels a second
	spread         float64 // radians to either side
}

var playerCannon = weapon{damage: 10, reload: 22, speed: 480, spread: 0.02}

func (b *Battle) enemyCannon() weapon {
	d := b.difficulty()
	return weapon{damage: d.damage, reload: sim.TicksPerSecond, speed: d.shellSpeed, spread: 0.07}
}

func (b *Battle) enemyScattergun() weapon {
	d := b.difficulty()
	return weapon{damage: d.damage * 2 / 3, reload: 4, speed: d.shellSpeed * 0.8}
}

// fire reports false if the gun is still reloading.
func (b *Battle) fire(t Tank, w weapon) bool {
	if t.Reload > 0 {
		return false
	}
	t.Reload = w.reload
	way := sim.Direction(t.Angle + b.Random.Between(-w.spread, w.spread))
	// The shell starts inside the hull, since the barrel may reach into a wall.
	b.Shells = append(b.Shells, Shell{t.At.Add(way.Scale(TankRadius - 1)), way.Scale(w.speed), w.damage, t.IsPlayer()})
	b.Counts.Shots++
	if t.IsPlayer() {
		b.Counts.PlayerShots++
	}
	b.tell(Happening{What: Fired, At: t.Muzzle(), Angle: t.Angle, Crew: *t.CrewData, Amount: w.damage})
	return true
}

func (b *Battle) clearShot(from, to ai.Vec2) bool { return b.grid.CanWalk(from, to, shellRadius) }

// lead returns where to aim so that a shell meets a tank that holds its course.
func lead(from ai.Vec2, target Tank, w weapon) ai.Vec2 {
	at, _ := steer.Lead(from, target.At, target.Velocity, w.speed)
	return at
}

func (b *Battle) moveShells() {
	tanks, flying := b.Tanks(), b.Shells[:0]
	for _, s := range b.Shells {
		s.At = s.At.Add(s.Velocity.Scale(sim.StepSeconds))
		if !b.strikeTank(s, tanks) && !b.strikeScenery(s) {
			flying = append(flying, s)
		}
	}
	b.Shells = flying
}

func (b *Battle) strikeTank(s Shell, tanks []Tank) bool {
	for _, t := range tanks {
		if t.HP > 0 && t.IsPlayer() != s.Friendly && t.At.Dist(s.At) <= TankRadius+shellRadius {
			b.Counts.Hits++
			b.hurt(t, s.Damage, sim.Angle(s.Velocity))
			return true
		}
	}
	return false
}

func (b *Battle) hurt(t Tank, damage int, angle float64) {
	t.HP = max(0, t.HP-damage)
	b.tell(Happening{What: TankHurt, At: t.At, Angle: angle, Crew: *t.CrewData, Amount: damage})
	if t.HP > 0 {
		return
	}
	points := 0
	if !t.IsPlayer() && b.Phase == Fighting {
		points = killPoints
		b.Counts.Kills++
		b.addScore(points)
	}
	b.tell(Happening{What: TankDestroyed, At: t.At, Angle: t.Heading, Crew: *t.CrewData, Amount: points})
}

func (b *Battle) strikeScenery(s Shell) bool {
	cell := b.grid.CellAt(s.At)
	if b.grid.Cost(cell) != nav.Blocked {
		return false
	}
	what := WallStruck
	if i := slices.IndexFunc(b.Props, func(p Prop) bool { return p.At == b.grid.Center(cell) }); i >= 0 {
		what = CrateStruck
		if b.Props[i].HP--; b.Props[i].HP == 0 {
			b.destroyProp(i)
		}
	}
	b.tell(Happening{What: what, At: s.At, Angle: sim.Angle(s.Velocity)})
	return true
}

func (b *Battle) placeProps() {
	b.Props = nil
	place := func(p Prop) {
		p.At = b.grid.Center(b.grid.CellAt(p.At))
		b.Props = append(b.Props, p)
	}
	for _, at := range b.places.crates {
		place(Prop{At: at, HP: CrateHP})
	}
	for _, at := range b.places.barrels {
		place(Prop{At: at, Barrel: true, HP: 1})
	}
	b.blockProps()
}

func (b *Battle) blockProps() {
	for _, p := range b.Props {
		b.grid.SetCost(b.grid.CellAt(p.At), nav.Blocked)
	}
}

func (b *Battle) destroyProp(i int) {
	prop := b.Props[i]
	b.Props = slices.Delete(b.Props, i, i+1)
	b.grid.SetCost(b.grid.CellAt(prop.At), 1)
	if !prop.Barrel {
		b.tell(Happening{What: CrateBroke, At: prop.At})
		return
	}
	b.tell(Happening{What: BarrelBlew, At: prop.At})
	for _, t := range b.Tanks() {
		if t.HP > 0 && t.At.Dist(prop.At) <= BlastRadius && b.grid.LineOfSight(prop.At, t.At) {
			b.hurt(t, blastDamage, sim.Angle(t.At.Sub(prop.At)))
		}
	}
	inBlast := func(p Prop) bool { return p.At.Dist(prop.At) <= BlastRadius }
	for slices.ContainsFunc(b.Props, inBlast) {
		b.destroyProp(slices.IndexFunc(b.Props, inBlast))
	}
}
