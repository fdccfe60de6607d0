package bt_test

import (
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

const tick = testkit.Step

type (
	stage  = *aitest.Stage
	plays  = []testkit.Play
	before = map[int]func(*ai.Instance)
)

var (
	count = ai.NewKey[int]("count").WithDefault(2)
	span  = ai.NewKey[time.Duration]("span").WithDefault(2 * tick)
)

// actions returns A, B and so on, one for each script.
func actions(s stage, scripts ...string) []ai.Node {
	nodes := make([]ai.Node, len(scripts))
	for i, script := range scripts {
		nodes[i] = s.Action(string(rune('A'+i)), script)
	}
	return nodes
}

func over[N ai.Node](composite func(...ai.Node) N, scripts ...string) func(stage) ai.Node {
	return func(s stage) ai.Node { return composite(actions(s, scripts...)...) }
}

func around[N ai.Node](decorator func(ai.Node) N, script string) func(stage) ai.Node {
	return func(s stage) ai.Node { return decorator(s.Action("A", script)) }
}

func just(n ai.Node) func(stage) ai.Node { return func(stage) ai.Node { return n } }

func TestSequencesAndSelectors(t *testing.T) {
	testkit.Check(t, plays{
		{Name: "a sequence resumes", Root: over(bt.Sequence, "S", "RRS", "S"), Want: "running A B | running B | success B C | success A B C"},
		{Name: "a sequence fails at the first failure", Root: over(bt.Sequence, "S", "F", "S"), Want: "failure A B"},
		{Name: "a selector resumes", Root: over(bt.Selector, "FS", "RRF", "F"), Want: "running A B | running B | failure B C | success A"},
		{Name: "a reactive sequence starts over", Root: over(bt.ReactiveSequence, "SSRSF", "R"),
			Want: "running A B | running A B | running A !B | running A B | failure A !B"},
		{Name: "a reactive selector starts over", Root: over(bt.ReactiveSelector, "FRFSF", "RRRRF"),
			Want: "running A B | running A !B | running A B | success A !B | failure A B"},
		{Name: "a reactive composite updates the winner before it stops the loser", Root: over(bt.ReactiveSelector, "FR", "R"), Hooks: true,
			Want: "start A, update A, stop A failed, start B, update B | start A, update A, stop B interrupted"},
		{Name: "a perception in a node's place is hosted by its parent", Want: "running A | running A | success !A", Root: func(s stage) ai.Node {
			return bt.ReactiveSelector(ai.After(2*tick), s.Action("A", "R"))
		}},
	})
}

func TestPriority(t *testing.T) {
	twoRules := func(s stage) ai.Node {
		return bt.Priority(bt.When(s.Perception("P", "FSSF"), s.Action("A", "RRF")), bt.When(s.Perception("Q", "SSSSF"), s.Action("B", "R")))
	}
	retry := func(option func(bt.Rule) bt.Rule) func(stage) ai.Node {
		return func(s stage) ai.Node {
			return bt.Priority(option(bt.Otherwise(s.Action("A", "SFR"))), bt.Otherwise(s.Action("B", "R")))
		}
	}
	const retried = "success A | failure A | running B | running A !B"
	testkit.Check(t, plays{
		{Name: "the first that holds", Root: twoRules, Want: "running B | running A !B | failure A | running B | failure !B"},
		{Name: "the old stops before the new starts", Root: twoRules, Hooks: true, Want: "start B, update B | stop B interrupted, start A, update A"},
		{Name: "retry", Root: retry(func(r bt.Rule) bt.Rule { return r.Retry(2 * tick) }), Want: retried},
		{Name: "retry from a key", Root: retry(func(r bt.Rule) bt.Rule { return r.RetryFrom(span) }), Want: retried},
	})
}

func TestParallel(t *testing.T) {
	with := func(successes, failures int, scripts ...string) func(stage) ai.Node {
		return func(s stage) ai.Node {
			n := bt.Parallel(actions(s, scripts...)...)
			if successes > 0 {
				n = n.Successes(successes)
			}
			if failures > 0 {
				n = n.Failures(failures)
			}
			return n
		}
	}
	testkit.Check(t, plays{
		{Name: "the last to finish decides", Root: with(0, 0, "RF", "S"), Want: "running A B | failure A | success A B"},
		{Name: "later children miss the tick", Root: with(1, 0, "RS", "R"), Want: "running A B | success A !B"},
		{Name: "successes out of reach", Root: with(2, 0, "F", "RF", "R"), Want: "running A B C | failure B !C"},
		{Name: "failures", Root: with(0, 2, "F", "R", "RF"), Want: "running A B C | failure B C !B"},
		{Name: "too few failures", Root: with(0, 2, "S", "RF"), Want: "running A B | success B"},
		{Name: "both", Root: with(1, 1, "R", "RF"), Want: "running A B | failure A B !A"},
		{Name: "successes from a key", Want: "success A B", Root: func(s stage) ai.Node {
			return bt.Parallel(actions(s, "S", "S", "R")...).SuccessesFrom(count)
		}},
		{Name: "failures from a key", Want: "failure A B", Root: func(s stage) ai.Node {
			return bt.Parallel(actions(s, "F", "F", "R")...).FailuresFrom(count)
		}},
		{Name: "a perception is asked once", Want: "running A | success A | failure", Root: func(s stage) ai.Node {
			return bt.Parallel(s.Perception("P", "SF"), s.Action("A", "RS")).Failures(1)
		}},
	})
}

func TestPickers(t *testing.T) {
	testkit.Check(t, plays{
		{Name: "branch picks at its start, rounding down and clamping", Want: "running B | success B | success A | success C | success A", Root: func(s stage) ai.Node {
			return bt.Branch(s.Factor("I", 1.9, 0, -4, 1e300, nan), actions(s, "S", "RS", "S")...)
		}},
		{Name: "random fails with no weight left", Want: "success A | failure", Root: func(s stage) ai.Node {
			return bt.Random(actions(s, "S", "S")...).WeightsFrom(testkit.Level.Value(), ai.Const(0.0))
		}, Before: before{1: func(in *ai.Instance) { testkit.Level.Set(in, -1) }}},
	})
}

func TestDecorators(t *testing.T) {
	loop := func(option func(bt.LoopNode) bt.LoopNode, script string) func(stage) ai.Node {
		return func(s stage) ai.Node { return option(bt.Loop(s.Action("A", script))) }
	}
	impatient := func(child ai.Node) ai.Node {
		return bt.Decorate("impatient", func(_ *ai.Context, status ai.Status) ai.Status { return ai.Result(status == ai.Success) }, child)
	}
	testkit.Check(t, plays{
		{Name: "invert", Root: around(bt.Invert, "RSF"), Want: "running A | failure A | success A"},
		{Name: "always_succeed", Root: around(bt.AlwaysSucceed, "RSF"), Want: "running A | success A | success A"},
		{Name: "always_fail", Root: around(bt.AlwaysFail, "RSF"), Want: "running A | failure A | failure A"},
		{Name: "a decorator of the user's", Root: around(impatient, "RS"), Want: "failure A !A | success A"},
		{Name: "an endless loop", Root: around(bt.Loop, "SFR"), Want: "running A | running A | running A"},
		{Name: "times", Root: loop(func(n bt.LoopNode) bt.LoopNode { return n.Times(2) }, "SRFS"), Want: "running A | running A | failure A | running A | success A"},
		{Name: "times from a key", Root: loop(func(n bt.LoopNode) bt.LoopNode { return n.TimesFrom(count) }, "S"), Want: "running A | success A"},
		{Name: "until", Root: loop(func(n bt.LoopNode) bt.LoopNode { return n.Until(ai.Failure) }, "SSF"), Want: "running A | running A | failure A"},
		{Name: "until and times", Root: loop(func(n bt.LoopNode) bt.LoopNode { return n.Until(ai.Success).Times(2) }, "SF"), Want: "success A | running A | failure A"},
	})
}

func TestConditions(t *testing.T) {
	given := func(kind func(ai.Perception, ai.Node) ai.Node) func(stage) ai.Node {
		return func(s stage) ai.Node { return kind(s.Perception("P", "FSFFS"), s.Action("A", "RRRRS")) }
	}
	during := func(how bt.Interruption) func(stage) ai.Node {
		return given(func(p ai.Perception, do ai.Node) ai.Node { return bt.During(p, do).Interrupt(how) })
	}
	testkit.Check(t, plays{
		{Name: "if", Root: given(bt.If), Want: "failure | running A | running A | running A | success A"},
		{Name: "while", Root: given(bt.While), Want: "failure | running A | failure !A | failure | success A"},
		{Name: "guard with a perception", Root: given(func(p ai.Perception, do ai.Node) ai.Node { return bt.Guard(p, do) }),
			Want: "failure | running A | failure !A | failure | success A"},
		{Name: "guard with a node", Want: "running C | running C A | running C A | failure C !A | running C", Root: func(s stage) ai.Node {
			return bt.Guard(s.Action("C", "RSRFR"), s.Action("A", "R"))
		}},
		{Name: "guard stops its condition when the child ends", Want: "running C A | success C A !C", Root: func(s stage) ai.Node {
			return bt.Guard(s.Action("C", "SR"), s.Action("A", "RS"))
		}},
		{Name: "during", Root: during(bt.StopChild), Want: "running | running A | running !A | running | success A"},
		{Name: "during with pause", Root: during(bt.PauseChild), Hooks: true, Want: " | start A, update A | pause A |  | unpause A, update A, stop A succeeded"},
		{Name: "during with none", Root: during(bt.LeaveChild), Hooks: true, Want: " | start A, update A |  |  | update A, stop A succeeded"},
		{Name: "during stops a paused child when it is interrupted", Want: "running A | running | failure !A", Root: func(s stage) ai.Node {
			return bt.Timeout(2*tick, bt.During(s.Perception("P", "SF"), s.Action("A", "R")).Interrupt(bt.PauseChild))
		}},
	})
}

func TestTime(t *testing.T) {
	cooldown := func(child ai.Node) ai.Node { return bt.Cooldown(2*tick, child) }
	testkit.Check(t, plays{
		{Name: "wait", Root: just(bt.Wait(2 * tick)), Want: "running | running | success | running"},
		{Name: "wait 0", Root: just(bt.Wait(0 * tick)), Want: "success"},
		{Name: "wait_ticks", Root: just(bt.WaitTicks(2)), Want: "running | running | success | running"},
		{Name: "wait_ticks 0", Root: just(bt.WaitTicks(0)), Want: "success"},
		{Name: "wait_ticks from a key", Root: just(bt.WaitTicks(count)), Want: "running | running | success"},
		{Name: "delay", Root: around(func(a ai.Node) ai.Node { return bt.Delay(span, a) }, "RRRF"), Want: "running | running | running A | failure A | running"},
		{Name: "timeout", Root: around(func(a ai.Node) ai.Node { return bt.Timeout(span, a) }, "RRRRS"), Want: "running A | running A | failure !A | running A | success A"},
		{Name: "timeout 0", Root: around(func(a ai.Node) ai.Node { return bt.Timeout(0*tick, a) }, "S"), Want: "failure"},
		{Name: "cooldown follows success alone", Root: around(cooldown, "FRS"), Want: "failure A | running A | success A | failure | success A"},
		{Name: "cooldown runs while the agent is elsewhere", Want: "success A | running B | success A !B", Root: func(s stage) ai.Node {
			return bt.Priority(bt.When(s.Perception("P", "FSF"), s.Action("B", "R")), bt.Otherwise(cooldown(s.Action("A", "S"))))
		}},
		{Name: "a restart forgets a cooldown", Root: around(cooldown, "S"), Want: "success A | success A", Before: before{1: (*ai.Instance).Restart}},
	})
}

func TestKeep(t *testing.T) {
	kept := func(how bt.Interruption, child func(stage) ai.Node) func(stage) ai.Node {
		return func(s stage) ai.Node {
			return bt.Priority(bt.When(s.Perception("P", "FSSF"), bt.Idle()), bt.Otherwise(bt.Keep(child(s)).Interrupt(how)))
		}
	}
	steps, wait := over(bt.Sequence, "S", "R"), just(bt.Wait(3*tick))
	const begun = "start A, update A, stop A succeeded, start B, update B"
	testkit.Check(t, plays{
		{Name: "pause", Root: kept(bt.PauseChild, steps), Hooks: true, Want: begun + " | pause B |  | unpause B, update B"},
		{Name: "none", Root: kept(bt.LeaveChild, steps), Hooks: true, Want: begun + " |  |  | update B"},
		{Name: "pause holds timers", Root: kept(bt.PauseChild, wait), Want: "running | running | running | running | running | success"},
		{Name: "none lets timers run", Root: kept(bt.LeaveChild, wait), Want: "running | running | running | success"},
		{Name: "stopped with the graph", Root: kept(bt.PauseChild, steps), Hooks: true, Want: begun + " | pause B | stop B interrupted",
			Before: before{2: (*ai.Instance).Stop}},
		{Name: "not woken by an unpause", Root: kept(bt.PauseChild, steps), Hooks: true, Want: begun + " | pause B | ",
			Before: before{2: func(in *ai.Instance) { in.Pause(); in.Unpause() }}},
		{Name: "across restarts of the root", Want: "running A B | failure | running B", Root: func(s stage) ai.Node {
			return bt.While(s.Perception("P", "SFS"), bt.Keep(steps(s)))
		}},
	})
}

func TestSlot(t *testing.T) {
	var first, second *ai.Graph
	testkit.Check(t, plays{{
		Name: "fill, refill and empty",
		Root: func(s stage) ai.Node {
			first, second = ai.MustCompile("first", s.Action("A", "R")), ai.MustCompile("second", s.Action("B", "RRSR"))
			return bt.Slot("job")
		},
		Before: before{
			1: func(in *ai.Instance) { in.Fill("job", first) },
			2: func(in *ai.Instance) { in.Fill("job", second) },
			4: func(in *ai.Instance) { in.Fill("hobby", first) },
			5: func(in *ai.Instance) { in.Fill("job", nil) },
		},
		Want: "failure | running A | success B !A | running B | running B | failure !B",
	}})
}

func TestSmallSteps(t *testing.T) {
	testkit.Check(t, plays{
		{Name: "succeed", Root: just(bt.Succeed()), Want: "success"},
		{Name: "fail", Root: just(bt.Fail()), Want: "failure"},
		{Name: "idle", Root: just(bt.Idle()), Want: "running | running | running"},
		{Name: "set", Root: just(bt.Sequence(bt.Set(count, ai.Const(7)), bt.Set(testkit.Count, count.Value()), ai.Equals(count, ai.Const(7)))), Want: "success"},
		{Name: "send arrives next tick", Root: just(bt.Sequence(bt.Send("ping"), ai.Received("ping"))), Want: "failure | success"},
		{Name: "send to nobody", Root: just(bt.Send("ping").To(testkit.Peer)), Want: "failure"},
	})
}
