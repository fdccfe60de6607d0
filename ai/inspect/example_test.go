package inspect_test

import (
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/inspect"
)

var (
	hurt   = ai.Check("Hurt", func(c *ai.Context) bool { return c.Now() >= 3*time.Second })
	flee   = ai.Do("Flee", func(*ai.Context) ai.Status { return ai.Running })
	patrol = ai.Do("Patrol", func(*ai.Context) ai.Status { return ai.Running })
	guard  = ai.MustCompile("guard", bt.Priority(bt.When(hurt, flee), bt.Otherwise(patrol)))
)

func ExampleRecord() {
	agent := ai.NewRuntime(ai.Options{}).NewInstance(guard)

	recorder := inspect.Record(agent, inspect.Options{})
	defer recorder.Stop()
	for range 4 {
		agent.Update(time.Second)
	}
	_, _ = recorder.WriteTo(os.Stdout)
	fmt.Print(recorder.At(2))
	// Output:
	//    1    1.00s  priority started
	//    1    1.00s  Hurt is false
	//    1    1.00s  Patrol started
	//    3    3.00s  Hurt is true
	//    3    3.00s  Patrol interrupted by priority: Hurt became true
	//    3    3.00s  Flee started
	// guard: priority
	//   always
	//     Patrol
}

func ExampleOptions_logger() {
	noTime := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: noTime}))
	agent := ai.NewRuntime(ai.Options{}).NewInstance(guard)

	recorder := inspect.Record(agent, inspect.Options{Logger: logger})
	defer recorder.Stop()
	for range 4 {
		agent.Update(time.Second)
	}
	// Output:
	// level=INFO msg="Patrol interrupted by priority: Hurt became true" agent="entity 1" tick=3 type=stopped node=guard/priority/Patrol
}

// reload is a kind of the game's own, which tells the inspector how far it has come.
type reload struct {
	Rounds int `ai:"rounds,main"`
	loaded ai.State[int]
}

func (reload) Kind() ai.Kind { return ai.Kind{Name: "reload", Summary: "Loads one round a tick."} }

func (r reload) Build(b *ai.Builder) ai.Runner {
	r.loaded = ai.NewState[int](b)
	return r
}

func (r reload) Update(c *ai.Context) ai.Status {
	if *r.loaded.Get(c)++; *r.loaded.Get(c) < r.Rounds {
		return ai.Running
	}
	return ai.Success
}

func (r reload) Explain(c *ai.Context) []ai.Fact {
	return []ai.Fact{{Name: "loaded", Value: *r.loaded.Get(c)}}
}

func ExampleLook() {
	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("gunner", reload{Rounds: 6}))
	agent.Update(time.Second)
	agent.Update(time.Second)
	fmt.Print(inspect.Look(agent, inspect.Options{}))
	// Output: gunner: reload 6; loaded: 2
}
