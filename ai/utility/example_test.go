package utility_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/utility"
)

func Example() {
	var s aitest.Stage
	health, fatigue := s.Factor("Health", 100, 100, 100, 10), s.Factor("Fatigue", 0.2, 0.7, 0.1)
	flee, nap, wander := s.Action("Flee", "R"), s.Action("Nap", "R"), s.Action("Wander", "R")

	villager := ai.MustCompile("villager", utility.System(
		utility.Bucket(
			utility.Option(utility.Variable(health, 50, 0), flee),
		).Threshold(0.5),
		utility.Option(utility.Sigmoid(fatigue, 12, 0.5), nap).Commit(5*time.Second),
		utility.Option(ai.Number(0.2), wander),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(villager)
	fmt.Println(strings.Join(s.Run(agent, 4, time.Second), "\n"))
	// Output:
	// running Wander
	// running Nap !Wander
	// running Nap
	// running Flee !Nap
}

func ExampleEntry_Over() {
	distances := map[ai.Entity]float64{7: 300, 8: 100}

	target := ai.NewKey[ai.Entity]("target")
	enemies := ai.List("Enemies", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return append(list, 7, 8) })
	distance := ai.Measure("Distance", func(c *ai.Context) float64 { return distances[target.Get(c)] })
	attack := ai.Instant("Attack", func(c *ai.Context) { fmt.Println("attacks", target.Get(c)) })
	hunter := ai.MustCompile("hunter", utility.System(
		utility.Option(utility.Variable(distance, 400, 0), attack).Over(enemies, target),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(hunter)
	agent.Update(time.Second)
	for _, score := range utility.Scores(agent, "") {
		fmt.Println(score.Name, score.Value, score.Chosen)
	}
	// Output:
	// attacks 8
	// Attack 0.75 true
}
