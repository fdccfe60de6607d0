package fuzzy_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fuzzy"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

const moods = `root:
  blend:
    - {score: 0.5, do: {wait: 300ms}}
    - score: 1
      do:
        fuzzy_machine:
          calm: {do: {wait: 1s}, transitions: [{to: wary, per: 5s}]}
          wary:
            transitions:
              - {to: angry, rate: 0.1}
              - to: calm
                rate:
                  rules: [if x is high then y is high]
                  inputs: {x: {value: intensity, sets: {high: {rising: [0, 2]}}}}
                  output: {high: {triangle: [0, 0.5, 1]}}
          angry: {do: idle}
`

func TestASteadyTickAllocatesNothing(t *testing.T) {
	rt := newRuntime(t)
	rt.NewInstance(load(t, moods))
	run(rt, 10)
	if count := allocs.Steady(func() { run(rt, 10) }); count > 0 {
		t.Errorf("ten ticks allocate %v times", count)
	}
}

func TestDegreesAreSavedAndRestored(t *testing.T) {
	graph, rt := load(t, moods), newRuntime(t)
	agent := rt.NewInstance(graph)
	run(rt, 7)
	save, err := rt.Save(func(e ai.Entity) uint64 { return uint64(e) })
	must(t, err)
	var snapshot ai.Snapshot
	must(t, rt.Snapshot(&snapshot))
	run(rt, 20)
	want := degreesOf(agent)
	for name, rewind := range map[string]func() ([]ai.Restart, error){
		"a restore": func() ([]ai.Restart, error) { return rt.Restore(&snapshot, nil) },
		"a load": func() ([]ai.Restart, error) {
			return rt.Load(save, func(id uint64) (ai.Entity, bool) { return ai.Entity(id), true }, func(string) *ai.Graph { return graph })
		},
	} {
		restarts, err := rewind()
		must(t, err)
		run(rt, 20)
		if got := degreesOf(rt.Find(agent.Entity())); len(restarts) > 0 || len(got) != 3 || !maps.Equal(got, want) {
			t.Errorf("after %s the degrees are %v, want %v; restarts: %v", name, got, want, restarts)
		}
	}
}

func TestAReloadKeepsTheDegreesOfTheStatesThatRemain(t *testing.T) {
	rt := newRuntime(t)
	agent := rt.NewInstance(load(t, moods))
	reload := func(text string) map[string]float64 {
		graph := load(t, text)
		rt.Reload(func(string) *ai.Graph { return graph })
		rt.Update(0)
		return degreesOf(agent)
	}
	run(rt, 30)
	before := degreesOf(agent)
	after := reload(strings.Replace(moods, "blend:\n", "blend:\n    - {score: 1, do: idle}\n", 1))
	near(t, "wary, with another option in the blend", after["wary"], before["wary"], 1e-12)
	after = reload("root: {blend: [{score: 1, do: {fuzzy_machine: {wary: {transitions: [{to: calm}]}, calm: {}}}}]}")
	near(t, "wary, with angry gone", after["wary"], before["wary"]/(1-before["angry"]), 1e-12)
	after = reload("root: {blend: [{score: 1, do: {fuzzy_machine: {other: {}}}}]}")
	near(t, "the only state, which is new", after["other"], 1, 0)
}

func TestEveryStartHasOneStopAroundRandomBehaviours(t *testing.T) {
	for seed := range uint64(30) {
		kit := testkit.New(testkit.Config{Seed: seed})
		noise := ai.Measure("Noise", func(c *ai.Context) float64 { return 4*c.Rand().Float64() - 1 })
		graph := func(i int) ai.Node { return bt.Use(kit.Graphs[i]) }
		rt, agent := start(t, fuzzy.Blend(
			fuzzy.Option(noise, graph(0)).Final(),
			fuzzy.Option(noise, fuzzy.Machine(fuzzy.State("a", graph(1), fuzzy.To("b", noise).Per(step)), fuzzy.State("b", graph(2), fuzzy.To("a", noise).Per(step))).Threshold(0.3))))
		for frame := range 100 {
			kit.Disturb(frame, agent)
			rt.Update(step)
		}
		agent.Stop()
		trace := kit.Take()
		if err := trace.Balanced(); err != nil || len(trace) == 0 {
			t.Fatalf("seed %d, with %d calls: %v", seed, len(trace), err)
		}
	}
}
