package editor_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn/onnx"
	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/editor/internal/folder"
)

type texts = map[string]string

func serveTexts(t *testing.T, files texts) client {
	fsys, dir := fstest.MapFS{}, t.TempDir()
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	check(os.CopyFS(dir, fsys))
	return serve(t, dir, editor.Options{})
}

func (c client) holds(want texts) {
	c.t.Helper()
	files, _, err := folder.Folder(c.dir).Read()
	if err != nil || !maps.EqualFunc(files, want, func(data []byte, text string) bool { return string(data) == text }) {
		c.t.Errorf("the folder holds %q (%v), and not %q", files, err, want)
	}
}

// typed returns the drafts of a page that has typed text over one version of a file.
func typed(name, was, text string) object {
	return object{name: object{"data": []byte(was), "base": version(was), "text": text}}
}

func machine(action, inner, event string) string {
	return `<FSM_Machine><FSMtype>CLASSIC</FSMtype><Fsm><States><State Initial="YES"><S_Name>a</S_Name><S_Action>` + action + `</S_Action><S_Fsm>` + inner +
		`</S_Fsm></State></States><Transitions><Transition><T_Origin>a</T_Origin><T_Destination>a</T_Destination><Events><Event><ID>` + event +
		`</ID></Event></Events></Transition></Transitions></Fsm></FSM_Machine>`
}

func TestTypedTextKeepsTheFilesEncoding(t *testing.T) {
	const was = "\ufeffroot: A\r\n"
	c := serveTexts(t, texts{"a.yaml": was})
	c.answers("save", object{"file": "a.yaml", "drafts": typed("a.yaml", was, "root: A\n# more\n")}, `"text":"root: A\n# more\n"`)
	c.holds(texts{"a.yaml": was + "# more\r\n"})
}

func TestReferencesFollowAFileThatMoves(t *testing.T) {
	gaia := func(inner string) string { return machine("Act", inner, "E") }
	const own = "root: {use: a}\ngraphs: {a: {root: Own}}\n"
	for _, c := range []struct {
		from, to      string
		before, after texts
	}{
		{"a.yaml", "x/b.yaml",
			texts{"a.yaml": "root: A\n", "u.yaml": "root: {use: a} # why\r\n", "u2.json": `{"root": {"use": "a"}}`, "own.yaml": own, "m.xml": gaia("a")},
			texts{"x/b.yaml": "root: A\n", "u.yaml": "root: {use: b} # why\r\n", "u2.json": `{"root": {"use": "b"}}`, "own.yaml": own, "m.xml": gaia("b")}},
		{"a.yaml", "b.yml", texts{"a.yaml": "id: a\nroot: A\n", "u.yaml": "root: {use: a}"}, texts{"b.yml": "id: a\nroot: A\n", "u.yaml": "root: {use: a}"}},
		{"bed.yaml", "cot.yaml",
			texts{"bed.yaml": "object: {offers: {rest: {amount: 1, do: Lie}}}", "u.yaml": "root: {use: bed/rest}"},
			texts{"cot.yaml": "object: {offers: {rest: {amount: 1, do: Lie}}}", "u.yaml": "root: {use: cot/rest}"}},
		{"in.xml", "x/deep.xml", texts{"in.xml": gaia(""), "out.xml": gaia("in.xml")}, texts{"x/deep.xml": gaia(""), "out.xml": gaia("x/deep.xml")}},
		{"out.xml", "x/out.xml", texts{"in.xml": gaia(""), "out.xml": gaia("in.xml")}, texts{"in.xml": gaia(""), "x/out.xml": gaia("../in.xml")}},
		{"in.xml", "deep.xml", texts{"in.xml": gaia(""), "out.xml": gaia("/Assets/FSM/in.xml")}, texts{"deep.xml": gaia(""), "out.xml": gaia("/Assets/FSM/deep.xml")}},
		{"empty.yaml", "bare.yaml", texts{"empty.yaml": ""}, texts{"bare.yaml": ""}},
	} {
		page := serveTexts(t, c.before)
		page.answers("move", object{"file": c.from, "to": c.to}, `"written":{"`)
		page.holds(c.after)
	}
}

func TestMovingAFileSavesNoDraft(t *testing.T) {
	const user = "root: {use: a}\n"
	c := serveTexts(t, texts{"a.yaml": "root: A\n", "u.yaml": user})
	c.answers("move", object{"file": "a.yaml", "to": "b.yaml", "drafts": typed("u.yaml", user, user+"# unsaved\n")}, `"texts":{"u.yaml":"root: {use: b}\n# unsaved\n"}`)
	c.holds(texts{"b.yaml": "root: A\n", "u.yaml": "root: {use: b}\n"})
}

func TestAMoveThatIsRefusedChangesNothing(t *testing.T) {
	files := texts{"a.yaml": "root: A\n", "u.yaml": "root: {use: a}\n", "v.yaml": "root: {use: a}\n"}
	c := serveTexts(t, files)
	refusals := texts{"u.yaml": "there already", "x/u.yaml": "has the id", "a.json": "another format", "../b.yaml": "outside the folder", "b": "not a behaviour file"}
	if runtime.GOOS != "windows" {
		check(os.Chmod(filepath.Join(c.dir, "v.yaml"), 0o444))
		refusals["b.yaml"] = "v.yaml is read-only"
	}
	for to, want := range refusals {
		c.answers("move", object{"file": "a.yaml", "to": to}, want)
		c.holds(files)
	}
}

func TestReferencesFollowAChangeOfID(t *testing.T) {
	c := serveTexts(t, texts{"a.yaml": "root: A\n", "u.yaml": "root: {use: a}\n"})
	setID := func(id string) object {
		return object{"file": "a.yaml", "edit": object{"op": "set", "node": "/", "values": object{"id": id}}}
	}
	c.answers("view", setID("b"), `"text":"root: {use: b}\n"`)
	c.answers("view", setID("u"), "has the id")
}

func TestOnlyTheVersionThatWasAskedAboutIsDeleted(t *testing.T) {
	const script = "tree(\"Fish\")\n\tCast\n"
	files := texts{"a.bt": script, "u.yaml": "root: {use: Fish}\n"}
	c := serveTexts(t, files)
	c.answers("users", object{"file": "a.bt"}, `"users":["u.yaml"]`)
	c.answers("delete", object{"file": "a.bt", "base": version("older")}, "has changed on disk")
	c.answers("delete", object{"file": "../a.bt", "base": version(script)}, "outside the folder")
	c.answers("restore", object{"file": "u.yaml", "data": []byte("root: Other\n")}, "has changed on disk")
	c.holds(files)
	c.answers("delete", object{"file": "a.bt", "base": version(script)}, "reloaded")
	c.holds(texts{"u.yaml": files["u.yaml"]})
	c.answers("restore", object{"file": "a.bt", "data": []byte(script)}, "reloaded")
	c.holds(files)
}

func TestChangesToOtherLinesAreMerged(t *testing.T) {
	const base = "# one\nroot: A\n# three"
	for _, c := range []struct{ mine, theirs, want string }{
		{"# 1\nroot: A\n# three", "# one\nroot: A\n# 3", `"merged":"# 1\nroot: A\n# 3"`},
		{"# one\nroot: B\n# three", "# one\nroot: C\n# three", `"merged":null`},
		{base + "\n# mine", base + "\n# theirs", `"merged":null`},
		{"# one\nroot: B\n# three", base, `-root: A\n+root: B\n`},
	} {
		serveTexts(t, texts{"a.yaml": c.theirs}).answers("compare", object{"file": "a.yaml", "drafts": typed("a.yaml", base, c.mine)}, c.want)
	}
	serveTexts(t, nil).answers("compare", object{"file": "a.yaml", "drafts": typed("a.yaml", base, base+"\n")}, `"merged":null`)
}

// copies makes a native copy, checks that the folder loads with it, and returns its text and the notes on it.
func (c client) copies(from, to string) (text, notes string) {
	c.t.Helper()
	var created struct {
		Text  string
		Notes []string
	}
	if _, body := c.ask("create", object{"file": to, "from": from}); json.Unmarshal([]byte(body), &created) != nil {
		c.t.Fatal(body)
	}
	c.answers("view", object{"file": to, "drafts": typed(to, "", created.Text)}, `"problems":[]`)
	return created.Text, strings.Join(created.Notes, " ")
}

func TestACopyOfAScriptLeavesTheFolderLoading(t *testing.T) {
	c := serveTexts(t, texts{"main.bt": "tree(\"Root\")\n\ttree(\"Fish\")\n", "moves.bt": "tree(\"Fish\")\n\tCast\ntree(\"Spare\")\n\tRest\n"})
	if text, notes := c.copies("main.bt", "angler.yaml"); !strings.Contains(text, "use: Fish of angler") || !strings.Contains(notes, "Fish of angler") {
		t.Error(text, notes)
	}
	c.answers("view", object{"file": "moves.bt"}, `"title":"graph Spare"`)
	if text, _ := c.copies("moves.bt", "all.yaml"); text != "format: 1\ngraphs:\n  Fish of all: {root: Cast}\n  Spare: {root: Rest}\n" {
		t.Error(text)
	}
}

func TestACopyOfAGAIAMachineSaysWhatItGuessed(t *testing.T) {
	const guess = "guessed to be perceptions: Alarm."
	c := serveTexts(t, texts{"m.xml": machine("Scan", "", "Alarm")})
	c.answers("view", object{"file": "m.xml"}, guess)
	if text, notes := c.copies("m.xml", "n.yaml"); !strings.Contains(text, guess) || !strings.Contains(notes, guess) {
		t.Error(text, notes)
	}
	g := newGame(t)
	g.write("m.xml", machine("Walk", "", "Alarm"))
	if text, notes := g.copies("m.xml", "n.yaml"); !strings.Contains(text, "received: Alarm") || notes != "" {
		t.Error(text, notes)
	}
}

func TestAPageMayStayInAFolderThatTheGameHasLeft(t *testing.T) {
	c := serveTexts(t, nil)
	check(c.Retarget(t.TempDir(), editor.Options{}))
	request := saving("a.yaml", "root: A\n", "")
	c.answers("save", request, "moved on")
	request["stay"] = true
	c.answers("save", request, version("root: A\n"))
	c.answers("folder", object{"stay": true}, `"movedTo"`)
	c.dir = t.TempDir() // where the game has never been
	c.answers("save", request, "moved on")
	c.holds(nil)
}

func TestAPolicysNetworkIsReadFromTheFolder(t *testing.T) {
	const policy = "root: {policy: nets/a.onnx, inputs: [1, 2], choose: [idle, idle, idle]}"
	dir := t.TempDir()
	check(os.CopyFS(dir, fstest.MapFS{"a.yaml": {Data: []byte(policy)}, "nets/a.onnx": {Data: must(os.ReadFile("../ai/learn/onnx/testdata/networks/dqn.script.onnx"))}}))
	c := serve(t, dir, editor.Options{Kinds: []ai.Part{onnx.Kind()}})
	c.answers("view", object{"file": "a.yaml"}, "nets/a.onnx takes 5 inputs, but there are 2 here")
	c.answers("view", object{"file": "a.yaml", "drafts": typed("a.yaml", policy, strings.Replace(policy, "nets/", "../", 1))}, "leads out of the folder")
	serve(t, dir, editor.Options{}).answers("view", object{"file": "a.yaml"}, "onnx.Kind()")
}
