package bt_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

var (
	heavy = ai.NewKey[ai.SharedCooldown]("heavy")
	calls = ai.NewKey[int]("calls")
)

func cooldownFrom(from bt.CooldownFrom, ticks time.Duration, do ai.Node) ai.Node {
	return bt.CooldownWith(ticks*tick, do, bt.CooldownOptions{From: from})
}

func sharing(ticks time.Duration, do ai.Node) ai.Node {
	return bt.CooldownWith(ticks*tick, do, bt.CooldownOptions{Key: heavy})
}

// unless runs do, but in the frames where script has an S it runs other.
func unless(s stage, script string, other, do ai.Node) ai.Node {
	return bt.Priority(bt.When(s.Perception("P", script), other), bt.Otherwise(do))
}

func loadFile(s stage, text string) (*ai.Graph, error) {
	lib := library.New(append(ai.Kinds(), bt.Kinds()...)...)
	lib.Register(s.Action("A", "S"), s.Action("B", "S"), s.Action("C", "S"))
	if err := lib.Load(fstest.MapFS{"g.yaml": {Data: []byte(text)}}).Err(); err != nil {
		return nil, err
	}
	return lib.Graph("g")
}

func mustLoad(t *testing.T, s stage, text string) *ai.Graph {
	t.Helper()
	graph, err := loadFile(s, text)
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

func wantFrames(t *testing.T, s stage, agent *ai.Instance, want string) {
	t.Helper()
	if got := strings.Join(s.Run(agent, strings.Count(want, " | ")+1, tick), " | "); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestLimitAndOnce(t *testing.T) {
	testkit.Check(t, plays{
		{Name: "a limit counts starts, whatever their results", Want: "running A | failure A | running A | success A | failure | failure",
			Root: func(s stage) ai.Node { return bt.Limit(2, s.Action("A", "RFRS")) }},
		{Name: "an interrupted start is used", Want: "running A | success !A | running A | success !A | failure",
			Root: func(s stage) ai.Node { return unless(s, "FSFSF", bt.Succeed(), bt.Limit(2, s.Action("A", "R"))) }},
		{Name: "a kept start is used once", Want: "running A | success | running A",
			Root: func(s stage) ai.Node {
				return unless(s, "FSF", bt.Succeed(), bt.Keep(bt.Limit(1, s.Action("A", "R"))))
			}},
		{Name: "a limit of none", Want: "failure", Root: func(s stage) ai.Node { return bt.Limit(0, s.Action("A", "S")) }},
		{Name: "a limit from a key", Want: "success A | success A | failure | success A | failure",
			Root:   func(s stage) ai.Node { return bt.Limit(count, s.Action("A", "S")) },
			Before: before{3: func(agent *ai.Instance) { count.Set(agent, 3) }}},
		{Name: "limits share a key", Want: "success A B | failure A | failure", Root: func(s stage) ai.Node {
			return bt.Sequence(bt.Limit(3, s.Action("A", "S")).Key(calls), bt.Limit(3, s.Action("B", "S")).Key(calls))
		}},
		{Name: "a limit that only asks does not sleep through its starts", Want: "running | running | running A", Root: func(s stage) ai.Node {
			return bt.ReactiveSelector(bt.ReactiveSequence(bt.Limit(2, ai.Has(count)), bt.Idle()), s.Action("A", "R"))
		}},
		{Name: "once keeps a success", Root: around(bt.Once, "RSF"), Want: "running A | success A | success | success"},
		{Name: "once keeps a failure", Root: around(bt.Once, "FS"), Want: "failure A | failure"},
		{Name: "once starts again after an interruption", Want: "running A | success !A | success A | success",
			Root: func(s stage) ai.Node { return unless(s, "FSF", bt.Succeed(), bt.Once(s.Action("A", "RRS"))) }},
		{Name: "a restart forgets", Root: around(bt.Once, "S"), Want: "success A | success | success A", Before: before{2: (*ai.Instance).Restart}},
	})
}

func TestCooldownOptions(t *testing.T) {
	from := func(from bt.CooldownFrom, script, interruptions string) func(stage) ai.Node {
		return func(s stage) ai.Node {
			return unless(s, interruptions, bt.Succeed(), cooldownFrom(from, 3, s.Action("A", script)))
		}
	}
	pause := before{1: (*ai.Instance).Pause, 3: (*ai.Instance).Unpause}
	testkit.Check(t, plays{
		{Name: "from a success", Root: from(bt.FromSuccess, "FS", "F"), Want: "failure A | success A | failure | failure | success A"},
		{Name: "from the start", Root: from(bt.FromStart, "RF", "F"), Want: "running A | failure A | failure | failure A"},
		{Name: "from a failure", Root: from(bt.FromEnd, "RF", "F"), Want: "running A | failure A | failure | failure | failure A"},
		{Name: "from an interruption", Root: from(bt.FromEnd, "R", "FSF"), Want: "running A | success !A | failure | failure | running A"},
		{Name: "a shared lock has the length of the node that began it", Want: "success A | failure | success B | failure | failure | success B",
			Root: func(s stage) ai.Node {
				return unless(s, "SF", sharing(2, s.Action("A", "S")), sharing(3, s.Action("B", "S")))
			}},
		{Name: "a shared lock stops no running child, and is not shortened", Want: "running A B | success A | failure | failure | failure A",
			Root: func(s stage) ai.Node {
				return bt.Parallel(sharing(1, s.Action("A", "RS")), sharing(4, s.Action("B", "S"))).Successes(2)
			}},
		{Name: "a key outlasts a restart", Want: "success A | failure | success A", Before: before{1: (*ai.Instance).Restart},
			Root: func(s stage) ai.Node { return sharing(2, s.Action("A", "S")) }},
		{Name: "a pause stops a key's clock", Want: "success A | paused | paused | failure | success A", Before: pause,
			Root: func(s stage) ai.Node { return sharing(2, s.Action("A", "S")) }},
		{Name: "a pause is no end", Root: from(bt.FromEnd, "R", "F"), Want: "running A | paused | paused | running A", Before: pause},
	})
}

func TestAnAttackInterruptedInItsRecoveryFiresOnce(t *testing.T) {
	for from, want := range map[bt.CooldownFrom]int{bt.FromSuccess: 10, bt.FromStart: 1, bt.FromEnd: 1} {
		fired := 0
		attack := bt.Sequence(ai.Instant("Fire", func(*ai.Context) { fired++ }), bt.Wait(2*time.Second))
		hit := ai.Check("Hit", func(c *ai.Context) bool { return c.Now()%time.Second == 0 })
		agent := newAgent(bt.Priority(bt.When(hit, bt.Succeed()), bt.Otherwise(bt.CooldownWith(time.Minute, attack, bt.CooldownOptions{From: from}))))
		for agent.Now() < 10*time.Second {
			agent.Update(tick)
		}
		if fired != want {
			t.Errorf("from %s, it fired %d times in ten seconds; want %d", from, fired, want)
		}
	}
}

func TestResetAndReady(t *testing.T) {
	locks := map[string]func(ai.Node) ai.Node{
		"cooldown":        func(do ai.Node) ai.Node { return bt.Cooldown(time.Hour, do) },
		"cooldown to end": func(do ai.Node) ai.Node { return cooldownFrom(bt.FromEnd, 99, do) },
		"shared cooldown": func(do ai.Node) ai.Node { return sharing(99, do) },
		"limit":           func(do ai.Node) ai.Node { return bt.Limit(1, do) },
		"shared limit":    func(do ai.Node) ai.Node { return bt.Limit(1, do).Key(calls) },
		"once":            bt.Once,
	}
	for name, lock := range locks {
		testkit.Check(t, plays{{Name: name, Want: "success A | running B | success !B | success A | running B", Root: func(s stage) ai.Node {
			return unless(s, "FFSF", ai.Reset("x"), bt.Priority(bt.When(ai.Ready("x"), ai.Named("x", lock(s.Action("A", "S")))), bt.Otherwise(s.Action("B", "R"))))
		}}})
	}
	testkit.Check(t, plays{
		{Name: "all below a name, and nothing else", Want: "success A B C D | success | success B C", Root: func(s stage) ai.Node {
			a := actions(s, "S", "S", "S", "S")
			return unless(s, "FSF", ai.Reset("x"), bt.Sequence(bt.Once(a[0]), ai.Named("x", bt.Sequence(bt.Once(a[1]), bt.Limit(1, bt.Once(a[2])))), bt.Once(a[3])))
		}},
		{Name: "a key", Want: "success A | failure | success | success A", Root: func(s stage) ai.Node {
			return unless(s, "FFSF", ai.Reset(heavy), bt.If(ai.Ready(heavy), sharing(99, s.Action("A", "S"))))
		}},
		{Name: "it interrupts nothing", Want: "running A | running A", Root: func(s stage) ai.Node {
			return bt.Parallel(ai.Named("x", bt.Limit(1, s.Action("A", "R"))), bt.Loop(ai.Reset("x")))
		}},
	})
}

func TestNamesAndKeysAcrossUsedGraphs(t *testing.T) {
	for name, c := range map[string]struct{ file, want string }{
		"a caller reaches every use": {`
root: {selector: [{use: move}, {use: move}, {reset: x}]}
graphs: {move: {root: {name: x, limit: 1, do: A}}}`, "success A | success A | success | success A | success A | success"},
		"a graph's own name comes first": {`
root: {sequence: [{name: x, once: B}, {use: move}]}
graphs: {move: {root: {sequence: [{name: x, once: A}, {reset: x}]}}}`, "success B A | success A"},
		"a used graph reaches its caller": {`
root: {sequence: [{name: x, once: B}, {use: again}]}
graphs: {again: {root: {reset: x}}}`, "success B | success B"},
		"a cooldown key is the caller's": {`
root: {selector: [{use: move}, {use: move}]}
graphs: {move: {blackboard: {rest: cooldown}, root: {cooldown: 1h, key: $rest, do: A}}}`, "success A | failure"},
		"a reset follows a binding": {`
blackboard: {left: cooldown, right: cooldown}
root: {selector: [{name: x, use: move, with: {rest: $left}}, {use: move, with: {rest: $right}}, {reset: x}]}
graphs: {move: {blackboard: {rest: cooldown}, root: {cooldown: 1h, key: $rest, do: A}}}`, "success A | success A | success | success A | success"},
	} {
		t.Run(name, func(t *testing.T) {
			var s aitest.Stage
			wantFrames(t, &s, ai.NewRuntime(ai.Options{}).NewInstance(mustLoad(t, &s, c.file)), c.want)
		})
	}
}

func TestLimitsTakeExpressions(t *testing.T) {
	for root, want := range map[string]string{
		`{limit: {expr: "$n + 1"}, do: A}`:                                                 "success A | success A | failure",
		`{cooldown: {expr: "$n * 200ms"}, from: start, do: A}`:                             "success A | failure | success A",
		`{random: [A, B], weights: [{expr: "$n * 1e9"}, 1], avoid_last: {expr: "$n * 1"}}`: "success A | success B | success A",
	} {
		var s aitest.Stage
		graph := mustLoad(t, &s, "blackboard: {n: {type: int, default: 1}}\nroot: "+root)
		wantFrames(t, &s, ai.NewRuntime(ai.Options{}).NewInstance(graph), want)
	}
}

func TestFaultsInLimitsAreFoundAtLoad(t *testing.T) {
	for node, want := range map[string]string{
		"{reset: slma}":                         `g.yaml:2:70: g/sequence/all/reset: no node is named "slma"; did you mean "slam"?`,
		"{ready: slamm}":                        `did you mean "slam"?`,
		"{reset: rest}":                         "for the key, write $rest",
		"{reset: $rset}":                        "did you mean $rest?",
		"{reset: all}":                          `"all" has no cooldown, limit or once at or below it`,
		"{ready: all}":                          `"all" is of the kind invert`,
		"{reset: $word}":                        "$word is string; give a cooldown, or the int",
		"{ready: $word}":                        "$word is string; give a cooldown",
		"{reset: 3}":                            "3 is not a node's name",
		`{reset: {expr: "1 + 1"}}`:              "neither a node's name nor a key",
		"{reset: []}":                           "give at least one",
		"ready":                                 "ready needs a name or key",
		"{limit: -1, do: A}":                    "use zero or more",
		"{cooldown: 1s, key: $word, do: A}":     "key takes cooldown, but $word is string",
		"{cooldown: 1s, from: finish, do: A}":   "success, start, end",
		"{random: [A, B], avoid_last: 2}":       "leaves none of the 2 children; use 1 or less",
		"{random: [A], bag: true, weights: .5}": "a weight is 0.5",
	} {
		_, err := loadFile(&aitest.Stage{}, "blackboard: {rest: cooldown, word: string}\nroot: {sequence: [{name: slam, once: A}, {name: all, invert: "+node+"}]}")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), "g.yaml") != 1 {
			t.Errorf("%s gives %v\nwant one error with %s", node, err, want)
		}
	}
}

func TestLimitsOutlastSavesSnapshotsAndReloads(t *testing.T) {
	const file = `
blackboard: {rest: cooldown}
root:
  sequence:
    - %s
    - once: A
    - selector: [{cooldown: 400ms, key: $rest, from: end, do: B}, {limit: 2, do: C}]`
	var s aitest.Stage
	graph, edited := mustLoad(t, &s, fmt.Sprintf(file, "succeed")), mustLoad(t, &s, fmt.Sprintf(file, "{wait: 0s}"))
	rt := ai.NewRuntime(ai.Options{})
	agent := rt.NewInstance(graph)
	wantFrames(t, &s, agent, "success A B | success C")
	var snapshot ai.Snapshot
	save, err := rt.Save(nil)
	if err != nil || rt.Snapshot(&snapshot) != nil {
		t.Fatal(err)
	}
	const rest = "success C | failure | success B"
	wantFrames(t, &s, agent, rest)

	lookup := func(string) *ai.Graph { return edited }
	if _, err := rt.Restore(&snapshot, nil); err != nil || rt.Reload(lookup) != nil {
		t.Fatal("the restore or the reload lost something:", err)
	}
	wantFrames(t, &s, agent, rest)

	other := ai.NewRuntime(ai.Options{})
	if restarts, err := other.Load(save, nil, lookup); err != nil || restarts != nil {
		t.Fatal(restarts, err)
	}
	wantFrames(t, &s, other.Find(agent.Entity()), rest)
}

func TestAnAgentSleepsUntilACooldownIsOver(t *testing.T) {
	for name, root := range map[string]func(ai.Node) ai.Node{
		"in a key": func(a ai.Node) ai.Node { return bt.ReactiveSelector(sharing(10, a), bt.Idle()) },
		"behind ready": func(a ai.Node) ai.Node {
			return bt.Priority(bt.When(ai.Ready("x"), ai.Named("x", cooldownFrom(bt.FromEnd, 10, a))), bt.Otherwise(bt.Idle()))
		},
	} {
		var times []time.Duration
		rt, slept := ai.NewRuntime(ai.Options{}), 0
		agent := rt.NewInstance(ai.MustCompile("test", root(ai.Instant("A", func(c *ai.Context) { times = append(times, c.Now()) }))))
		for range 21 {
			if rt.Update(tick); agent.Asleep() {
				slept++
			}
		}
		if fmt.Sprint(times) != "[100ms 1.1s 2.1s]" || slept < 14 {
			t.Errorf("%s: it acted at %v, and slept in %d ticks", name, times, slept)
		}
	}
}

func TestLimitsAllocateNothingAndTickOnWorkers(t *testing.T) {
	onWorker := false
	act := ai.Isolated(ai.Instant("A", func(c *ai.Context) { onWorker = c.OnWorker() }))
	rt := ai.NewRuntime(ai.Options{})
	rt.NewInstance(ai.MustCompile("test", bt.Selector(
		ai.Named("all", bt.Random(sharing(3, act), cooldownFrom(bt.FromEnd, 4, act), bt.Limit(2, act).Key(calls), bt.Limit(3, bt.Once(act))).Bag().AvoidLast(1).Redraw(bt.OnFailure)),
		bt.Sequence(ai.Ready(heavy), ai.Reset("all")),
	)))
	run := func() {
		for range 200 {
			rt.Update(tick)
		}
	}
	if n := allocs.Steady(run); n != 0 {
		t.Errorf("200 ticks allocate %v times", n)
	}
	rt.SetWorkers(2)
	if run(); !onWorker {
		t.Error("the agent did not tick on a worker")
	}
}

func TestTheInspectorSaysHowALockStands(t *testing.T) {
	var s aitest.Stage
	agent := ai.NewRuntime(ai.Options{}).NewInstance(mustLoad(t, &s, `
blackboard: {rest: cooldown}
root: {selector: [{once: fail}, {cooldown: 5s, key: $rest, do: A}, {limit: 1, do: B}, idle]}`))
	recorder := inspect.Record(agent, inspect.Options{})
	s.Run(agent, 3, time.Second)
	var why []string
	for _, reason := range recorder.Why(recorder.View()) {
		why = append(why, reason.Text)
	}
	for source, text := range map[string]string{"a look": inspect.Look(agent, inspect.Options{}).String(), "the reasons": strings.Join(why, "\n")} {
		for _, want := range []string{"cooling for 3s more", "1 of 1 starts used", "its one run failed"} {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q:\n%s", source, want, text)
			}
		}
	}
	if view := recorder.View().String(); !strings.Contains(view, "$rest = cooling for 3s more") {
		t.Errorf("the view is\n%s", view)
	}
}
