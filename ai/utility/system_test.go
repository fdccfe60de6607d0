package utility_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

const tick = testkit.Step

type (
	stage = *aitest.Stage
	plays = []testkit.Play
)

func newAgent(root ai.Node) *ai.Instance {
	return ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { panic(f) }}).NewInstance(ai.MustCompile("test", root))
}

// option runs an endless action, with a script of scores.
func option(s stage, name string, scores ...float64) utility.Entry {
	return utility.Option(s.Factor(name+"Score", scores...), s.Action(name, "R"))
}

func TestChoosing(t *testing.T) {
	rivals := func(s stage) utility.SystemNode {
		return utility.System(option(s, "A", 0.5), option(s, "B", 0.5, 0.64, 0.66, 0.4, 0.38))
	}
	testkit.Check(t, plays{
		{Name: "ties and the default inertia", Root: func(s stage) ai.Node { return rivals(s) },
			Want: "running A | running A | running B !A | running B | running A !B"},
		{Name: "no inertia", Root: func(s stage) ai.Node { return rivals(s).Inertia(1) }, Want: "running A | running B !A | running B | running A !B"},
		{Name: "inertia from a key", Root: func(s stage) ai.Node { return rivals(s).InertiaFrom(testkit.Level) }, Want: "running A | running B !A | running A !B"},
		{Name: "the old stops before the new starts", Hooks: true, Root: func(s stage) ai.Node { return rivals(s).Inertia(1) },
			Want: "start A, update A | stop A interrupted, start B, update B"},
		{Name: "the product is not clamped", Want: "running B | running B", Root: func(s stage) ai.Node {
			return utility.System(option(s, "A", 0, 7), option(s, "B", 0.9))
		}},
		{Name: "zero counts by default", Want: "running A", Root: func(s stage) ai.Node { return utility.System(option(s, "A", -1), option(s, "B", 0)) }},
		{Name: "the threshold is met with inertia", Want: "running | running A | running A | running !A", Root: func(s stage) ai.Node {
			return utility.System(option(s, "A", 0.4, 0.5, 0.4, 0.3)).ThresholdFrom(testkit.Level)
		}},
		{Name: "an exit", Want: "running A | failure !A", Root: func(s stage) ai.Node {
			return utility.System(option(s, "A", 0.5), utility.Exit(s.Factor("X", 0, 1), ai.Failure))
		}},
		{Name: "final", Want: "running A | failure A | success A", Root: func(s stage) ai.Node {
			return utility.System(utility.Option(ai.Number(1), s.Action("A", "RFS")).Final())
		}},
		{Name: "a finished option loses its inertia", Want: "running A | running A | running B", Root: func(s stage) ai.Node {
			return utility.System(utility.Option(ai.Number(0.5), s.Action("A", "RS")), option(s, "B", 0, 0.6))
		}},
	})
}

func TestBuckets(t *testing.T) {
	trap := utility.Option(ai.Measure("Trap", func(*ai.Context) float64 { panic("scored") }), bt.Idle())
	testkit.Check(t, plays{
		{Name: "one above its threshold ends the search", Want: "running A", Root: func(s stage) ai.Node {
			return utility.System(utility.Bucket(option(s, "A", 0.3)).Threshold(0.2), trap)
		}},
		{Name: "one at its threshold counts but does not", Want: "running B | running A !B", Root: func(s stage) ai.Node {
			return utility.System(utility.Bucket(option(s, "A", 0.5)).ThresholdFrom(testkit.Level), option(s, "B", 0.6, 0.1))
		}},
		{Name: "one with no winner is passed over", Want: "running B", Root: func(s stage) ai.Node {
			return utility.System(utility.Bucket(option(s, "A", 0.4)).Threshold(0.5), option(s, "B", 0.1))
		}},
		{Name: "an earlier, higher entry still wins", Want: "running A", Root: func(s stage) ai.Node {
			return utility.System(option(s, "A", 0.9), utility.Bucket(option(s, "B", 0.8)), trap)
		}},
		{Name: "the search ends even if the bucket does not count", Want: "running", Root: func(s stage) ai.Node {
			return utility.System(utility.Bucket(option(s, "A", 0.3)), trap).Threshold(0.5)
		}},
		{Name: "only the list that holds it ends", Want: "running B", Root: func(s stage) ai.Node {
			return utility.System(utility.Bucket(utility.Bucket(option(s, "A", 0.5)), trap).Threshold(0.5), option(s, "B", 0.6))
		}},
		{Name: "inertia is not inherited", Want: "running A | running A | running B !A", Root: func(s stage) ai.Node {
			return utility.System(utility.Bucket(option(s, "A", 0.5), option(s, "B", 0, 0.6, 0.7))).Inertia(5)
		}},
		{Name: "its score is without its own inertia", Want: "running B | running B | running A !B", Root: func(s stage) ai.Node {
			return utility.System(option(s, "A", 0, 0.6, 0.7), utility.Bucket(option(s, "B", 0.5)).Inertia(5))
		}},
		{Name: "it is running while anything in it is", Want: "running B | running C !B", Root: func(s stage) ai.Node {
			return utility.System(option(s, "A", 0, 0.6), utility.Bucket(option(s, "B", 0.5), option(s, "C", 0, 0.5)).InertiaFrom(testkit.Level))
		}},
	})
}

func TestAgainstDithering(t *testing.T) {
	failing := func(s stage) utility.Entry { return utility.Option(ai.Number(1), s.Action("A", "SFR")) }
	const committed, retried = "running A | running A | running B !A", "running A | running A | running B | running A !B"
	testkit.Check(t, plays{
		{Name: "commit", Want: committed, Root: func(s stage) ai.Node { return utility.System(option(s, "A", 1, 0).Commit(2*tick), option(s, "B", 0.5)) }},
		{Name: "commit from a key", Want: committed, Root: func(s stage) ai.Node {
			return utility.System(option(s, "A", 1, 0).CommitFrom(testkit.Patience), option(s, "B", 0.5))
		}},
		{Name: "commit holds within its own bucket", Want: committed, Root: func(s stage) ai.Node {
			return utility.System(utility.Bucket(option(s, "A", 1, 0).Commit(2*tick), option(s, "B", 0.5)))
		}},
		{Name: "commit holds when nothing counts", Want: "running A | running A | running !A", Root: func(s stage) ai.Node {
			return utility.System(option(s, "A", 1, 0).Commit(2 * tick)).Threshold(0.5)
		}},
		{Name: "commit ends with the option", Want: "running A | running B", Root: func(s stage) ai.Node {
			return utility.System(utility.Option(s.Factor("F", 1, 0), s.Action("A", "S")).Commit(time.Hour), option(s, "B", 0.5))
		}},
		{Name: "retry", Want: retried, Root: func(s stage) ai.Node { return utility.System(failing(s).Retry(2*tick), option(s, "B", 0.5)) }},
		{Name: "retry from a key", Want: retried, Root: func(s stage) ai.Node {
			return utility.System(failing(s).RetryFrom(testkit.Patience), option(s, "B", 0.5))
		}},
		{Name: "every", Want: committed + " | running B | running A !B", Root: func(s stage) ai.Node {
			return utility.System(option(s, "A", 1, 0, 0, 1), option(s, "B", 0.5)).EveryFrom(testkit.Patience)
		}},
		{Name: "every scores when the choice finishes", Want: "running A | running A | running B", Root: func(s stage) ai.Node {
			return utility.System(utility.Option(s.Factor("F", 1, 0), s.Action("A", "RS")), option(s, "B", 0.5)).Every(time.Hour)
		}},
	})
}

func TestJitteringNeedsDoNotDitherAndAnEmergencyWinsAtOnce(t *testing.T) {
	const frames = 600
	r := rand.New(rand.NewPCG(1, 2))
	var hunger, thirst []float64
	for range frames {
		hunger, thirst = append(hunger, 0.75+r.Float64()/10), append(thirst, 0.75+r.Float64()/10)
	}
	for _, test := range []struct {
		inertia     float64
		commit      time.Duration
		least, most int
	}{{1, 0, 200, frames}, {utility.DefaultInertia, 0, 0, 0}, {1, 50 * tick, 5, frames / 50}} {
		var s aitest.Stage
		agent := newAgent(utility.System(
			utility.Bucket(option(&s, "Flee", append(make([]float64, frames), 0.6)...)).Threshold(0.5),
			option(&s, "Eat", hunger...).Commit(test.commit),
			option(&s, "Drink", thirst...).Commit(test.commit),
		).Inertia(test.inertia))
		switches := 0
		for range frames {
			switches += len(s.Next(agent.Update(tick)).Interrupted)
		}
		if switches < test.least || switches > test.most {
			t.Errorf("%+v: %d switches", test, switches)
		}
		if frame := s.Next(agent.Update(tick)); !slices.Equal(frame.Ticked, []string{"Flee"}) {
			t.Errorf("%+v: in an emergency, %v", test, frame)
		}
	}
}

func TestAnIdleSystemPicksUpARisingScore(t *testing.T) {
	testkit.Check(t, plays{{
		Name: "from a key, while asleep", Want: "running | running | running | running A",
		Before: map[int]func(*ai.Instance){3: func(in *ai.Instance) { testkit.Level.Set(in, 0.9) }},
		Root: func(s stage) ai.Node {
			return utility.System(utility.Option(ai.Number(testkit.Level), s.Action("A", "R"))).Threshold(0.6)
		},
	}})
}

func TestBetterFoodWinsOnlyBeyondInertia(t *testing.T) {
	food := map[ai.Entity]float64{}
	var calls []string
	note := func(call string, c *ai.Context) { calls = append(calls, fmt.Sprint(call, testkit.Target.Get(c))) }
	inSight := ai.List("Food", func(_ *ai.Context, list []ai.Entity) []ai.Entity {
		return slices.DeleteFunc(append(list, 1, 2), func(e ai.Entity) bool { return food[e] == 0 })
	})
	eat := ai.Action[struct{}]{
		Start:  func(c *ai.Context, _ *struct{}) { note("claim ", c) },
		Update: func(c *ai.Context, _ *struct{}) ai.Status { note("eat ", c); return ai.Running },
		Stop:   func(c *ai.Context, _ *struct{}, _ ai.Outcome) { note("free ", c) },
	}
	taste := ai.Measure("Taste", func(c *ai.Context) float64 { return food[testkit.Target.Get(c)] })
	agent := newAgent(utility.System(utility.Option(utility.Min(taste, taste), eat).Over(inSight, testkit.Target)))
	for _, step := range []struct {
		first, second float64
		want          string
	}{
		{0, 0, "[]"}, {0.5, 0.5, "[claim 1 eat 1]"}, {0.5, 0.6, "[eat 1]"}, {0.5, 0.7, "[free 1 claim 2 eat 2]"},
		{0.8, 0.7, "[eat 2]"}, {0.1, 0, "[free 2 claim 1 eat 1]"}, {0, 0, "[free 1]"},
	} {
		food[1], food[2], calls = step.first, step.second, nil
		if agent.Update(tick); fmt.Sprint(calls) != step.want {
			t.Fatalf("%+v: got %v", step, calls)
		}
	}
}

func TestScores(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(bt.Sequence(ai.Named("mood", utility.System(
		utility.Option(ai.Number(0.2), ai.Named("nap", bt.Idle())),
		utility.Bucket(option(&s, "Flee", 0, 0.9)).Threshold(0.5),
		utility.Exit(ai.Number(0.1), ai.Success),
	))))
	for _, want := range []string{
		"[{nap 0 false false false} {Flee 0 false false false} {finish 0 false false false}]",
		"[{nap 0.2 true true true} {Flee 0 true false false} {finish 0.1 true false false}]",
		"[{nap 0.2 true false false} {Flee 0.9 true true true} {finish 0 false false false}]",
	} {
		for _, system := range []string{"", "mood", "test/sequence/mood", "sequence/mood"} {
			if got := fmt.Sprint(utility.Scores(agent, system)); got != want {
				t.Errorf("the scores of %q are %s, want %s", system, got, want)
			}
		}
		s.Run(agent, 1, tick)
	}
	if scores := utility.Scores(agent, "nap"); scores != nil {
		t.Errorf("a node that is no system has the scores %v", scores)
	}
}

func TestScoresTellTheChoiceAfterItHasFinished(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(utility.System(utility.Option(s.Factor("F", 1, 0), bt.Succeed())).Threshold(0.5))
	for _, chosen := range []bool{true, false} {
		s.Run(agent, 1, tick)
		if score := utility.Scores(agent, "")[0]; score.Running || score.Chosen != chosen {
			t.Errorf("got %+v, want Chosen to be %v", score, chosen)
		}
	}
}

func TestAListenerIsToldOfEveryFactorAndTheChoice(t *testing.T) {
	near := utility.Variable(ai.Number(25), 100, 0)
	agent := newAgent(utility.System(utility.Option(near, bt.Idle()), utility.Option(utility.Linear(near, -1, 1), bt.Fail())))
	var told []string
	agent.Watch(func(change ai.Change) {
		if change.Type == ai.Scored || change.Type == ai.Chose {
			told = append(told, fmt.Sprint(change.Node.Path()[len("test/"):], " ", change.Value, change.Text))
		}
	})
	agent.Update(tick)
	if want := []string{
		"utility/variable/number 25", "utility/variable 0.75",
		"utility/linear/variable/number 25", "utility/linear/variable 0.75", "utility/linear 0.25", "utility 0.75idle at 0.75",
	}; !slices.Equal(told, want) {
		t.Errorf("got %q\nwant %q", told, want)
	}
}

func TestBadDefinitions(t *testing.T) {
	x, do := ai.Number(1), bt.Idle()
	option, targets := utility.Option(x, do), ai.List("None", func(*ai.Context, []ai.Entity) []ai.Entity { return nil })
	scored := func(f ai.Factor) ai.Node { return utility.System(utility.Option(f, do)) }
	testkit.CheckRefused(t, map[string]ai.Node{
		"bad/utility: the list is empty":            utility.System(),
		"a bucket is empty":                         utility.System(utility.Bucket()),
		"a bucket takes only threshold and inertia": utility.System(utility.Bucket(option).Final()),
		"exactly one of do, finish and bucket":      utility.System(utility.Option(x, nil)),
		"an entry has no score":                     utility.System(utility.Option(nil, do)),
		"inertia and threshold belong to a bucket":  utility.System(option.Inertia(2)),
		"an exit takes no final":                    utility.System(utility.Exit(x, ai.Success).Commit(tick)),
		"finish is running":                         utility.System(utility.Exit(x, ai.Running)),
		"over and into go together":                 utility.System(option.Over(targets, ai.Key[ai.Entity]{})),
		"inertia is -1; use zero or more":           utility.System(option).Inertia(-1),
		"threshold is NaN":                          utility.System(utility.Bucket(option).Threshold(nan)),
		"every is -1s":                              utility.System(option).Every(-time.Second),
		"commit is -1s":                             utility.System(option.Commit(-time.Second)),
		"retry is -1s":                              utility.System(option.Retry(-time.Second)),
		"range is from 3 to 3":                      scored(utility.Variable(x, 3, 3)),
		"slope is NaN":                              scored(utility.Linear(x, nan, 0)),
		"bad/utility/sigmoid: a node is missing":    scored(utility.Sigmoid(nil, 1, 0)),
		"bad/utility/variable: a node is missing":   scored(utility.Manual(nil)),
		"through is empty":                          scored(utility.Points(x)),
		"the point at x = 0 comes after x = 1":      scored(utility.Points(x, ai.Vec2{X: 1}, ai.Vec2{})),
		"is NaN; use a finite number":               scored(utility.Points(x, ai.Vec2{X: nan})),
		"bad/utility/own: its function is nil":      scored(utility.Curve("own", nil, x)),
		"bad/utility/min: the list is empty":        scored(utility.Min()),
		"there are 1 weights for 2 factors":         scored(utility.Weighted([]float64{1}, x, x)),
		"weights is -1":                             scored(utility.Weighted([]float64{-1}, x)),
		"every weight is 0":                         scored(utility.Weighted([]float64{0}, x)),
		"a factor is a number, but this is string":  scored(ai.Number(ai.NewKey[string]("name").Any())),
	})
}
