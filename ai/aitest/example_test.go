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
	graph := ai.MustCompile("mole", bt.Priority(
		bt.When(stage.Perception("Flooded", "FFS"), stage.Action("Climb", "RRRS")),
		bt.Otherwise(stage.Action("Dig", "R")),
	))
	agent := ai.NewRuntime(ai.Options{}).NewInstance(graph)
	for _, frame := range stage.Run(agent, 4, time.Second/60) {
		fmt.Println(frame)
	}
	// Output:
	// running Dig
	// running Dig
	// running Climb !Dig
	// success Climb
}
