package fort

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// Autopilot returns the built-in player's input. It follows from the state alone, so it needs no saving.
func (f *Fort) Autopilot() (in Input) {
	if f.Over() {
		return Input{Restart: f.StageTicks > 2*sim.TicksPerSecond}
	}
	at := f.Raider().At
	in.Slash = f.nearestFoe(f.inSlashReach) != nil
	in.Throw = f.Frame%20 == 0 && f.crowdAt(f.PotTarget()) >= 3
	if away, threatened := f.threat(); threatened {
		in.Walk, in.Roll = away, true
		return in
	}
	goal, within := f.errand()
	if at.Dist(goal) > within || !f.Map.Grid.InTouch(at, goal) {
		in.Walk, in.Door = f.wayTo(goal)
	}
	for _, fire := range f.Fires {
		if off := at.Sub(fire.At); off.Len() < FireRadius+15 && in.Walk.Dot(off) <= 0 {
			in.Walk = in.Walk.Add(off.Unit().Scale(1.05))
		}
	}
	return in
}

// errand returns where to go, and how near: to a potion when hurt, to a foe that is close by, to fire pots, or else on with the raid.
func (f *Fort) errand() (goal ai.Vec2, within float64) {
	at, grid := f.Raider().At, f.Map.Grid
	isHandy := func(p ai.Vec2, reach float64) bool {
		return p.Dist(at) < reach && grid.CanWalk(at, p, Raider.Radius()-1)
	}
	for _, item := range f.Items {
		if item.Pots && f.Hero.Pots < MostPots && isHandy(item.At, 120) || !item.Pots && f.Raider().HP <= 60 && isHandy(item.At, 400) {
			return item.At, 0
		}
	}
	if foe := f.nearestFoe(func(foe *FighterData) bool { return isHandy(foe.At, 170) }); foe != nil && f.Stage != Escape {
		return foe.At, SlashReach - 6
	}
	return f.Goal(), itemReach
}

// wayTo returns the direction of the path to a place, and whether to open a door on it.
func (f *Fort) wayTo(goal ai.Vec2) (way ai.Vec2, open bool) {
	at, grid := f.Raider().At, f.Map.Grid
	f.path, _ = f.finder.Find(grid, nav.Route{From: at, To: goal, Radius: Raider.Radius(), Closest: true}, f.path[:0])
	from := at
	for _, to := range f.path {
		if _, isDoor := grid.LinkBetween(from, to); isDoor {
			i := f.doorNear(at)
			open = i >= 0 && !f.Open[i] && from.Dist(at) < doorReach
			break
		}
		from = to
	}
	for _, to := range f.path {
		if to.Dist(at) > 2 {
			return to.Sub(at).Unit(), open
		}
	}
	return way, open
}

// threat returns the way out from under a blow that is about to land. Like a person, it overlooks some.
func (f *Fort) threat() (away ai.Vec2, found bool) {
	raider := f.Raider()
	for _, e := range f.Foes() {
		foe := f.Get(e)
		notices := (foe.ID+uint64(f.Frame/90))%4 != 0 && foe.Kind != Goblin
		if d := foe.Deed; notices && d.Pose == "strike" && d.Progress > 0.75 && d.Progress < 1 && f.reaches(foe.At, d, raider) {
			return raider.At.Sub(foe.At).Unit(), true
		}
	}
	for _, m := range f.Missiles {
		if to := raider.At.Sub(m.At); f.Frame/90%3 != 0 && to.Len() < 60 && to.Unit().Dot(m.Velocity.Unit()) > 0.95 {
			return sim.Direction(sim.Angle(m.Velocity) + math.Pi/2), true
		}
	}
	return away, false
}

// crowdAt weighs the foes that a fire would catch.
func (f *Fort) crowdAt(at ai.Vec2) (weight int) {
	if at.Dist(f.Raider().At) < FireRadius+20 {
		return 0
	}
	for _, e := range f.Foes() {
		if foe := f.Get(e); foe.At.Dist(at) < FireRadius+10 {
			weight += 1 + foe.HP/10
		}
	}
	return weight
}
