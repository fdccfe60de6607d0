package bt_test

import (
	"fmt"
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

var nan = math.NaN()

func newAgent(root ai.Node, keys ...ai.AnyKey) *ai.Instance {
	return ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { panic(f) }}).NewInstance(ai.MustCompile("test", root, keys...))
}

func TestDraws(t *testing.T) {
	t.Run("even", func(t *testing.T) {
		testkit.CheckShares(t, over(bt.Random, "S", "S", "S"), map[string]float64{"A": 1. / 3, "B": 1. / 3, "C": 1. / 3})
	})
	t.Run("weights", func(t *testing.T) {
		testkit.CheckShares(t, func(s stage) ai.Node { return bt.Random(actions(s, "S", "S", "S", "S")...).Weights(1, 0, 3, 0) },
			map[string]float64{"A": 0.25, "B": 0, "C": 0.75, "D": 0})
	})
	t.Run("a shuffled sequence", func(t *testing.T) {
		testkit.CheckShares(t, func(s stage) ai.Node { return bt.Sequence(actions(s, "S", "S", "S")...).Shuffle() },
			map[string]float64{"A B C": 1. / 6, "A C B": 1. / 6, "B A C": 1. / 6, "B C A": 1. / 6, "C A B": 1. / 6, "C B A": 1. / 6})
	})
	t.Run("a shuffled selector", func(t *testing.T) {
		testkit.CheckShares(t, func(s stage) ai.Node { return bt.Selector(actions(s, "F", "S")...).Shuffle() },
			map[string]float64{"A B": 0.5, "B": 0.5})
	})
}

func TestADrawStandsWhileItsChildRuns(t *testing.T) {
	var s aitest.Stage
	children := actions(&s, "R", "R", "R", "R")
	for _, root := range []ai.Node{bt.Random(children...), bt.Sequence(children...).Shuffle()} {
		if frames := slices.Compact(s.Run(newAgent(root), 30, tick)); len(frames) != 1 {
			t.Errorf("%s: %v", root.Kind().Name, frames)
		}
	}
}

func TestWaitBetweenCoversItsRange(t *testing.T) {
	agent, lengths := newAgent(bt.WaitBetween(span, 6*tick)), map[int]int{}
	for range 2000 {
		ticks := 0
		for agent.Update(tick) == ai.Running {
			ticks++
		}
		lengths[ticks]++
	}
	for ticks := 3; ticks <= 6; ticks++ {
		if len(lengths) != 4 || lengths[ticks] < 430 {
			t.Fatalf("the waits' lengths in ticks came %v times; want 3 to 6, about 500 times each", lengths)
		}
	}
}

func TestEveryDecoratorStopsItsChildOnceWithTheReason(t *testing.T) {
	always := ai.Check("Always", func(*ai.Context) bool { return true })
	for _, decorate := range []func(ai.Node) ai.Node{
		bt.Invert, bt.AlwaysSucceed, bt.AlwaysFail,
		func(n ai.Node) ai.Node { return bt.Loop(n) },
		func(n ai.Node) ai.Node { return bt.If(always, n) },
		func(n ai.Node) ai.Node { return bt.While(always, n) },
		func(n ai.Node) ai.Node { return bt.Guard(bt.Succeed(), n) },
		func(n ai.Node) ai.Node { return bt.During(always, n) },
		func(n ai.Node) ai.Node { return bt.During(always, n).Interrupt(bt.PauseChild) },
		func(n ai.Node) ai.Node { return bt.Delay(0*tick, n) },
		func(n ai.Node) ai.Node { return bt.Timeout(time.Hour, n) },
		func(n ai.Node) ai.Node { return bt.Cooldown(tick, n) },
		func(n ai.Node) ai.Node { return bt.Keep(n) },
		func(n ai.Node) ai.Node { return bt.Random(n) },
		func(n ai.Node) ai.Node { return bt.Branch(ai.Number(0), n) },
		func(n ai.Node) ai.Node { return bt.Use(ai.MustCompile("used", n)) },
		func(n ai.Node) ai.Node {
			return bt.Decorate("own", func(_ *ai.Context, s ai.Status) ai.Status { return s }, n)
		},
	} {
		for script, why := range map[string]string{"RS": "succeeded", "RF": "failed", "R": "interrupted"} {
			var s aitest.Stage
			guard := "S"
			if script == "R" {
				guard = "SF"
			}
			decorated := decorate(s.Action("A", script))
			agent := newAgent(bt.While(s.Perception("P", guard), decorated))
			hooks := slices.Concat(s.Next(agent.Update(tick)).Hooks, s.Next(agent.Update(tick)).Hooks)
			if kind := decorated.Kind().Name; kind != "keep" && hooks[len(hooks)-1] != "stop A "+why {
				t.Errorf("%s over %s: %v", kind, script, hooks)
			}
			agent.Stop()
			hooks = append(hooks, s.Next(ai.None).Hooks...)
			stops := slices.DeleteFunc(hooks, func(hook string) bool { return !strings.HasPrefix(hook, "stop") })
			if !slices.Equal(stops, []string{"stop A " + why}) {
				t.Errorf("%s over %s: %v", decorated.Kind().Name, script, stops)
			}
		}
	}
}

func TestSendReachesItsReceiversWithItsPayload(t *testing.T) {
	for _, test := range []struct {
		send ai.Node
		want string
	}{
		{bt.Send("hit").Payload(7), "[1:7]"},
		{bt.Send("hit").To(testkit.Peer).PayloadFrom(count), "[3:2]"},
		{bt.Send("hit").All().Payload(7), "[2:7 3:7]"},
	} {
		var heard []string
		listen := ai.Do("Listen", func(c *ai.Context) ai.Status {
			for payload := range testkit.Hit.Delivered(c) {
				heard = append(heard, fmt.Sprint(c.Entity(), ":", payload))
			}
			return ai.Running
		})
		rt := ai.NewRuntime(ai.Options{})
		sender := rt.NewInstance(ai.MustCompile("sender", bt.Sequence(test.send, bt.Set(count, ai.Const(0)), listen)))
		rt.NewInstance(ai.MustCompile("listener", listen))
		testkit.Peer.Set(sender, rt.NewInstance(ai.MustCompile("listener", listen)).Entity())
		for range 3 {
			rt.Update(tick)
		}
		if got := fmt.Sprint(heard); got != test.want {
			t.Errorf("heard %s, want %s", got, test.want)
		}
	}
}

func TestLogNamesTheAgentAndTheNode(t *testing.T) {
	var log strings.Builder
	rt := ai.NewRuntime(ai.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	status := rt.NewInstance(ai.MustCompile("test", bt.Log("100%d done"))).Update(tick)
	if want := `level=INFO msg="100%d done" entity=1 node=test/log`; status != ai.Success || !strings.Contains(log.String(), want) {
		t.Errorf("%v, and logged %s", status, &log)
	}
}

func TestBadDefinitions(t *testing.T) {
	a, p := bt.Idle(), ai.Has(count)
	testkit.CheckRefused(t, map[string]ai.Node{
		"bad/sequence: the list is empty; give at least one": bt.Sequence(),
		"bad/selector: a node is missing":                    bt.Selector(a, nil),
		"bad/reactive_sequence: the list is empty":           bt.ReactiveSequence(),
		"bad/priority: the list is empty":                    bt.Priority(),
		"bad/priority: a node is missing":                    bt.Priority(bt.When(p, nil)),
		"bad/priority/not: a node is missing":                bt.Priority(bt.When(nil, a)),
		"retry is -1s; use zero or more":                     bt.Priority(bt.When(p, a).Retry(-time.Second)),
		"successes is 3, but there are 2 children":           bt.Parallel(a, a).Successes(3),
		"failures is 0; use 1 or more":                       bt.Parallel(a).Failures(0),
		"bad/random: the list is empty":                      bt.Random(),
		"there are 1 weights for 2 children":                 bt.Random(a, a).Weights(1),
		"weights is -1; use zero or more":                    bt.Random(a, a).Weights(1, -1),
		"weights is NaN; use a finite number":                bt.Random(a).Weights(nan),
		"every weight is 0":                                  bt.Random(a).Weights(0),
		"bad/branch: a node is missing":                      bt.Branch(nil, a),
		"bad/invert: a node is missing":                      bt.Invert(nil),
		"bad/own: its function is nil":                       bt.Decorate("own", nil, a),
		"times is 0; use 1 or more":                          bt.Loop(a).Times(0),
		"until is running; use one of: success, failure":     bt.Loop(a).Until(ai.Running),
		"bad/if: a node is missing":                          bt.If(nil, a),
		"bad/guard: a node is missing":                       bt.Guard(p, nil),
		"interrupt is soon; use one of: stop, pause, none":   bt.During(p, a).Interrupt("soon"),
		"interrupt is stop; use one of: pause, none":         bt.Keep(a).Interrupt(bt.StopChild),
		"bad/wait: duration is -2s; use zero or more":        bt.Wait(-2 * time.Second),
		"the range is from 2s down to 1s":                    bt.WaitBetween(2*time.Second, time.Second),
		"the count is -1; use zero or more":                  bt.WaitTicks(-1),
		"bad/delay: duration is -1ns":                        bt.Delay(-time.Nanosecond, a),
		"bad/timeout: duration is empty":                     bt.Timeout(ai.Key[time.Duration]{}, a),
		"bad/cooldown: a node is missing":                    bt.Cooldown(tick, nil),
		"the graph to use is missing":                        bt.Use(nil),
		"only a library can find a graph by its id":          bt.UseID("patrol"),
		"the slot's name is empty":                           bt.Slot(""),
		"bad/set: key is empty":                              bt.Set(ai.Key[int]{}, ai.Const(1)),
		"bad/set: to is empty":                               bt.Set(count, ai.Value[int]{}),
		"to is string, but $count is int":                    bt.Set(count.Any(), ai.Const[any]("two")),
		"the event is empty":                                 bt.Send(""),
		"it has both to and all":                             bt.Send("ping").To(testkit.Peer).All(),
		"bad/send: payload ":                                 bt.Send("ping").Payload(map[int]int{}),
		"bad/log: the text is empty":                         bt.Log(""),
	})
}

func TestARuleThatHidesOthersIsAWarning(t *testing.T) {
	hiding := ai.Definition{ID: "test", Root: bt.Priority(bt.Otherwise(bt.Idle()), bt.Otherwise(bt.Fail()))}
	if graph, problems := hiding.Compile(); graph == nil || !strings.Contains(problems.Error(), "warning: test/priority: rule 1 always applies") {
		t.Errorf("got %v and %v", graph, problems)
	}
}
