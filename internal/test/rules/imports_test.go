package rules

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	module  = "github.com/ebimiso/ebimiso/"
	donburi = "github.com/yohamta/donburi"
	ebiten  = "github.com/hajimehoshi/ebiten"
)

// A layout.go may take offsets and sizes from unsafe, to check a cast as it compiles.
var usesMemory = regexp.MustCompile(`unsafe\.(Pointer|Add|Slice|String)`)

var checkout = os.DirFS("../../..")

func filesEndingIn(t *testing.T, suffix string) (names []string) {
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata") {
			return fs.SkipDir
		}
		if strings.HasSuffix(name, suffix) {
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d %s files: %v", len(names), suffix, err)
	}
	return names
}

func read(t *testing.T, name string) string {
	data, err := fs.ReadFile(checkout, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// importGraph maps each package's folder to what its files import, tests aside.
func importGraph(t *testing.T) map[string][]string {
	graph := map[string][]string{}
	for _, name := range filesEndingIn(t, ".go") {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, read(t, name), parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, imported := range file.Imports {
			if imported.Path.Value == `"unsafe"` && path.Base(name) == "layout.go" && !usesMemory.MatchString(read(t, name)) {
				continue
			}
			graph[path.Dir(name)] = append(graph[path.Dir(name)], strings.TrimPrefix(strings.Trim(imported.Path.Value, `"`), module))
		}
	}
	return graph
}

func under(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return pkg == root || strings.HasPrefix(pkg, root+"/") })
}

// shared is all that the stock modules' packages take from internal: the type of
// the Behaviour component, and the names of types for a message.
var shared = map[string][]string{"components": {"internal/host", "internal/params"}}

// breach names the rule that from breaks by depending on to, or is "".
func breach(from, to string, direct bool) string {
	layers := []string{"ai", "world", "components", "smartobjects", "tactics", "systems", "editor", "game", "cmd"}
	layer := func(pkg string) int { return slices.IndexFunc(layers, func(l string) bool { return under(pkg, l) }) }
	paradigms := []string{"ai/bt", "ai/fsm", "ai/utility", "ai/goap", "ai/fuzzy"}
	switch {
	case layer(from) >= 0 && layer(to) > layer(from), under(from, "tactics") && under(to, "smartobjects"):
		return "imports run one way"
	case under(from, "internal") && !under(from, "internal/test") && layer(to) >= 0 && to != "ai":
		return "internal lies below all but the core"
	case under(from, "bench") && (to == "internal/test/astar" || to == "internal/test/crowdtest" || to == "internal/test/platformtest"):
		return "" // the benchmarks' baseline
	case under(to, "internal/test") && !under(from, "internal/test"):
		return "only tests use the tests' helpers"
	case direct && under(from, "components", "smartobjects", "tactics", "systems") && under(to, "internal") && !slices.Contains(shared[from], to):
		return "stock modules use only what a game's own can"
	case under(from, "ai") && under(to, donburi):
		return "ai needs no ECS"
	case under(to, ebiten) && !under(from, "game", "cmd/demo", "examples"):
		return "a server needs no graphics"
	case under(from, append(paradigms, "ai/inspect")...) && under(to, paradigms...), from == "ai" && under(to, "ai"):
		return "paradigms meet only in ai, which knows none of them"
	case direct && under(from, paradigms...) && under(to, "internal"):
		return "a paradigm uses only what ai exports"
	case direct && from == "ai/learn" && under(to, "internal"), from == "ai/learn" && under(to, "google.golang.org/protobuf"):
		return "the learner uses only what ai exports, and links no protobuf"
	case direct && under(to, "github.com/fsnotify") && from != "ai/library/watch":
		return "only ai/library/watch watches files"
	case under(to, "google.golang.org/protobuf") && !under(from, "ai/learn/onnx", "cmd/ebimiso", "examples", "bench", "internal/test"):
		return "only games that read networks link protobuf"
	case direct && to == "unsafe" && from != "internal/raw":
		return "unsafe is confined to internal/raw"
	}
	return ""
}

func TestImportRules(t *testing.T) {
	graph := importGraph(t)
	for from, direct := range graph {
		reached := slices.Compact(slices.Sorted(slices.Values(direct)))
		for i := 0; i < len(reached); i++ {
			if rule := breach(from, reached[i], slices.Contains(direct, reached[i])); rule != "" {
				t.Errorf("%s depends on %s, but %s", from, reached[i], rule)
			}
			for _, next := range graph[reached[i]] {
				if !slices.Contains(reached, next) {
					reached = append(reached, next)
				}
			}
		}
	}
}

func TestEachImportRuleCanFail(t *testing.T) {
	for _, pair := range [][2]string{
		{"components", "systems"}, {"ai/nav", donburi + "/ecs"}, {"systems", ebiten + "/v2"}, {"ai/fsm", "ai/bt"}, {"ai", "ai/nav"},
		{"ai/utility", "internal/params"}, {"ai/library", "github.com/fsnotify/fsnotify"}, {"ai", "unsafe"},
		{"world", "components"}, {"internal/host", "world"}, {"editor", "internal/test/testkit"}, {"smartobjects", "internal/host"},
		{"ai/nav", "internal/test/astar"}, {"bench", "internal/test/testkit"},
		{"systems", "google.golang.org/protobuf/encoding/protowire"}, {"editor", "google.golang.org/protobuf/encoding/protowire"},
	} {
		if breach(pair[0], pair[1], true) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}
