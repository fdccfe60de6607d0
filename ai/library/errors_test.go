package library_test

import (
	"slices"
	"testing"
)

// refuses loads files beside a sound edit, and wants the errors and no change.
func refuses(t *testing.T, f files, want ...string) {
	t.Helper()
	g := newGame(t).load(files{"old.yaml": "root: A"})
	old, revision := g.graph("old"), g.Revision()
	f["old.yaml"], f["sound.yaml"] = "root: B", "root: C"
	report := g.Load(f.fs())
	wantProblems(t, report.Problems, want...)
	if report.Err() == nil || g.graph("old") != old || g.Revision() != revision || !slices.Equal(g.IDs(), []string{"old"}) {
		t.Errorf("%q: the library changed to %v", f, g.IDs())
	}
	for _, file := range report.Files {
		if file.Graph != nil || file.Path == "sound.yaml" && !file.OK {
			t.Errorf("%q: the report has %+v", f, file)
		}
	}
}

func refusesEach(t *testing.T, name string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		refuses(t, files{name: c[0]}, name+":"+c[1])
	}
}

func TestOneNativeFaultIsOneError(t *testing.T) {
	refusesEach(t, "g.yaml", [][2]string{
		{"- A", "1:1: the file is a list; give a mapping"},
		{"format: 2\nnovelty: 1", "1:9: format is 2, but this release reads up to 1"},
		{"roto: A", `1:1: the file has no "roto"; did you mean "root"?`},
		{"root: A\nroot: B", `2:1: "root" is given twice, first on line 1`},
		{"id: ''\nroot: A", "1:5: id is empty"},
		{"id: null\nroot: A", "1:5: id is null, which means no value"},
		{"root: {machine: {a: {transitions: [{to: ~}]}}}", "1:41: to is ~, which means no value"},
		{"root:", "1:6: a node is missing here"},
		{"root: ''", "1:7: a name is empty"},
		{`root: "A\e[0m"`, `1:7: "A\x1b[0m" has a control character`},
		{"root: [A, B]", "1:7: this is a list, but one node is expected; put it under a kind such as sequence"},
		{"root: {}", "1:7: this node has no kind"},
		{"root: Mvoe", `1:7: "Mvoe" is not a known node; did you mean "Move"?`},
		{"root: {wait:1s}", `1:8: "wait:1s" is not a known node; for a key and a value, put an ordinary space`},
		{"root: {sequnce: [A], shuffle: true}", `1:8: "sequnce" is not a kind of node; did you mean "sequence"?`},
		{"root: {sequence: [A], shufle: true}", `1:23: sequence has no "shufle"; did you mean "shuffle"?`},
		{"root: {sequence: [A], invert: B}", "1:23: sequence and invert are both kinds"},
		{"root: {sequence: []}", "1:18: g/sequence: the list is empty"},
		{"root: {if: Yes}", "1:8: if has no do"},
		{"root: {if: A, do: B}", "1:12: A is a node, but a perception belongs here"},
		{"root: Half", "1:7: Half is a factor, but a node belongs here"},
		{"root: wait", "1:7: wait needs a duration"},
		{"root: {wait: -2s}", "1:14: g/wait: duration is -2s; use zero or more"},
		{"root: {wait: soon}", `1:14: duration is "soon"; use a duration such as 400ms`},
		{"root: {wait: 0,5}", "1:14: 0,5 has a decimal comma"},
		{"root:\n  wait: 0,5", `2:9: duration is "0,5"; a comma in a number is ambiguous`},
		{"root: {loop: A, until: never}", `1:24: until is "never"; use one of: success, failure`},
		{"root: {sequence: [{name: n, A: }, {name: n, B: }]}", `1:45: g/sequence/n#2: the name "n" is already used`},
		{"root: {Move: {sped: 2}}", `1:15: Move has no "sped"; did you mean "speed"?`},
		{"root: {Move: {speed: -1}}", "1:22: g/Move: speed is -1; use zero or more"},
		{"root: {Move: {speed: 13}}", "1:8: g/Move: 13 is unlucky"},
		{"root: {Move: {who: 7}}", `1:20: who is "7"; give a key`},
		{"root: {Move: , speed: 2}", `1:16: "speed" is next to the leaf Move`},
		{"root: {A: [1]}", `1:12: A takes no arguments, so "1" is one too many`},
		{"blackboard: {patience: duration}\nroot: {wait: $patiense}", "2:14: $patiense is not a key of g; did you mean $patience?"},
		{"blackboard: {k: int}\nroot: {wait: $k}", "2:14: duration takes duration, but $k is int"},
		{"blackboard: {k: flaot}\nroot: {compare: $k, above: 1}", `1:17: "flaot" is not a type; did you mean "float"?`},
		{"blackboard: {k: {default: 1}}\nroot: A", "1:17: $k has no type"},
		{"blackboard: {k: {type: int, default: x}}\nroot: A", `1:38: the default of $k is "x"; use a number`},
		{"blackboard: {k: int, $k: int}\nroot: A", "1:22: $k is declared twice"},
		{"blackboard: {k: string}\nroot: {log: $k}", `2:13: the text is "$k"; it cannot come from a key`},
		{"blackboard: {k: bool}\nroot: {if: $k, do: A}", "2:12: $k is a key, but a perception belongs here"},
		{"root: {use: suond}", `1:8: g/use: no graph has the id "suond"; did you mean "sound"?`},
		{"root: {use: g}", "1:8: g/use: graphs use each other in a cycle (g → g)"},
		{"root: {use: sound, with: {k: 1}}", "1:27: g/use: g binds $k, which sound does not declare"},
		{"graphs: {spare: {root: {wait: -1}}}", "1:31: spare/wait: duration is -1s"},
		{"graphs: {spare: {}}", "1:10: the graph spare has no root"},
		{"root: A\nshop: {}", "2:1: shop takes the place of root"},
		{"shop: {wares: {ale: {price: -1, do: A}}}", "1:29: g/shop: price is -1"},
		{"root: {machine: {chase: {transitions: [{to: chsae}]}}}", `1:45: g/machine: a transition leads to "chsae", which is not a state; did you mean "chase"?`},
		{"root: {machine: {a: }, initial: b}", `1:33: g/machine: initial is "b", which is not a state`},
		{"root: {machine: {a: {transitions: [{to: a, weight: -1}]}}}", "1:52: g/machine: weight is -1; use zero or more"},
		{"root: {random: [A, B], weights: [1, -1]}", "1:37: g/random: weights is -1; use zero or more"},
		{"root:\n  utility:\n    - bucket: []", "3:15: g/utility: a bucket is empty"},
		{"root: {utility: [{do: A, score: .inf}]}", `1:33: value is ".inf"; use a number`},
		{"root:\n  utility:\n    - do: A\n      score:\n        points: Half\n        through:\n          - [1, 0]\n          - [0, 1]", "8:13: g/utility/points:"},
	})
}

func TestOnePandaFaultIsOneError(t *testing.T) {
	const root = "tree \"Root\"\n\t"
	refusesEach(t, "g.bt", [][2]string{
		{"A", "1:1: A belongs to no tree"},
		{"tree Root", "1:1: tree takes one name in quotes"},
		{root + "A\n\tB", `1:1: the tree "Root" has 2 children`},
		{root + "A\ntree \"Root\"\n\tB", `3:1: the tree "Root" is already defined on line 1`},
		{root + "A\ntree \"ROOT\"\n\tB", `3:1: both "Root" and "ROOT" are the root`},
		{root + "A B", "2:4: B follows A, which takes no children"},
		{root + "sequnce\n\t\tA", "3:3: A is indented under sequnce, which takes no children; did you mean sequence?"},
		{root + "sequence", "2:2: sequence has no children"},
		{root + "while Yes", "2:2: while has 1 child; give it exactly 2"},
		{root + "not(1) A", "2:6: not takes no arguments"},
		{root + "repeat(-1) A", "2:9: repeat takes one whole number"},
		{root + "random(1, 2) A", "2:12: random has 2 weights for 1 child;"},
		{root + "random(1, -2) A B", "2:12: g/random: weights is -2"},
		{root + "move", `2:2: "move" is not a known node; did you mean "Move"?`},
		{root + "Move(1", "2:6: this ( is never closed"},
		{root + "Move(fast)", `2:7: "fast" is no value`},
		{root + "Move(1.5f)", `2:7: "1.5f" is not a number`},
		{root + "Wait(0,5)", "2:7: Wait takes one number, but 0,5 is two"},
		{root + "Say(1, 2)", "2:2: the arguments fit no Say; it takes (what string) or (what int)"},
		{root + "Say \"a", "2:6: this string never ends"},
		{root + "Say “a”", "2:6: '“' does not begin a string"},
		{root + "A /* note", "2:4: this comment never ends"},
		{root + "Say \"caf\xe9\"", "2:6: \"caf\ufffd\" is not valid UTF-8"},
		{root + "tree \"aim\"\ntree \"Aim\" A", `2:2: g/use: no tree is named "aim"; did you mean "Aim"?`},
		{root + "A\ntree \"Spare\" tree \"Nowhere\"", `3:14: Spare/use: no tree is named "Nowhere"`},
		{root + "A\ntree \"X\" tree \"Y\"\ntree \"Y\" tree \"X\"", "4:10: X/use/use: graphs use each other in a cycle (X → Y → X)"},
	})
	refuses(t, files{"g.bt": root + `tree "T"`, "x.bt": `tree "T" A`, "y.bt": `tree "T" B`}, `g.bt:2:2: g/use: the tree "T" is ambiguous, since x.bt and y.bt define it`)
}

func TestOneGAIAFaultIsOneError(t *testing.T) {
	first := stateXML("YES", "Walk", "")
	refusesEach(t, "g.xml", [][2]string{
		{"", "1:1: the file has no element"},
		{"<map/>", "1:1: the root element is <map>"},
		{"<BT>\n<Bt></BT>", "2:10: element <Bt> closed by </BT>"},
		{"<BT/>", "1:1: the file has no tree"},
		{treeXML("not Mvoe"), `2:14: "Mvoe" is not a known node; did you mean "Move"?`},
		{treeXML("caf\xe9"), "2:14: the text before here is not valid UTF-8"},
		{`<?xml version="1.0" encoding="klingon"?><BT/>`, `1:41: opening charset "klingon": it is not known`},
		{machineXML("CLASIC", first), `1:14: FSMtype is "CLASIC"; did you mean "CLASSIC"?`},
		{machineXML("CLASSIC", stateXML("NO", "Walk", "")), "1:65: no state is the initial one"},
		{machineXML("CLASSIC", first, stateXML("YES", "Run", ""), transitionXML("Walk", "Run", "e", "")), "3:1: both Walk and Run are initial"},
		{machineXML("CLASSIC", first, stateXML("maybe", "Run", ""), transitionXML("Walk", "Run", "e", "")), `3:1: Initial is "maybe"; use YES or NO`},
		{machineXML("CLASSIC", stateXML("YES", "Walk", "<S_Acton>A</S_Acton>")), "2:43: <State> has no S_Acton; did you mean S_Action?"},
		{machineXML("CLASSIC", first, transitionXML("Walk", "Wlak", "e", "")), `3:38: T_Destination is "Wlak", which is not a state; did you mean "Walk"?`},
		{machineXML("CLASSIC", first, transitionXML("Walk", "Walk", "", "")), "3:88: ID is empty"},
		{machineXML("CLASSIC", first, transitionXML("Walk", "Walk", "e", "<Probability>101</Probability>")), "3:115: Probability is 101"},
		{machineXML("INERTIAL", stateXML("YES", "Walk", "<S_Latency>0,5</S_Latency>")), `2:43: S_Latency is "0,5"; a comma in a number is ambiguous`},
		{includerXML("nowhere.xml"), `2:40: there is no behaviour file "nowhere.xml"`},
		{includerXML("g.xml"), "2:40: g/machine/S/use: graphs use each other in a cycle"},
	})
}

func TestAnUnfilledGAIATemplate(t *testing.T) {
	refuses(t, files{"m.xml": machineXML("CLASSIC", stateXML("YES", "", ""), transitionXML("", "", " ", "")), "t.xml": treeXML("")},
		"m.xml:2:22: S_Name is empty", "m.xml:3:13: T_Origin is empty", "m.xml:3:34: T_Destination is empty", "m.xml:3:80: ID is empty", "t.xml:2:1: CN_Name is empty")
}

func TestEveryErrorComesAtOnceAndInOrder(t *testing.T) {
	refuses(t, files{
		"a.yaml": "root:\n  sequence:\n    - Mvoe\n    - wait: -1\n    - use: b\n    - use: c\n    - machine: {s: {transitions: [{to: t}]}}\nextra: 1",
		"b.bt":   "tree \"Root\"\n\tsequence\n\t\tWait(-1)\n\t\tnot\n\t\tNope",
		"c.yaml": "root: [",
	}, "a.yaml:3:7:", "a.yaml:4:13:", "a.yaml:7:40:", "a.yaml:8:1:", "b.bt:3:8:", "b.bt:4:3:", "b.bt:5:3:", "c.yaml:1:")
}

func TestWarningsDoNotStopALoad(t *testing.T) {
	g := newGame(t)
	wantProblems(t, g.Load(files{
		"blank.yaml": "# later",
		"m.xml":      machineXML("CLASSIC", stateXML("YES", "Walk", "<S_Action>A</S_Action><Colour/>"), stateXML("NO", "Lost", "")),
	}.fs()).Problems, "blank.yaml:1:1: warning: the file defines nothing", "m.xml:2:65: warning: <State> has no Colour", `m.xml:3:21: warning: m/machine: no transition leads to the state "Lost"`)
	g.plays("m", "running A")
}

func TestTrustedLeavesAreStillChecked(t *testing.T) {
	for text, want := range map[string]string{
		"{Leaf: {a: 1, a: 2}}":   `g.yaml:1:21: "a" is given twice`,
		"{Leaf: {speed: 0,5}}":   "g.yaml:1:22: 0,5 has a decimal comma",
		"{Leaf: {who: $ghost}}":  "g.yaml:1:20: $ghost is not a key",
		"{Leaf: {expr: $n + 1}}": "g.yaml:1:14: here expr is read as the name of a parameter",
		"wait:\u00a01s":          `g.yaml:1:7: warning: "wait:\u00a01s" is assumed to be a leaf of the game; for a key and a value`,
		"{Sequence: [A]}":        `g.yaml:1:8: warning: "Sequence" is assumed to be a leaf of the game; did you mean the kind "sequence"?`,
	} {
		lib := newLibrary()
		lib.Trust(&trusting{})
		wantProblems(t, lib.Load(files{"g.yaml": "root: " + text}.fs()).Problems, want)
	}
}
