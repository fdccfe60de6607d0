package learn_test

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// mixedGraphs has a learner with its own table and one that shares, both with options that take time.
func mixedGraphs(t *testing.T) []*ai.Graph {
	noise := ai.Isolated(ai.Measure("Noise", func(c *ai.Context) float64 { return c.Rand().Float64() }))
	node := learn.Learner(working("quick", time.Second, 1), working("slow", 3*time.Second, 4)).
		Observe(learn.Binned("luck", noise, 0.5)).RewardPerSecond(noise).Explore(0.5)
	return []*ai.Graph{ai.MustCompile("loner", node), compile(t, node.Shared("pack"))}
}

func newPack(t *testing.T, graphs []*ai.Graph, agents, workers int) *systems.Behaviours {
	ecs := donburi.NewWorld()
	for i := range agents {
		components.Behaviour.Get(ecs.Entry(ecs.Create(components.Behaviour))).Graph = graphs[i%len(graphs)]
	}
	return systems.NewBehaviours(ecs, systems.Options{Seed: 7, Workers: workers, OnFault: func(f *ai.Fault) { t.Error(f) }})
}

// playOn returns a save after some more frames.
func playOn(brains *systems.Behaviours) []byte {
	for range 23 {
		brains.Update(time.Second / 2)
	}
	return must(brains.Save(nil))
}

func packTable(brains *systems.Behaviours) []byte {
	tables, _ := world.Find[*learn.Tables](brains.World())
	return tables.Table("pack").Encode()
}

func TestLearningGoesOnAlikeAfterALoadOrARestore(t *testing.T) {
	graphs := mixedGraphs(t)
	brains := newPack(t, graphs, 6, 0)
	save, table := playOn(brains), packTable(brains)
	var snapshot systems.Snapshot
	if err := brains.Snapshot(&snapshot); err != nil {
		t.Fatal(err)
	}
	want := playOn(brains)
	if bytes.Equal(table, packTable(brains)) {
		t.Fatal("the pack learned nothing")
	}
	for range 2 {
		if restarts := must(brains.Restore(&snapshot, nil)); len(restarts) > 0 || !bytes.Equal(table, packTable(brains)) || !bytes.Equal(playOn(brains), want) {
			t.Errorf("the game differs after a restore, which restarted %v", restarts)
		}
	}
	loaded := newPack(t, graphs, 6, 0)
	if restarts := must(loaded.Load(save, nil)); len(restarts) > 0 || !bytes.Equal(table, packTable(loaded)) || !bytes.Equal(playOn(loaded), want) {
		t.Errorf("the game differs after a load, which restarted %v", restarts)
	}
}

func TestAnyNumberOfWorkersLearnsTheSame(t *testing.T) {
	graphs := mixedGraphs(t)
	want := playOn(newPack(t, graphs, 600, 0))
	for _, workers := range []int{1, 4} {
		if !bytes.Equal(playOn(newPack(t, graphs, 600, workers)), want) {
			t.Errorf("the save differs with %d workers", workers)
		}
	}
}

func TestWhatOneLearnsItsKindKnows(t *testing.T) {
	tables, node := new(learn.Tables), learn.Learner(learn.Option(earning("A", 3)).Final())
	rt := newRuntime(t, 1, tables)
	rt.NewInstance(compile(t, node.Shared("goblins"))).Update(time.Second)
	wantValues(t, learn.TableOf(rt.NewInstance(ai.MustCompile("chief", node.Shared("goblins"))), "").Values(), 3)
	wantValues(t, learn.TableOf(rt.NewInstance(compile(t, node.Shared("orcs"))), "").Values(), 0)
	wantValues(t, learn.TableOf(rt.NewInstance(compile(t, node)), "").Values(), 0)
	if tables.Table("orcs") != nil {
		t.Error("a look at a table made it")
	}
}

func TestLearnersThatDifferDoNotSpoilASharedTable(t *testing.T) {
	rt, a, b := newRuntime(t, 1, new(learn.Tables)), learn.Option(earning("A", 3)).Final(), learn.Option(earning("B", 5)).Final()
	first := rt.NewInstance(ai.MustCompile("first", learn.Learner(a, b).Shared("kind")))
	second := rt.NewInstance(ai.MustCompile("second", learn.Learner(a).Shared("kind")))
	for range 5 {
		rt.Update(time.Second)
	}
	wantValues(t, append(learn.TableOf(first, "").Values(), learn.TableOf(second, "").Values()...), 3, 5, 3)
}

func TestWithNoTablesEachLearnsAloneAndSaysSo(t *testing.T) {
	var log strings.Builder
	rt := ai.NewRuntime(ai.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	agent := rt.NewInstance(compile(t, learn.Learner(learn.Option(earning("A", 3)).Final()).Shared("kind")))
	step(agent, 3, time.Second)
	if wantValues(t, learn.TableOf(agent, "").Values(), 3); strings.Count(log.String(), "add a *learn.Tables") != 1 {
		t.Errorf("the log has %q", &log)
	}
}

func idling(names ...string) learn.LearnerNode {
	var options []learn.Alternative
	for _, name := range names {
		options = append(options, learn.Option(ai.Named(name, bt.Idle())))
	}
	return learn.Learner(options...).Frozen()
}

func TestAnEditKeepsWhatStillFits(t *testing.T) {
	f := ai.Number(level)
	light, near := learn.Whether("lit", isLit), learn.Binned("near", f, 10)
	file := inMemory(tableText(`{"name":"lit"},{"name":"near","edges":[10]}`, `"a","b"`, `
		{"bins":[0,0],"values":[1,2],"tries":[1,2]}, {"bins":[0,1],"values":[3,4],"tries":[1,1]},
		{"bins":[1,0],"values":[5,6],"tries":[3,1]}, {"bins":[1,1],"values":[7,0],"tries":[1,0]}`))
	for name, test := range map[string]struct {
		node learn.LearnerNode
		bins []int
		want []float64
	}{
		"options come, go and move":    {idling("c", "b").Observe(light, near), []int{1, 0}, []float64{0, 6}},
		"observations move":            {idling("a", "b").Observe(near, light), []int{1, 0}, []float64{3, 4}},
		"an observation comes":         {idling("a", "b").Observe(light, learn.Numbered("room", f, 3), near), []int{1, 2, 0}, []float64{5, 6}},
		"an observation goes":          {idling("a", "b").Observe(near), []int{0}, []float64{4, 4}},
		"untried values do not count":  {idling("a", "b").Observe(near), []int{1}, []float64{5, 4}},
		"a bin is split":               {idling("a", "b").Observe(light, learn.Binned("near", f, 5, 10)), []int{0, 1}, []float64{1, 2}},
		"an edge moves":                {idling("a", "b").Observe(light, learn.Binned("near", f, 12)), []int{0, 0}, []float64{1, 2}},
		"edges become a count":         {idling("a", "b").Observe(light, learn.Numbered("near", f, 20)), []int{0, 10}, []float64{3, 4}},
		"a perception becomes numbers": {idling("a", "b").Observe(learn.Numbered("lit", f, 2), near), []int{1, 0}, []float64{4, 4}},
	} {
		for _, shared := range []string{"", "kind"} {
			t.Run(name+"/"+shared, func(t *testing.T) {
				rt := newRuntime(t, 1, new(learn.Tables))
				// One episode gives the agent a table of its own. It earns 6, which is the value that it had.
				before := learn.Learner(learn.Option(ai.Named("a", bt.Idle())).When(ai.Not(isLit)), learn.Option(ai.Named("b", bt.Idle())))
				agent := rt.NewInstance(compile(t, before.Observe(light, near).Table(file).Shared(shared).Discount(1).Explore(0).Until(ai.After(time.Second)).Reward(ai.Number(6))))
				lit.Set(agent, true)
				step(agent, 3, time.Second)
				edited := compile(t, test.node.Shared(shared))
				rt.Reload(func(string) *ai.Graph { return edited })
				wantValues(t, learn.TableOf(agent, "").Values(test.bins...), test.want...)
				lit.Set(agent, false)
				agent.Update(time.Second)
				wantValues(t, learn.TableOf(agent, "").Values(test.bins...), test.want...)
			})
		}
	}
}

func TestNewNumbersOfACountAreUntried(t *testing.T) {
	file := inMemory(tableText(`{"name":"room","count":2}`, `"a"`, `{"bins":[1],"values":[5],"tries":[1]}`))
	table := learn.TableOf(newAgent(t, 1, idling("a").Observe(learn.Numbered("room", ai.Number(level), 3)).Table(file)), "")
	wantValues(t, append(table.Values(1), table.Values(2)...), 5, 0)
}

func TestTheRunningOptionFollowsAnEdit(t *testing.T) {
	starts := 0
	work := learn.Option(&ai.Action[struct{}]{
		Name: "Work", Start: func(*ai.Context, *struct{}) { starts++ },
		Update: func(*ai.Context, *struct{}) ai.Status { return ai.Running },
	}).When(isLit)
	paid := learn.Option(earning("Paid", 2)).When(ai.Not(isLit)).Final()
	rt := newRuntime(t, 1)
	agent := rt.NewInstance(compile(t, learn.Learner(paid, work)))
	agent.Update(time.Second)
	lit.Set(agent, true)
	for _, edit := range []learn.LearnerNode{learn.Learner(paid, work), learn.Learner(work, paid), learn.Learner(paid)} {
		g := compile(t, edit)
		rt.Reload(func(string) *ai.Graph { return g })
		step(agent, 2, time.Second)
	}
	if wantValues(t, learn.TableOf(agent, "").Values(), 2); starts != 1 {
		t.Errorf("the option started %d times", starts)
	}
}

func TestAShippedTableIsReloaded(t *testing.T) {
	for _, shared := range []string{"", "shared: kind,"} {
		shipped := func(value string) *fstest.MapFile {
			return &fstest.MapFile{Data: tableText(``, `"give_reward","idle"`, `{"bins":[],"values":[1,`+value+`],"tries":[1,1]}`)}
		}
		behaviour := func(more string) *fstest.MapFile {
			return &fstest.MapFile{Data: []byte("root: {" + shared + more + "table: npc.qtable, explore: 0, rate: 1, learner: [{do: {give_reward: 9}, final: true}, {do: idle}]}")}
		}
		folder, lib := fstest.MapFS{"npc.yaml": behaviour(""), "npc.qtable": shipped("-1")}, systems.NewLibrary()
		if report := lib.Load(folder); len(report.Problems) > 0 {
			t.Fatal(report.Problems)
		}
		rt := newRuntime(t, 1, new(learn.Tables))
		agent := rt.NewInstance(must(lib.Graph("npc")))
		agent.Update(time.Second)
		reload := func() []float64 {
			if err := lib.Reload().Err(); err != nil {
				t.Fatal(err)
			}
			rt.Reload(func(id string) *ai.Graph { return must(lib.Graph(id)) })
			agent.Update(time.Second)
			return learn.TableOf(agent, "").Values()
		}
		folder["npc.yaml"] = behaviour("frozen: true,")
		wantValues(t, reload(), 9, -1)
		folder["npc.qtable"] = shipped("-2")
		wantValues(t, reload(), 1, -2)
		folder["npc.qtable"] = shipped("oops")
		if err := lib.Reload().Err(); err == nil || !strings.Contains(err.Error(), "npc.yaml:1:") || !strings.Contains(err.Error(), "npc.qtable: line 1 is not JSON") {
			t.Errorf("a broken table gave %v", err)
		}
	}
}

func TestDoubtfulLearnersDrawAWarning(t *testing.T) {
	for want, root := range map[string]string{
		"several options are called wait": "{learner: [{do: {wait: 1s}}, {do: {wait: 2s}}]}",
		"only what still fits is kept":    "{learner: [{do: idle}], table: a.qtable}",
	} {
		report := systems.NewLibrary().Load(fstest.MapFS{"npc.yaml": {Data: []byte("root: " + root)}, "a.qtable": {Data: tableText(``, `"a"`, ``)}})
		if report.Err() != nil || !slices.ContainsFunc(report.Problems, func(p ai.Problem) bool { return strings.Contains(p.Message, want) }) {
			t.Errorf("got %v, want a warning with %q", report.Problems, want)
		}
	}
}
