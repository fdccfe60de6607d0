package fort

import (
	"log/slog"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/tactics"
)

// HoldTicks is how long the boat takes to come.
const HoldTicks = 40 * sim.TicksPerSecond

const (
	mostGoblins = 45
	waveTicks   = 8 * sim.TicksPerSecond // they come for the first half of each
)

// The keys by which the map's posts reach the behaviour files, and the garrison's alarm reaches the screen.
var (
	postKey  = ai.NewKey[ai.Vec2]("post")
	watchKey = ai.NewKey[ai.Vec2]("watch")
	routeKey = ai.NewKey[[]ai.Vec2]("route")
	squadKey = ai.NewKey[string]("squad")
	alarmKey = ai.NewKey[bool]("alarm")
)

// begin mans the fort afresh.
func (f *Fort) begin() {
	f.clear()
	f.State = State{
		Frame: f.Frame, Random: f.Random, Counts: f.Counts, LastID: max(f.LastID, captainID), Best: f.Best,
		Hero: Hero{Pots: 2}, Open: make([]bool, len(f.Doors)), Items: slices.Clone(f.supply),
	}
	for i := range f.Doors {
		f.setDoor(i, false)
	}
	f.addCaptain()
	f.run(f.captain, "captain")
	f.spawn(Raider, f.Start)
	for _, p := range f.posts {
		// Nobody stands in quite the same place twice.
		at := f.Map.Grid.Slide(p.at, ai.Vec2{X: f.Random.Between(-3, 3), Y: f.Random.Between(-3, 3)}, p.kind.Radius())
		e, facing := f.spawn(p.kind, at), sim.Direction(p.facing)
		f.Body(e).Heading, f.Senses(e).Facing = facing, facing
		if agent := f.run(e, p.kind); agent != nil {
			postKey.Set(agent, at)
			watchKey.Set(agent, at.Add(facing.Scale(200)))
			if p.route != nil {
				routeKey.Set(agent, p.route.Route())
				squadKey.Set(agent, p.route.Name)
			}
		}
	}
	f.tell(Happening{What: Began})
}

func (f *Fort) spawn(kind Kind, at ai.Vec2) donburi.Entity {
	f.LastID++
	return f.add(FighterData{ID: f.LastID, Kind: kind, At: at, HP: kind.Health()})
}

// run gives an entity its behaviour. It returns nil if that file has been deleted since the start.
func (f *Fort) run(e donburi.Entity, id Kind) *ai.Instance {
	if err := f.Brains.SwapID(e, string(id)); err != nil {
		slog.Warn("a foe has no behaviour", "error", err)
		return nil
	}
	agent := f.Brains.World().Agent(ai.Entity(e))
	agent.SetTimeScale(f.Pace())
	return agent
}

// Pace is how fast the foes' clocks run. It rises with each of the first few wins.
func (f *Fort) Pace() float64 { return 1 + 0.08*float64(max(0, min(f.Counts.Wins, 4))) }

// Goal returns where the raider has to go next.
func (f *Fort) Goal() ai.Vec2 {
	if ogre := f.Ogre(); ogre != nil {
		return ogre.At
	}
	if f.Stage <= HoldOut {
		return f.Crown
	}
	return f.Boat
}

// Ogre returns the first that lives, or nil.
func (f *Fort) Ogre() *FighterData {
	for _, e := range f.Foes() {
		if foe := f.Get(e); foe.Kind == Ogre {
			return foe
		}
	}
	return nil
}

func (f *Fort) advance() {
	was, raider := f.Alarm, f.Raider()
	if f.Alarm = alarmKey.Get(tactics.KeysOf(f.Brains.World(), garrison)); f.Alarm && !was {
		f.Counts.Alarms++
	}
	switch arrived := raider.At.Dist(f.Goal()) < 2*itemReach; {
	case raider.HP == 0:
		f.Counts.Deaths++
		f.enter(Lost)
	case f.Stage == SlayOgre && f.Ogre() == nil, f.Stage == TakeCrown && arrived, f.Stage == HoldOut && f.StageTicks >= HoldTicks:
		f.enter(f.Stage + 1)
	case f.Stage == Escape && arrived:
		if f.Counts.Wins++; f.Best == 0 || f.Ticks < f.Best {
			f.Best = f.Ticks
		}
		f.enter(Won)
	case f.Stage >= HoldOut:
		f.pour()
	}
}

func (f *Fort) enter(stage Stage) {
	f.Stage, f.StageTicks = stage, 0
	for i, d := range f.Doors {
		if d.Gate && d.opensAt == stage {
			f.setDoor(i, true)
		}
	}
}

// pour lets the horde up through the holes, in waves that grow.
func (f *Fort) pour() {
	gap := max(6, 16-2*(f.StageTicks/waveTicks))
	if f.Stage == HoldOut && f.StageTicks%waveTicks > waveTicks/2 || f.StageTicks%gap != 0 {
		return
	}
	hole, goblins := f.holes[f.Random.IntN(len(f.holes))], 0
	for _, e := range f.Fighters {
		who := f.Get(e)
		if who.At.Dist(hole) < who.Kind.Radius()+Goblin.Radius() {
			return
		}
		if who.Kind == Goblin {
			goblins++
		}
	}
	if goblins < mostGoblins {
		f.run(f.spawn(Goblin, hole), Goblin)
	}
}
