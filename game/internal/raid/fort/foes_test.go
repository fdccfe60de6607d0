package fort

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/tactics"
)

var yard = cell(51, 14)

func (f *Fort) posing(pose string) (count int) {
	for _, e := range f.Foes() {
		if f.Get(e).Deed.Pose == pose {
			count++
		}
	}
	return count
}

func surrounded(t *testing.T) *Fort {
	f := staged(t, yard, nobody)
	for i := range 6 {
		f.enlist(Swordsman, yard.Add(ai.Vec2{X: 130, Y: 30 * float64(i-3)}))
	}
	return f
}

func TestSwordsmenSurroundAndTakeTurns(t *testing.T) {
	f, struck, behind := surrounded(t), map[uint64]int{}, false
	f.until(t, "two blows from each, and one from behind", 25, func() bool {
		if n := f.posing("strike"); n > 2 {
			t.Fatalf("%d attack at once", n)
		}
		done := 0
		for _, h := range f.Happenings {
			if h.What == Struck {
				struck[h.Who.ID]++
				behind = behind || h.At.X < yard.X-10
			}
		}
		for _, blows := range struck {
			done += min(blows, 2)
		}
		return done == 12 && behind
	})
}

func TestABlowLandsWhereItWasShown(t *testing.T) {
	for _, rolls := range []bool{false, true} {
		f := staged(t, yard, nobody)
		e := f.enlist(Swordsman, yard.Add(ai.Vec2{X: 100}))
		f.until(t, "a windup", 5, func() bool { return f.Get(e).Deed.Progress > 0.1 })
		from := f.Get(e).At
		for i := range 36 {
			f.Step(Input{Roll: rolls && i == 0})
		}
		if foe := f.Get(e); foe.Deed.Progress < 1 || foe.At.Dist(from) > 1 || (f.Raider().HP == Raider.Health()) != rolls {
			t.Errorf("with a roll %v, the swordsman moved %.0f in a blow that is at %.2f, and the raider has %d HP", rolls, foe.At.Dist(from), foe.Deed.Progress, f.Raider().HP)
		}
	}
}

func TestArchersShootThroughWindowsFromPlacesOfTheirOwnAndTakeCover(t *testing.T) {
	f := staged(t, cell(10, 9), nobody)
	archers, shot, hid := []donburi.Entity{f.enlist(Archer, cell(17, 8)), f.enlist(Archer, cell(17, 10))}, [2]bool{}, [2]bool{}
	f.until(t, "both to shoot and then hide", 15, func() bool {
		for i, e := range archers {
			foe := f.Get(e)
			shot[i] = shot[i] || foe.Deed.Progress > 1 && foe.At.X > cell(15, 0).X
			hid[i] = hid[i] || shot[i] && f.Body(e).Velocity == ai.Vec2{} && !f.Map.Grid.InSight(f.Raider().At, foe.At)
		}
		if r := tactics.Reservations(f.Brains.World()); len(r) == 2 && r[0].At.Dist(r[1].At) < 32 {
			t.Fatalf("they picked %v", r)
		}
		return hid == [2]bool{true, true}
	})
	f.until(t, "an arrow to hit", 10, func() bool { return f.Raider().HP < Raider.Health() })
}

func TestThePatrolMarchesRaisesTheAlarmSearchesAndMarchesAgain(t *testing.T) {
	hideout := cell(3, 14)
	f := staged(t, hideout, func(foe *FighterData) bool {
		return foe.Kind == Sleeper || foe.Kind == Patrol && foe.At.X < cell(40, 0).X
	})
	count := func(is func(ai.Entity) bool) (n int) {
		for _, e := range f.Foes() {
			if is(ai.Entity(e)) {
				n++
			}
		}
		return n
	}
	inPlace := func(e ai.Entity) bool {
		post, ok := tactics.PostOf(f.Brains.World(), e)
		return ok && post.Place.Dist(f.Get(donburi.Entity(e)).At) < 12
	}
	searches := func(e ai.Entity) bool {
		for range tactics.Unsearched(f.Brains.World(), e) {
			return true
		}
		return false
	}
	f.until(t, "the march", 15, func() bool { return count(inPlace) == 5 && f.Frame > 6*second })
	f.Raider().At = cell(24, 19.5)
	f.until(t, "the horn", 15, func() bool { return f.posing("horn") == 1 })
	if f.Alarm || f.posing("sleep") != 4 {
		t.Fatalf("before the horn has sounded, the alarm is %v and %d sleep", f.Alarm, f.posing("sleep"))
	}
	f.until(t, "the alarm", 2, func() bool { return f.Alarm })
	f.Raider().At = cell(76, 24)
	f.until(t, "all to search, by way of the barracks' door", 10, func() bool { return count(searches) == 9 && f.Counts.DoorsOpened > 0 })
	f.until(t, "peace", 60, func() bool { return count(inPlace) == 5 && f.posing("sleep") == 4 && !f.Alarm })
	if c := f.Counts; c.Stuck+c.Overlaps+c.LeakedClaims > 0 {
		t.Errorf("%+v", c)
	}
}

func TestADoorStopsTheOgreButOnlyDelaysAGuard(t *testing.T) {
	door := cell(45, 22)
	for _, kind := range []Kind{Ogre, Swordsman} {
		f := staged(t, cell(45, 21), nobody)
		e, i := f.enlist(kind, cell(45, 19.2).Add(ai.Vec2{X: 100})), f.doorNear(door)
		f.Step(Input{Door: true})
		for tick := range 30 {
			f.Step(Input{Walk: ai.Vec2{Y: 1}, Door: tick == 27})
		}
		if f.Open[i] || f.Raider().At.Y < door.Y || f.Counts.DoorsUsed != 2 {
			t.Fatalf("the raider is at %v, and the door was used %d times", f.Raider().At, f.Counts.DoorsUsed)
		}
		f.Raider().At = cell(45, 25)
		if kind == Swordsman {
			f.until(t, "the guard to come in", 10, func() bool { return f.Get(e).At.Y > door.Y+16 && f.Open[i] })
			continue
		}
		f.until(t, "time to pass", 6, func() bool { return f.Frame == 5*second })
		if f.Open[i] {
			t.Fatal("the ogre opened the door")
		}
		f.setDoor(i, true)
		f.until(t, "a rock", 20, func() bool { return len(f.Missiles) > 0 })
		if f.Get(e).At.Y > door.Y-16 || f.Counts.Stuck > 0 {
			t.Errorf("the ogre is at %v, and was stuck %d times", f.Get(e).At, f.Counts.Stuck)
		}
	}
}

func TestGuardsWalkRoundAFireAndGoblinsDoNot(t *testing.T) {
	for _, kind := range []Kind{Swordsman, Goblin} {
		f, fire, nearest := staged(t, cell(48, 14), nobody), cell(51.5, 14), math.Inf(1)
		f.Fires = []Fire{{At: fire, Age: PotFlight}}
		f.until(t, "the heat", 2, func() bool { return f.Frame == second })
		e := f.enlist(kind, cell(55, 14))
		f.until(t, "its blow or its death", 6, func() bool {
			if len(f.Foes()) > 0 {
				nearest = min(nearest, f.Get(e).At.Dist(fire))
			}
			return len(f.Foes()) == 0 || f.posing("strike") == 1
		})
		if (nearest < FireRadius+5) != (kind == Goblin) {
			t.Errorf("a %s came within %.0f of the fire", kind, nearest)
		}
	}
}

func TestABlowFromBehindSurprises(t *testing.T) {
	for facing, want := range map[float64]int{0: 2, math.Pi: 4} {
		f := staged(t, yard, nobody)
		e := f.enlist(Swordsman, yard.Add(ai.Vec2{X: 40}))
		f.Senses(e).Facing = sim.Direction(facing)
		f.Step(Input{})
		if f.Step(Input{Slash: true}); f.Get(e).HP != want {
			t.Errorf("facing %.1f, it has %d HP left; want %d", facing, f.Get(e).HP, want)
		}
	}
}
