package utility_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

var nan = math.NaN()

// reading is a node that reads a factor by itself, as anything but a system does.
type reading struct {
	factor ai.Factor
	into   *float64
}

func (reading) Kind() ai.Kind { return ai.Kind{Name: "reading"} }

func (r reading) Build(b *ai.Builder) ai.Runner {
	gauge := b.Gauge(r.factor)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		*r.into = gauge.Read(c)
		return ai.Success
	})
}

func raw(x float64) ai.Factor { return ai.Measure("Raw", func(*ai.Context) float64 { return x }) }

func counted(calls *int) ai.Factor {
	return ai.Measure("Counted", func(*ai.Context) float64 {
		*calls++
		return float64(*calls) / 10
	})
}

func TestFactors(t *testing.T) {
	hill := []ai.Vec2{{X: 0.2, Y: 0.1}, {X: 0.4, Y: 0.9}, {X: 0.8, Y: 0.5}}
	for name, test := range map[string]struct {
		factor ai.Factor
		want   float64
	}{
		"a number":                 {ai.Number(0.3), 0.3},
		"a key":                    {ai.Number(testkit.Level), 0.5},
		"a key with no value":      {ai.Number(testkit.Count), 0},
		"above 1":                  {raw(math.Inf(1)), 1},
		"below 0":                  {raw(-2), 0},
		"NaN":                      {raw(nan), 0},
		"variable":                 {utility.Variable(raw(30), 20, 60), 0.25},
		"variable, inverted":       {utility.Variable(raw(30), 60, 20), 0.75},
		"variable, out of range":   {utility.Variable(raw(-30), 60, 20), 1},
		"variable of NaN":          {utility.Variable(raw(nan), 60, 20), 0},
		"linear":                   {utility.Linear(raw(0.25), -2, 0.9), 0.4},
		"a curve clamps its input": {utility.Linear(raw(4), 0.25, 0), 0.25},
		"a curve of NaN":           {utility.Linear(raw(nan), 1, 0.5), 0.5},
		"a square":                 {utility.Power(raw(0.1), 0.6, 2, 0.1), 0.35},
		"a root":                   {utility.Power(raw(0.35), 0.1, 0.5, 0.2), 0.7},
		"a root of less than 0":    {utility.Power(raw(0), 0.5, 0.5, 0.2), 0},
		"sigmoid":                  {utility.Sigmoid(raw(0.7), 10, 0.6), 1 / (1 + 1/math.E)},
		"step, at":                 {utility.Step(raw(0.5), 0.5), 1},
		"step, below":              {utility.Step(raw(0.49), 0.5), 0},
		"points, before":           {utility.Points(raw(0), hill...), 0.1},
		"points, on one":           {utility.Points(raw(0.4), hill...), 0.9},
		"points, between":          {utility.Points(raw(0.7), hill...), 0.6},
		"points, after":            {utility.Points(raw(1), hill...), 0.5},
		"a function":               {utility.Curve("root", math.Sqrt, raw(0.25)), 0.5},
		"min":                      {utility.Min(raw(0.4), raw(0.2), raw(3)), 0.2},
		"max":                      {utility.Max(raw(nan), raw(0.6), raw(0.2)), 0.6},
		"product":                  {utility.Product(raw(0.5), raw(4), raw(0.4)), 0.2},
		"a curve of a product":     {utility.Linear(utility.Product(raw(0.5), raw(4)), 1, 0.1), 0.6},
		"a variable of a product":  {utility.Variable(utility.Product(raw(0.5), raw(4)), 0, 2), 0.25},
		"an even mean":             {utility.Weighted(nil, raw(0.2), raw(9)), 0.6},
		"a weighted mean":          {utility.Weighted([]float64{3, 0, 1}, raw(0.2), raw(1), raw(0.6)), 0.3},
		"manual":                   {utility.Manual(utility.Variable(raw(30), 20, 60)), 0.25},
	} {
		var alone float64
		system := utility.System(utility.Option(test.factor, reading{utility.Max(test.factor), &alone}))
		for _, watched := range []bool{false, true} {
			agent := newAgent(system)
			if watched {
				agent.Watch(func(ai.Change) {})
			}
			agent.Update(tick)
			if got := utility.Scores(agent, "")[0].Value; !(math.Abs(got-test.want) < 1e-12 && math.Abs(alone-test.want) < 1e-12) {
				t.Errorf("%s: %v in a system and %v alone, want %v", name, got, alone, test.want)
			}
		}
	}
}

func TestASharedFactorIsComputedOnceATick(t *testing.T) {
	var reads, curves int
	leaf := counted(&reads)
	shared := utility.Curve("dear", func(float64) float64 { curves++; return 0.1 }, leaf)
	plain, other := utility.Option(shared, bt.Idle()), utility.Option(utility.Product(shared, leaf, shared), bt.Idle())
	for name, system := range map[string]ai.Node{
		"options":        utility.System(plain, other),
		"a bucket first": utility.System(utility.Bucket(other, plain).Threshold(1), other),
		"a bucket last":  utility.System(plain, utility.Bucket(other)),
		"with retries":   utility.System(plain.Retry(tick), other.Retry(tick)),
	} {
		reads, curves = 0, 0
		agent := newAgent(system)
		agent.Update(tick)
		agent.Update(tick)
		agent.Watch(func(ai.Change) {})
		if agent.Update(tick); reads != 3 || curves != 3 {
			t.Errorf("%s: %d reads and %d curves in 3 ticks", name, reads, curves)
		}
	}
}

// A system's programs share registers, and skip the options that a bucket or a retry rules out.
func TestSharingChangesNoScore(t *testing.T) {
	for seed := range uint64(600) {
		r := rand.New(rand.NewPCG(seed, 0))
		var inputs [3]float64
		var factors []ai.Factor
		for i := range inputs {
			factors = append(factors, ai.Measure("Input", func(*ai.Context) float64 { return inputs[i] }))
		}
		some := func() ai.Factor { return factors[r.IntN(len(factors))] }
		size := 8
		if seed%10 < 2 {
			size += r.IntN(300) // more than there are near registers for
		}
		for range min(size, 24) {
			a, b := some(), some()
			kinds := []ai.Factor{
				utility.Product(a, b), utility.Variable(a, 2, -1), utility.Weighted(nil, a, b),
				utility.Linear(a, -2, 1.5), utility.Power(a, -0.25, 2, 0), utility.Step(a, 0.4), utility.Sigmoid(a, 8, 0.5),
			}
			factors = append(factors, kinds[r.IntN(len(kinds))])
		}
		want := make([]float64, size)
		var readings []ai.Node
		var entries []utility.Entry
		for i := range want {
			score := some()
			readings, entries = append(readings, reading{utility.Max(score), &want[i]}), append(entries, utility.Option(score, bt.Fail()))
			switch last := len(entries) - 1; r.IntN(4) {
			case 0:
				entries[last] = entries[last].Retry(2 * tick)
			case 1:
				from := max(0, last-2)
				entries = append(entries[:from], utility.Bucket(entries[from:]...).Threshold(0.6))
			}
		}
		agent := newAgent(bt.Parallel(bt.Loop(bt.Sequence(readings...)), utility.System(entries...)))
		if seed%2 == 0 {
			agent.Watch(func(ai.Change) {})
		}
		for range 20 {
			inputs = [...]float64{r.Float64(), r.Float64() * 2, r.Float64() - 0.3}
			agent.Update(tick)
			for i, score := range utility.Scores(agent, "") {
				if score.Scored && math.Abs(score.Value-want[i]) > 1e-12 {
					t.Fatalf("seed %d: option %d is worth %v, want %v", seed, i, score.Value, want[i])
				}
			}
		}
	}
}

func TestAFactorMayUseScratch(t *testing.T) {
	messy := ai.Measure("Messy", func(c *ai.Context) float64 {
		list := ai.Scratch[[]float64](c)
		*list = append((*list)[:0], 0, 0)
		return 0.5
	})
	agent := newAgent(utility.System(utility.Option(utility.Linear(messy, 1, 0), bt.Idle())))
	if agent.Update(tick); utility.Scores(agent, "")[0].Value != 0.5 {
		t.Error(utility.Scores(agent, ""))
	}
}

func expectScores(t *testing.T, agent *ai.Instance, wants ...float64) {
	t.Helper()
	for _, want := range wants {
		if agent.Update(tick); utility.Scores(agent, "")[0].Value != want {
			t.Fatalf("got %v, want %v", utility.Scores(agent, ""), want)
		}
	}
}

func TestAManualFactorWaitsForARefresh(t *testing.T) {
	calls := 0
	agent := newAgent(utility.System(utility.Option(utility.Manual(counted(&calls)), bt.Succeed()).Final()))
	expectScores(t, agent, 0.1, 0.1, 0.1)
	utility.Refresh(agent)
	expectScores(t, agent, 0.2, 0.2)
}

func loadAgent(t *testing.T, text string, leaves ...ai.Part) *ai.Instance {
	t.Helper()
	lib := library.New(slices.Concat(ai.Kinds(), bt.Kinds(), utility.Kinds())...)
	lib.Register(leaves...)
	report := lib.Load(fstest.MapFS{"test.yaml": {Data: []byte("format: 1\n" + text)}})
	graph, err := lib.Graph("test")
	if err != nil {
		t.Fatal(err, report)
	}
	return ai.NewRuntime(ai.Options{}).NewInstance(graph)
}

func TestPullFromAKey(t *testing.T) {
	for _, entry := range []string{"{score: Counted, pull: $live, do: idle}", "{score: {linear: Counted, pull: $live}, do: idle}"} {
		calls := 0
		agent := loadAgent(t, "blackboard: {live: {type: bool}}\nroot: {utility: ["+entry+"]}", counted(&calls))
		expectScores(t, agent, 0.1, 0.1)
		ai.NewKey[bool]("live").Set(agent, true)
		expectScores(t, agent, 0.2, 0.3)
	}
}

func TestAFileSharesALeafAndGivesCurvesTheirDefaults(t *testing.T) {
	calls := 0
	agent := loadAgent(t, `root:
  utility:
    - {score: {variable: Counted}, do: idle}
    - {score: {linear: Counted}, do: idle}
    - {score: {power: Counted}, do: idle}
    - {score: {sigmoid: Counted}, do: idle}
    - {score: {step: Counted}, do: idle}
`, counted(&calls))
	agent.Update(tick)
	for i, want := range []float64{0.1, 0.1, 0.1, 1 / (1 + math.Exp(0.4)), 0} {
		if score := utility.Scores(agent, "")[i]; math.Abs(score.Value-want) > 1e-12 {
			t.Errorf("option %d is worth %v, want %v", i, score.Value, want)
		}
	}
}
