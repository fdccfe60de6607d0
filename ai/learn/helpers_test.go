package learn_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn"
)

func compile(t testing.TB, root ai.Node, keys ...ai.AnyKey) *ai.Graph {
	t.Helper()
	g, err := ai.Compile("npc", root, keys...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func newRuntime(t testing.TB, seed uint64, services ...any) *ai.Runtime {
	return ai.NewRuntime(ai.Options{Seed: seed, Services: services, OnFault: func(f *ai.Fault) { t.Error(f) }})
}

func newAgent(t testing.TB, seed uint64, root ai.Node) *ai.Instance {
	t.Helper()
	return newRuntime(t, seed).NewInstance(compile(t, root))
}

func step(agent *ai.Instance, ticks int, dt time.Duration) {
	for range ticks {
		agent.Update(dt)
	}
}

// earning is an action that gives a reward and succeeds.
func earning(name string, amount float64) ai.Node {
	return ai.Isolated[ai.Node](ai.Instant(name, func(c *ai.Context) { learn.Reward(c, amount) }))
}

func wantValues(t *testing.T, got []float64, want ...float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
		t.Errorf("the values are %v, want %v", got, want)
	}
}

func statsOf(agent *ai.Instance) learn.Stats {
	stats, _ := learn.StatsOf(agent, "")
	return stats
}

// tableText returns the file of a table. Each argument is the inside of a JSON list.
func tableText(observe, options, states string) []byte {
	return fmt.Appendf(nil, `{"format":"ebimiso-table","version":1,"observe":[%s],"options":[%s],"states":[%s]}`, observe, options, states)
}

func inMemory(table []byte) ai.File {
	return ai.File{FS: fstest.MapFS{"a.qtable": {Data: table}}, Path: "a.qtable"}
}
