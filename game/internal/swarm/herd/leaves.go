package herd

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
)

// leaves are the names that the files in assets/behaviours/swarm can use. They
// are all isolated, so the graphs can tick on workers.
var leaves = []ai.Part{
	wolfWithin(reach{60}),
	ai.Isolated(components.Check("Hungry", animal, func(_ *ai.Context, a *Animal) bool { return a.Hunger > 0.6 })),
	ai.Isolated(components.Check("Thirsty", animal, func(_ *ai.Context, a *Animal) bool { return a.Thirst > 0.7 })),

	ai.Isolated(components.Measure("Hunger", animal, func(_ *ai.Context, a *Animal) float64 { return a.Hunger })),
	ai.Isolated(components.Measure("Thirst", animal, func(_ *ai.Context, a *Animal) float64 { return a.Thirst })),
	ai.Isolated(components.Measure("WolfDistance", animal, func(c *ai.Context, a *Animal) float64 {
		return math.Sqrt(herdOf(c).Wolf.squaredDistance(a.At))
	})),

	ai.Isolated(components.Do("Flock", animal, flock)),
	ai.Isolated(components.Do("SeekGrass", animal, seekGrass)),
	ai.Isolated(components.Do("Graze", animal, graze)),
	ai.Isolated(components.Do("SeekWater", animal, seekWater)),
	ai.Isolated(components.Do("Drink", animal, drink)),
	ai.Isolated(components.Do("Flee", animal, flee)),
}

type reach struct {
	Distance float64 `min:"0" unit:"pixels"`
}

var wolfWithin = ai.WithParams("WolfWithin", func(p reach) ai.Perception {
	return ai.Isolated(components.Check("", animal, func(c *ai.Context, a *Animal) bool {
		return herdOf(c).Wolf.squaredDistance(a.At) < p.Distance*p.Distance
	}))
})

// squaredDistance puts an absent wolf far beyond the land.
func (w *Wolf) squaredDistance(p ai.Vec2) float64 {
	if !w.Present {
		return 1e12
	}
	away := p.Sub(w.At)
	return away.Dot(away)
}

func herdOf(c *ai.Context) *Herd { return c.Game().(*Herd) }

func (h *Herd) around(a *Animal) *patch { return h.census.at(a.At.Add(scatter(a.id, 0))) }

// act is every action's decision: an activity, a direction of any length, and a speed.
func (a *Animal) act(doing Activity, direction ai.Vec2, speed float64) ai.Status {
	pace := 0.9 + float64(a.id%16)/80
	a.Doing, a.Want, a.acted = doing, direction.Scale(speed*pace/(direction.Len()+1e-9)), true
	return ai.Running
}

// whim is a direction, up to 1 along each axis, that changes about twice a
// second. It keeps animals that decide alike from walking in each other's steps.
func whim(c *ai.Context, a *Animal) ai.Vec2 {
	return scatter(a.id, int((int64(c.Now())+int64(a.id)<<23)>>29)).Scale(2.0 / patchSize)
}

// flock keeps with the neighbours, goes their way, and steers clear of walls.
// Once it has drunk, it makes for the pastures that are less trodden.
func flock(c *ai.Context, a *Animal) ai.Status {
	p := herdOf(c).around(a)
	way := a.Velocity.Add(p.drift.Scale(2)).Scale(0.4 / strolling).Add(p.pull).Add(p.shun)
	return a.act(Flocking, way.Add(whim(c, a).Scale(0.2)).Add(p.inland.Scale(0.4*clamp(1-2*a.Thirst))), strolling)
}

// The heights of grass at which an animal stops to graze, and moves on.
const lush, bare = 0.45, 0.12

func seekGrass(c *ai.Context, a *Animal) ai.Status {
	h := herdOf(c)
	switch {
	case h.Grass[cellAt(a.At)] >= lush:
		return ai.Success
	case a.Thirst >= 1:
		return ai.Failure
	}
	p := h.around(a)
	return a.act(SeekingGrass, a.Velocity.Add(p.drift).Scale(0.6/strolling).Add(p.greener).Add(p.inland.Scale(0.4)).Add(p.pull.Scale(0.5)).Add(p.shun), strolling)
}

// graze eats its fill, and moves on over ground that is bare.
func graze(c *ai.Context, a *Animal) ai.Status {
	h := herdOf(c)
	p, speed := h.around(a), float64(ambling)
	switch {
	case a.Hunger <= 0.05:
		return ai.Success
	case a.Thirst >= 1:
		return ai.Failure
	case h.Grass[cellAt(a.At)] < bare:
		speed = strolling
	}
	return a.act(Grazing, a.Velocity.Scale(0.2).Add(p.greener).Add(p.pull).Add(p.shun), speed)
}

// seekWater follows the one flow field that the whole herd shares.
func seekWater(c *ai.Context, a *Animal) ai.Status {
	h := herdOf(c)
	if h.Land.Ground[cellAt(a.At)] == Shallows {
		return ai.Success
	}
	way, ok := h.Land.Water.Direction(a.At)
	if !ok {
		return ai.Failure
	}
	return a.act(SeekingWater, way.Add(h.around(a).drift.Scale(0.4/trotting)).Add(whim(c, a).Scale(0.7)), trotting)
}

// drink wades back in if the crowd has pushed it ashore.
func drink(c *ai.Context, a *Animal) ai.Status {
	if a.Thirst <= 0.02 {
		return ai.Success
	}
	land := herdOf(c).Land
	if land.Ground[cellAt(a.At)] == Shallows {
		return a.act(Drinking, whim(c, a), ambling)
	}
	way, _ := land.Water.Direction(a.At)
	return a.act(Drinking, way.Add(whim(c, a)), strolling/2)
}

func flee(c *ai.Context, a *Animal) ai.Status {
	h := herdOf(c)
	away := a.Velocity
	if h.Wolf.Present {
		away = a.At.Sub(h.Wolf.At)
	}
	p := h.around(a)
	return a.act(Fleeing, away.Unit().Add(p.drift.Scale(0.6/bolting)).Add(p.shun.Scale(0.5)).Add(scatter(a.id, 0).Scale(0.4/patchSize)), bolting)
}
