package life

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
)

// leaves are the names that the village's files can use, beside the stock kinds.
var leaves = []ai.Part{
	act(gesture{Pose: "stand", For: time.Second}), carry(load{}), cry(sound{}), face(direction{}), vanish, countTool,
	components.Check("Asleep", Actor, func(_ *ai.Context, a *ActorData) bool { return a.Asleep() }),
	ai.Measure("Darkness", func(c *ai.Context) float64 { return villageOf(c).Darkness() }),
	ai.Measure("HasTrade", func(c *ai.Context) float64 {
		if HasTrade(components.Entry(c)) {
			return 1
		}
		return 0
	}),
	components.Tagged("Wolves", Wolf),
	components.Tagged("Villagers", Person),
}

// Parameters.
type (
	gesture struct {
		Says    string        `doc:"What the villager's card calls it."`
		Pose    string        `choices:"stand work eat dine sit chat read laugh study dance play swing sleep doze tremble howl strike saw ponder"`
		Holding string        `doc:"The name of a picture, such as book."`
		For     time.Duration `min:"0"`
	}
	load struct {
		Thing string `doc:"The name of a picture, such as basket."`
	}
	sound struct {
		Name   string
		Radius float64 `min:"0" unit:"pixels"`
	}
	direction struct{ Towards ai.Value[ai.Vec2] }
)

func villageOf(c *ai.Context) *Village { return c.Game().(*Village) }
func here(c *ai.Context) ai.Vec2       { return Body.Get(components.Entry(c)).At }

func turnTo(c *ai.Context, place ai.Vec2) {
	if way := place.Sub(here(c)).Unit(); way != (ai.Vec2{}) {
		components.Senses.Get(components.Entry(c)).Facing = way
	}
}

var (
	// Act holds a pose for a while, facing the object in use if there is one.
	act = ai.WithParams("Act", func(g gesture) ai.Node {
		return components.Action[ActorData, ai.Timer]{
			Component: Actor,
			Start: func(c *ai.Context, _ *ActorData, timer *ai.Timer) {
				timer.Start(c)
				if object, ok := components.PositionOf(c, smartobjects.InUse.Get(c)); ok {
					turnTo(c, object)
				}
			},
			Update: func(c *ai.Context, a *ActorData, timer *ai.Timer) ai.Status {
				if timer.Passed(c, g.For) {
					return ai.Success
				}
				a.Says, a.Pose, a.Holding, a.Progress = g.Says, g.Pose, g.Holding, float64(timer.Elapsed(c))/float64(g.For)
				return ai.Running
			},
			Stop: func(_ *ai.Context, a *ActorData, _ *ai.Timer, _ ai.Outcome) {
				if a != nil {
					*a = ActorData{Carrying: a.Carrying}
				}
			},
		}
	})

	// Carry holds something until it is interrupted, so it goes in a parallel.
	carry = ai.WithParams("Carry", func(l load) ai.Node {
		return components.Action[ActorData, struct{}]{
			Component: Actor,
			Update: func(_ *ai.Context, a *ActorData, _ *struct{}) ai.Status {
				a.Carrying = l.Thing
				return ai.Running
			},
			Stop: func(_ *ai.Context, a *ActorData, _ *struct{}, _ ai.Outcome) {
				if a != nil {
					a.Carrying = ""
				}
			},
		}
	})

	cry = ai.WithParams("Cry", func(s sound) ai.Node {
		return ai.Instant("", func(c *ai.Context) {
			v := villageOf(c)
			components.MakeNoise(c, components.Noise{At: here(c), Radius: s.Radius, Source: c.Entity(), Name: s.Name})
			v.tell(Happening{What: Cried, At: here(c), Name: s.Name, Radius: s.Radius})
			if s.Name == "scream" {
				v.Counts.Screams++
			}
		})
	})

	face = ai.WithParams("Face", func(d direction) ai.Node {
		return ai.Instant("", func(c *ai.Context) { turnTo(c, d.Towards.Get(c)) })
	})

	countTool = ai.Instant("CountTool", func(c *ai.Context) { villageOf(c).Counts.Tools++ })

	vanish = ai.Instant("Vanish", func(c *ai.Context) {
		villageOf(c).tell(Happening{What: Vanished, At: here(c)})
		c.Despawn(c.Entity())
	})
)
