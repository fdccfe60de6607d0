package fsm_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

const tick = testkit.Step

type (
	stage  = *aitest.Stage
	plays  = []testkit.Play
	before = map[int]func(*ai.Instance)
)

func newAgent(root ai.Node) *ai.Instance {
	return ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { panic(f) }}).NewInstance(ai.MustCompile("test", root))
}

func send(events ...string) func(*ai.Instance) {
	return func(in *ai.Instance) {
		for _, name := range events {
			_ = in.Send(ai.Event{Name: name})
		}
	}
}

func fire(transition string) func(*ai.Instance) {
	return func(in *ai.Instance) { _ = in.Fire(transition) }
}

// busy is a state that runs an endless action, named as it is but in upper case.
func busy(s stage, name string, transitions ...fsm.Transition) fsm.StateDef {
	return fsm.State(name, s.Action(strings.ToUpper(name), "R"), transitions...)
}

// loud is busy, with actions +name for its enter and -name for its exit.
func loud(s stage, name string, transitions ...fsm.Transition) fsm.StateDef {
	return busy(s, name, transitions...).Enter(s.Action("+"+name, "S")).Exit(s.Action("-"+name, "S"))
}

// leaving is a machine whose first state has these transitions, and whose states b and c have none.
func leaving(transitions ...fsm.Transition) func(stage) ai.Node {
	return func(s stage) ai.Node { return fsm.Machine(busy(s, "a", transitions...), busy(s, "b"), busy(s, "c")) }
}

func TestOneTick(t *testing.T) {
	testkit.Check(t, plays{
		{Name: "the target's action starts next tick", Root: leaving(fsm.To("b"), fsm.To("c")), Want: "running A !A | running B"},
		{Name: "initial", Want: "running +b B", Root: func(s stage) ai.Node { return fsm.Machine(loud(s, "a"), loud(s, "b")).Initial("b") }},
		{Name: "the order of firing", Hooks: true, Root: func(s stage) ai.Node {
			return fsm.Machine(busy(s, "a", fsm.To("b").Do(s.Action("T", "R"))).Exit(s.Action("-a", "F")), loud(s, "b"))
		}, Want: "start A, update A, stop A interrupted, start -a, update -a, stop -a failed, " +
			"start T, update T, stop T interrupted, start +b, update +b, stop +b succeeded"},
		{Name: "to the same state", Want: "running +a A -a +a !A | running A -a +a !A", Root: func(s stage) ai.Node { return fsm.Machine(loud(s, "a", fsm.To("a"))) }},
		{Name: "a finished state keeps its result", Want: "running A | running | running | running B", Root: func(s stage) ai.Node {
			return fsm.Machine(fsm.State("a", s.Action("A", "FS"), fsm.To("b").Status(fsm.Failure).When(ai.After(2*tick))), busy(s, "b"))
		}},
		{Name: "a state with no action stays running", Want: "failure", Root: func(stage) ai.Node {
			return fsm.Machine(fsm.State("a", nil, fsm.Finish(ai.Success).Status(fsm.Finished), fsm.Finish(ai.Failure).Status(fsm.Running)))
		}},
		{Name: "check before", Want: "running A | running !A | running B", Root: func(s stage) ai.Node {
			return fsm.Machine(busy(s, "a", fsm.To("b").When(s.Perception("P", "FS"))), busy(s, "b")).CheckBefore()
		}},
		{Name: "exit runs when the machine is interrupted", Want: "running +a A | failure -a !A", Root: func(s stage) ai.Node {
			return bt.Timeout(tick, fsm.Machine(loud(s, "a")))
		}},
		{Name: "exit runs when the agent is stopped", Want: "running +a A | none -a !A", Before: before{1: (*ai.Instance).Stop},
			Root: func(s stage) ai.Node { return fsm.Machine(loud(s, "a")) }},
		{Name: "a pause runs neither exit nor enter", Want: "running +a A | paused | running A", Before: before{1: (*ai.Instance).Pause, 2: (*ai.Instance).Unpause},
			Root: func(s stage) ai.Node { return fsm.Machine(loud(s, "a")) }},
	})
}

func TestTargets(t *testing.T) {
	testkit.Check(t, plays{
		{Name: "finish, and start afresh", Want: "running +a A -a +b !A | failure B -b T !B | running +a A -a +b !A", Root: func(s stage) ai.Node {
			return fsm.Machine(loud(s, "a", fsm.To("b")), loud(s, "b", fsm.Finish(ai.Failure).Do(s.Action("T", "S"))))
		}},
		{Name: "stay ends the search and runs its do", Want: "running +a A T | running A -a !A", Root: func(s stage) ai.Node {
			return fsm.Machine(loud(s, "a", fsm.Stay().When(s.Perception("P", "SF")).Do(s.Action("T", "S")), fsm.To("b")), busy(s, "b"))
		}},
		{Name: "stay is not a move", Want: "running A | running A", Before: before{1: send("ping")}, Root: func(s stage) ai.Node {
			return fsm.Machine(busy(s, "a", fsm.Stay().Event("ping"), fsm.Stay(), fsm.To("b")), busy(s, "b")).CheckBefore()
		}},
		{Name: "other moves leave the stack alone", Want: "running A !A | running B !B | running C !C | running A !A", Root: func(s stage) ai.Node {
			return fsm.Machine(busy(s, "a", fsm.Push("b")), busy(s, "b", fsm.To("c")), busy(s, "c", fsm.Pop()))
		}},
		{Name: "pop with an empty stack", Root: leaving(fsm.Pop(), fsm.To("c")), Want: "running A !A | running C"},
		{Name: "a new run has an empty stack", Want: "running A !A | success B !B | running A !A | success B !B", Root: func(s stage) ai.Node {
			return fsm.Machine(busy(s, "a", fsm.Pop(), fsm.Push("b")), busy(s, "b", fsm.Finish(ai.Success)))
		}},
		{Name: "any comes first, and skips its own target", Want: "running A !A | running C | running C", Root: func(s stage) ai.Node {
			return fsm.Machine(busy(s, "a", fsm.To("b")), busy(s, "b"), busy(s, "c")).Any(fsm.Push("c"))
		}},
		{Name: "after in any counts from each entry", Want: "running A | running A !A | running B | running B T !B", Root: func(s stage) ai.Node {
			return fsm.Machine(busy(s, "a", fsm.To("b").When(ai.After(tick))), busy(s, "b")).Any(fsm.To("a").When(ai.After(2 * tick)).Do(s.Action("T", "S")))
		}},
	})
}

func TestGuards(t *testing.T) {
	byStatus := func(is fsm.Progress) func(stage) ai.Node {
		return func(s stage) ai.Node {
			return bt.Timeout(tick, fsm.Machine(fsm.State("a", bt.Branch(s.Factor("I", 0, 1, 1, 2), bt.Succeed(), bt.Fail(), bt.Idle()), fsm.Finish(ai.Success).Status(is))))
		}
	}
	held := func(option func(fsm.Transition) fsm.Transition) func(stage) ai.Node {
		return func(s stage) ai.Node {
			return fsm.Machine(busy(s, "a", option(fsm.To("a").When(s.Perception("P", "SSFS")))))
		}
	}
	const inertial = "running A | running A | running A | running A | running A | running A !A | running A | running A | running A !A"
	testkit.Check(t, plays{
		{Name: "success", Root: byStatus(fsm.Success), Want: "success | running | failure | running"},
		{Name: "failure", Root: byStatus(fsm.Failure), Want: "running | failure | success | running"},
		{Name: "finished", Root: byStatus(fsm.Finished), Want: "success | success | success | running"},
		{Name: "running", Root: byStatus(fsm.Running), Want: "running | failure | running | failure | success"},
		{Name: "never", Root: byStatus(fsm.Never), Want: "running | failure | running | failure | running"},
		{Name: "status is tested first", Want: "running A", Root: leaving(fsm.To("b").Status(fsm.Success).When(ai.Check("Trap", func(*ai.Context) bool { panic("asked") })))},
		{Name: "hold", Root: held(func(t fsm.Transition) fsm.Transition { return t.Hold(2 * tick) }), Want: inertial},
		{Name: "hold from a key", Root: held(func(t fsm.Transition) fsm.Transition { return t.HoldFrom(testkit.Patience) }), Want: inertial},
		{Name: "unweighted transitions go first", Root: leaving(fsm.To("b").Weight(1), fsm.To("c")), Want: "running A !A | running C"},
	})
}

func TestEvents(t *testing.T) {
	relay := func(s stage) ai.Node {
		return fsm.Machine(
			loud(s, "a", fsm.To("b").Event("one"), fsm.To("c").Name("skip").Status(fsm.Never)),
			loud(s, "b", fsm.To("c").Event("two").Name("on").When(s.Perception("P", "SSF"))),
			loud(s, "c", fsm.Finish(ai.Success).Event("end"), fsm.To("a").Event("one")))
	}
	testkit.Check(t, plays{
		{Name: "each is offered to the state that is current by then", Root: relay, Before: before{1: send("one", "two")},
			Want: "running +a A | running -a +b -b +c !A | running C"},
		{Name: "one that nobody hears is dropped", Root: relay, Before: before{0: send("two", "one")}, Want: "running +a -a +b | running B"},
		{Name: "other guards still count", Root: relay, Before: before{0: send("one"), 2: send("two")}, Want: "running +a -a +b | running B | running B"},
		{Name: "none is offered after a finish", Root: relay, Before: before{0: send("one", "two", "end", "one")}, Want: "success +a -a +b -b +c -c"},
		{Name: "fire", Root: relay, Before: before{1: fire("skip")}, Want: "running +a A | running -a +c !A"},
		{Name: "fire passes over guards", Root: relay, Before: before{0: send("one"), 2: fire("on")}, Want: "running +a -a +b | running B | running -b +c !B"},
		{Name: "fire needs its source", Root: relay, Before: before{1: fire("on"), 2: send("skip")}, Want: "running +a A | running A | running A"},
		{Name: "fire cannot pop an empty stack", Root: leaving(fsm.Pop().Name("back")), Before: before{0: fire("back")}, Want: "running A"},
	})
}

func TestConcurrent(t *testing.T) {
	testkit.Check(t, plays{
		{Name: "entered on the first credit and left on the last", Want: "running +a A +b | running A -a B !A | running B", Root: func(s stage) ai.Node {
			return fsm.Concurrent(loud(s, "a", fsm.To("b")).Credits(2), loud(s, "b"))
		}},
		{Name: "a credit moves once a tick", Want: "running A !A | running B !B | running C", Root: func(s stage) ai.Node {
			return fsm.Concurrent(busy(s, "a", fsm.To("b")), busy(s, "b", fsm.To("c")), busy(s, "c"))
		}},
		{Name: "a credit moves once among events", Want: "running +a +b -a | running B C", Before: before{0: send("go", "go", "go")}, Root: func(s stage) ai.Node {
			return fsm.Concurrent(loud(s, "a", fsm.To("b").Event("go")).Credits(1), loud(s, "b", fsm.To("c").Event("go")).Credits(1), busy(s, "c"))
		}},
		{Name: "every active state hears an event", Want: "running A B | running !A !B | running C", Before: before{1: send("go")}, Root: func(s stage) ai.Node {
			return fsm.Concurrent(busy(s, "a").Credits(1), busy(s, "b").Credits(1), busy(s, "c")).Any(fsm.To("c").Event("go"))
		}},
		{Name: "max_active", Want: "running A | running A B | running A B !A | running B C", Root: func(s stage) ai.Node {
			return fsm.Concurrent(busy(s, "a", fsm.To("c").When(ai.After(tick)), fsm.To("b")).Credits(3), busy(s, "b"), busy(s, "c")).MaxActive(2)
		}},
		{Name: "max_active lets a last credit move", Want: "running A !A | running B", Root: func(s stage) ai.Node {
			return fsm.Concurrent(busy(s, "a", fsm.To("b")), busy(s, "b")).MaxActive(1)
		}},
		{Name: "finish leaves every state, and credits start afresh", Want: "success +a +b A -a -b !A | success +a +b A -a -b !A", Root: func(s stage) ai.Node {
			return fsm.Concurrent(loud(s, "a", fsm.Finish(ai.Success)).Credits(2), loud(s, "b").Credits(1))
		}},
	})
}

func TestAConcurrentMachineRestartsWhenAnEditTakesItsCredits(t *testing.T) {
	rt := ai.NewRuntime(ai.Options{})
	agent := rt.NewInstance(ai.MustCompile("test", fsm.Concurrent(fsm.State("a", nil, fsm.To("b")), fsm.State("b", nil))))
	rt.Update(tick)
	edited := ai.MustCompile("test", fsm.Concurrent(fsm.State("a", nil)))
	restarts := rt.Reload(func(string) *ai.Graph { return edited })
	if rt.Update(tick); len(restarts) == 0 || fsm.Current(agent) != "a" {
		t.Errorf("in %q after the restarts %v", fsm.Current(agent), restarts)
	}
}

func TestDraws(t *testing.T) {
	// The state stays, so each frame is one search, and its do shows what was drawn.
	drawing := func(guards ...func(fsm.Transition) fsm.Transition) func(stage) ai.Node {
		return func(s stage) ai.Node {
			var transitions []fsm.Transition
			for i, guard := range guards {
				transitions = append(transitions, guard(fsm.Stay().Do(s.Action(string(rune('A'+i)), "S"))))
			}
			return fsm.Machine(fsm.State("a", nil, transitions...))
		}
	}
	type guard = func(fsm.Transition) fsm.Transition
	chance := func(p float64) guard { return func(t fsm.Transition) fsm.Transition { return t.Chance(p) } }
	weight := func(w float64) guard { return func(t fsm.Transition) fsm.Transition { return t.Weight(w) } }
	barred := func(t fsm.Transition) fsm.Transition { return t.Weight(1).When(ai.Has(testkit.Peer)) }
	chanceFromKey := func(t fsm.Transition) fsm.Transition { return t.ChanceFrom(testkit.Level) }
	weightFromKey := func(t fsm.Transition) fsm.Transition { return t.WeightFrom(testkit.Level) }
	type shares = map[string]float64
	testkit.CheckShares(t, drawing(chance(0), chance(0.3), chance(0.5), chance(1)), shares{"A": 0, "B": 0.3, "C": 0.35, "D": 0.35, "": 0})
	testkit.CheckShares(t, drawing(weight(0.2), weight(0), weight(0.3)), shares{"A": 0.2, "B": 0, "C": 0.3, "": 0.5})
	testkit.CheckShares(t, drawing(weight(2), weight(6)), shares{"A": 0.25, "B": 0.75, "": 0})
	testkit.CheckShares(t, drawing(barred, weight(3)), shares{"A": 0, "B": 0.75, "": 0.25})
	testkit.CheckShares(t, drawing(weightFromKey, chanceFromKey), shares{"A": 0.25, "B": 0.5, "": 0.25})
}

func TestTheStackHasALimit(t *testing.T) {
	var log strings.Builder
	entries := 0
	enter := ai.Instant("Count", func(*ai.Context) { entries++ })
	rt := ai.NewRuntime(ai.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	rt.NewInstance(ai.MustCompile("test", fsm.Machine(fsm.State("a", nil, fsm.Push("a")).Enter(enter))))
	for range 2 * fsm.MaxStack {
		rt.Update(tick)
	}
	if entries != 1+fsm.MaxStack || strings.Count(log.String(), "stack is full") != 1 {
		t.Errorf("%d entries, and the log has %s", entries, &log)
	}
}

func TestAPerceptionAsAOneTickActionIsStartedAndStopped(t *testing.T) {
	var calls []string
	note := func(call string) func(*ai.Context, *bool) {
		return func(*ai.Context, *bool) { calls = append(calls, call) }
	}
	sensor := ai.Sensor[bool]{Init: note("init"), Reset: note("reset"), Test: func(c *ai.Context, s *bool) bool {
		note("test")(c, s)
		return true
	}}
	newAgent(fsm.Machine(fsm.State("a", nil, fsm.Finish(ai.Success).Do(sensor)).Enter(sensor).Exit(sensor))).Update(tick)
	if !slices.Equal(calls, slices.Repeat([]string{"init", "test", "reset"}, 3)) {
		t.Error(calls)
	}
}

func TestActiveStates(t *testing.T) {
	var s aitest.Stage
	in := func(state string, do ai.Node) ai.Node { return fsm.Machine(fsm.State(state, do)) }
	both := fsm.Concurrent(fsm.State("legs", in("walk", nil)).Credits(1), fsm.State("arms", nil).Credits(1))
	agent := newAgent(bt.Priority(bt.When(s.Perception("Scared", "FS"), in("flee", nil)), bt.Otherwise(bt.Keep(both))))
	expect := func(when, want string) {
		t.Helper()
		got := strings.Join(slices.Collect(fsm.Active(agent)), " ")
		if current := fsm.Current(agent); got != want || current != want[strings.LastIndex(want, " ")+1:] {
			t.Errorf("%s: in %q, and currently %q; want %q", when, got, current, want)
		}
	}
	expect("before a tick", "")
	s.Run(agent, 1, tick)
	expect("nested", "legs walk arms")
	s.Run(agent, 1, tick)
	expect("beside a kept machine", "flee")
	agent.Pause()
	expect("paused", "flee")
	agent.Unpause()
	agent.Push(ai.MustCompile("talk", in("greet", nil)))
	s.Run(agent, 1, tick)
	agent.Pause()
	expect("paused with a pushed graph", "greet")
	agent.Stop()
	expect("stopped", "")
}

func TestAListenerIsToldOfMoves(t *testing.T) {
	agent := newAgent(fsm.Machine(
		fsm.State("a", bt.Succeed(), fsm.Push("b").Status(fsm.Success).When(ai.After(0*tick))),
		fsm.State("b", nil, fsm.To("c").Event("go")),
		fsm.State("c", nil, fsm.Finish(ai.Failure).Name("quit").Status(fsm.Never))))
	var moves []string
	agent.Watch(func(change ai.Change) {
		if change.Type == ai.Transitioned {
			moves = append(moves, change.Text)
		}
	})
	agent.Update(tick)
	send("go")(agent)
	fire("quit")(agent)
	agent.Update(tick)
	if want := []string{"a → b: push, status success, when after", "b → c: event go", "c → failure: fired as quit"}; !slices.Equal(moves, want) {
		t.Errorf("got %q, want %q", moves, want)
	}
}

func TestBadDefinitions(t *testing.T) {
	a, b := fsm.State("a", nil), fsm.State("b", nil)
	with := func(t fsm.Transition) ai.Node { return fsm.Machine(fsm.State("chase", nil, t)) }
	testkit.CheckRefused(t, map[string]ai.Node{
		"bad/machine: the set of states is empty":    fsm.Machine(),
		"bad/concurrent: the set of states is empty": fsm.Concurrent(),
		"name is empty":                                  fsm.Machine(fsm.State("", nil)),
		`there are two states named "a"`:                 fsm.Machine(a, a),
		`initial is "c", which is not a state`:           fsm.Machine(a).Initial("c"),
		`leads to "chace", which is not a state; did yo`: with(fsm.To("chace")),
		`leads to "x"`:                                   fsm.Machine(a).Any(fsm.Push("x")),
		"a transition has 0 targets":                     with(fsm.Transition{}),
		"finish is running; use one of":                  with(fsm.Finish(ai.Running)),
		"status is done; use one of":                     with(fsm.Stay().Status("done")),
		"into needs an event":                            with(fsm.Stay().Into(testkit.Count)),
		"a node is missing":                              with(fsm.Stay().When(nil)),
		"hold is -1s; use zero or more":                  with(fsm.Stay().Hold(-time.Second)),
		"chance is 1.5; use 0 to 1":                      with(fsm.Stay().Chance(1.5)),
		"weight is -1; use zero or more":                 with(fsm.Stay().Weight(-1)),
		"only a concurrent machine uses; remove them":    fsm.Machine(a.Credits(1)),
		"only a concurrent machine uses max_active":      fsm.Machine(a).MaxActive(1),
		"credits is -1":                                  fsm.Concurrent(a.Credits(-1)),
		"2 states start active, but max_active is 1":     fsm.Concurrent(a.Credits(1), b.Credits(1)).MaxActive(1),
		"2 states times 25001 transitions in any":        fsm.Machine(a, b).Any(slices.Repeat([]fsm.Transition{fsm.Stay()}, ai.MaxNodes/2+1)...),
		"a concurrent machine has no stack":              fsm.Concurrent(a).Any(fsm.Pop()),
	})
	lonely := ai.Definition{ID: "test", Root: fsm.Machine(a, b)}
	if graph, problems := lonely.Compile(); graph == nil || !strings.Contains(problems.Error(), `no transition leads to the state "b"`) {
		t.Errorf("got %v and %v", graph, problems)
	}
}
