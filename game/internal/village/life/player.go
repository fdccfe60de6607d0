package life

import (
	"cmp"
	"log/slog"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// Input is what the player does in one step. The zero Input does nothing.
type Input struct {
	At     ai.Vec2
	Place  string // a kind of object, to put at At
	Wolf   bool   // drop one at At
	Remove uint64 // the id of an object or a wolf
	Select uint64 // the id of a member to watch
	Speed  int
}

// Speeds are those that the player can choose.
var Speeds = []int{1, 2, 4, 8}

const maxWolves = 3

func (v *Village) obey(in Input) {
	if in.Remove != 0 {
		v.Remove(v.Find(in.Remove))
	}
	if in.Place != "" {
		v.Place(in.Place, in.At)
	}
	if in.Wolf {
		v.dropWolf(in.At)
	}
	v.Selected, v.Speed = cmp.Or(in.Select, v.Selected), cmp.Or(in.Speed, v.Speed)
}

// WolfObjection says why no wolf can be dropped at p, or "".
func (v *Village) WolfObjection(p ai.Vec2) string {
	switch {
	case len(v.All(Wolf)) >= maxWolves:
		return "Three wolves are enough"
	case !v.Map.Grid.Fits(p, bodyRadius):
		return "Something is in the way"
	}
	return ""
}

func (v *Village) dropWolf(at ai.Vec2) {
	if v.WolfObjection(at) != "" {
		return
	}
	at = v.freeSpotNear(at)
	e, err := v.add(record{BodyData: v.newBody(at)})
	if err == nil {
		den := slices.MinFunc(v.dens, func(a, b ai.Vec2) int { return cmp.Compare(a.Dist(at), b.Dist(at)) })
		if err = v.animate(e, "wolf", den); err != nil {
			v.Remove(e)
		}
	}
	if err != nil {
		slog.Warn("the wolf stays away", "error", err)
		return
	}
	v.Counts.Wolves++
	v.tell(Happening{What: Appeared, At: at})
}

// freeSpotNear looks along a spiral for room for one more body. In a crush it returns p, and the bodies part by themselves.
func (v *Village) freeSpotNear(p ai.Vec2) ai.Vec2 {
	bodies := v.All(Actor)
	for step := range 50 {
		at := p.Add(sim.Direction(2.4 * float64(step)).Scale(float64(step)))
		touches := func(e *donburi.Entry) bool { return Body.Get(e).At.Dist(at) < 2*bodyRadius }
		if v.Map.Grid.CanWalk(p, at, bodyRadius) && !slices.ContainsFunc(bodies, touches) {
			return at
		}
	}
	return p
}

// Pick returns the member with one of the components that a click at p would
// hit, or nil. Earlier components win.
func (v *Village) Pick(p ai.Vec2, among ...donburi.IComponentType) (picked *donburi.Entry) {
	p.Y += 10 // pictures stand on their positions
	for _, component := range among {
		reach := 17.0
		if component == Thing {
			reach = 27
		}
		for _, e := range v.All(component) {
			if distance := Body.Get(e).At.Dist(p); distance < reach {
				picked, reach = e, distance
			}
		}
		if picked != nil {
			break
		}
	}
	return picked
}

// Autopilot is the built-in player. It looks at villagers, places objects, takes
// them away again whether or not they are in use, and now and then drops a wolf
// or borrows something that the crafter works with.
func (v *Village) Autopilot() (in Input) {
	const keeps = 4
	if v.Frame%sim.TicksPerSecond != 0 {
		return in
	}
	second, villagers := v.Frame/sim.TicksPerSecond, v.All(Person)
	if len(villagers) == 0 {
		return in
	}
	someone := Body.Get(villagers[v.Random.IntN(len(villagers))])
	in.At = someone.At.Add(sim.Direction(v.Random.Between(0, 7)).Scale(50))
	switch wanted := v.ThingsOf(loanAt(second)); {
	case second%75 == 8:
		in.At, in.Wolf = someone.At, true
	case second%loanEvery >= loanStart && second%loanEvery < loanEnd && len(wanted) > 0:
		in.Remove = Body.Get(wanted[0]).ID
	case second%loanEvery == loanEnd:
		for _, o := range v.Map.OfClass("object") {
			if o.Name == loanAt(second) {
				in.Place, in.At = o.Name, o.At
			}
		}
	case second%12 == 5:
		in.Place = v.Kinds()[v.Random.IntN(len(v.Kinds()))].ID
	case second%12 == 11:
		in.Select = someone.ID
		placed := slices.DeleteFunc(v.All(Thing), func(e *donburi.Entry) bool { return !Thing.Get(e).Placed || v.isOnMap(e) })
		if len(placed) > keeps {
			in.Remove = Body.Get(placed[0]).ID
		}
	}
	return in
}

// For these seconds of each day, the built-in player keeps a kind of workplace off the map.
const loanStart, loanEnd, loanEvery = 20, 90, dayTicks / sim.TicksPerSecond

func loanAt(second int) (kind string) {
	kinds := [...]string{"forge", "mine"}
	return kinds[second/loanEvery%len(kinds)]
}

// isOnMap reports whether an object stands where the map has one.
func (v *Village) isOnMap(e *donburi.Entry) bool {
	return slices.ContainsFunc(v.Map.OfClass("object"), func(o *level.Object) bool { return o.At == Body.Get(e).At })
}
