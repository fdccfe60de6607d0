package fsm_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/fsm"
)

func Example() {
	var s aitest.Stage
	seesPlayer := s.Perception("SeesPlayer", "FSF")
	patrol, chase, shout := s.Action("Patrol", "R"), s.Action("Chase", "R"), s.Action("Shout", "S")

	guard := ai.MustCompile("guard", fsm.Machine(
		fsm.State("patrol", patrol,
			fsm.To("chase").When(seesPlayer)),
		fsm.State("chase", chase,
			fsm.To("patrol").When(ai.Not(seesPlayer)).Hold(time.Second),
		).Enter(shout),
		fsm.State("stunned", nil,
			fsm.Pop().When(ai.After(time.Second))),
	).Any(fsm.Push("stunned").Event("hit")))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(guard)
	for frame := range 7 {
		if frame == 3 {
			_ = agent.Send(ai.Event{Name: "hit"})
		}
		did := s.Next(agent.Update(time.Second))
		fmt.Println(did.Ticked, "then in", fsm.Current(agent))
	}
	// Output:
	// [Patrol] then in patrol
	// [Patrol Shout] then in chase
	// [Chase] then in chase
	// [] then in stunned
	// [Shout] then in chase
	// [Chase] then in chase
	// [Chase] then in patrol
}

func ExampleConcurrent() {
	var s aitest.Stage
	reload, fire := s.Action("Reload", "S"), s.Action("Fire", "RRS")

	battery := ai.MustCompile("battery", fsm.Concurrent(
		fsm.State("loading", reload, fsm.To("firing").Status(fsm.Success)).Credits(2),
		fsm.State("firing", fire, fsm.To("loading").Status(fsm.Finished)),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(battery)
	for range 3 {
		s.Next(agent.Update(time.Second))
		fmt.Println(slices.Collect(fsm.Active(agent)))
	}
	// Output:
	// [loading firing]
	// [firing]
	// [loading firing]
}
