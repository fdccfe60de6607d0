package reference_test

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/systems"
)

// Beside these kinds the word is the option. The sample has each pair, so that the loader, the schema and the editor are held to that.
var optionsThatAreKinds = []string{"request pick", "request search", "move_to in_sight", "can_reach in_sight", "planner limit"}

// shareAPlace reports whether one mapping could be read as either kind.
func shareAPlace(a, b ai.Part) bool {
	return slices.ContainsFunc([]reflect.Type{reflect.TypeFor[ai.Node](), reflect.TypeFor[ai.Factor](), reflect.TypeFor[ai.Targets]()}, func(place reflect.Type) bool {
		return reflect.TypeOf(a).Implements(place) && reflect.TypeOf(b).Implements(place)
	})
}

func TestNoOptionIsNamedLikeAKindThatCouldStandBesideIt(t *testing.T) {
	kinds := systems.NewLibrary().Kinds()
	for _, kind := range kinds {
		fields, _ := params.Of(kind)
		for _, other := range kinds {
			name := other.Kind().Name
			if option := params.Find(fields, name); option != nil && !option.Main && params.Main(fields) != nil && shareAPlace(kind, other) &&
				!slices.Contains(optionsThatAreKinds, kind.Kind().Name+" "+name) {
				t.Errorf("%s has an option named like the kind %s", kind.Kind().Name, name)
			}
		}
		if option := params.Find(fields, "name"); option != nil && !option.Main {
			t.Errorf("%s has an option called name, which any node may have", kind.Kind().Name)
		}
	}
}

func TestEveryKindDescribesItself(t *testing.T) {
	for _, part := range systems.NewLibrary().Kinds() {
		if kind := part.Kind(); kind.Name != strings.ToLower(kind.Name) || !strings.HasSuffix(kind.Summary, ".") || strings.Contains(kind.Summary, "\n") {
			t.Errorf("%+v: want a name in lower case, and a summary of one line", kind)
		}
	}
}

// The sample is spelt as the writer spells things, so nothing may be lost or added on the way.
func TestEveryStockKindIsWrittenAsItWasRead(t *testing.T) {
	sample, err := os.ReadFile("testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	lib := systems.NewLibrary(
		ai.Instant("Act", func(*ai.Context) {}),
		ai.Check("Holds", func(*ai.Context) bool { return true }),
		ai.Measure("Score", func(*ai.Context) float64 { return 1 }),
		ai.List("Foes", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return list }),
	)
	report := lib.Load(fstest.MapFS{"everything.yaml": {Data: sample}})
	if len(report.Problems) > 0 {
		t.Fatal(report.Problems)
	}
	graph := report.Files[0].Graph
	var written strings.Builder
	if err := lib.Write(&written, graph); err != nil {
		t.Fatal(err)
	}
	var got, want any
	if yaml.Unmarshal([]byte(written.String()), &got) != nil || yaml.Unmarshal(sample, &want) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the sample was written as\n%s", &written)
	}

	used := map[string]bool{"object": true} // it stands in no graph
	var visit func(ai.Element)
	visit = func(e ai.Element) {
		used[e.Part().Kind().Name] = true
		for child := range e.Children() {
			visit(child)
		}
	}
	visit(graph.Root())
	for _, kind := range lib.Kinds() {
		if !used[kind.Kind().Name] {
			t.Errorf("add a %s to testdata/everything.yaml", kind.Kind().Name)
		}
	}
}
