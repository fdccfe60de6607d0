package ai_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
)

// gossipServer answers when it is told to.
type gossipServer chan string

func (s gossipServer) Gossip(ctx context.Context, topic string) (string, error) {
	select {
	case news := <-s:
		return topic + ": " + news, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func ExampleAsync() {
	server := make(gossipServer)

	topic, line := ai.NewKey[string]("topic"), ai.NewKey[string]("line")
	askServer := ai.Async[string, string]{
		Name:    "AskServer",
		Prepare: func(c *ai.Context) string { return topic.Get(c) },
		Work: func(ctx context.Context, topic string) (string, error) {
			return server.Gossip(ctx, topic)
		},
		Done: func(c *ai.Context, reply string, err error) ai.Status {
			line.Set(c, reply)
			return ai.Result(err == nil)
		},
	}

	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("innkeeper", askServer))
	topic.Set(agent, "wolves")
	fmt.Println(agent.Update(time.Second / 60))
	server <- "seen by the mill"
	for agent.Update(time.Second/60) == ai.Running {
		runtime.Gosched()
	}
	fmt.Println(line.Get(agent))
	// Output:
	// running
	// wolves: seen by the mill
}

var answer = ai.NewKey[int]("answer")

// desk is a runtime whose slow work waits until the test says how it ends.
// Its tests run under synctest, which fails them if a goroutine is left behind.
type desk struct {
	*testing.T
	rt       *ai.Runtime
	requests chan request
	faults   []*ai.Fault
	log      strings.Builder
}

type request struct {
	cancelled func() bool
	end       chan func() (int, error)
}

func atDesk(t *testing.T, name string, options ai.Options, test func(d *desk)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			d := &desk{T: t, requests: make(chan request, 1000)}
			options.OnFault = func(f *ai.Fault) { d.faults = append(d.faults, f) }
			options.Logger = slog.New(slog.NewTextHandler(&d.log, nil))
			d.rt = ai.NewRuntime(options)
			test(d)
			for agent := range d.rt.Agents() {
				agent.Stop()
			}
		})
	})
}

func (d *desk) ask() ai.Async[struct{}, int] {
	return ai.Async[struct{}, int]{
		Name: "Ask",
		Work: func(ctx context.Context, _ struct{}) (int, error) {
			r := request{func() bool { return ctx.Err() != nil }, make(chan func() (int, error))}
			d.requests <- r
			select {
			case end := <-r.end:
				return end()
			case <-ctx.Done():
				return -1, ctx.Err()
			}
		},
		Done: func(c *ai.Context, out int, err error) ai.Status {
			answer.Set(c, out)
			return ai.Result(err == nil)
		},
	}
}

func (d *desk) update() {
	synctest.Wait()
	d.rt.Update(tick)
	synctest.Wait()
}

// next updates the runtime, and returns the one request that this begins.
func (d *desk) next() request {
	d.Helper()
	if d.update(); len(d.requests) != 1 {
		d.Fatalf("%d requests began, want 1", len(d.requests))
	}
	return <-d.requests
}

func (d *desk) start(root ai.Node) (*ai.Instance, request) {
	d.Helper()
	agent := d.rt.NewInstance(ai.MustCompile("test", root))
	return agent, d.next()
}

func (r request) reply(n int) {
	r.end <- func() (int, error) { return n, nil }
	synctest.Wait()
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) wantAnswer(agent *ai.Instance, r request, n int) {
	d.Helper()
	r.reply(n)
	d.update()
	assertEqual(d, "status and answer", fmt.Sprint(agent.Status(), answer.Get(agent), len(d.faults)), fmt.Sprint(ai.Success, n, 0))
}

func TestSlowWorkGivesItsResult(t *testing.T) {
	atDesk(t, "the agent sleeps until then", ai.Options{}, func(d *desk) {
		agent, r := d.start(d.ask())
		for range 3 {
			d.update()
		}
		assertEqual(d, "asleep", agent.Asleep(), true)
		assertContains(d, inspect.Look(agent, inspect.Options{}), "waiting for: 300ms")
		assertEqual(d, "allocations", allocs.Steady(func() { agent.Wake(); d.rt.Update(tick) }), 0)
		d.wantAnswer(agent, r, 7)
		assertEqual(d, "the context is released", r.cancelled(), true)
	})
	atDesk(t, "an error is the cause of the failure", ai.Options{}, func(d *desk) {
		ask := d.ask()
		ask.Done = nil
		agent, r := d.start(ask)
		recorder := inspect.Record(agent, inspect.Options{})
		r.end <- func() (int, error) { return 0, errors.New("the server is down") }
		d.update()
		var history strings.Builder
		_, err := recorder.WriteTo(&history)
		d.must(err)
		assertContains(d, &history, "Ask failed: the server is down")
	})
	atDesk(t, "Running from Done asks again", ai.Options{}, func(d *desk) {
		ask := d.ask()
		ask.Done = func(*ai.Context, int, error) ai.Status { return ai.Running }
		_, r := d.start(ask)
		d.update()
		r.reply(1)
		d.update()
		d.next()
	})
	atDesk(t, "it waits through a pause", ai.Options{}, func(d *desk) {
		agent, r := d.start(d.ask())
		agent.Pause()
		r.reply(7)
		d.update()
		assertEqual(d, "while paused", answer.Get(agent), 0)
		agent.Unpause()
		d.update()
		assertEqual(d, "afterwards", answer.Get(agent), 7)
	})
	atDesk(t, "on workers", ai.Options{Workers: 4}, func(d *desk) {
		graph := ai.MustCompile("test", ai.Isolated[ai.Node](d.ask()))
		for range 600 {
			d.rt.NewInstance(graph)
		}
		d.update()
		d.update()
		for range 600 {
			(<-d.requests).end <- func() (int, error) { return 7, nil }
		}
		d.update()
		for agent := range d.rt.Agents() {
			assertEqual(d, "answer", answer.Get(agent), 7)
		}
	})
	_, err := ai.Compile("bad", ai.Async[int, int]{Name: "Ask"})
	assertContains(t, err, "bad/Ask: its Work is nil")
	_, err = ai.Compile("bad", ai.Async[struct{ c *ai.Context }, int]{Name: "Ask"})
	assertContains(t, err, "would let another goroutine reach the agent")
}

func TestSlowWorkIsCancelled(t *testing.T) {
	alarm := ai.NewKey[bool]("alarm")
	for name, end := range map[string]func(d *desk, agent *ai.Instance){
		"an interruption": func(d *desk, agent *ai.Instance) { alarm.Set(agent, true); d.update() },
		"a stop":          func(_ *desk, agent *ai.Instance) { agent.Stop() },
		"a swap":          func(_ *desk, agent *ai.Instance) { agent.Swap(nil) },
		"a despawn":       func(d *desk, agent *ai.Instance) { d.rt.Detach(agent) },
		"a reload without it": func(d *desk, _ *ai.Instance) {
			d.rt.Reload(func(id string) *ai.Graph { return ai.MustCompile(id, bt.Idle()) })
		},
	} {
		atDesk(t, name, ai.Options{}, func(d *desk) {
			agent, r := d.start(bt.Priority(bt.When(ai.Has(alarm), bt.Idle()), bt.Otherwise(d.ask())))
			end(d, agent)
			assertEqual(d, "cancelled", r.cancelled(), true)
			d.update()
			assertEqual(d, "answer", answer.Get(agent), 0)
		})
	}
	atDesk(t, "a result that comes too late is not given to the next run", ai.Options{}, func(d *desk) {
		agent, r := d.start(d.ask())
		r.reply(1)
		agent.Restart()
		d.wantAnswer(agent, d.next(), 2)
	})
	atDesk(t, "by the game's own context", ai.Options{}, func(d *desk) {
		level, leave := context.WithCancel(d.Context())
		d.rt = ai.NewRuntime(ai.Options{Services: []any{level}})
		agent, _ := d.start(d.ask())
		leave()
		d.update()
		assertEqual(d, "status", agent.Status(), ai.Failure)
	})
	atDesk(t, "no work begins for an agent that Prepare removes", ai.Options{}, func(d *desk) {
		ask := d.ask()
		ask.Prepare = func(c *ai.Context) struct{} { d.rt.Detach(c.Agent()); return struct{}{} }
		d.rt.NewInstance(ai.MustCompile("test", ask))
		d.update()
		assertEqual(d, "requests", len(d.requests), 0)
	})
}

func TestSlowWorkBeginsAgainWhenStateIsReplaced(t *testing.T) {
	for name, prepare := range map[string]func(d *desk, graph *ai.Graph) (replace func()){
		"a restore": func(d *desk, _ *ai.Graph) func() {
			var snapshot ai.Snapshot
			d.must(d.rt.Snapshot(&snapshot))
			return func() { _, err := d.rt.Restore(&snapshot, nil); d.must(err) }
		},
		"a load": func(d *desk, graph *ai.Graph) func() {
			save, err := d.rt.Save(nil)
			d.must(err)
			return func() { _, err := d.rt.Load(save, nil, func(string) *ai.Graph { return graph }); d.must(err) }
		},
		"a reload": func(d *desk, _ *ai.Graph) func() {
			return func() { d.rt.Reload(func(id string) *ai.Graph { return ai.MustCompile(id, d.ask()) }) }
		},
	} {
		atDesk(t, name, ai.Options{}, func(d *desk) {
			agent, r := d.start(d.ask())
			d.update()
			replace := prepare(d, agent.Graph())
			assertEqual(d, "cancelled before", r.cancelled(), false)
			replace()
			assertEqual(d, "cancelled after", r.cancelled(), true)
			d.wantAnswer(agent, d.next(), 7)
		})
	}
	atDesk(t, "a restore to before the agent was there", ai.Options{}, func(d *desk) {
		var snapshot ai.Snapshot
		d.must(d.rt.Snapshot(&snapshot))
		_, r := d.start(d.ask())
		_, err := d.rt.Restore(&snapshot, nil)
		d.must(err)
		assertEqual(d, "cancelled", r.cancelled(), true)
	})
	atDesk(t, "a restore in another runtime leaves this one's work alone", ai.Options{}, func(d *desk) {
		agent, r := d.start(d.ask())
		var snapshot ai.Snapshot
		d.must(d.rt.Snapshot(&snapshot))
		other := ai.NewRuntime(ai.Options{})
		_, err := other.Restore(&snapshot, nil)
		d.must(err)
		other.Find(agent.Entity()).Stop()
		d.wantAnswer(agent, r, 7)
	})
	atDesk(t, "a reload of other graphs leaves it alone", ai.Options{}, func(d *desk) {
		agent, r := d.start(d.ask())
		d.rt.Reload(func(string) *ai.Graph { return nil })
		d.wantAnswer(agent, r, 7)
	})
	atDesk(t, "a reload to a plain leaf of the same name", ai.Options{}, func(d *desk) {
		_, r := d.start(d.ask())
		d.rt.Reload(func(id string) *ai.Graph {
			return ai.MustCompile(id, ai.Action[int]{Name: "Ask", Update: func(*ai.Context, *int) ai.Status { return ai.Running }})
		})
		assertEqual(d, "cancelled", r.cancelled(), true)
	})
}

func failingWork() (int, error) { panic("boom") }

func TestAPanicInSlowWork(t *testing.T) {
	for want, end := range map[string]func() (int, error){"boom": failingWork, "Goexit": func() (int, error) { runtime.Goexit(); return 0, nil }} {
		atDesk(t, "faults its agent alone: "+want, ai.Options{}, func(d *desk) {
			broken, r := d.start(d.ask())
			sound, other := d.start(d.ask())
			r.end <- end
			d.update()
			if len(d.faults) != 1 {
				d.Fatalf("faults: %v", d.faults)
			}
			assertContains(d, d.faults[0].Value, want)
			assertContains(d, d.faults[0], "entity 1 panicked in test/Ask", "async_test.go")
			assertEqual(d, "status and log", broken.Status().String()+d.log.String(), "none")
			d.faults = nil
			d.wantAnswer(sound, other, 7)
		})
	}
	atDesk(t, "is logged if the leaf has stopped waiting", ai.Options{}, func(d *desk) {
		agent, r := d.start(d.ask())
		r.end <- failingWork
		synctest.Wait()
		agent.Restart()

		stopped := make(chan bool)
		d.next().end <- func() (int, error) { <-stopped; return failingWork() }
		agent.Stop()
		close(stopped)
		d.update()
		assertEqual(d, "panics logged", strings.Count(d.log.String(), "panic=boom"), 2)
		assertEqual(d, "faults", len(d.faults), 0)
	})
}
