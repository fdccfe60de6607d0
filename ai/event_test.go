package ai_test

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

// listener notes the payloads that it is delivered, as a list for each tick.
func listener(heard *[][]int) ai.Node {
	return onEachTick(func(c *ai.Context) { *heard = append(*heard, slices.Collect(testkit.Hit.Delivered(c))) })
}

func hit(t *testing.T, agent *ai.Instance, payloads ...int) {
	t.Helper()
	for _, payload := range payloads {
		if err := agent.Send(testkit.Hit.With(payload)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEventsReachEveryListenerOnceAndInOrder(t *testing.T) {
	b := newBench(t)
	var heard [][]int
	agent := b.spawn(bt.Parallel(listener(&heard), listener(&heard), bt.Loop(ai.Received("hit").Into(gold))))
	hit(t, agent, 1, 2)
	b.skip(2)
	assertEqual(t, "heard, then stored", fmt.Sprint(heard, gold.Get(agent)), "[[1 2] [1 2] [] []] 2")
}

func TestAnEventSentInAnUpdateWaitsForTheNext(t *testing.T) {
	b := newBench(t)
	var heard [][]int
	b.spawn(listener(&heard))
	b.spawn(bt.Send("hit").All().Payload(1)).SetRunOnce(true)
	b.spawn(listener(&heard))
	b.skip(2)
	assertEqual(t, "heard before and after the sender", fmt.Sprint(heard), "[[] [] [1] [1]]")
}

func TestWhatBecomesOfAQueue(t *testing.T) {
	for name, test := range map[string]struct {
		before, after func(*ai.Instance)
		want          string
	}{
		"a pause keeps it": {(*ai.Instance).Pause, (*ai.Instance).Unpause, "[[1 2]]"},
		"a stop drops it":  {(*ai.Instance).Stop, (*ai.Instance).Start, "[[]]"},
		"a swap keeps it":  {func(in *ai.Instance) { in.Swap(in.Graph()) }, func(*ai.Instance) {}, "[[1 2] []]"},
		"it waits for a turn": {
			func(in *ai.Instance) { in.SetSchedule(ai.Schedule{Phase: ai.Manual}) },
			func(in *ai.Instance) { in.SetSchedule(ai.Schedule{}) }, "[[1 2]]",
		},
	} {
		b := newBench(t)
		var heard [][]int
		agent := b.spawn(listener(&heard))
		hit(t, agent, 1)
		test.before(agent)
		hit(t, agent, 2)
		b.skip(1)
		test.after(agent)
		b.skip(1)
		assertEqual(t, name, fmt.Sprint(heard), test.want)
	}
}

func TestAPayloadIsACopyAndStaysReadable(t *testing.T) {
	b := newBench(t)
	route, points := ai.NewEvent[[]int]("route"), []int{1}
	var read []string
	agent := b.spawn(onEachTick(func(c *ai.Context) { read = append(read, fmt.Sprint(route.Payload(c))) }))
	b.skip(1)
	assertEqual(t, "error", agent.Send(route.With(points)), nil)
	points[0] = 2
	b.skip(2)
	assertEqual(t, "read", strings.Join(read, ", "), "[] false, [1] true, [1] true")
}

func TestTheGameEndsANamedNode(t *testing.T) {
	b := newBench(t)
	agent := b.spawn(bt.Selector(ai.Named("first", bt.Sequence(b.Action("A", "R"))), ai.Named("second", b.Action("B", "R"))))
	end := func(name string, result ai.Status) { assertEqual(t, "error", agent.End(name, result), nil) }
	end("first", ai.Success)
	end("second", ai.Success)
	b.expect("start A, update A") // neither was running
	end("first", ai.Failure)
	b.expect("stop A interrupted, start B, update B")
	end("second", ai.Success)
	b.expect("stop B succeeded")
	assertEqual(t, "status", agent.Status(), ai.Success)
}

func TestTheQueueHasALimit(t *testing.T) {
	var log strings.Builder
	var heard [][]int
	rt := ai.NewRuntime(ai.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	agent := rt.NewInstance(ai.MustCompile("listener", listener(&heard)))
	sender := rt.NewInstance(ai.MustCompile("sender", bt.Send("hit").To(testkit.Peer)))
	testkit.Peer.Set(sender, agent.Entity())
	hit(t, agent, make([]int, ai.MaxQueuedEvents)...)
	if err := agent.Send(testkit.Hit.With(1)); !errors.Is(err, ai.ErrQueueFull) {
		t.Errorf("one more event gave %v", err)
	}
	sender.Update(tick)
	assertEqual(t, "a send to the full queue", sender.Update(tick), ai.Failure)
	assertEqual(t, "warnings", strings.Count(log.String(), "events waiting"), 1)
	rt.Update(tick)
	assertEqual(t, "delivered", len(heard[0]), ai.MaxQueuedEvents)
	assertEqual(t, "a send once there is room", sender.Status(), ai.Success)
}
