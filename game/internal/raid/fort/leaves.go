package fort

import (
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/world"
)

// leaves are the names that the raid's files can use, beside the stock kinds.
var leaves = []ai.Part{
	strike(blow{Windup: 500 * time.Millisecond, Reach: 50, Arc: 100, Damage: 5}),
	shoot(shot{Windup: 500 * time.Millisecond, Missile: "arrow", Damage: 5}),
	act(gesture{Pose: "latch", For: time.Second}),
	openDoor, reel,
	components.Check("Staggered", Fighter, func(_ *ai.Context, foe *FighterData) bool { return foe.Stagger > 0 }),
}

// Parameters.
type (
	blow struct {
		Windup time.Duration `min:"0" doc:"For how long it shows where it will land."`
		Reach  float64       `min:"0" max:"500" unit:"pixels"`
		Arc    float64       `min:"0" max:"360" unit:"degrees"`
		Damage int           `min:"0"`
		Rest   time.Duration `min:"0" doc:"For how long it stands afterwards."`
	}
	shot struct {
		Windup  time.Duration `min:"0" doc:"For how long it shows its aim."`
		Missile string        `choices:"arrow rock"`
		Damage  int           `min:"0"`
		Rest    time.Duration `min:"0" doc:"For how long it stands afterwards."`
	}
	gesture struct {
		Pose string        `choices:"horn latch sleep"`
		For  time.Duration `min:"0"`
	}
)

func fortOf(c *ai.Context) *Fort { return c.Game().(*Fort) }

var (
	// Strike and Shoot attack the way that the foe faces as they begin, so the raider can step aside.
	strike = ai.WithParams("Strike", func(b blow) ai.Node {
		deed := Deed{Pose: "strike", Reach: b.Reach, Arc: b.Arc * math.Pi / 180}
		return perform(deed, b.Windup, b.Rest, func(f *Fort, foe *FighterData) { f.land(foe, b.Damage) })
	})
	shoot = ai.WithParams("Shoot", func(s shot) ai.Node {
		return perform(Deed{Pose: s.Missile}, s.Windup, s.Rest, func(f *Fort, foe *FighterData) { f.loose(foe, s.Damage) })
	})

	// Act holds a pose for a while.
	act = ai.WithParams("Act", func(g gesture) ai.Node {
		return perform(Deed{Pose: g.Pose}, g.For, 0, func(*Fort, *FighterData) {})
	})

	// OpenDoor opens the one within reach, and fails if there is none.
	openDoor = components.Do("OpenDoor", Fighter, func(c *ai.Context, foe *FighterData) ai.Status {
		f := fortOf(c)
		i := f.doorNear(foe.At)
		if i >= 0 && !f.Open[i] {
			f.setDoor(i, true)
			f.Counts.DoorsOpened++
		}
		return ai.Result(i >= 0)
	})

	// Reel falls back from the last blow, still facing where it came from.
	reel = components.Do("Reel", Fighter, func(c *ai.Context, foe *FighterData) ai.Status {
		body := world.Own(c, components.Movement)
		body.Intent, body.Look = foe.Knocked.Scale(12*float64(foe.Stagger)), foe.Knocked.Scale(-1)
		return ai.Running
	})
)

type performance struct {
	Timer ai.Timer
	Angle float64
	Done  bool
}

// perform stands its ground and shows a deed, which takes effect after the windup.
func perform(deed Deed, windup, rest time.Duration, effect func(*Fort, *FighterData)) ai.Node {
	hide := func(foe *FighterData) {
		if foe != nil {
			foe.Deed = Deed{}
		}
	}
	return components.Action[FighterData, performance]{
		Component: Fighter,
		Start: func(c *ai.Context, _ *FighterData, p *performance) {
			p.Timer.Start(c)
			p.Angle = sim.Angle(world.Own(c, components.Movement).Heading)
		},
		Update: func(c *ai.Context, foe *FighterData, p *performance) ai.Status {
			body, elapsed := world.Own(c, components.Movement), p.Timer.Elapsed(c)
			body.Plant()
			foe.Deed, body.Look = deed, sim.Direction(p.Angle)
			foe.Deed.Angle = p.Angle
			foe.Deed.Progress = float64(min(elapsed, windup))/float64(max(windup, 1)) + min(1, float64(max(0, elapsed-windup))/float64(max(rest, 1)))
			if !p.Done && p.Timer.Passed(c, windup) {
				p.Done = true
				effect(fortOf(c), foe)
			}
			if p.Timer.Passed(c, windup+rest) {
				return ai.Success
			}
			return ai.Running
		},
		Pause: func(_ *ai.Context, foe *FighterData, _ *performance) { hide(foe) },
		Stop:  func(_ *ai.Context, foe *FighterData, _ *performance, _ ai.Outcome) { hide(foe) },
	}
}
