package library_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/library"
)

func TestLoadingAFolder(t *testing.T) {
	g := newGame(t)
	report := g.Load(files{
		"npc/a.v2.YAML":     "root: {use: named}",
		"npc/deep/b.json":   `{"id": "named", "root": "B"}`,
		"npc/help.BT.txt":   "tree \"Help\"\n\tC",
		"npc/inn.yml":       "shop: {wares: {ale: {price: 2, do: A}}}",
		"npc/notes.md":      "not a behaviour",
		"npc/.draft.yaml":   "{",
		"npc/.git/old.yaml": "{",
		"elsewhere.yaml":    "{",
	}.fs(), "npc/")
	wantProblems(t, report.Problems)
	if want := []library.FileReport{
		{Path: "npc/a.v2.YAML", ID: "a", OK: true, Graph: g.graph("a")},
		{Path: "npc/deep/b.json", ID: "named", OK: true, Graph: g.graph("named")},
		{Path: "npc/help.BT.txt", OK: true},
		{Path: "npc/inn.yml", ID: "inn", Declares: "shop", OK: true},
	}; !slices.Equal(report.Files, want) {
		t.Errorf("got %+v\nwant %+v", report.Files, want)
	}
	if !slices.Equal(g.IDs(), []string{"a", "inn/ale", "named"}) || !slices.Equal(g.Declarations(), []string{"inn"}) {
		t.Errorf("the ids are %v and %v", g.IDs(), g.Declarations())
	}
	g.plays("a", "success B")
	g.plays("inn/ale", "success A")
	if declared, err := g.Declared("inn"); err != nil || declared.(*shop).wares[0] != (ware{name: "ale", price: 2, do: ai.Ref{ID: "inn/ale"}}) {
		t.Errorf("inn is %+v, %v", declared, err)
	}
	_, err := g.Graph("inn")
	wantError(t, err, `"inn" is not a graph`)
	_, err = g.Declared("a")
	wantError(t, err, `"a" is a graph`)
	_, err = g.Graph("nmaed")
	wantError(t, err, `did you mean "named"?`)
}

func TestGraphsFromGo(t *testing.T) {
	g := newGame(t)
	leaf := func(id, name string) *ai.Graph { return ai.MustCompile(id, g.stage.Action(name, "")) }
	first := leaf("job", "First")
	must(t, g.Add(first))
	must(t, g.Define("day", bt.UseID("job")))
	g.load(files{"week.yaml": "root: {use: day}"}).plays("week", "success First")

	revision := g.Revision()
	wantError(t, g.Add(leaf("week", "X")), `week.yaml already has the id "week"`)
	wantError(t, g.Define("x", bt.UseID("jbo")), `did you mean "job"?`)
	wantError(t, g.Replace(leaf("jbo", "X")), `did you mean "job"?`)
	wantError(t, g.Delete("jbo"), `did you mean "job"?`)
	wantError(t, g.Delete("day"), `week.yaml:1:8: week/use: no graph has the id "day"`)
	if g.Revision() != revision || g.graph("job") != first || !slices.Equal(g.IDs(), []string{"day", "job", "week"}) {
		t.Errorf("refused changes changed the library to %v", g.IDs())
	}

	must(t, g.Replace(leaf("job", "Second")))
	g.plays("week", "success Second")
	must(t, g.Delete("week"))
	must(t, g.Delete("day"))
	if g.Revision() == revision || !slices.Equal(g.IDs(), []string{"job"}) {
		t.Errorf("the ids are %v at revision %d", g.IDs(), g.Revision())
	}
}

func TestReloadChangesOnlyWhatWasEdited(t *testing.T) {
	g := newGame(t)
	fsys := files{
		"job.yaml": "root: A", "day.yaml": "root: {use: job}", "other.yaml": "root: B", "gone.yaml": "root: B",
		"tank.bt": `tree "Root" tree "Aim"`, "shared.bt": `tree "Aim" A`,
	}.fs()
	must(t, g.Load(fsys).Err())
	must(t, g.Define("week", bt.UseID("day")))
	edit := func(name, text string, wantChanged ...string) {
		t.Helper()
		before := map[string]*ai.Graph{}
		for _, id := range g.IDs() {
			before[id] = g.graph(id)
		}
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
		must(t, g.Reload().Err())
		if changed := slices.DeleteFunc(g.IDs(), func(id string) bool { return g.graph(id) == before[id] }); !slices.Equal(changed, wantChanged) {
			t.Errorf("editing %s changed %v, want %v", name, changed, wantChanged)
		}
	}
	edit("job.yaml", "root: A")
	edit("job.yaml", "root: C", "day", "job", "week")
	g.plays("week", "success C")
	edit("shared.bt", `tree "Aim" B`, "tank")
	g.plays("tank", "success B")
	delete(fsys, "gone.yaml")
	edit("new.yaml", "root: idle", "new")
	if slices.Contains(g.IDs(), "gone") {
		t.Error("a deleted file's graph stayed")
	}

	g.Register(g.stage.Action("idle", "F"))
	must(t, g.Reload().Err())
	g.plays("new", "failure idle")

	delete(fsys, "job.yaml")
	wantError(t, g.Reload().Err(), `day.yaml:1:8: day/use: no graph has the id "job"`)
	g.plays("week", "success C")
}

func TestReloadKeepsWhatTheGameDecided(t *testing.T) {
	f := files{"a.yaml": "root: A", "b.yaml": "root: B", "user.yaml": "root: {use: a}"}
	g := newGame(t).load(f)
	must(t, g.Replace(ai.MustCompile("a", g.stage.Action("Mine", ""))))
	must(t, g.Delete("b"))
	wantProblems(t, g.Reload().Problems)
	g.plays("user", "success Mine")
	if slices.Contains(g.IDs(), "b") {
		t.Error("Reload brought back a deleted graph")
	}
	must(t, g.Load(f.fs(), "b.yaml").Err())
	must(t, g.Reload().Err())
	g.plays("b", "success B")
}

func TestALaterLoadOfAPathWins(t *testing.T) {
	g := newGame(t).load(files{"a.yaml": "root: A", "inn.yaml": "shop: {wares: {ale: {do: A}}}", "user.yaml": "root: {use: a}"})
	g.load(files{"a.yaml": "root: B", "inn.yaml": "shop: {wares: {ale: {do: B}}}"})
	for range 2 {
		g.plays("user", "success B")
		g.plays("inn/ale", "success B")
		wantProblems(t, g.Reload().Problems)
	}
}

func TestTwoGraphsWithOneID(t *testing.T) {
	g := newGame(t)
	wantProblems(t, g.Load(files{"a.yaml": "root: A", "a.bt": `tree "Root" B`}.fs()).Problems, `a.yaml:1:1: warning: a.bt has the id "a" too`)
	_, err := g.Graph("a")
	wantError(t, err, `the id "a" is ambiguous, since a.bt and a.yaml have it`)
	wantProblems(t, g.Load(files{"user.yaml": "root: {use: a}"}.fs()).Problems, `user.yaml:1:8: user/use: the id "a" is ambiguous`)
}

func TestALeafShadowsAKind(t *testing.T) {
	g := newGame(t)
	g.Register(ai.WithParams("wait", func(struct{ Table int }) ai.Node { return g.stage.Action("Serve", "") })(struct{ Table int }{}))
	report := g.Load(files{"a.yaml": "root: {sequence: [{wait: {table: 2}}, {!kind wait: 1s}]}", "p.bt": `tree "Root" Wait(1.0)`}.fs())
	wantProblems(t, report.Problems, "warning: the game's leaf wait hides the built-in kind")
	g.plays("a", "running Serve", "running")
	g.plays("p", "running")
	g.load(files{"copy.yaml": g.text("a")[len("format: 1\nid: a\n"):]}).plays("copy", "running Serve", "running")
}

func TestALeafMayBeNamedLikeAnOption(t *testing.T) {
	g := newGame(t)
	g.Register(g.stage.Action("times", ""))
	g.load(files{"a.yaml": "root: {times: 1, loop: times}"}).plays("a", "success times")
}

func panicOf(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

func TestMisusePanics(t *testing.T) {
	g := newGame(t)
	for name, part := range map[string]ai.Part{"nil": nil, "twice": g.stage.Action("A", ""), "no name": g.stage.Action("", ""), "a key": g.stage.Action("$a", "")} {
		if panicOf(func() { g.Register(part) }) == nil {
			t.Errorf("%s: no panic", name)
		}
	}
}

func TestAPanicInTheGamesCodeLeavesTheLibraryAsItWas(t *testing.T) {
	g := newGame(t).load(files{"a.yaml": "root: A"})
	g.Register(ai.WithParams("Bomb", func(struct{}) ai.Node { panic("boom") })(struct{}{}))
	if got := panicOf(func() { g.Load(files{"a.yaml": "root: Bomb", "b.yaml": "root: B"}.fs()) }); got != "boom" || len(g.IDs()) != 1 {
		t.Errorf("got %v and the ids %v", got, g.IDs())
	}
	g.plays("a", "success A")
}
