package fort

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/tactics"
)

// A fire pot.
const (
	PotFlight  = 24
	FireTicks  = PotFlight + 7*sim.TicksPerSecond
	FireRadius = 50

	scorchTicks = 20
)

const (
	staggerTicks = 14
	poiseTicks   = 100
	dropChance   = 0.08
)

// reaches reports whether a blow from a place would touch a fighter.
func (f *Fort) reaches(from ai.Vec2, blow Deed, who *FighterData) bool {
	to := who.At.Sub(from)
	return to.Len() <= blow.Reach+who.Kind.Radius()/2 && math.Abs(sim.Turn(blow.Angle, sim.Angle(to))) <= blow.Arc/2 && f.Map.Grid.InTouch(from, who.At)
}

// hurt deals damage that comes from a place. It reports false if the raider rolled through it.
func (f *Fort) hurt(who *FighterData, damage int, from ai.Vec2) bool {
	if who.Kind == Raider && f.Hero.Rolling() {
		return false
	}
	who.HP, who.Knocked = max(0, who.HP-damage), who.At.Sub(from).Unit()
	if builds[who.Kind].flinches && who.Poise == 0 {
		who.Stagger, who.Poise = staggerTicks, poiseTicks
	}
	f.tell(Happening{What: Hurt, At: who.At, Angle: sim.Angle(who.Knocked), Who: *who, Amount: damage})
	return true
}

// land brings down a foe's blow.
func (f *Fort) land(foe *FighterData, damage int) {
	f.tell(Happening{What: Struck, At: foe.At, Angle: foe.Deed.Angle, Who: *foe})
	if raider := f.Raider(); f.reaches(foe.At, foe.Deed, raider) && !f.hurt(raider, damage, foe.At) {
		f.tell(Happening{What: Dodged, At: raider.At})
	}
}

// loose sends off a foe's missile.
func (f *Fort) loose(foe *FighterData, damage int) {
	m := Missile{At: foe.At, Velocity: sim.Direction(foe.Deed.Angle).Scale(380), Rock: foe.Deed.Pose == "rock", Damage: damage, Left: 64}
	if m.Rock {
		m.Velocity = m.Velocity.Scale(0.8)
	}
	f.Missiles = append(f.Missiles, m)
}

// isWall reports whether a place stops a missile. Water, windows, bars and tall grass do not.
func (f *Fort) isWall(at ai.Vec2) bool {
	ground := f.Map.Grid.Ground(f.Map.Grid.CellAt(at))
	return ground.Blocked && ground.Opaque
}

// Flight returns how far something can fly in a direction before it meets a wall, up to a limit.
func (f *Fort) Flight(from, way ai.Vec2, limit float64) (length float64) {
	const step = 5
	for length < limit && !f.isWall(from.Add(way.Scale(length+step))) {
		length += step
	}
	return length
}

func (f *Fort) flyMissiles() {
	raider, flying := f.Raider(), f.Missiles[:0]
	for _, m := range f.Missiles {
		from, size := m.At, 2.0
		if m.At, m.Left = m.At.Add(m.Velocity.Scale(sim.StepSeconds)), m.Left-1; m.Rock {
			size = 9
		}
		switch {
		case m.At.Dist(raider.At) < Raider.Radius()+size && f.hurt(raider, m.Damage, from):
		case m.Left <= 0 || f.isWall(m.At):
			f.tell(Happening{What: Splintered, At: from, Angle: sim.Angle(m.Velocity)})
		default:
			flying = append(flying, m)
		}
	}
	f.Missiles = flying
}

// burn lets each fire scorch whoever stands in it, and marks it on the layer that the garrison avoids.
func (f *Fort) burn() {
	for i := range f.Fires {
		fire := &f.Fires[i]
		if fire.Age++; !fire.Burns() {
			continue
		}
		if fire.Age == PotFlight {
			f.tell(Happening{What: Ignited, At: fire.At})
		}
		tactics.LayerOf(f.Brains.World(), "danger").Mark(fire.At, 1.6, 2*FireRadius)
		for _, e := range f.Fighters {
			who, damage := f.Get(e), 1
			if who.Kind == Raider {
				damage = 3
			}
			if (fire.Age-PotFlight)%scorchTicks == 0 && f.reaches(fire.At, Deed{Reach: FireRadius, Arc: 2 * math.Pi}, who) {
				f.hurt(who, damage, fire.At)
			}
		}
	}
	f.Fires = slices.DeleteFunc(f.Fires, func(fire Fire) bool { return fire.Age >= FireTicks })
}

// recover counts down the foes' staggers, and removes the slain. Some leave an item.
func (f *Fort) recover() {
	f.Fighters = slices.DeleteFunc(f.Fighters, func(e donburi.Entity) bool {
		foe := f.Get(e)
		if foe.Stagger, foe.Poise = max(0, foe.Stagger-1), max(0, foe.Poise-1); foe.HP > 0 || foe.Kind == Raider {
			return false
		}
		f.Kills++
		f.Counts.Kills++
		f.tell(Happening{What: Slain, At: foe.At, Angle: sim.Angle(foe.Knocked), Who: *foe})
		if foe.Kind == Ogre || f.Random.Between(0, 1) < dropChance {
			f.Items = append(f.Items, Item{At: foe.At, Pots: foe.Kind != Ogre && f.Random.IntN(2) == 0})
		}
		f.World.Remove(e)
		return true
	})
}
