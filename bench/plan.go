package bench

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
)

// Plans lists the work of one planner with 50 steps. The number of agents is ignored.
var Plans = Workload{"Plan", []Impl{{"ten-steps", planTenSteps}, {"impossible", planInVain}}}

const planBudget = 100

var coins = ai.NewKey[int]("coins").WithDefault(4)

// workshop has a recipe of ten parts, in three branches. Each part can be made
// in five ways, which all serve the goal: plainly, at a higher cost, with a
// spare of another part, for coins, or so as to earn coins.
func workshop(want ...ai.Requirement) goap.PlannerNode {
	madeFrom := [10][]int{1: {0}, 2: {1}, 4: {3}, 5: {4}, 7: {6}, 8: {7}, 9: {2, 5, 8}}
	facts := []goap.Fact{goap.Kept(coins)}
	var steps []goap.StepDef
	for part, inputs := range madeFrom {
		name := fmt.Sprint("part", part)
		facts = append(facts, goap.Kept(ai.NewKey[bool](name)))
		way := func(how string, cost float64, also ai.Requirement, effects ...ai.Effect) {
			var requires []ai.Requirement
			for _, input := range inputs {
				requires = append(requires, ai.Requirement(fmt.Sprint("part", input)))
			}
			if also != "" {
				requires = append(requires, also)
			}
			steps = append(steps, goap.Step(how+name, bt.Idle(), append(effects, ai.Effect(name))...).Requires(requires...).Cost(cost))
		}
		way("make ", 3, "")
		way("improvise ", 5, "")
		way("adapt ", 2.5, ai.Requirement(fmt.Sprint("part", (part+3)%9)))
		way("buy ", 2, "coins >= 2", "coins -= 2")
		way("sell and remake ", 6, "", "coins += 2")
	}
	return goap.Planner(goap.Goal("goal", want...)).Facts(facts...).Steps(steps...)
}

// planTenSteps starts an agent afresh before each tick, which then finds the
// whole plan. The checksum is the plan's length.
func planTenSteps(int) Run {
	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("maker", bt.During(ai.Not(ai.Received("again")), workshop("part9").Budget(100_000))))
	return Run{
		Prepare: func(int) {
			must(agent.Send(ai.Event{Name: "again"}))
			agent.Update(frame)
		},
		Tick: func() { agent.Update(frame) },
		Checksum: func() uint32 {
			plan, _ := goap.PlanOf(agent)
			return uint32(len(plan.Steps))
		},
	}
}

// planInVain wants an odd number of coins as well, which no plan gives. A tick
// is one budget of that search, and the purse changes so that a failed search
// is made again. The checksum is the states examined so far.
func planInVain(int) Run {
	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("dreamer", workshop("part9", "coins = 1").Budget(planBudget).Retry(0)))
	tick := func() {
		if agent.Update(frame) == ai.Failure {
			coins.Set(agent, 10-coins.Get(agent))
		}
	}
	return Run{Prepare: func(int) {}, Tick: tick, Checksum: func() uint32 {
		plan, _ := goap.PlanOf(agent)
		return uint32(plan.Examined)
	}}
}
