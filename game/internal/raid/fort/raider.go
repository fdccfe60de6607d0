package fort

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// The raider's moves.
const (
	SlashReach = 46
	SlashArc   = 150 * math.Pi / 180
	SlashTicks = 21 // from one to the next
	RollTicks  = 48
	MostPots   = 4

	rollLength = 17
	rollSpeed  = 330
	throwTicks = 30
	throwRange = 230
	potionHeal = 35
	itemReach  = 20
	clashNoise = 170 // how far a blow is heard
)

// obey carries out the player's input. The raider is a solid body with no behaviour, so foes never push it.
func (f *Fort) obey(in Input) {
	h, body, way := &f.Hero, f.Body(f.Fighters[0]), in.Walk.Unit()
	h.Swing, h.Roll, h.Throw = max(0, h.Swing-1), max(0, h.Roll-1), max(0, h.Throw-1)
	if way != (ai.Vec2{}) && h.Swing < SlashTicks/2 {
		h.Facing = sim.Angle(way)
	}
	if in.Roll && h.Roll == 0 {
		if h.Roll, h.RollWay = RollTicks, way; way == (ai.Vec2{}) {
			h.RollWay = sim.Direction(h.Facing + math.Pi)
		}
		f.Counts.Rolls++
	}
	if h.Rolling() {
		body.Intent = h.RollWay.Scale(rollSpeed)
		return
	}
	if body.Intent = f.intoDoorway(way).Scale(body.Speed); h.Swing > 0 {
		body.Intent = body.Intent.Scale(0.6)
	}
	if in.Slash && h.Swing == 0 {
		f.slash()
	}
	if in.Throw && h.Throw == 0 && h.Pots > 0 {
		h.Throw, h.Pots = throwTicks, h.Pots-1
		f.Fires = append(f.Fires, Fire{From: f.Raider().At, At: f.PotTarget()})
		f.Counts.Throws++
	}
	if i := f.DoorAtHand(); in.Door && i >= 0 {
		f.setDoor(i, !f.Open[i])
		f.Counts.DoorsUsed++
	}
}

// intoDoorway bends a walk toward the middle of an open door just ahead, since keys give only eight directions.
func (f *Fort) intoDoorway(way ai.Vec2) ai.Vec2 {
	at := f.Raider().At
	if i := f.doorNear(at); i >= 0 && f.Open[i] {
		d := &f.Doors[i]
		if to := d.At.Sub(at); math.Abs(way.Dot(d.Through)) == 1 && to.Dot(way) > 0 {
			return way.Add(to.Sub(way.Scale(to.Dot(way))).Scale(0.1)).Unit()
		}
	}
	return way
}

// nearestFoe returns the nearest one that counts, or nil.
func (f *Fort) nearestFoe(counts func(*FighterData) bool) (nearest *FighterData) {
	at, least := f.Raider().At, math.Inf(1)
	for _, e := range f.Foes() {
		if foe := f.Get(e); foe.At.Dist(at)-foe.Kind.Radius() < least && counts(foe) {
			nearest, least = foe, foe.At.Dist(at)-foe.Kind.Radius()
		}
	}
	return nearest
}

func (f *Fort) inSlashReach(foe *FighterData) bool {
	return f.reaches(f.Raider().At, Deed{Reach: SlashReach, Arc: 2 * math.Pi}, foe)
}

// slash turns to the nearest foe in reach and cuts all in an arc. One that knows nothing of the raider takes triple damage.
func (f *Fort) slash() {
	h, at, raider := &f.Hero, f.Raider().At, ai.Entity(f.Fighters[0])
	if foe := f.nearestFoe(f.inSlashReach); foe != nil {
		h.Facing = sim.Angle(foe.At.Sub(at))
	}
	h.Swing = SlashTicks
	f.Counts.Slashes++
	f.tell(Happening{What: Slashed, At: at, Angle: h.Facing})
	heard := false
	for _, e := range f.Foes() {
		foe, damage := f.Get(e), 1
		if !f.reaches(at, Deed{Angle: h.Facing, Reach: SlashReach, Arc: SlashArc}, foe) {
			continue
		}
		if senses := f.Senses(e); senses != nil {
			if _, knows := senses.Recall(raider); !knows {
				damage = 3
				f.tell(Happening{What: Surprised, At: foe.At})
			}
		}
		f.hurt(foe, damage, at)
		heard = heard || damage == 1 || foe.HP > 0
	}
	if heard {
		f.Brains.MakeNoise(components.Noise{At: at, Radius: clashNoise, Name: "clash", Source: raider})
	}
}

// PotTarget returns where a fire pot would land: on the nearest foe in
// sight that is far enough off for safety, or else ahead and short of any wall.
func (f *Fort) PotTarget() ai.Vec2 {
	at, grid := f.Raider().At, f.Map.Grid
	if foe := f.nearestFoe(func(foe *FighterData) bool {
		return foe.At.Dist(at) > FireRadius+25 && foe.At.Dist(at) < throwRange && grid.InSight(at, foe.At)
	}); foe != nil {
		return foe.At
	}
	way := sim.Direction(f.Hero.Facing)
	return at.Add(way.Scale(f.Flight(at, way, 130)))
}

// collect takes up what the raider stands on and needs.
func (f *Fort) collect() {
	raider := f.Raider()
	f.Items = slices.DeleteFunc(f.Items, func(item Item) bool {
		switch {
		case item.At.Dist(raider.At) > itemReach || raider.HP == 0:
			return false
		case item.Pots && f.Hero.Pots < MostPots:
			f.Hero.Pots = min(MostPots, f.Hero.Pots+2)
			f.tell(Happening{What: Restocked, At: item.At})
			return true
		case !item.Pots && raider.HP < Raider.Health():
			gain := min(potionHeal, Raider.Health()-raider.HP)
			raider.HP += gain
			f.tell(Happening{What: Healed, At: item.At, Amount: gain})
			return true
		}
		return false
	})
}
