package library_test

import (
	"log/slog"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

var quiet = slog.New(slog.DiscardHandler)

var seeds = map[string][]string{
	".yaml": {
		samples["g.yaml"], samples["g.json"],
		"blackboard: {t: entity, d: {type: duration, default: 3s}, m: main.Mood, l: list of vec2}\nroot:\n  priority:\n" +
			"    - {when: {and: [Hurt, {not: {linger: Seen, for: $d}}]}, do: &f {Move: {speed: 9, who: $t}}, retry: 1}\n" +
			"    - do: {sequence: [*f, {set: $m, to: glad}, {compare: $m, equals: glad}, {set: $l, to: [[1, 2]]}, {send: e, to: $t, payload: 2}, {log: $$a}]}",
		"root:\n  initial: b\n  any: [{finish: failure, event: e}]\n  machine:\n    a: {do: A, exit: B, transitions: [{pop: true, chance: 0.5}]}\n" +
			"    b: {do: {name: n, wait: [0, 1s]}, transitions: [{push: a, when: {status_of: n, is: [running]}, hold: 0.1}, {to: b, weight: 0.2}]}",
		"root: {utility: [{score: {weighted: [Half, 0.2, {points: Half, through: [[0, 1], [1, 0]]}], weights: [1, 2, 3]}, do: A, commit: 1}, {bucket: [{score: 1, finish: success}], threshold: 2}]}",
		"root: {parallel: [{use: x, with: {n: 2}}, {!kind keep: {Say: [1]}}, {random: [!leaf A, idle], weights: [1, 0]}], successes: 1}\n" +
			"graphs: {x: {blackboard: {n: {<<: {type: int}, shared: true}}, root: {loop: {branch: [A, fail], index: $n}, times: $n}}}",
		"blackboard: {n: int}\nroot:\n  planner: {warm: {want: [lit, wood >= 1], priority: Half}}\n  facts: {lit: {when: No}, wood: {key: $n}}\n" +
			"  steps: {chop: {effects: wood += 1, cost: 2, do: A}, light: {requires: [wood >= 2, not lit], effects: [lit, wood -= 2], plus: Half, do: B}}",
		"blackboard: {n: int}\nshop: {wares: {ale: {price: 2, do: {concurrent: {a: {credits: 2}}, max_active: 1}}}}",
	},
	".bt": {
		samples["g.bt"],
		"tree(\"Root\") // note\n\tparallel\n\t\trepeat mute tree(\"Fight\")\n\t\twhile not Yes\n\t\t\trandom(1, .5) A Say(\"a\") Say(Mood.Glad)\n/* more */\ntree \"Fight\"\n  race Wait(2) WaitRandom(0.1, 1) DebugLog(\"x\") Say(true) Running",
	},
	".xml": {
		samples["t.xml"], samples["m.xml"],
		machineXML("STACK_BASED", stateXML("YES", "a", "<S_Priority>1</S_Priority>"), stateXML("NO", "b", "<S_Priority>2</S_Priority><S_inAction>A</S_inAction>"),
			transitionXML("a", "b", "Yes</ID><Type>STACKABLE</Type></Event><Event><ID>e", "<T_Name>n</T_Name><T_Action>B</T_Action><Probability>50</Probability>")),
		`<?xml version="1.0" encoding="windows-1252"?>` + machineXML("CONCURRENT", stateXML("YES", "a", "<S_Credits>2</S_Credits><S_Fsm>g.xml</S_Fsm>"), transitionXML("a", "a", "No", "")),
	},
}

// loadAny holds for any text: there are errors, each with a line, and nothing is
// loaded; or its graphs run without a fault, and read back to the same trace.
func loadAny(t *testing.T, name, text string) (loaded bool) {
	strict := newGame(t)
	for _, p := range strict.Load(files{name: text}.fs()).Problems {
		if p.Place.File != name || p.Place.Line < 1 || !p.Warning && len(strict.IDs()) > 0 {
			t.Fatalf("%q: %v, with the graphs %v", text, p, strict.IDs())
		}
	}
	play := func(name, text string) (trace []string, written string, err error) {
		lib, leaves := newLibrary(), &trusting{}
		lib.Trust(leaves)
		report := lib.Load(files{name: text}.fs())
		if (report.Err() == nil) != (lib.Revision() > 0) {
			t.Fatalf("%q: the report says %v at revision %d", text, report.Err(), lib.Revision())
		}
		graph := report.Files[0].Graph
		if graph == nil {
			return nil, "", report.Err()
		}
		runtime := ai.NewRuntime(ai.Options{Logger: quiet, OnFault: func(f *ai.Fault) { t.Errorf("%q: %v", text, f) }})
		var out strings.Builder
		if err := lib.Write(&out, graph); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		return leaves.Run(runtime.NewInstance(graph), 6, 100*time.Millisecond), out.String(), nil
	}
	want, written, _ := play(name, text)
	if want == nil {
		return false
	}
	if got, _, err := play("copy.yaml", written); !slices.Equal(got, want) {
		t.Fatalf("%q was written as\n%s\nwhich gives %q, %v; want %q", text, written, got, err, want)
	}
	return true
}

func fuzz(f *testing.F, extensions ...string) {
	for _, seed := range seeds[extensions[0]] {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, extension := range extensions {
			loadAny(t, "g"+extension, text)
		}
	})
}

func FuzzNative(f *testing.F) { fuzz(f, ".yaml", ".json") }
func FuzzPanda(f *testing.F)  { fuzz(f, ".bt") }
func FuzzGAIA(f *testing.F)   { fuzz(f, ".xml") }

var pieces = regexp.MustCompile(`(?s)[$!&*]?[\pL\d_.]+|<[^<>]*>|.`)

// Edits of whole words get much further into the readers than random bytes do.
func TestEditedFilesLoadOrAreRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	aWord := func(from []string) int { // or, now and then, punctuation or a tag
		for {
			if i := random.IntN(len(from)); !strings.ContainsAny(from[i], " \t\n:,{}[]>") || random.IntN(10) == 0 {
				return i
			}
		}
	}
	for _, extension := range slices.Sorted(maps.Keys(seeds)) {
		words := append(pieces.FindAllString(strings.Join(seeds[extension], ""), -1), "", "-1", "1e308", "0", "~", "''", "[]", "{}", "$", "name", "<<", "\xff")
		loaded := 0
		for range 800 {
			text := pieces.FindAllString(seeds[extension][random.IntN(len(seeds[extension]))], -1)
			for range 1 + random.IntN(2) {
				text[aWord(text)] = words[aWord(words)]
			}
			if loadAny(t, "g"+extension, strings.Join(text, "")) {
				loaded++
			}
		}
		if loaded < 50 {
			t.Errorf("only %d edited %s files loaded, so the edits test little", loaded, extension)
		}
	}
}

func TestAFileCutShortNeverPanics(t *testing.T) {
	for name, text := range samples {
		for end := range len(text) {
			loadAny(t, name, text[:end])
		}
	}
}
