package filetest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/editor/filetest"
)

func TestTheDemosAndTheExamplesBehaviours(t *testing.T) {
	if err := filetest.Run(t.Output(), filetest.Options{}, "../../assets/behaviours", "../../examples"); err != nil {
		t.Error(err)
	}
}

func TestAStoredTestOfFormat1StillPasses(t *testing.T) {
	if err := filetest.Run(t.Output(), filetest.Options{}, "../../systems/testdata/v2"); err != nil {
		t.Error(err)
	}
}

// run runs the tests among some files, and returns all that a user would read.
func run(t *testing.T, options filetest.Options, files map[string]string) (said string, passed bool) {
	fsys, dir := fstest.MapFS{}, t.TempDir()
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, fsys); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err := filetest.Run(&out, options, dir)
	if err != nil {
		out.WriteString(err.Error())
	}
	return filepath.ToSlash(strings.ReplaceAll(out.String(), dir+string(filepath.Separator), "")), err == nil
}

func TestATestFindsItsBehaviour(t *testing.T) {
	const walks = "cases: {walks: [{ticks: 1, expect: {running: Walk}}]}\n"
	const stall = "object: {slots: 1, offers: {fun: {amount: 1, do: Play}, rest: {amount: 1, do: Walk}}}"
	type files = map[string]string
	for name, c := range map[string]struct {
		files   files
		refusal string
	}{
		"by its name":          {files{"a.yaml": "root: Walk", "a.night.aitest": walks}, ""},
		"in Panda":             {files{"a.BT.txt": "tree \"Root\"\n\tWalk", "a.aitest": walks}, ""},
		"by its path":          {files{"ai/a.yaml": "root: {use: b}", "ai/b.yaml": "root: Walk", "tests/x.aitest": walks + "behaviour: ../ai/a.yaml"}, ""},
		"with a wider folder":  {files{"in/a.yaml": "root: {use: b}", "b.yaml": "root: Walk", "in/a.aitest": walks + "folder: .."}, ""},
		"beside a broken file": {files{"a.yaml": "root: Walk", "b.yaml": "root: [", "a.aitest": walks}, ""},
		"in an object":         {files{"a.yaml": stall, "a.aitest": walks + "graph: a/rest"}, ""},

		"no namesake":         {files{"b.yaml": "root: Walk", "a.aitest": walks}, "a.aitest:1:1: no behaviour beside the test has its name"},
		"two namesakes":       {files{"a.yaml": "root: Walk", "a.json": "{}", "a.aitest": walks}, "both a.json and a.yaml"},
		"a slip in the file":  {files{"guard.yaml": "root: Walk", "a.aitest": walks + "behaviour: gaurd.yaml"}, `a.aitest:2:12: there is no behaviour "gaurd.yaml"; did you mean "guard.yaml"?`},
		"a slip in the graph": {files{"a.yaml": stall, "a.aitest": walks + "graph: a/rset"}, `did you mean "a/rest"?`},
		"another's graph":     {files{"a.yaml": "root: Walk", "b.yaml": "root: Rest", "a.aitest": walks + "graph: b"}, `a.yaml has no graph "b"`},
		"an absolute path":    {files{"a.yaml": "root: Walk", "a.aitest": walks + "folder: /nowhere"}, "would not work on another machine"},
		"a folder without it": {files{"a.yaml": "root: Walk", "in/b.yaml": "root: Rest", "a.aitest": walks + "folder: in"}, "is not in the folder"},
		"a broken behaviour":  {files{"in/a.yaml": "root: {wait: -1s}", "in/a.aitest": walks}, "in/a.yaml:1:14:"},
		"a broken used graph": {files{"a.yaml": "root: {use: b}", "b.yaml": "root: {wait: -1s}", "a.aitest": walks}, "b.yaml:1:14:"},
		"no root":             {files{"a.yaml": "graphs: {g: {root: Walk}}", "a.aitest": walks}, "a.yaml has no root"},
		"a hidden test":       {files{"a.yaml": "root: Walk", ".old/a.aitest": walks}, "no test is there"},
		"too large":           {files{"a.yaml": "root: Walk", "a.aitest": walks + strings.Repeat("#", 2<<20)}, "larger than 2 MiB"},
	} {
		if said, passed := run(t, filetest.Options{}, c.files); passed != (c.refusal == "") || !strings.Contains(said, c.refusal) {
			t.Errorf("%s: got %s\nwant %q", name, said, c.refusal)
		}
	}
}

type crash struct{}

func (crash) Kind() ai.Kind { return ai.Kind{Name: "crash"} }

func (crash) Build(*ai.Builder) ai.Runner {
	return ai.RunnerFunc(func(*ai.Context) ai.Status { panic("out of order") })
}

func TestAPanicInAGamesKindFailsTheCase(t *testing.T) {
	said, passed := run(t, filetest.Options{Library: library.New(append(bt.Kinds(), crash{})...)}, map[string]string{
		"a.yaml": "root: {sequence: [crash, idle]}", "a.aitest": "cases: {rests: [{ticks: 1, expect: {never_ran: idle}}]}",
	})
	if passed || !strings.Contains(said, "out of order") {
		t.Error(said)
	}
}
