package life

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/smartobjects"
)

// tradeSlot is the slot in villager.yaml that a villager's trade runs in.
const tradeSlot = "trade"

// Goods are the facts of crafter.yaml that can be carried.
var Goods = [...]string{"wood", "ore", "coins", "tool"}

// Craft is how a villager's trade is going, read from its agent.
type Craft struct {
	goap.Plan                 // with no steps unless the planner is running
	Missing   string          // the fact that it could not reach, if it found no plan
	Stock     [len(Goods)]int // how many of each it carries
}

// CraftOf returns the zero Craft for a member with no trade.
func (v *Village) CraftOf(e *donburi.Entry) (craft Craft) {
	agent, err := v.Brains.Agent(e.Entity())
	if err != nil || !HasTrade(e) {
		return craft
	}
	craft.Plan, _ = goap.PlanOf(agent)
	craft.Missing = goap.LastFailure(agent)
	for i, name := range Goods {
		// The file may make either a count or a flag of it.
		if craft.Stock[i] = ai.NewKey[int](name).Get(agent); ai.NewKey[bool](name).Get(agent) {
			craft.Stock[i] = 1
		}
	}
	return craft
}

// HasTrade reports whether a member is a villager who works.
func HasTrade(e *donburi.Entry) bool { return e.HasComponent(Person) && Person.Get(e).Trade != "" }

// Steps returns what a kind of object offers to planners.
func (k Kind) Steps() []ai.Step {
	if offerer, ok := k.Smart.(smartobjects.StepOfferer); ok {
		return offerer.Steps(nil)
	}
	return nil
}

// KindsThatGive returns those with a step that raises a fact.
func (v *Village) KindsThatGive(fact string) (kinds []Kind) {
	raises := func(e ai.Effect) bool {
		changed, value, _, err := e.Change()
		return err == nil && changed == fact && value > 0
	}
	for _, kind := range v.Kinds() {
		if slices.ContainsFunc(kind.Steps(), func(s ai.Step) bool { return slices.ContainsFunc(s.Effects, raises) }) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}
