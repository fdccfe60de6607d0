package main

import (
	"fmt"
	"runtime"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
)

// walled is agents that want something in a closed pen, and try again whenever they fail.
type walled struct {
	name       string
	agents     int
	wish       ai.Node
	hasObjects bool // one in each pen
}

var (
	penGoal = ai.NewKey[ai.Vec2]("goal")

	walledGoals   = walled{name: "walled/goals", agents: 200, wish: components.MoveTo(penGoal)}
	walledObjects = walled{name: "walled/objects", agents: 1, wish: smartobjects.RequestAction{Need: "hunger"}, hasObjects: true}
)

// idle returns the same agents with an action that runs for ever, does nothing and never sleeps.
func (w walled) idle() walled {
	w.wish = ai.Do("Nothing", func(*ai.Context) ai.Status { return ai.Running })
	return w
}

func (w walled) newScene(t *ground.Terrain, pens []nav.Cell) *scene {
	s, random, land := newScene(t, 0), ground.Seeded(11), t.Mainland()
	if w.hasObjects {
		meal := smartobjects.Offers{{Need: "hunger", Amount: 0.5, Interaction: smartobjects.Interaction{Behaviour: ai.MustCompile("eat", bt.WaitTicks(2))}}}
		for _, pen := range pens {
			smartobjects.Object.SetValue(s.place(pen, smartobjects.Object), smartobjects.ObjectData{Smart: meal})
		}
	}
	graph := ai.MustCompile("wish", w.wish)
	for range w.agents {
		penGoal.Set(s.spawn(ground.Pick(random, land), monsterBody, graph), s.grid.Center(ground.Pick(random, pens)))
	}
	return s
}

func reportWalled(r *measure.Report, side, penCount int) {
	r.Table(fmt.Sprintf("Agents that `move_to` a goal in one of %d closed pens, or request any of the objects in them, against as many whose action does nothing.", penCount),
		"Row", "Agents", "Idle frame, µs", "Frame, µs", "Against idle", "In floods", "First frame, in floods")
	for _, w := range []walled{walledGoals, walledObjects} {
		if !r.Wants(w.name) {
			continue
		}
		var floods, idle, first, steady measure.Samples
		t, pens := pennedRooms(side, penCount)
		yardstick := ground.NewFlood(t)
		for range passes {
			idlers, wishers := w.idle().newScene(t, pens), w.newScene(t, pens)
			idlers.frame()
			runtime.GC()
			floods = append(floods, measure.Seconds(yardstick.Run))
			first = append(first, measure.Seconds(wishers.frame))
			steady = append(steady, measure.SecondsEach(wishers.frame))
			idle = append(idle, measure.SecondsEach(idlers.frame))
		}
		r.Row(w.name, w.agents, idle.Median()*1e6, steady.Median()*1e6, steady.Over(idle), steady.Over(floods), first.Over(floods))
	}
}
