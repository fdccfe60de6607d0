package fuzzy_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fuzzy"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/utility"
)

const step = time.Second / 10

var level = ai.NewKey[float64]("level")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func contains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func newRuntime(t testing.TB) *ai.Runtime {
	return ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { t.Error(f) }})
}

func start(t testing.TB, root ai.Node) (*ai.Runtime, *ai.Instance) {
	t.Helper()
	graph, err := ai.Compile("agent", root)
	must(t, err)
	rt := newRuntime(t)
	return rt, rt.NewInstance(graph)
}

func run(rt *ai.Runtime, ticks int) {
	for range ticks {
		rt.Update(step)
	}
}

// probe is a node that reads a factor.
type probe struct {
	factor ai.Factor
	value  *float64
}

func (probe) Kind() ai.Kind { return ai.Kind{Name: "probe"} }

func (p probe) Build(b *ai.Builder) ai.Runner {
	gauge := b.Gauge(p.factor)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		*p.value = gauge.Read(c)
		return ai.Running
	})
}

func scorerOf(t testing.TB, factor ai.Factor) func() float64 {
	t.Helper()
	var value float64
	rt, _ := start(t, probe{factor, &value})
	return func() float64 {
		rt.Update(step)
		return value
	}
}

// gauging is an action that notes its intensity.
func gauging(into *float64) ai.Node {
	return ai.Do("Gauge", func(c *ai.Context) ai.Status {
		*into = c.Intensity()
		return ai.Running
	})
}

func newLibrary(leaves ...ai.Part) *library.Library {
	lib := library.New(slices.Concat(ai.Kinds(), bt.Kinds(), utility.Kinds(), fuzzy.Kinds())...)
	lib.Register(leaves...)
	return lib
}

func load(t testing.TB, text string) *ai.Graph {
	t.Helper()
	report := newLibrary().Load(fstest.MapFS{"agent.yaml": {Data: []byte(text)}})
	if len(report.Problems) > 0 {
		t.Fatal(report.Problems)
	}
	return report.Files[0].Graph
}
