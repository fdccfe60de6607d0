package library_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/systems"
)

// validator checks the library's schema against the draft's own, and returns what checks a file.
func validator(t *testing.T, lib *library.Library) func(text string) error {
	t.Helper()
	parsed, err := jsonschema.UnmarshalJSON(strings.NewReader(written(t, lib.WriteSchema)))
	must(t, err)
	compiler := jsonschema.NewCompiler()
	must(t, compiler.AddResource("schema.json", parsed))
	schema, err := compiler.Compile("schema.json")
	must(t, err)
	return func(text string) error {
		var file any
		must(t, yaml.Unmarshal([]byte(text), &file))
		return schema.Validate(file)
	}
}

func trustingStock() *library.Library {
	lib := systems.NewLibrary()
	lib.Trust(&trusting{})
	return lib
}

func everyKind(t *testing.T) string {
	data, err := os.ReadFile("../../internal/test/reference/testdata/everything.yaml")
	must(t, err)
	return string(data)
}

func TestTheSchemaAcceptsSoundFiles(t *testing.T) {
	validate := validator(t, trustingStock())
	sound := files{
		"every kind": everyKind(t),
		"linked":     `{"$schema": "../schema.json", "root": {"name": "n", "Leaf": [1, {"a": 2}]}}`,
		"merged":     "blackboard: {m: main.Mood}\nroot: {machine: {a: &a {do: A}, b: {<<: *a, exit: B}, c: }}",
		"deep":       "root: " + strings.Repeat("{timeout: 1, do: ", 200) + "A" + strings.Repeat("}", 200),
	}
	must(t, fs.WalkDir(assets.FS, "behaviours", func(name string, _ fs.DirEntry, err error) error {
		if data, _ := assets.FS.ReadFile(name); strings.HasSuffix(name, ".yaml") {
			sound[name] = string(data)
		}
		return err
	}))
	if len(sound) < 12 {
		t.Fatalf("found only %d files", len(sound))
	}
	for name, text := range sound {
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	must(t, trustingStock().Load(files{"g.json": sound["linked"]}.fs()).Err())
}

func TestTheSchemaRefusesWhatTheLoaderDoes(t *testing.T) {
	validate := validator(t, trustingStock())
	for _, text := range []string{
		"- A", "roto: A", "format: 2", "root:", "root: [A]", "root: {}", "root: ''", "root: $key", "root: wait", "root: {name: n}",
		"root: {A: 1, B: 2}", "root: {sequence: [A], invert: B}", "root: {sequence: []}", "root: {sequence: }", "root: {sequence: [A], shufle: true}",
		"root: {sequence: [A], shuffle: 3}", "root: {if: A}", "root: {if: {wait: 1}, do: A}", "root: {sigmoid: A}",
		"root: {wait: soon}", "root: {wait: -2s}", "root: {wait: -2}", "root: {wait_ticks: 1.5}", "root: {loop: A, until: never}",
		"root: {chase: wolf}", "root: {patrol: [[1, 2, 3]]}", "root: {machine: [a]}", "root: {machine: {a: {transitions: [{to: a, chance: 2}]}}}",
		"root: {utility: [{bucket: [{scroe: 1, do: A}]}]}", "blackboard: {k: flaot}", "blackboard: {k: {default: 1}}", "graphs: {g: {}}",
		"root: A\nobject: {offers: {fun: {amount: 1, do: A}}}", "object: {offers: {fun: {amount: 1, do: {wait: soon}}}}",
	} {
		if trustingStock().Load(files{"g.yaml": text}.fs()).Err() == nil {
			t.Errorf("%q loads", text)
		}
		if validate(text) == nil {
			t.Errorf("%q fits the schema", text)
		}
	}
}

func TestTheSchemaKnowsTheGamesLeaves(t *testing.T) {
	game := angling(t)
	for from, lib := range map[string]*library.Library{"game": game, "catalog": fromCatalog(t, written(t, game.WriteCatalog))} {
		validate := validator(t, lib)
		for _, c := range anglingRoots {
			if err := validate(anglingKeys + c.root); (err != nil) != c.inSchema {
				t.Errorf("from the %s, %s gave %v", from, c.root, err)
			}
		}
	}
}

// Validators such as ajv refuse a keyword that draft 7 lacks, and warn of loose types.
func TestTheSchemaSuitsStrictValidators(t *testing.T) {
	draft7, err := jsonschema.NewCompiler().Compile("http://json-schema.org/draft-07/schema") // built into the package
	must(t, err)
	var check func(at string, value any)
	check = func(at string, value any) {
		schema, _ := value.(map[string]any)
		if types, _ := schema["type"].([]any); len(types) > 1 && !slices.Equal(types[1:], []any{"null"}) {
			t.Errorf("%s has the types %v; use anyOf", at, types)
		}
		for keyword, inner := range schema {
			switch keyword {
			case "items", "minItems", "maxItems":
				if schema["type"] != "array" {
					t.Errorf("%s has %s, but not the type array", at, keyword)
				}
			case "default", "const", "enum":
				continue
			}
			if draft7.Properties[keyword] == nil {
				t.Errorf("%s has %s, which is not a keyword of draft 7", at, keyword)
			}
			list, _ := inner.([]any)
			if named, ok := inner.(map[string]any); ok && slices.Contains([]string{"properties", "patternProperties", "definitions", "dependencies"}, keyword) {
				list = slices.Collect(maps.Values(named))
			} else if ok {
				list = []any{inner}
			}
			for _, item := range list {
				check(at+"/"+keyword, item)
			}
		}
	}
	for _, lib := range []*library.Library{trustingStock(), angling(t)} {
		schema, err := jsonschema.UnmarshalJSON(strings.NewReader(written(t, lib.WriteSchema)))
		must(t, err)
		check("#", schema)
	}
}

func TestTheSchemaGrowsWithTheCatalog(t *testing.T) {
	size := func(depth int) int {
		const catalog = `{"catalog": 1, "leaves": [{"name": "A", "role": "node", "parameters": [{"name": "a", "type": "%sint"}]}]}`
		return len(written(t, fromCatalog(t, fmt.Sprintf(catalog, strings.Repeat("list of ", depth))).WriteSchema))
	}
	if flat, nested := size(0), size(14); nested > flat+14*1000 {
		t.Errorf("14 lists in each other took the schema from %d bytes to %d", flat, nested)
	}
}

// Dropping a key or moving a mapping changes no spelling, so an editor must mark only what fails to load.
func TestTheSchemaRaisesNoFalseAlarm(t *testing.T) {
	validate, random := validator(t, trustingStock()), rand.New(rand.NewPCG(5, 6))
	loaded := 0
	for range 150 {
		var file yaml.Node
		must(t, yaml.Unmarshal([]byte(everyKind(t)), &file))
		mappings := mappingsIn(&file)
		if m := mappings[random.IntN(len(mappings))]; random.IntN(2) == 0 && len(m.Content) > 0 {
			at := 2 * random.IntN(len(m.Content)/2)
			m.Content = append(m.Content[:at], m.Content[at+2:]...)
		} else if other := mappings[random.IntN(len(mappings))]; len(mappingsIn(other)) == 1 {
			m.Content = other.Content
		}
		text, err := yaml.Marshal(&file)
		must(t, err)
		if trustingStock().Load(files{"g.yaml": string(text)}.fs()).Err() == nil {
			loaded++
			must(t, validate(string(text)))
		}
	}
	if loaded < 30 {
		t.Errorf("only %d edited files loaded, so the edits test little", loaded)
	}
}

func mappingsIn(n *yaml.Node) (found []*yaml.Node) {
	if n.Kind == yaml.MappingNode {
		found = append(found, n)
	}
	for _, item := range n.Content {
		found = append(found, mappingsIn(item)...)
	}
	return found
}
