package bt_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
)

func Example() {
	var s aitest.Stage
	hurt, seesPlayer := s.Perception("Hurt", "FFFFS"), s.Perception("SeesPlayer", "FSF")
	flee, chase, attack, patrol := s.Action("Flee", "R"), s.Action("Chase", "RRS"), s.Action("Attack", "S"), s.Action("Patrol", "R")

	guard := ai.MustCompile("guard", bt.Priority(
		bt.When(hurt, flee),
		bt.When(ai.Linger(seesPlayer, 3*time.Second),
			bt.Sequence(chase, attack, bt.Wait(2*time.Second))),
		bt.Otherwise(patrol),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(guard)
	fmt.Println(strings.Join(s.Run(agent, 5, time.Second), "\n"))
	// Output:
	// running Patrol
	// running Chase !Patrol
	// running Chase Attack
	// running
	// running Flee
}

func ExampleKeep() {
	var s aitest.Stage
	raining := s.Perception("Raining", "FSF")
	shelter, plough, sow := s.Action("Shelter", "R"), s.Action("Plough", "S"), s.Action("Sow", "R")

	farmer := ai.MustCompile("farmer", bt.Priority(
		bt.When(raining, shelter),
		bt.Otherwise(bt.Keep(bt.Sequence(plough, sow))),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(farmer)
	fmt.Println(strings.Join(s.Run(agent, 3, time.Second), "\n"))
	// Output:
	// running Plough Sow
	// running Shelter
	// running Sow !Shelter
}

func ExampleUse() {
	pause := ai.NewKey[time.Duration]("pause")
	patience := ai.NewKey[time.Duration]("patience").WithDefault(3 * time.Second)
	rest := ai.MustCompile("rest", bt.Wait(pause), pause)
	sentry := ai.MustCompile("sentry", bt.Sequence(
		bt.Use(rest, bt.Bind(pause, ai.Const(time.Second))),
		bt.Use(rest, bt.Bind(pause, patience.Value())),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(sentry)
	for status := agent.Update(0); status == ai.Running; {
		status = agent.Update(time.Second)
	}
	fmt.Println(agent.Now())
	// Output:
	// 4s
}

func ExampleDecorate() {
	var s aitest.Stage
	pickLock := s.Action("PickLock", "FFS")

	stubborn := bt.Decorate("stubborn", func(_ *ai.Context, child ai.Status) ai.Status {
		if child == ai.Failure {
			return ai.Running
		}
		return child
	}, pickLock)

	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("thief", stubborn))
	fmt.Println(strings.Join(s.Run(agent, 3, time.Second), "\n"))
	// Output:
	// running PickLock
	// running PickLock
	// success PickLock
}
