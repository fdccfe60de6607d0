package ai_test

import (
	"fmt"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
)

func Example() {
	steps := ai.NewKey[int]("steps")
	walk := ai.Do("Walk", func(c *ai.Context) ai.Status {
		steps.Set(c, steps.Get(c)+1)
		if steps.Get(c) < 3 {
			return ai.Running
		}
		return ai.Success
	})

	runtime := ai.NewRuntime(ai.Options{Seed: 1})
	agent := runtime.NewInstance(ai.MustCompile("walker", walk))
	for range 3 {
		runtime.Update(time.Second / 60)
		fmt.Println(steps.Get(agent), agent.Status())
	}
	// Output:
	// 1 running
	// 2 running
	// 3 success
}

func ExampleAction() {
	type digging struct{ Depth int }
	dig := ai.Action[digging]{
		Name:  "Dig",
		Start: func(*ai.Context, *digging) { fmt.Println("takes the spade") },
		Update: func(_ *ai.Context, d *digging) ai.Status {
			d.Depth++
			return ai.Running
		},
		Stop: func(_ *ai.Context, d *digging, why ai.Outcome) { fmt.Println(why, "at depth", d.Depth) },
	}

	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("digger", bt.Timeout(2*time.Second, dig)))
	for range 3 {
		agent.Update(time.Second)
	}
	// Output:
	// takes the spade
	// interrupted at depth 2
}

func ExampleWithParams() {
	type speech struct {
		Text  string
		Times int `min:"1"`
	}
	say := ai.WithParams("Say", func(p speech) ai.Node {
		return bt.Loop(ai.Instant("", func(*ai.Context) { fmt.Println(p.Text) })).Times(p.Times)
	})

	_, err := ai.Compile("crier", say(speech{Text: "Hear ye"}))
	fmt.Println(err)
	// Output:
	// crier/Say: times is 0; use 1 or more
}

func ExampleNewEvent() {
	hit := ai.NewEvent[int]("hit")
	damage := ai.NewKey[int]("damage")
	flinch := ai.Instant("Flinch", func(c *ai.Context) { fmt.Println("ouch:", damage.Get(c)) })
	graph := ai.MustCompile("victim", bt.Priority(
		bt.When(ai.And(ai.Received("hit").Into(damage), ai.Above(damage, ai.Const(5))), flinch),
		bt.Otherwise(bt.Idle()),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(graph)
	for _, amount := range []int{2, 9} {
		if err := agent.Send(hit.With(amount)); err != nil {
			fmt.Println(err)
		}
		agent.Update(time.Second)
	}
	// Output:
	// ouch: 9
}

func ExampleContext_Send() {
	hit := ai.NewEvent[int]("hit")
	foe := ai.NewKey[ai.Entity]("foe")

	strike := ai.Instant("Strike", func(c *ai.Context) {
		c.Send(hit.With(9), foe.Get(c)) // the event first, then any number of receivers
	})

	flinch := ai.Instant("Flinch", func(c *ai.Context) {
		for damage := range hit.Delivered(c) {
			fmt.Println("ouch:", damage)
		}
	})
	runtime := ai.NewRuntime(ai.Options{})
	attacker := runtime.NewInstance(ai.MustCompile("attacker", strike))
	victim := runtime.NewInstance(ai.MustCompile("victim", flinch))
	foe.Set(attacker, victim.Entity())
	runtime.Update(time.Second)
	runtime.Update(time.Second)
	// Output: ouch: 9
}

func ExampleInstance_Push() {
	say := func(text string) ai.Node { return ai.Instant(text, func(*ai.Context) { fmt.Println(text) }) }
	patrol := ai.MustCompile("patrol", bt.Sequence(say("at the gate"), bt.WaitTicks(1), say("at the tower")))
	greet := ai.MustCompile("greet", say("good evening"))
	agent := ai.NewRuntime(ai.Options{}).NewInstance(patrol)

	agent.Update(time.Second) // at the gate
	agent.Push(greet)
	agent.Update(time.Second) // good evening
	agent.Update(time.Second) // at the tower

	// Output:
	// at the gate
	// good evening
	// at the tower
}

func ExampleInstance_SetSchedule() {
	think := ai.Instant("Think", func(c *ai.Context) { fmt.Println(c.Now(), "after", c.Delta()) })
	runtime := ai.NewRuntime(ai.Options{})
	agent := runtime.NewInstance(ai.MustCompile("distant", think))

	agent.SetSchedule(ai.Schedule{Every: 100 * time.Millisecond})

	for range 15 {
		runtime.Update(20 * time.Millisecond)
	}
	// Output:
	// 40ms after 40ms
	// 140ms after 100ms
	// 240ms after 100ms
}

func ExampleFault() {
	runtime := ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) {
		fmt.Println(f.Entity, f.Path, f.Value)
	}})

	runtime.NewInstance(ai.MustCompile("archer", bt.Sequence(ai.Instant("Shoot", func(*ai.Context) { panic("no bow") }))))
	runtime.Update(time.Second)
	// Output:
	// 1 archer/sequence/Shoot no bow
}
