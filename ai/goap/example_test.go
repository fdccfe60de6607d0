package goap_test

import (
	"fmt"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
)

func Example() {
	fetchAxe, chopWood, gatherSticks, lightFire := bt.Wait(time.Second), bt.Wait(time.Second), bt.Wait(time.Second), bt.Wait(time.Second)
	cold := ai.Number(0.8)

	axe, wood, fire := ai.NewKey[bool]("axe"), ai.NewKey[int]("wood"), ai.NewKey[bool]("fire")
	camper := ai.MustCompile("camper", goap.Planner(
		goap.Goal("warm", "fire").Priority(cold),
	).Facts(goap.Kept(axe), goap.Kept(wood), goap.Kept(fire)).Steps(
		goap.Step("fetch", fetchAxe, "axe").Cost(3),
		goap.Step("chop", chopWood, "wood += 2").Requires("axe"),
		goap.Step("gather", gatherSticks, "wood += 1").Cost(2),
		goap.Step("light", lightFire, "fire", "wood -= 4").Requires("wood >= 4"),
	))

	for _, logs := range []int{0, 3} {
		agent := ai.NewRuntime(ai.Options{}).NewInstance(camper)
		wood.Set(agent, logs)
		agent.Update(time.Second / 60)

		plan, _ := goap.PlanOf(agent)
		fmt.Println(plan.Goal, plan.Steps, plan.Cost)
	}
	// Output:
	// warm [fetch chop chop light] 6
	// warm [gather light] 3
}
