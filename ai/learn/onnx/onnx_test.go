package onnx_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/learn/onnx"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exported(name string) string { return string(must(os.ReadFile("testdata/networks/" + name))) }

// recorded returns inputs for a network as a file lists them, and the first output that onnxruntime gave.
func recorded(name string) (inputs string, outputs []float64) {
	var all map[string]struct {
		Cases []struct{ Inputs, Outputs [][]float64 }
	}
	must(0, json.Unmarshal([]byte(exported("answers.json")), &all))
	first := all[name].Cases[0]
	return string(must(json.Marshal(first.Inputs[0]))), first.Outputs[0]
}

// drift is a factor that differs from tick to tick, and from agent to agent.
var drift = ai.Isolated(ai.Measure("Drift", func(c *ai.Context) float64 { return c.Rand().NormFloat64() }))

const fiveInputs = "inputs: [Drift, Drift, Drift, Drift, Drift]"

func load(t *testing.T, files fstest.MapFS, options systems.Options) (*worldtest.World, *library.Library) {
	t.Helper()
	options.Library = worldtest.Library(t, files, onnx.Kind(), drift)
	return worldtest.New(t, options), options.Library
}

func TestAPolicyMovesAsItsNetworkSaysAndFollowsAReload(t *testing.T) {
	inputs, _ := recorded("td3.dynamo.onnx")
	files := worldtest.Files("foes/bat.yaml", "root: {policy: ../nets/bat.onnx, move: true, inputs: "+inputs+"}", "nets/bat.onnx", exported("td3.dynamo.onnx"))
	w, lib := load(t, files, systems.Options{})
	bat := w.Spawn(must(lib.Graph("bat")), ai.Vec2{}, components.Movement)
	for _, name := range []string{"td3.dynamo.onnx", "sac.script.onnx"} {
		files["nets/bat.onnx"].Data = []byte(exported(name))
		if report := lib.Reload(); len(report.Problems) > 0 {
			t.Fatal(report.Problems)
		}
		w.Run(2)
		from := w.At(bat.Entity())
		w.Run(1)
		_, outputs := recorded(name)
		want := worldtest.V(outputs[0], outputs[1])
		want = want.Scale(10 / max(1, want.Len()))
		if got := w.At(bat.Entity()).Sub(from); got.Dist(want) > 1e-3 {
			t.Errorf("with %s it went %v, want %v", name, got, want)
		}
	}
	w.Finish(w.Once(onnx.Policy(files, "nets/bat.onnx").Inputs(drift, drift, drift, drift, drift).Move(), ai.Vec2{}), ai.Failure, 1)
}

func TestWeightsMayBeInASideFileThatReloads(t *testing.T) {
	inputs, want := recorded("sidefile.onnx")
	files := worldtest.Files("a.yaml", "blackboard: {way: vec2}\nroot: {policy: nets/a.onnx, into: [$way], inputs: "+inputs+"}",
		"nets/a.onnx", exported("sidefile.onnx"), "nets/sidefile.onnx.data", exported("sidefile.onnx.data"))
	w, lib := load(t, files, systems.Options{})
	agent, way := w.Spawn(must(lib.Graph("a")), ai.Vec2{}), ai.NewKey[ai.Vec2]("way")
	if w.Run(2); way.Get(agent).Dist(worldtest.V(want[0], want[1])) > 1e-4 {
		t.Errorf("got %v, want %v", way.Get(agent), want)
	}
	before := way.Get(agent)
	clear(files["nets/sidefile.onnx.data"].Data)
	must(0, lib.Reload().Err())
	if w.Run(2); way.Get(agent) == before {
		t.Error("the new weights were not taken up")
	}
}

func TestAPolicyThatDoesNotFitIsAnErrorAtItsPlace(t *testing.T) {
	for policy, want := range map[string]string{
		"{policy: a.onnx, inputs: [1, 2], into: [$x]}":                                "a.yaml:1:32: a/policy: a.onnx takes 5 inputs, but there are 2 here",
		"{policy: a.onnx, " + fiveInputs + ", move: true}":                            "a.yaml:1:16: a/policy: a.onnx gives 1 outputs, but this policy needs 2 for move",
		"{policy: a.onnx, " + fiveInputs + ", choose: [idle, idle], sample: true}":    "no scores to draw by",
		"{policy: a.onnx, " + fiveInputs + ", choose: [idle, idle], output: actions}": `a.onnx: it has no output "actions"; use one of: `,
		"{policy: b.onnx, inputs: [1], move: true}":                                   "there is no file b.onnx",
		"{policy: a.onnx, inputs: [1]}":                                               "give choose, into or move",
		"{policy: a.onnx, inputs: [1], choose: [idle], do: idle}":                     "do cannot go with choose",
		"{policy: a.onnx, inputs: [1], into: [$x], between: [1, 0]}":                  "between is [1 0]",
		"{policy: a.onnx, inputs: [1], into: [$word]}":                                "cannot give a value for $word",
	} {
		files := worldtest.Files("a.yaml", "root: "+policy+"\nblackboard: {x: float, word: string}", "a.onnx", exported("dqn.script.onnx"))
		if report := systems.NewLibrary(onnx.Kind(), drift).Load(files); len(report.Problems) != 1 || !strings.Contains(report.Problems[0].String(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", policy, report.Problems, want)
		}
	}
}

func TestAGameThatHasNotAddedTheReaderIsToldHow(t *testing.T) {
	files := worldtest.Files("a.yaml", "root: {policy: a.onnx, inputs: [1], move: true}")
	if err := systems.NewLibrary().Load(files).Err(); err == nil || !strings.Contains(err.Error(), "systems.NewLibrary(onnx.Kind())") {
		t.Error(err)
	}
}

func TestAPolicyWithNoFileLoadsAndSaysWhyItFails(t *testing.T) {
	w, lib := load(t, worldtest.Files("a.yaml", "root:\n  policy:\n  inputs: [1]\n  choose: [idle]"), systems.Options{})
	if w.Finish(w.Spawn(must(lib.Graph("a")), ai.Vec2{}), ai.Failure, 1); !strings.Contains(w.Log.String(), "has no network") {
		t.Error(w.Log.String())
	}
}

// crowd has agents that wander by one network while they draw a child by another.
func crowd(t *testing.T, workers, agents int) (w *worldtest.World, state func() string) {
	w, lib := load(t, worldtest.Files("walk.onnx", exported("sac.script.onnx"), "pick.onnx", exported("dqn_values.dynamo.onnx"), "a.yaml", `
blackboard: {mood: int}
root:
  policy: walk.onnx
  `+fiveInputs+`
  move: true
  every: 300ms
  do: {loop: {policy: pick.onnx, `+fiveInputs+`, sample: true, final: true, choose: [{set: $mood, to: 1}, {set: $mood, to: 2}, {wait: 200ms}]}}
`), systems.Options{Seed: 7, Workers: workers})
	for range agents {
		w.Spawn(must(lib.Graph("a")), ai.Vec2{}, components.Movement)
	}
	return w, func() (text string) {
		for range 10 {
			w.Run(1)
			for agent := range w.Agents() {
				text += fmt.Sprint(components.Movement.Get(w.Entry(agent.Entity())).Intent, ai.NewKey[int]("mood").Get(agent))
			}
		}
		return text
	}
}

func TestWorkersChangeNoDecision(t *testing.T) {
	_, alone := crowd(t, 0, 260)
	_, shared := crowd(t, 2, 260)
	if alone() != shared() {
		t.Error("the runs differ")
	}
}

func TestATickAllocatesNothing(t *testing.T) {
	w, _ := crowd(t, 0, 20)
	w.Run(50)
	if n := allocs.Steady(func() { w.Run(10) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestASaveAndASnapshotGoOnAsTheGameDidAndHoldNoWeights(t *testing.T) {
	w, play := crowd(t, 0, 1)
	w.Run(4)
	var snapshot systems.Snapshot
	must(0, w.Snapshot(&snapshot))
	save, want := must(w.Save(nil)), play()
	if restarts := must(w.Restore(&snapshot, nil)); len(restarts) > 0 || play() != want {
		t.Errorf("the snapshot went another way, with %v", restarts)
	}
	if restarts := must(w.Load(save, nil)); len(restarts) > 0 || play() != want {
		t.Errorf("the save went another way, with %v", restarts)
	}
	// The two policies have 15 inputs and outputs, and over 250 weights.
	if numbers := regexp.MustCompile(`\d\.\d{4}`).FindAll(save, -1); len(numbers) == 0 || len(numbers) > 30 {
		t.Errorf("the save has %d fractions:\n%s", len(numbers), save)
	}
}

func TestAReloadMayChangeTheNetworksSize(t *testing.T) {
	files := worldtest.Files("a.yaml", "root: {policy: a.onnx, "+fiveInputs+", choose: [idle, idle, idle]}", "a.onnx", exported("dqn.script.onnx"))
	w, lib := load(t, files, systems.Options{})
	agent := w.Spawn(must(lib.Graph("a")), ai.Vec2{})
	w.Run(3)
	files["a.onnx"].Data = []byte(exported("dqn_values.script.onnx"))
	must(0, lib.Reload().Err())
	if w.Run(3); !strings.Contains(inspect.Look(agent, inspect.Options{}).String(), "score 3") {
		t.Error(inspect.Look(agent, inspect.Options{}))
	}
}

func TestSampleDrawsByTheSoftmax(t *testing.T) {
	inputs, scores := recorded("dqn_values.script.onnx")
	w, lib := load(t, worldtest.Files("a.onnx", exported("dqn_values.script.onnx"), "a.yaml", "blackboard: {n: int}\nroot: {policy: a.onnx, inputs: "+inputs+
		", sample: true, immediate: true, choose: [{set: $n, to: 0}, {set: $n, to: 1}, {set: $n, to: 2}]}"), systems.Options{})
	agent, shares, total := w.Spawn(must(lib.Graph("a")), ai.Vec2{}), [3]float64{}, 0.0
	for range 5000 {
		w.Run(1)
		shares[ai.NewKey[int]("n").Get(agent)] += 1.0 / 5000
	}
	for _, score := range scores {
		total += math.Exp(score)
	}
	for i, score := range scores {
		if math.Abs(shares[i]-math.Exp(score)/total) > 0.02 {
			t.Errorf("the shares are %v for the scores %v", shares, scores)
		}
	}
}

func TestTheManualsFilesLoad(t *testing.T) {
	leaves := []ai.Part{onnx.Kind()}
	for name := range strings.FieldsSeq("ToPlayerX ToPlayerY PlayerSpeedX PlayerSpeedY Health") {
		leaves = append(leaves, ai.Measure(name, func(*ai.Context) float64 { return 0 }))
	}
	for name := range strings.FieldsSeq("Strike Block Dodge Shoot") {
		leaves = append(leaves, ai.Instant(name, func(*ai.Context) {}))
	}
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(must(os.ReadFile("../../../docs/policies.md")), -1)
	for _, block := range blocks {
		files := worldtest.Files("a.yaml", string(block[1]), "chaser.onnx", exported("ppo_box.dynamo.onnx"), "gunner.onnx", exported("sac.script.onnx"), "duellist.onnx", exported("dqn.script.onnx"))
		if report := systems.NewLibrary(leaves...).Load(files); len(report.Problems) > 0 {
			t.Error(report.Problems)
		}
	}
	if len(blocks) == 0 {
		t.Error("the page's examples were not found")
	}
}

func ExampleKind() {
	lib := systems.NewLibrary(onnx.Kind())

	fmt.Println(lib.Load(fstest.MapFS{"bat.yaml": {Data: []byte("root: {policy: bat.onnx, inputs: [0.5], move: true}")}}).Err())
	// Output: bat.yaml:1:16: bat/policy: bat.onnx: there is no file bat.onnx; put it there, or correct the path
}

func ExamplePolicy() {
	reading := func(name string, x float64) ai.Factor {
		return ai.Measure(name, func(*ai.Context) float64 { return x })
	}
	move := func(name string) ai.Node { return ai.Do(name, func(*ai.Context) ai.Status { return ai.Running }) }
	senses := []ai.Factor{reading("Near", 0.9), reading("Left", -0.2), reading("Health", 0.5), reading("Stamina", 1), reading("Threat", 0)}
	strike, block, dodge, networks := move("Strike"), move("Block"), move("Dodge"), os.DirFS("testdata/networks")

	duellist := onnx.Policy(networks, "dqn_values.script.onnx").Inputs(senses...).Choose(strike, block, dodge)

	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("duellist", duellist))
	recorder := inspect.Record(agent, inspect.Options{})
	defer recorder.Stop()
	agent.Update(time.Second)
	agent.Update(time.Second)
	_, _ = recorder.WriteTo(os.Stdout)
	fmt.Print(recorder.View())
	// Output:
	//    1    1.00s  policy dqn_values.script.onnx started
	//    2    2.00s  policy dqn_values.script.onnx chose Block, which the network scores highest, at 2.8
	//    2    2.00s  Block started
	// duellist: policy dqn_values.script.onnx; input 1, Near: 0.9; input 2, Left: -0.2; input 3, Health: 0.5; input 4, Stamina: 1; input 5, Threat: 0; score 1, Strike: 0.518; score 2, Block: 2.8; score 3, Dodge: 0.737
	//   Block
}
