package bench

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

var (
	ammo      = ai.NewKey[int]("ammo")
	reloading = ai.NewKey[bool]("reloading")
	health    = ai.NewKey[float64]("health")

	canShootInGo = ai.Check("CanShoot", func(c *ai.Context) bool {
		return ammo.Get(c) > 0 && !reloading.Get(c) && 1-health.Get(c)/100 < 0.75
	})
	canShootAsExpression = ai.Expr("$ammo > 0 and not $reloading and 1 - $health / 100 < 0.75", ammo, reloading, health)
)

// timesAsked is high, so that a tick is nearly all the condition's cost.
const timesAsked = 16

// condition has agents ask one question over and over. For three in four, all its parts are read and it holds.
func condition(canShoot ai.Perception) func(int) Run {
	var steps []ai.Node
	for range timesAsked {
		steps = append(steps, canShoot)
	}
	graph := ai.MustCompile("condition", bt.ReactiveSelector(bt.ReactiveSequence(append(steps, act(1))...), act(2)))
	return func(agents int) Run {
		c := newCrowd(agents, components.Behaviour)
		brains, serial := c.brains(graph, systems.Options{}), 0
		for agent := range brains.Agents() {
			ammo.Set(agent, serial%4)
			reloading.Set(agent, false)
			health.Set(agent, 80)
			serial++
		}
		return c.run(func() { brains.Update(frame) })
	}
}
