package library_test

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/ebimiso/ebimiso/ai"
)

func TestNativeExtras(t *testing.T) {
	for _, c := range [][2]string{
		{"root: {sequence: [Move, {Move: {speed: 2}}, {Move: [3]}, {Move: 4}]}", "success Move1 Move2 Move3 Move4"},
		{`root: {sequence: [{Say: 1}, {Say: 1.5}, {Say: "1"}, {Say: true}, {Say: $$5}, {Say: $5}]}`, "success int:1 float64:1.5 string:1 bool:true string:$5 string:$5"},
		{"root: {sequence: [&m {Move: &p {speed: 2}}, *m, {Move: {<<: *p}}, {Move: {<<: *p, speed: 3}}]}", "success Move2 Move2 Move2 Move3"},
		{"root: {sequence: [{use: other}, !leaf A]}\ngraphs: {other: {root: B}}", "success B A"},
		{`blackboard: {n: int}
root: {sequence: [{use: local}, {compare: $n, equals: 0}, A, {use: local, with: {n: $n}}, {compare: $n, equals: 1}, B, {use: sharing}, {compare: $n, equals: 2}]}
graphs:
  local: {blackboard: {n: int}, root: {set: $n, to: 1}}
  sharing: {blackboard: {n: {type: int, shared: true}}, root: {set: $n, to: 2}}`, "success A B"},
	} {
		newGame(t).load(files{"g.yaml": c[0], "other.yaml": "root: C"}).plays("g", c[1])
	}
}

func TestPandaMeans(t *testing.T) {
	for _, c := range [][2]string{
		{"\tFallback Fail Succeed Running", "{selector: [fail, succeed, idle]}"},
		{"\tparallel A race B C", "{parallel: [A, {parallel: [B, C], successes: 1}], failures: 1}"},
		{"\trandom(1, 3) A B C", "{random: [A, B, C], weights: [1, 3, 2]}"},
		{"\trepeat(0) repeat 2 mute A()", "{loop: {loop: {always_succeed: A}, until: failure, times: 2}, until: failure}"},
		{"\twhile not Yes\n\t\tA", "{guard: {invert: Yes}, do: A}"},
		{"\tsequence Wait(3) Wait(.5) RealtimeWait(3) WaitRandom 1 2.5", "{sequence: [{wait_ticks: 3}, {wait: 500ms}, {wait: 3s}, {wait: [1s, 2.5s]}]}"},
		{`	sequence DebugLog("$5 // \n") DebugLog("")`, `{sequence: [{log: '$$5 // \n'}, succeed]}`},
		{`	sequence Say(-1) Say(+2.0) Say("3") Say(TRUE) Say(Mood.Glad) Say("$k")`, `{sequence: [{Say: -1}, {Say: 2.0}, {Say: "3"}, {Say: true}, {Say: Mood.Glad}, {Say: $$k}]}`},
		{"   sequence\n\t\t\tnot\n\t\t\t\t A\n    B\n\t   \tC", "{sequence: [{invert: A}, B, C]}"},
		{"\tsequence /* one\n two */\t\tA // three\n/* four */\t\tB", "{sequence: [A, B]}"},
	} {
		got := newGame(t).load(files{"g.bt": "TREE(\"root\")\n" + c[0]}).text("g")
		if want := newGame(t).load(files{"g.yaml": "root: " + c[1]}).text("g"); got != want {
			t.Errorf("%s\ngot\n%swant\n%s", c[0], got, want)
		}
	}
}

func TestPandaWhileNotFailsOnceItsConditionHolds(t *testing.T) {
	g := newGame(t)
	g.Register(g.stage.Perception("Hurt", "FFS"))
	g.load(files{"g.bt": "tree \"Root\"\n\twhile not Hurt\n\t\tRun"}).plays("g", "running Run", "running Run", "failure !Run")
}

func TestPandaPrefersItsOwnTreesAndTheGamesTasks(t *testing.T) {
	g := newGame(t)
	g.Register(ai.WithParams("Wait", func(struct{ Seconds float64 }) ai.Node { return g.stage.Action("Mine", "") })(struct{ Seconds float64 }{}))
	g.load(files{
		"g.bt":     "tree \"Aim\" A\ntree \"Root\"\n\tsequence tree \"Aim\" tree \"Fire\" Wait(1.0)",
		"lib.bt":   "tree \"Aim\" B\ntree \"Fire\" tree \"Aim\"",
		"Fire.yml": "root: C",
	}).plays("g", "success A B Mine")
}

func TestGAIAEventsAreSentUnlessAPerceptionHasTheName(t *testing.T) {
	g := newGame(t).load(files{"g.xml": machineXML("CLASSIC",
		stateXML("YES", "One", "<S_inAction>A</S_inAction><S_Action>NULL</S_Action>"), stateXML("NO", "Two", "<S_Action>B</S_Action>"), stateXML("NO", "Three", "<S_inAction>C</S_inAction>"),
		transitionXML("One", "Two", "Yes", ""), transitionXML("Two", "One", "No", ""), transitionXML("Two", "Three", "Bell", ""),
	)})
	agent := ai.NewRuntime(ai.Options{}).NewInstance(g.graph("g"))
	got := g.stage.Run(agent, 3, time.Second)
	must(t, agent.Send(ai.Event{Name: "Bell"}))
	if got := strings.Join(append(got, g.stage.Run(agent, 1, time.Second)...), ", "); got != "running A, running B, running B, running C" {
		t.Error(got)
	}
}

func TestGAIASubMachines(t *testing.T) {
	inner := machineXML("CLASSIC", stateXML("YES", "In", "<S_Action>B</S_Action>"))
	for _, ref := range []string{"inner", "../parts/inner.xml", `..\parts\inner.xml`} {
		outer := machineXML("CLASSIC", stateXML("YES", "Out", "<S_Fsm>"+ref+"</S_Fsm><S_Action>A</S_Action>"))
		newGame(t).load(files{"npc/outer.xml": outer, "parts/inner.xml": inner}).plays("outer", "running A B")
	}
	g := newGame(t)
	must(t, g.Load(files{"outer.xml": includerXML("sub/inner.xml"), "sub/inner.xml": inner}.fs(), "outer.xml").Err())
	g.plays("outer", "running B")
}

var samples = files{
	"g.yaml": "format: 1\nid: café\nroot:\n  sequence:\n    - wait: 0.5\n    - loop: Café\n      times: 2\n      name: étape\n",
	"g.json": "{\n  \"id\": \"café\",\n  \"root\": {\"sequence\": [\n    {\"wait\": 0.5},\n    {\"loop\": \"Café\", \"times\": 2, \"name\": \"étape\"}]}\n}\n",
	"g.bt":   "tree \"Root\"\n\tsequence\n\t\tWait(0.5)\n\t\trepeat(2)\n\t\t\tCafé\n",
	"t.xml":  treeXML("repeat(2) Café") + "\n",
	"m.xml": machineXML("INERTIAL", stateXML("YES", "étape", "<S_Action>Café</S_Action><S_Latency>500</S_Latency>"), stateXML("NO", "fin", ""),
		transitionXML("étape", "fin", "Yes", "<Probability>50</Probability>")) + "\n",
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	read := func(name, text string) string {
		g := newGame(t)
		g.Register(g.stage.Action("Café", ""), g.stage.Action("巡逻", ""))
		return g.text(g.load(files{name: text}).IDs()[0])
	}
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	encode := func(encoder interface{ String(string) (string, error) }, header string) func(string) string {
		return func(text string) string {
			text, err := encoder.String(header + text)
			must(t, err)
			return text
		}
	}
	const declared = `<?xml version="1.0" encoding="%s"?>`
	declare := func(encoding string) string { return strings.Replace(declared, "%s", encoding, 1) }
	for _, v := range []struct {
		name, extensions string
		change           func(string) string
	}{
		{"a byte-order mark", "", func(s string) string { return "\ufeff" + s }},
		{"UTF-16, little end first", "", encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder(), "")},
		{"UTF-16, big end first", "", encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder(), "")},
		{"CRLF", "", replace("\n", "\r\n")},
		{"CR", "", replace("\n", "\r")},
		{"no final newline", "", strings.TrimSpace},
		{"blank lines and trailing spaces", "", replace("\n", "  \n\n \n")},
		{"comments", ".yaml", replace("\n", " # caf\xe9\n")},
		{"comments", ".json .bt", replace("\n", " /* a */ // caf\xe9\n")},
		{"comments", ".xml", replace("Caf", "<!-- a -->C<!-- b -->af", "\n", "<!-- c -->\n")},
		{"a document marker", ".yaml", func(s string) string { return "---\n" + s + "...\n" }},
		{"quoted numbers", ".yaml .json", replace("0.5", `"0.5"`, ": 2", `: "2"`, ": 1", `: "1"`)},
		{"whole numbers with a point", ".yaml .json", replace(": 2", ": 2.0")},
		{"a padded id", ".json", replace(`"café"`, `" café "`)},
		{"escapes", ".json", replace("é", `\u00e9`)},
		{"accents apart", "", replace("é", "e\u0301")},
		{"escaped accents apart", ".json", replace("é", `e\u0301`)},
		{"tabs", ".json", replace("  ", "\t")},
		{"spaces", ".bt", replace("\t", "    ")},
		{"no-break spaces", ".bt", replace("\t", "\u00a0\u00a0")},
		{"other letter cases", ".xml", replace("YES", "yes", "INERTIAL", "Inertial", "S_Name", "s_name", "Root", "ROOT", "node", "NODE")},
		{"padded fields", ".xml", replace("Café", "\n Café\t", "500", " 500.0 ", ">50<", ">50 %<")},
		{"declared UTF-8", ".xml", encode(unicode.UTF8.NewEncoder(), declare("utf-8"))},
		{"declared UTF-16", ".xml", encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder(), declare("UTF-16"))},
		{"declared Latin-1", ".xml", encode(charmap.ISO8859_1.NewEncoder(), declare("ISO-8859-1"))},
		{"declared Latin-1, then saved with a mark", ".xml", encode(unicode.UTF8BOM.NewEncoder(), declare("ISO-8859-1"))},
	} {
		for name, clean := range samples {
			if v.extensions != "" && !strings.Contains(v.extensions, name[1:]) {
				continue
			}
			t.Run(name+" with "+v.name, func(t *testing.T) {
				changed := v.change(clean)
				if got, want := read(name, changed), read(name, clean); changed == clean || got != want || !strings.Contains(got, "Café") {
					t.Errorf("%q gave\n%swant\n%s", changed, got, want)
				}
			})
		}
	}
	for name, clean := range samples {
		if got := read(name, strings.ReplaceAll(clean, "Café", "巡逻")); !strings.Contains(got, "巡逻") {
			t.Errorf("%s lost its Chinese name:\n%s", name, got)
		}
	}
}

func TestAQuotedScoreIsANumber(t *testing.T) {
	newGame(t).load(files{"g.yaml": `root: {utility: [{score: Half, do: A}, {score: "0.75", do: B}]}`}).plays("g", "running B")
}

func TestAFileNameWithItsAccentsApart(t *testing.T) {
	newGame(t).load(files{"cafe\u0301.yaml": "root: A"}).plays("caf\u00e9", "success A")
}
