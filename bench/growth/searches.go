package main

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
)

var (
	target = donburi.NewTag("Target")
	foe    = ai.NewKey[ai.Entity]("foe")
)

func reportSearches(r *measure.Report) {
	reportGrowth(r, "Searches and queues. The size is the number of agents.",
		load{"sees/yard", 200, 10, func(agents int) func() { return watchers(agents, nil) }},
		load{"sees/yard-grid", 200, 10, func(agents int) func() { return watchers(agents, roomsOver(yardSide)) }},
		load{"request/anywhere", 200, 30, diners},
		load{"queue/line", 800, 30, queue},
		load{"offer/radius", 1000, 10, choosers},
	)
}

// watchers are all in one yard, and all look for each other.
func watchers(agents int, grid *nav.Grid) func() {
	s := newScene(yardSide, grid)
	s.crowd(agents, bt.Priority(bt.When(components.Sees(target, foe), bt.Idle()), bt.Otherwise(bt.Idle())), components.Senses, target)
	return s.frame
}

// meal covers half of a hunger in three ticks.
var meal = smartobjects.Offers{{Need: "hunger", Amount: 0.5, Interaction: smartobjects.Interaction{Behaviour: ai.MustCompile("eat", bt.WaitTicks(2))}}}

// furnish puts objects at random spots.
func (s *scene) furnish(count int, data smartobjects.ObjectData) {
	for range count {
		smartobjects.Object.SetValue(s.place(s.spot(), smartobjects.Object), data)
	}
}

// diners have an object each, at one density. They do not walk, so they ask again every third tick.
func diners(agents int) func() {
	s := newScene(sideFor(agents), nil)
	s.furnish(agents, smartobjects.ObjectData{Smart: meal})
	s.crowd(agents, smartobjects.RequestAction{Need: "hunger"})
	return s.frame
}

// queue has all walk to their places in the line at one object.
func queue(agents int) func() {
	s := newScene(yardSide, nil)
	counter(s, agents)
	s.crowd(agents, smartobjects.RequestAction{Need: "hunger", Queue: ai.Const(time.Hour)}, components.Movement)
	return s.frame
}

// choosers score what is on offer near by in every tick, among an object each, at one density.
func choosers(agents int) func() {
	s := newScene(sideFor(agents), nil)
	s.furnish(agents, smartobjects.ObjectData{Smart: meal})
	s.crowd(agents, utility.System(
		utility.Option(smartobjects.BestOffer(smartobjects.RequestAction{Need: "hunger", Within: ai.Const(250.0)}), bt.Idle()),
		utility.Option(ai.Number(0.3), bt.Idle()),
	))
	return s.frame
}
