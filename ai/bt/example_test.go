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
	startled, seesFish := s.Perception("Startled", "FFFFSF"), s.Perception("SeesFish", "FS")
	flyOff, stalk, strike, wade := s.Action("FlyOff", "R"), s.Action("Stalk", "RRS"), s.Action("Strike", "S"), s.Action("Wade", "R")

	heron := ai.MustCompile("heron", bt.Priority(
		bt.When(ai.Linger(startled, 2*time.Second), flyOff),
		bt.When(seesFish,
			bt.Sequence(stalk, strike, bt.Wait(4*time.Second))),
		bt.Otherwise(wade),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(heron)
	fmt.Println(strings.Join(s.Run(agent, 6, time.Second), "\n"))
	// Output:
	// running Wade
	// running Stalk !Wade
	// running Stalk Strike
	// running
	// running FlyOff
	// running FlyOff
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
	vigil := ai.NewKey[time.Duration]("vigil").WithDefault(8 * time.Second)
	rest := ai.MustCompile("rest", bt.Wait(pause), pause)
	sentry := ai.MustCompile("sentry", bt.Sequence(
		bt.Use(rest, bt.Bind(pause, ai.Const(time.Second))),
		bt.Use(rest, bt.Bind(pause, vigil.Value())),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(sentry)
	for status := agent.Update(0); status == ai.Running; {
		status = agent.Update(time.Second)
	}
	fmt.Println(agent.Now())
	// Output:
	// 9s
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

func ExampleOnce() {
	var s aitest.Stage
	shout, strike, fire, attack := s.Action("Shout", "S"), s.Action("Strike", "S"), s.Action("Fire", "S"), s.Action("Attack", "S")

	ogre := ai.MustCompile("ogre", bt.Sequence(
		bt.Once(shout),
		ai.Named("attacks", bt.Random(
			strike,
			bt.CooldownWith(10*time.Second, fire, bt.CooldownOptions{From: bt.FromStart}),
			bt.Limit(2, attack),
		).AvoidLast(1).Redraw(bt.WhenLocked)),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(ogre)
	fmt.Println(strings.Join(s.Run(agent, 4, time.Second), "\n"))
	// Output:
	// success Shout Attack
	// success Strike
	// success Fire
	// success Strike
}

func ExampleCooldownWith() {
	options := bt.CooldownOptions{Key: ai.NewKey[ai.SharedCooldown]("heavy")}
	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("giant", bt.CooldownWith(5*time.Second, bt.Succeed(), options)))
	fmt.Println(agent.Update(0), agent.Update(2*time.Second))

	heavy := ai.NewKey[ai.SharedCooldown]("heavy")
	fmt.Println(heavy.Get(agent).Left(agent))
	heavy.Clear(agent)

	fmt.Println(agent.Update(0))
	// Output:
	// success failure
	// 3s
	// success
}
