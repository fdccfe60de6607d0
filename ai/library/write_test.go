package library_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
	"github.com/ebimiso/ebimiso/systems"
)

// findLeaves collects the test kit's leaves, which alone have no summary.
func findLeaves(v reflect.Value, leaves map[string]ai.Part) {
	var fields []params.Field
	switch value := v.Interface().(type) {
	case interface{ Unname() (string, ai.Node) }:
		_, inner := value.Unname()
		findLeaves(reflect.ValueOf(inner), leaves)
	case ai.Ref:
		findLeaves(reflect.ValueOf(value.Graph.Definition().Root), leaves)
	case ai.Part:
		if fields, v = params.Of(value); value.Kind().Summary == "" {
			leaves[value.Kind().Name] = value
		}
	default:
		if v.Kind() == reflect.Struct {
			fields = params.OfStruct(v.Type())
		}
		for i := 0; v.Kind() == reflect.Slice && i < v.Len(); i++ {
			findLeaves(v.Index(i), leaves)
		}
	}
	for _, field := range fields {
		findLeaves(field.In(v), leaves)
	}
}

func TestRandomGraphsReadBackToTheSameBehaviour(t *testing.T) {
	for seed := range uint64(150) {
		kit := testkit.New(testkit.Config{Seed: seed})
		g := game{Library: systems.NewLibrary(), t: t}
		leaves := map[string]ai.Part{}
		findLeaves(reflect.ValueOf(kit.Main().Definition().Root), leaves)
		g.Register(slices.Collect(maps.Values(leaves))...)
		var written strings.Builder
		must(t, g.Write(&written, kit.Main()))
		copied := g.load(files{"copy.yaml": written.String()}).graph(kit.Main().ID())

		trace := func(graph *ai.Graph) (testkit.Trace, []ai.Status) {
			agent := ai.NewRuntime(ai.Options{Seed: seed, Logger: quiet}).NewInstance(graph)
			var statuses []ai.Status
			for range 60 {
				statuses = append(statuses, agent.Update(testkit.Step))
			}
			agent.Stop()
			return kit.Take(), statuses
		}
		want, wantStatuses := trace(kit.Main())
		got, statuses := trace(copied)
		if diff := got.Diff(want); diff != "" || !slices.Equal(statuses, wantStatuses) {
			t.Fatalf("seed %d: %s\n%s", seed, diff, &written)
		}
		if again := g.text(copied.ID()); again != written.String() {
			t.Fatalf("seed %d was written as\n%s\nand then as\n%s", seed, &written, again)
		}
	}
}

func TestAwkwardTextIsWrittenAsText(t *testing.T) {
	for _, text := range []string{"$k", "$$", "true", "null", "~", "1s", "0,5", "a: b", "- a", "#", "<<", "*a", " a ", "😀", `"'\`} {
		g := newGame(t)
		key := ai.NewKey[string]("k").WithDefault(text)
		must(t, g.Define("g", bt.Sequence(
			ai.Equals(key, ai.Const(text)), bt.Set(key, ai.Const(text)), bt.Send(text),
			ai.Named(text, fsm.Machine(fsm.State("first", nil, fsm.To(text)), fsm.State(text, nil, fsm.Finish(ai.Success).Event(text)))),
		), key))
		copied := newGame(t).load(files{"g.yaml": g.text("g")})
		if _, named := copied.graph("g").Find(text); !named || copied.text("g") != g.text("g") {
			t.Errorf("%q came back as\n%s", text, copied.text("g"))
		}
		want := g.stage.Run(ai.NewRuntime(ai.Options{}).NewInstance(g.graph("g")), 3, testkit.Step)
		copied.plays("g", want...)
	}
}

type mood int

func TestWhatAFileCannotHoldIsListed(t *testing.T) {
	g := newGame(t)
	key := ai.NewKey[mood]("mood")
	graph := ai.MustCompile("g", bt.Sequence(g.stage.Action("Stranger", ""), bt.Set(key, ai.Const(mood(2)))))
	var out strings.Builder
	err := g.Write(&out, graph)
	wantError(t, err, `"Stranger" is not registered`)
	if wantError(t, err, "files cannot name the type of $mood"); out.Len() > 0 {
		t.Errorf("it wrote %s", &out)
	}
	g.Register(g.stage.Action("Stranger", ""))
	g.RegisterTypes(key)
	must(t, g.Write(&out, graph))
	g.load(files{"g.yaml": out.String()}).plays("g", "success Stranger")
}

func TestAReportWritesAllTheTreesOfAFile(t *testing.T) {
	lib := newLibrary()
	report := lib.Load(files{
		"moves.bt": "tree(\"Rest\")\n\tSucceed\ntree(\"Spare\")\n\tFail\n",
		"main.bt":  "tree(\"Root\")\n\ttree(\"Rest\")\ntree(\"Unused\")\n\tRunning\n",
	}.fs())
	for path, want := range map[string]string{
		"moves.bt": "format: 1\ngraphs:\n  Rest: {root: succeed}\n  Spare: {root: fail}\n",
		"main.bt":  "format: 1\nid: main\nroot:\n  use: Rest\ngraphs:\n  Unused: {root: idle}\n  Rest: {root: succeed}\n",
	} {
		var out strings.Builder
		if err := report.Write(&out, path); err != nil || out.String() != want {
			t.Errorf("%s: %v\n%s", path, err, &out)
		}
	}
	wantError(t, report.Write(new(strings.Builder), "other.bt"), "not in this load")
}
