package library_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
)

// lines repeats a format n times, giving it each number and the next.
func lines(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format+"%.0[1]s\n", fmt.Sprint(i), fmt.Sprint(i+1))
	}
	return out.String()
}

func doubling(trees int) string {
	return `tree "Root" tree "T0"` + "\n" + lines(trees, "tree \"T%[1]s\"\n\tsequence tree \"T%[2]s\" tree \"T%[2]s\"") + fmt.Sprintf(`tree "T%d" A`, trees)
}

func copies(n int, extension, text string) files {
	f := files{}
	for i := range n {
		f[fmt.Sprint("d", i/20, "/g", i, extension)] = text
	}
	return f
}

// cost returns the megabytes that a load allocates in all, which bound its
// memory and, unlike its time, are the same on any machine.
func cost(t *testing.T, f files) (*library.Report, float64) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, empties pools and so inflates what is allocated")
	}
	g, fsys := newGame(t), f.fs()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	report := g.Load(fsys)
	runtime.ReadMemStats(&after)
	return report, float64(after.TotalAlloc-before.TotalAlloc) / 1e6
}

func TestLimitsRefuseCheaply(t *testing.T) {
	const deep, tooDeep = 100_000, "nodes nest more than 500 deep"
	aliases := func(levels int) string {
		return "root:\n sequence:\n - &a0 A\n" + lines(levels, " - &a%[2]s {sequence: [*a%[1]s, *a%[1]s]}")
	}
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"40 doubling trees":   {files{"g.bt": doubling(40)}, "g has more than 50000 nodes once references are expanded"},
		"unused and circular": {files{"g.bt": lines(40, "tree \"T%[1]s\"\n\tsequence tree \"T%[2]s\" tree \"T%[2]s\"") + `tree "T40" tree "T0"`}, "more than 50000 nodes"},
		"many large graphs":   {copies(100, ".bt", doubling(13)), "the files have more than 1000000 nodes in all"},
		"an alias bomb":       {files{"g.yaml": aliases(60)}, "aliases add more than 100000 values to the file"},
		"a merge bomb":        {files{"g.yaml": "blackboard:\n a0: &a0 {type: int}\n" + lines(60, " a%[2]s: &a%[2]s {<<: [*a%[1]s, *a%[1]s]}")}, "aliases add more than"},
		"long aliased text":   {files{"g.yaml": "root:\n sequence:\n - &a {log: " + strings.Repeat("x", 500_000) + "}\n" + strings.Repeat(" - *a\n", 1000)}, "aliases add more than"},
		"many keys, much used": {files{"g.yaml": "graphs:\n k:\n  root: A\n  blackboard:\n" + lines(2000, "   k%[1]s: int") + "root:\n sequence:\n" + strings.Repeat(" - use: k\n", 2000)},
			"more than 500000 values once references are expanded"},
		"deep YAML":        {files{"g.yaml": "root: " + strings.Repeat("{invert: ", deep) + "A" + strings.Repeat("}", deep)}, tooDeep},
		"deep YAML blocks": {files{"g.yaml": "root:\n" + strings.Repeat("- ", deep) + "A"}, tooDeep},
		"deep JSON":        {files{"g.json": `{"root":` + strings.Repeat(`{"invert":`, deep) + `"A"` + strings.Repeat("}", deep+1)}, tooDeep},
		"deep Panda":       {files{"g.bt": `tree "Root" ` + strings.Repeat("not ", deep) + "A"}, tooDeep},
		"deep GAIA":        {files{"g.xml": "<BT>" + strings.Repeat("<Child_Nodes><CN>", deep)}, tooDeep},
		"a deep GAIA line": {files{"g.xml": treeXML(strings.Repeat("not ", deep) + "A")}, tooDeep},
		"a long chain":     {files{"g.bt": lines(2000, `tree "T%[1]s" tree "T%[2]s"`) + `tree "T2000" A`}, tooDeep},
		"a large file":     {files{"g.yaml": strings.Repeat("#", library.MaxFileSize+1)}, "the file is larger than 2 MiB"},
		"a long name":      {files{"g.yaml": "root: {A: , name: " + strings.Repeat("n", 257) + "}"}, "longer than 256 characters"},
		"endless errors":   {files{"g.bt": strings.Repeat("?\n", deep)}, "stopped after 500 errors"},
	} {
		report, megabytes := cost(t, c.files)
		if wantError(t, report.Err(), c.want); megabytes > 100 {
			t.Errorf("%s took %.0f MB", name, megabytes)
		}
		for _, p := range report.Problems {
			if p.Place.Line < 1 {
				t.Errorf("%s: %v has no line", name, p)
			}
		}
	}
}

func TestTheDeepestGraphLoads(t *testing.T) {
	nest := func(depth int) files { return files{"g.bt": `tree "Root" ` + strings.Repeat("mute ", depth-1) + "A"} }
	g := newGame(t).load(nest(ai.MaxDepth))
	newGame(t).load(files{"g.yaml": g.text("g")}).plays("g", "success A")
	wantError(t, g.Load(nest(ai.MaxDepth+1).fs()).Err(), "nest more than")
}

func TestCostGrowsWithTheFiles(t *testing.T) {
	for name, sized := range map[string]func(n int) files{
		"nodes":  func(n int) files { return files{"g.bt": "tree \"Root\"\n\tsequence\n" + lines(n, "\t\tMove(%[1]s.5)")} },
		"trees":  func(n int) files { return files{"g.bt": lines(n, `tree "T%[1]s" A`)} },
		"files":  func(n int) files { return copies(n, ".bt", "tree \"Root\" tree \"T\"\ntree \"T\" A") },
		"one id": func(n int) files { return copies(n, ".yaml", "id: x\nroot: {use: x}") },
		"keys": func(n int) files {
			return files{"g.yaml": "blackboard:\n" + lines(n, " k%[1]s: int") + "root:\n sequence:\n" + lines(n, " - has: $k%[1]s")}
		},
		"states": func(n int) files {
			return files{"g.xml": machineXML("CLASSIC", stateXML("YES", "s0", ""), lines(n, stateXML("NO", "s%[2]s", "")), lines(n, transitionXML("s%[1]s", "s%[2]s", "e", "")))}
		},
	} {
		_, small := cost(t, sized(250))
		if _, large := cost(t, sized(2000)); large > 12*small {
			t.Errorf("%s: 8 times as many took %.1f MB, up from %.1f", name, large, small)
		}
	}
}

func TestNoFileMakesATickEndless(t *testing.T) {
	for _, root := range []string{
		"{loop: {loop: {loop: A, times: 2000000000}}}",
		"{machine: {a: {enter: A, transitions: [{push: a}]}}}",
		"{machine: {a: {enter: A, transitions: [{to: b}]}, b: {transitions: [{to: a}]}}, check: before}",
		"{machine: {a: {enter: {sequence: [A, {send: e}]}, transitions: [{to: a, event: e}]}}}",
		"{concurrent: {a: {do: A, credits: 1000000, transitions: [{to: b}]}, b: {transitions: [{to: a}]}}}",
		"{utility: [{score: 1, do: A}], every: 0}",
		"{guard: A, do: {loop: {wait: 0}}}",
		"{sequence: [A, {slot: me}]}",
	} {
		g := newGame(t).load(files{"g.yaml": "root: " + root})
		agent := ai.NewRuntime(ai.Options{Logger: quiet}).NewInstance(g.graph("g"))
		agent.Fill("me", g.graph("g"))
		if trace := strings.Join(g.stage.Run(agent, 50, time.Second), " "); strings.Count(trace, "A") < 1 || strings.Count(trace, "A") > 100 {
			t.Errorf("%s ran %s", root, trace)
		}
	}
}

func TestNothingLeadsOutOfTheFolder(t *testing.T) {
	inner := machineXML("CLASSIC", stateXML("YES", "In", "<S_Action>A</S_Action>"))
	for _, ref := range []string{"../outside.xml", `..\outside.xml`, "sub/../../outside.xml", "../npc2/x.xml", "/outside.xml", `C:\outside.xml`} {
		fsys := files{"npc/g.xml": includerXML(ref), "outside.xml": inner, "npc2/x.xml": inner}.fs()
		for _, top := range []string{"npc", "npc/g.xml"} {
			wantProblems(t, newGame(t).Load(fsys, top).Problems, fmt.Sprintf("npc/g.xml:2:40: %q leads out of the folder", ref))
		}
	}

	const out = "link.xml: the link leads out"
	for _, c := range []struct {
		links   files
		include string
		want    []string
	}{
		{files{"link.xml": "sub/../sub/inner.xml"}, "link.xml", nil},
		{files{"link.xml": "../outside.xml"}, "inner", []string{out}},
		{files{"link.xml": ".hop", ".hop": "../outside.xml"}, "inner", []string{out}},
		{files{"link.xml": "sub/.up/../outside.xml", "sub/.up": ".."}, "inner", []string{out}},
		{files{"link.xml": "link.xml"}, "inner", []string{out}},
		{files{"up": ".."}, "up/outside.xml", []string{`g.xml:2:40: "up/outside.xml" leads out`, "up: warning: a link to a folder is not followed"}},
	} {
		dir := filepath.Join(t.TempDir(), "top")
		must(t, os.CopyFS(dir, files{"npc/g.xml": includerXML(c.include), "npc/sub/inner.xml": inner, "outside.xml": inner}.fs()))
		for link, target := range c.links {
			if err := os.Symlink(target, filepath.Join(dir, "npc", link)); err != nil {
				t.Skip(err)
			}
		}
		wantProblems(t, newGame(t).Load(os.DirFS(filepath.Join(dir, "npc"))).Problems, c.want...)
	}
}
