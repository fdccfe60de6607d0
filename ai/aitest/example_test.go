package aitest_test

import (
	"fmt"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
)

func Example() {
	var stage aitest.Stage
	graph := ai.MustCompile("guard", bt.Priority(
		bt.When(stage.Perception("Hurt", "FFS"), stage.Action("Flee", "RRRS")),
		bt.Otherwise(stage.Action("Patrol", "R")),
	))
	agent := ai.NewRuntime(ai.Options{}).NewInstance(graph)
	for _, frame := range stage.Run(agent, 4, time.Second/60) {
		fmt.Println(frame)
	}
	// Output:
	// running Patrol
	// running Patrol
	// running Flee !Patrol
	// success Flee
}
