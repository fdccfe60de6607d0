package learn_test

import (
	"bytes"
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
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
)

var (
	level = ai.NewKey[float64]("level")
	lit   = ai.NewKey[bool]("lit")
	isLit = ai.Equals(lit, ai.Const(true))
)

// working is an option that gives its reward after some time.
func working(name string, d time.Duration, amount float64) learn.Alternative {
	return learn.Option(ai.Named(name, bt.Sequence(bt.Wait(d), earning("Pay", amount))))
}

func TestARewardIsDiscountedByTheSecondsBeforeIt(t *testing.T) {
	for _, dt := range []time.Duration{time.Second, time.Second / 50} {
		agent := newAgent(t, 1, learn.Learner(working("quick", time.Second, 4).Final(), working("slow", 3*time.Second, 8).Final()).Discount(0.5))
		step(agent, int(20*time.Second/dt), dt)
		wantValues(t, learn.TableOf(agent, "").Values(), 2, 1)
	}
}

func TestTheFutureIsDiscountedByHowLongAnOptionTook(t *testing.T) {
	// An option is chosen again one tick after it ends. So quick pays 1 in every 2 seconds, and slow pays 2 in every 8.
	agent := newAgent(t, 1, learn.Learner(working("quick", time.Second, 1), working("slow", 7*time.Second, 2)).Rate(1).Explore(0.5))
	step(agent, 5000, time.Second)
	quick := 0.9 / (1 - 0.9*0.9)
	wantValues(t, learn.TableOf(agent, "").Values(), quick, 2*math.Pow(0.9, 7)+math.Pow(0.9, 8)*quick)
}

func TestTheWaysToPayAFactor(t *testing.T) {
	node, f := learn.Learner(learn.Option(bt.Wait(2*time.Second)).Final()).Discount(0.5), ai.Number(level)
	// The level is 4 for the first second and 6 for the next.
	for name, test := range map[string]struct {
		node          learn.LearnerNode
		value, reward float64
	}{
		"at the end": {node.Reward(f), 6 * 0.25, 6},
		"on change":  {node.RewardOnChange(f), 2 * 0.5, 2},
		"per second": {node.RewardPerSecond(f), (4*0.5 + 6*0.25) / math.Ln2, 10},
	} {
		for _, perSecond := range []int{1, 50} {
			t.Run(fmt.Sprint(name, perSecond), func(t *testing.T) {
				agent, dt := newAgent(t, 1, test.node), time.Second/time.Duration(perSecond)
				level.Set(agent, 4)
				step(agent, perSecond, dt)
				level.Set(agent, 6)
				step(agent, perSecond+1, dt)
				wantValues(t, append(learn.TableOf(agent, "").Values(), statsOf(agent).LastEpisode), test.value, test.reward)
			})
		}
	}
}

func TestARewardThatIsNoNumberSpoilsNothing(t *testing.T) {
	var log strings.Builder
	rt := ai.NewRuntime(ai.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	agent := rt.NewInstance(compile(t, learn.Learner(learn.Option(earning("A", 1)).Final()).Reward(ai.Number(level))))
	level.Set(agent, math.NaN())
	step(agent, 3, time.Second)
	if wantValues(t, learn.TableOf(agent, "").Values(), 1); !strings.Contains(log.String(), "not a finite number") {
		t.Errorf("the log has %q", &log)
	}
	defer func() {
		if recover() == nil {
			t.Error("an infinite reward was taken")
		}
	}()
	learn.Reward(agent, math.Inf(1))
}

func TestEachStateHasItsOwnValues(t *testing.T) {
	agent := newAgent(t, 1, learn.Learner(learn.Option(learn.GiveReward(ai.Number(level))).Final()).Observe(
		learn.Whether("lit", isLit), learn.Binned("level", ai.Number(level), 10, 20), learn.Numbered("room", ai.Number(level), 12)))
	for _, visit := range []struct {
		lit   bool
		level float64
		bins  []int
	}{{false, -3, []int{0, 0, 0}}, {false, 9.5, []int{0, 0, 9}}, {true, 10, []int{1, 1, 10}}, {true, 1e300, []int{1, 2, 11}}} {
		lit.Set(agent, visit.lit)
		level.Set(agent, visit.level)
		agent.Update(time.Second)
		wantValues(t, learn.TableOf(agent, "").Values(visit.bins...), visit.level)
	}
}

func TestAnOptionWhoseGuardIsFalseIsNeitherChosenNorCountedOn(t *testing.T) {
	table := inMemory(tableText(``, `"Rich","Poor"`, `{"bins":[],"values":[100,0],"tries":[5,0]}`))
	agent := newAgent(t, 1, learn.Learner(learn.Option(earning("Rich", 100)).When(isLit), learn.Option(earning("Poor", 1))).
		Table(table).Explore(1).Rate(1).Discount(0.5))
	step(agent, 50, time.Second)
	if wantValues(t, learn.TableOf(agent, "").Values(), 100, 2); statsOf(agent).Reward != 50 {
		t.Errorf("the stats are %+v", statsOf(agent))
	}
}

func TestTheLifeOfAnOption(t *testing.T) {
	for want, root := range map[string]func(s *aitest.Stage) ai.Node{
		// It waits for a guard, and does not ask again while the option runs.
		"running, running A, running A, running A, running": func(s *aitest.Stage) ai.Node {
			return learn.Learner(learn.Option(s.Action("A", "RRRF")).When(s.Perception("G", "FSF")))
		},
		// An option that is chosen again runs on, until another is.
		"running A, running A, running A, running A, running B !A": func(s *aitest.Stage) ai.Node {
			return learn.Learner(learn.Option(s.Action("A", "R")).When(s.Perception("G", "SSSF")), learn.Option(s.Action("B", "R"))).Every(2 * time.Second).Frozen()
		},
		"running A, running A, success !A": func(s *aitest.Stage) ai.Node {
			return learn.Learner(learn.Option(s.Action("A", "R"))).Until(s.Perception("Over", "FFS"))
		},
		"running A, failure A": func(s *aitest.Stage) ai.Node { return learn.Learner(learn.Option(s.Action("A", "RF")).Final()) },
	} {
		var stage aitest.Stage
		if got := strings.Join(stage.Run(newAgent(t, 1, root(&stage)), strings.Count(want, ",")+1, time.Second), ", "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAChoiceThatIsCutShort(t *testing.T) {
	node := learn.Learner(learn.Option(bt.Idle())).Discount(0.5).Rate(1).Shared("kind").
		Table(inMemory(tableText(``, `"idle"`, `{"bins":[],"values":[8],"tries":[1]}`)))
	for name, test := range map[string]struct {
		reward, want float64
		despawn      bool
	}{
		"teaches nothing if it earned nothing": {0, 8, false},
		"keeps its future if the agent lives":  {-2, (-2 + 8) * 0.5, false},
		"has no future if the agent is gone":   {-2, -2 * 0.5, true},
	} {
		t.Run(name, func(t *testing.T) {
			tables := new(learn.Tables)
			rt := newRuntime(t, 1, tables)
			agent := rt.NewInstance(compile(t, node))
			step(agent, 2, time.Second)
			if learn.Reward(agent, test.reward); test.despawn {
				rt.Detach(agent)
			} else {
				agent.Stop()
			}
			wantValues(t, tables.Table("kind").Values(), test.want)
		})
	}
}

func TestNestedLearnersBothGetAReward(t *testing.T) {
	inner := ai.Named("inner", learn.Learner(learn.Option(earning("A", 3)).Final()))
	agent := newAgent(t, 1, learn.Learner(learn.Option(inner).Final()))
	agent.Update(time.Second)
	for _, name := range []string{"", "inner", "npc/learner", "learner/inner"} {
		wantValues(t, learn.TableOf(agent, name).Values(), 3)
	}
	if _, ok := learn.StatsOf(agent, "other"); ok || learn.TableOf(agent, "other") != nil {
		t.Error("a learner was found by a name that it does not have")
	}
}

var threeWays = learn.Learner(learn.Option(earning("Low", -2)), learn.Option(earning("High", -1)), learn.Option(earning("Lowest", -3)))

func TestTrialsComeFromTheAgentsOwnStream(t *testing.T) {
	run := func(seed uint64, others int) learn.Stats {
		rt, g := newRuntime(t, seed), compile(t, threeWays.Explore(0.25))
		agent := rt.NewInstance(g)
		for range others {
			rt.NewInstance(g)
		}
		for range 2000 {
			rt.Update(time.Second)
		}
		return statsOf(agent)
	}
	alone := run(1, 0)
	if alone != run(1, 3) || alone == run(2, 0) || alone.Choices != 2000 || alone.Trials < 430 || alone.Trials > 570 {
		t.Errorf("alone %+v, in company %+v, from another seed %+v", alone, run(1, 3), run(2, 0))
	}
}

func TestAFrozenLearnerTakesTheBestThatWasTriedAndLearnsNothing(t *testing.T) {
	file := tableText(`{"name":"lit"}`, `"Low","High","Lowest"`, `{"bins":[1],"values":[-20,-10,0],"tries":[4,4,0]}`)
	agent := newAgent(t, 1, threeWays.Observe(learn.Whether("lit", isLit)).Table(inMemory(file)).Frozen())
	before := learn.TableOf(agent, "").Encode()
	step(agent, 10, time.Second) // nothing is known in the dark, so it takes the first
	lit.Set(agent, true)
	step(agent, 100, time.Second)
	if stats := statsOf(agent); stats.Reward != -120 || stats.Trials != 0 || !bytes.Equal(before, learn.TableOf(agent, "").Encode()) {
		t.Errorf("the stats are %+v, and the table is\n%s", stats, learn.TableOf(agent, "").Encode())
	}
}

func TestAnAgentSleepsWhileItsOptionWaits(t *testing.T) {
	asked := 0
	steady := ai.Passive(ai.Measure("Steady", func(*ai.Context) float64 { asked++; return 1 }))
	g := compile(t, learn.Learner(learn.Option(bt.Wait(10*time.Second))).RewardPerSecond(steady))
	run := func(watched bool) []byte {
		rt := newRuntime(t, 1)
		agent := rt.NewInstance(g)
		if watched {
			agent.Watch(func(ai.Change) {})
		}
		for range 1000 {
			rt.Update(time.Second / 10)
		}
		return learn.TableOf(agent, "").Encode()
	}
	if table := run(false); asked > 100 || !bytes.Equal(table, run(true)) {
		t.Errorf("the factor was read %d times, and gave\n%s\nwhere a watched agent has\n%s", asked, table, run(true))
	}
}

// busyLearner chooses in every tick, among three options in 24 states.
func busyLearner() learn.LearnerNode {
	noise := ai.Isolated(ai.Measure("Noise", func(c *ai.Context) float64 { return c.Rand().Float64() * 4 }))
	return threeWays.RewardPerSecond(noise).Observe(learn.Whether("lit", isLit), learn.Binned("near", noise, 1, 2), learn.Numbered("room", noise, 4))
}

func crowdOf(t testing.TB, node ai.Node, agents int) *ai.Runtime {
	rt, g := newRuntime(t, 1, new(learn.Tables)), compile(t, node)
	for range agents {
		rt.NewInstance(g)
	}
	rt.Update(time.Second)
	rt.Update(time.Second)
	return rt
}

func TestLearningAllocatesNothing(t *testing.T) {
	for _, node := range []ai.Node{busyLearner(), busyLearner().Shared("kind"), busyLearner().Frozen()} {
		rt := crowdOf(t, node, 20)
		if n := allocs.Steady(func() { rt.Update(time.Second) }); n != 0 {
			t.Errorf("a tick allocates %v times", n)
		}
	}
}

// An operation is one choice by each of 1,000 agents.
func BenchmarkLearner(b *testing.B) {
	for _, name := range []string{"own", "shared", "frozen"} {
		b.Run(name, func(b *testing.B) {
			rt := crowdOf(b, map[string]ai.Node{"own": busyLearner(), "shared": busyLearner().Shared("kind"), "frozen": busyLearner().Frozen()}[name], 1000)
			for b.Loop() {
				rt.Update(time.Second / 60)
			}
		})
	}
}

func TestBadLearnersAreRefused(t *testing.T) {
	f, huge := ai.Number(level), []learn.Observation{}
	for i := range 2000 {
		huge = append(huge, learn.Numbered(fmt.Sprint("n", i), f, math.MaxInt32))
	}
	for want, node := range map[string]ai.Node{
		"the list is empty":                     learn.Learner(),
		"a node is missing":                     learn.Learner(learn.Option(nil), learn.Option(nil)),
		"there are 257 options":                 learn.Learner(slices.Repeat([]learn.Alternative{learn.Option(bt.Idle())}, 257)...),
		"21846 states with 3 options make more": threeWays.Observe(learn.Numbered("a", f, 21846)),
		"more than 65536 values to learn":       threeWays.Observe(huge...),
		`two observations are named "a"`:        threeWays.Observe(learn.Whether("a", isLit), learn.Whether("a", isLit)),
		"has the edge 1 after 2":                threeWays.Observe(learn.Binned("a", f, 2, 1)),
		"use a finite number":                   threeWays.Observe(learn.Binned("a", f, math.NaN())),
		"has no bins":                           threeWays.Observe(learn.Binned("a", f)),
		"has a count of 1":                      threeWays.Observe(learn.Numbered("a", f, 1)),
		"needs either a perception":             threeWays.Observe(learn.Whether("a", nil)),
		"discount is 0":                         threeWays.Discount(0),
		"explore is 2; use 0 to 1":              threeWays.Explore(2),
		"no reward factor to pay":               threeWays.RewardOnChange(nil),
		"cannot read the table a.qtable":        threeWays.Table(inMemory(nil)),
	} {
		if _, err := ai.Compile("npc", node); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.300v, want %q", err, want)
		}
	}
	compile(t, threeWays.Observe(learn.Numbered("a", f, learn.MaxValues/3)))
}
