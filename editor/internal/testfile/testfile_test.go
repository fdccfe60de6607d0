package testfile_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/editor/internal/testfile"
	"github.com/ebimiso/ebimiso/systems"
)

const guard = `
blackboard:
  ammo: {type: int, default: 3}
  luck: float
  foe: entity
  spot: vec2
  route: list of vec2
  word: string
  rest: duration
  mood: main.Mood
root:
  machine:
    calm:
      do:
        priority:
          - {when: {compare: $mood, equals: glad}, do: Sing}
          - {when: Hurt, do: {name: escape, sequence: [Flee, {set: $ammo, to: 0}, {use: hide}]}}
          - {when: {score_of: Hunger, above: 0.5}, do: {loop: {cooldown: 1s, do: Eat}}}
          - {when: Lost, do: {formation: wedge, do: {patrol: $route}}}
          - do: {avoid: danger, do: {move_to: $spot}}
      transitions:
        - {to: alert, event: alarm, into: $spot}
    alert:
      do: {sequence: [{move_to: $foe}, {random: [Shout, Shoot]}]}
      transitions:
        - {finish: success, status: success}
        - {to: calm, event: clear}
graphs:
  hide:
    blackboard: {hidden: {type: bool, shared: true}, own: int}
    root: {sequence: [{set: $hidden, to: true}, {wait: 1s}]}
`

func building(behaviour string) dryrun.Build {
	return func(leaves library.StandIns) (*ai.Graph, error) {
		lib := systems.NewLibrary()
		lib.Trust(leaves)
		if err := lib.Load(fstest.MapFS{"guard.yaml": {Data: []byte(behaviour)}}).Err(); err != nil {
			return nil, err
		}
		return lib.Graph("guard")
	}
}

func castOf(t testing.TB, behaviour string) *dryrun.Cast {
	cast, err := dryrun.NewCast(building(behaviour))
	if err != nil {
		t.Fatal(err)
	}
	return cast
}

// play returns a file's errors and its cases' failures, or "" if all is well.
func play(cast *dryrun.Cast, text string) string {
	f := testfile.Read("t.aitest", []byte(text))
	var said []string
	for _, c := range f.Bind(cast) {
		if failure := c.Run(); failure != nil {
			said = append(append(said, "FAIL "+failure.Misses.Error()), failure.Why...)
		}
	}
	if err := f.Problems.Err(); err != nil {
		return "ERROR " + err.Error()
	}
	return strings.Join(said, "\n")
}

func oneCase(steps string) string { return "cases: {it: [" + steps + "]}" }

func TestEachExpectationHoldsAndCanFail(t *testing.T) {
	const (
		flees = "{ticks: 1}, {answer: {Hurt: true}, ticks: 1}"
		hides = "{answer: {Hurt: yes, Flee: success}, ticks: 1}"
		eats  = "{answer: {Hunger: 0.8, Eat: success}, wait: 2.5s}"
		alert = "{send: {alarm: [3, 4]}, ticks: 2}"
	)
	cast := castOf(t, guard)
	for _, c := range []struct{ steps, holds, fails, says string }{
		{flees, "running: [Flee, escape, calm]", "running: Eat", "expected Eat to be running, but it has never started"},
		{flees, "not_running: move_to", "running: move_to", "move_to $spot interrupted by"},
		{flees, "not_running: Eat", "not_running: Flee", "Hurt is true"},
		{flees, "never_ran: Eat", "never_ran: move_to", "expected move_to never to run, but it started in tick 1"},
		{flees, "never_ran: alert/move_to", "never_ran: calm/move_to", "When move_to $spot last started, in tick 1:"},
		{flees, "started: [Flee, move_to $spot]", "started: move_to $foe", "to start, but it did not"},
		{flees, "stopped: move_to", "stopped: Flee", "expected Flee to stop"},
		{flees, "interrupted: move_to", "failed: move_to", "expected move_to to fail"},
		{hides, "succeeded: Flee", "interrupted: Flee", "to be interrupted, but it was not"},
		{"{answer: {Hurt: true, Flee: failure}, ticks: 1}", "failed: escape", "succeeded: escape", "to succeed"},
		{eats, "started: {Eat: 3}", "started: {Eat: 2}", "to start 2 times, but it started 3 times"},
		{eats, "started: {Flee: 0}", "started: {Eat: 0}", "expected Eat not to start"},
		{eats + ", {expect: {started: Eat}}", "started: Eat", "started: {Eat: 0}", "3 times"},
		{eats + ", {expect: {started: Eat}}, {ticks: 1}", "started: {Eat: 0}", "never_ran: Eat", "started in tick 21"},
		{alert, "state: alert", "state: calm", "expected the state to be calm, but it is alert"},
		{alert, "keys: {$spot: [3, 4]}", "keys: {spot: [3, 5]}", "expected $spot to be [3, 5], but it is [3, 4]"},
		{alert, "running: guard/machine/alert/sequence/move_to", "status: success", "expected the status to be success, but it is running"},
		{alert + ", {answer: {move_to: success, Shout: true, Shoot: true}, ticks: 1}", "status: success", "state: alert", "its machine is not running"},
		{hides, "keys: {$ammo: 0, $hidden: true, $foe: null}", "keys: {$ammo: null}", "to be not set, but it is 0"},
		{"{set: {$ammo: 9, $foe: 7}, clear: $ammo}", "keys: {$ammo: 3, $foe: 7}", "keys: {$luck: 0}", "but it is not set"},
		{"{set: {$luck: 0.30000000000000004}}", "keys: {$luck: 0.3}", "keys: {$luck: 0.3001}", "to be 0.3001"},
		{"{set: {$route: [[1, 2], [3, 4]], $rest: 1.5}}", "keys: {$route: [[1, 2], [3, 4]], $rest: 1500ms}", "keys: {$route: [[1, 2]]}", "it is [[1, 2], [3, 4]]"},
		{"{set: {$word: $$5}}", "keys: {$word: $$5}", "keys: {$word: '5'}", "but it is $$5"},
		{"{set: {$mood: glad}, ticks: 1}", "running: Sing, keys: {$mood: glad}", "keys: {$mood: sad}", "to be sad, but it is another value"},
		{"{answer: {Lost: true}, ticks: 1}", "running: formation", "running: avoid", "never started"},
	} {
		if said := play(cast, oneCase(c.steps+", {expect: {"+c.holds+"}}")); said != "" {
			t.Errorf("%s should hold:\n%s", c.holds, said)
		}
		if said := play(cast, oneCase(c.steps+",\n {expect: {"+c.fails+"}}")); !strings.HasPrefix(said, "FAIL t.aitest:2:") || !strings.Contains(said, c.says) {
			t.Errorf("%s should fail on line 2 with %q:\n%s", c.fails, c.says, said)
		}
	}
}

func TestCasesStartAfreshFromTheirOwnSeedAndTick(t *testing.T) {
	const shared = `
tick: 1s
before: [{ticks: 1, expect: {running: move_to}}]
cases:
  hurt: &hurt [{answer: {Hurt: true, Flee: success}, ticks: 2, expect: {succeeded: wait}}]
  whole again: [{ticks: 1, expect: {never_ran: Flee, keys: {$ammo: 3}}}]
  hurt again: [*hurt, {expect: {keys: {$ammo: 0}}}]
  in short ticks: {tick: 10ms, steps: [{answer: {Hurt: true, Flee: success}, wait: 995ms, expect: {running: wait}}, {ticks: 1, expect: {succeeded: wait}}]}
`
	cast := castOf(t, guard)
	if said := play(cast, shared); said != "" {
		t.Error(said)
	}
	shouts := 0
	for seed := range 16 {
		text := fmt.Sprintf("seed: %d\n", seed) + oneCase("{answer: {move_to: success}, send: alarm, ticks: 2, expect: {running: Shout}}")
		said := play(cast, text)
		if said == "" {
			shouts++
		}
		if again := play(cast, text); again != said {
			t.Errorf("seed %d gave\n%s\nand then\n%s", seed, said, again)
		}
	}
	if shouts == 0 || shouts == 16 {
		t.Errorf("%d seeds of 16 chose Shout", shouts)
	}
}

var slips = func() map[string]string {
	expecting := func(what string) string { return oneCase("{ticks: 1, expect: {" + what + "}}") }
	doing := func(step string) string { return oneCase("{" + step + "}, {ticks: 1, expect: {state: calm}}") }
	many := func(count int, format string) string {
		var out strings.Builder
		for i := range count {
			fmt.Fprintf(&out, format, i)
		}
		return out.String()
	}
	return map[string]string{
		expecting("never_ran: Flea"):         `t.aitest:1:45: the behaviour has no node "Flea"; did you mean "Flee"?`,
		expecting("started: {move_too: 0}"):  `did you mean "move_to"?`,
		expecting("never_ran: alrt/move_to"): `did you mean "alert/move_to"?`,
		expecting("never_ran: alert/Flee"):   `no node "alert/Flee"`,
		expecting("never_ran: Hurt"):         "is a condition",
		expecting("not_running: Hunger"):     "is read and never runs",
		expecting("never_ran: patrol"):       "lies inside formation",
		expecting("state: clam"):             `did you mean "calm"?`,
		expecting("state: Flee"):             "use one of: alert, calm",
		expecting("keys: {$amo: 1}"):         `did you mean "$ammo"?`,
		expecting("keys: {$own: 1}"):         "no key $own",
		expecting("keys: {$ammo: }"):         "has no value here",
		expecting("keys: {}"):                "keys is empty",
		expecting("never_ran: []"):           "never_ran is empty",
		expecting("never_ran: "):             "never_ran is empty",
		expecting("runing: Flee"):            `did you mean "running"?`,
		expecting("status: paused"):          "use running, success or failure",
		expecting("started: {Eat: -1}"):      "use zero or more",
		expecting("ticks: 1"):                "does not belong under expect",
		expecting(""):                        "expect is empty",

		doing("answer: {Hrut: true}"):       `did you mean "Hurt"?`,
		doing("answer: {Hurt: running}"):    "use true or false",
		doing("answer: {Flee: 0.5}"):        "use running, success or failure",
		doing("answer: {Hunger: lots}"):     "use a number",
		doing("answer: {Hunger: 0,5}"):      `no leaf "5"`,
		doing("answer: {wait: success}"):    "takes no answer",
		doing("set: {$ammo: 1.5}"):          "use a whole number",
		doing("set: {$foe: player}"):        "use a number to stand for an entity",
		doing("set: {$spot: [1]}"):          "give [x, y]",
		doing("set: {$word: $ammo}"):        "not a key",
		doing("clear: $fo"):                 `did you mean "$foe"?`,
		doing("send: alram"):                `did you mean "alarm"?`,
		doing("send: {clear: 1}"):           "send its name alone",
		doing("tick: 3"):                    `did you mean "ticks"?`,
		doing("ticks: 0"):                   "use 1 or more",
		doing("wait: -1s"):                  "use more than zero",
		doing("ticks: 1, ticks: 2"):         "given twice",
		doing("ticks: 1, wait: 1s"):         "begin a new step",
		doing("ticks: 1, send: alarm"):      "begin a new step",
		doing("running: Flee"):              "belongs under expect",
		doing("expect: {never_ran: Flee}"):  "nothing has run yet",
		doing("ticks: 9223372036854775807"): "more than 100000 ticks",
		doing("wait: 2000000h"):             "more than 100000 ticks",

		"":                           "has no cases",
		"cases:":                     "cases is empty",
		"case: {}":                   `did you mean "cases"?`,
		"cases: {it: {ticks: 1}}":    "begin each with a dash",
		"cases: {it: {seed: 1}}":     "expects nothing",
		oneCase("{ticks: 1}"):        "expects nothing",
		"format: 2\nnew: 1":          "upgrade ebimiso",
		"tick: 0\n" + expecting("x"): "tick is 0s",

		"cases:\n" + many(1001, "  c%d: []\n"):                                    "more than 1000 cases",
		oneCase(many(10_001, "{ticks: 1%d},")):                                    "more than 10000 steps",
		"cases:\n" + many(11, "  c%d: [{ticks: 99999, expect: {state: calm}}]\n"): "the file runs more than 1000000 ticks",
	}
}()

func TestASlipIsAnErrorAndNeverAPass(t *testing.T) {
	cast := castOf(t, guard)
	for text, want := range slips {
		if said := play(cast, text); !strings.HasPrefix(said, "ERROR t.aitest:") || !strings.Contains(said, want) {
			t.Errorf("%.200s\ngave %.300s\nwant %s", text, said, want)
		}
	}
	large := castOf(t, "root: {sequence: ["+strings.Repeat("Walk, ", 1000)+"]}")
	if said := play(large, oneCase("{ticks: 60000, expect: {running: Walk}}")); !strings.Contains(said, "for a behaviour of 1001 nodes") {
		t.Error(said)
	}
}

func FuzzFile(f *testing.F) {
	for text := range slips {
		if len(text) < 200 {
			f.Add(text)
		}
	}
	f.Add("before: &a [{set: {$mood: [a, {b: c}], $route: [[1, 2]]}, send: [clear, {alarm: [1, 2]}], ticks: 2}]\n" +
		"cases: {it: {seed: 3, steps: [*a, {answer: {Hurt: true}, wait: 1s, expect: {started: {Flee: 1}, keys: {$foe: 2}}}]}}")
	cast := castOf(f, guard)
	f.Fuzz(func(t *testing.T, text string) {
		file := testfile.Read("t.aitest", []byte(text))
		cases := file.Bind(cast)
		if (len(cases) == 0) != (file.Problems.Err() != nil) {
			t.Fatalf("%d cases, with the errors %v", len(cases), file.Problems)
		}
		for _, c := range cases {
			if failure := c.Run(); failure != nil && (failure.Misses[0].Place.Line == 0 || strings.Contains(failure.Misses.Error(), "panicked")) {
				t.Fatal(failure.Misses)
			}
		}
	})
}

// BenchmarkTick gives the cost of a case's tick, from which the limits follow.
func BenchmarkTick(b *testing.B) {
	cast := castOf(b, guard)
	for b.Loop() {
		play(cast, oneCase("{ticks: 1000, expect: {state: calm}}"))
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*1000*len(cast.Outline)), "ns/node-tick")
}
