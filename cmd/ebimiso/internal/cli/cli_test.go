package cli_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/cmd/ebimiso/internal/cli"
)

type outcome struct {
	t              *testing.T
	status         int
	stdout, stderr string
}

func ebimiso(t *testing.T, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := cli.Main(args, &stdout, &stderr)
	return outcome{t, status, stdout.String(), stderr.String()}
}

func (o outcome) succeeded() string {
	o.t.Helper()
	if o.status != 0 {
		o.t.Fatalf("exit status %d: %s", o.status, o.stderr)
	}
	return o.stdout
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func inFolderWith(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		writeFile(t, name, text)
	}
}

func TestCommandLines(t *testing.T) {
	inFolderWith(t, map[string]string{
		"guard.yaml":       "root: {priority: [{when: Hurt, do: Flee}, {do: Walk}]}",
		"twin.yaml":        "id: guard\nroot: Twin",
		"nap.yaml":         "root: {wait: 1s}",
		"log.yaml":         "root: {log: halt}",
		"bad.yaml":         "root:\n  sequence:\n    - wait: -2s\n    - {loop: A, time: 3}",
		"near.yaml":        "root: {sequnce: [A, B]}",
		"world.yaml":       "blackboard: {t: entity}\nroot: {sequence: [{chase: $t}, {request: hunger}]}",
		"mood.yaml":        "blackboard: {m: main.Mood, hp: {type: main.HP, default: 5}}\nroot: {sequence: [{set: $m, to: glad}, {compare: $m, equals: glad}, {compare: $hp, above: 4}, A, {compare: $m, equals: sad}, B]}",
		"dir/a.BT.txt":     "tree \"Root\"\n\ttree \"Help\"",
		"dir/lib.BT.txt":   "tree \"Help\"\n\tShout(3, \"oi\")",
		"dir/stall.yaml":   "object: {slots: 1, offers: {hunger: {amount: 0.5, do: Eat}}}",
		"game.json":        `{"catalog": 1, "leaves": [{"name": "Hurt", "role": "perception"}, {"name": "Flee", "role": "node"}, {"name": "Walks", "role": "node"}]}`,
		"empty/notes.md":   "",
		"s.yaml":           "Hurt: FFS\nWalk: R",
		"slip.yaml":        "Hrut: S",
		"misuse.yaml":      "Hurt: R\nWalk: [1]",
		"letters.yaml":     "Hurt: SX",
		"blank.yaml":       "Hurt:",
		"list.yaml":        "[S, F]",
		"scripted-twice.y": "Hurt: S\nHurt: F",
	})
	for _, c := range []struct {
		line   string
		status int
		stdout string // whole, unless it ends in an ellipsis
		stderr string // its start
	}{
		{"", 2, "", "usage: ebimiso COMMAND"},
		{"--help", 0, "usage: ebimiso COMMAND…", ""},
		{"run --help", 0, "usage: ebimiso run FILE…", ""},
		{"chekc guard.yaml", 2, "", `ebimiso: "chekc" is not a command; did you mean "check"?`},
		{"check", 2, "", "ebimiso check: no file is given\nusage:"},
		{"check --frames 3 guard.yaml", 2, "", "ebimiso check: unknown flag: --frames"},
		{"run guard.yaml --frames", 2, "", "ebimiso run: flag needs an argument"},
		{"run guard.yaml --frames -1", 2, "", "ebimiso run: --frames and --dt must be zero or more"},
		{"run guard.yaml --dt soon", 2, "", `ebimiso run: invalid argument "soon"`},

		{"check guard.yaml dir", 0, "guard.yaml: graph guard\ndir/a.BT.txt: graph a\ndir/lib.BT.txt: a library, with no root\ndir/stall.yaml: object stall\n4 files, 0 errors, 0 warnings\n", ""},
		{"check bad.yaml near.yaml", 1, "bad.yaml: has errors\nnear.yaml: graph near\n2 files, 2 errors, 1 warning\n",
			"bad.yaml:3:13: bad/sequence/wait: duration is -2s; use zero or more\n" +
				"bad.yaml:4:17: loop has no \"time\"; did you mean \"times\"?\n" +
				"near.yaml:1:8: warning: \"sequnce\" is assumed to be a leaf of the game; did you mean the kind \"sequence\"?\n"},
		{"check near.yaml", 0, "near.yaml: graph near\n1 file, 0 errors, 1 warning\n", "near.yaml:1:8: warning"},
		{"check nowhere.yaml", 1, "0 files, 1 error, 0 warnings\n", "nowhere.yaml: "},
		{"check empty", 1, "0 files…", "empty: it holds no behaviour file"},
		{"check empty/notes.md", 1, "0 files…", "empty/notes.md: its extension is not that of a known format"},
		{"check guard.yaml --catalog game.json", 1, "guard.yaml: has errors\n1 file, 1 error, 0 warnings\n", `guard.yaml:1:48: "Walk" is not a known node; did you mean "Walks"?`},
		{"check nap.yaml world.yaml --catalog game.json", 0, "nap.yaml: graph nap\nworld.yaml: graph world\n2 files, 0 errors, 0 warnings\n", ""},
		{"check nap.yaml --catalog nowhere.json", 1, "", "nowhere.json: "},
		{"check nap.yaml --catalog nap.yaml", 1, "", "nap.yaml:1:1: this is not a catalog"},
		{"schema", 0, "{\n  \"$schema\": …", ""},
		{"schema game.json", 2, "", "ebimiso schema: game.json is one argument too many\nusage: ebimiso schema\n"},
		{"schema --catalog nap.yaml", 1, "", "nap.yaml:1:1: this is not a catalog"},

		{"run guard.yaml --script s.yaml --frames 3", 0, "0 running Walk\n1 running Walk\n2 success Flee !Walk\n", ""},
		{"run -frames=1 -json guard.yaml", 0, `{"frame":0,"status":"success","ticked":["Walk"],"interrupted":[]}` + "\n", ""},
		{"run nap.yaml", 0, "0 running\n1 running\n2 running\n3 running\n4 running\n5 running\n6 running\n7 running\n8 running\n9 running\n", ""},
		{"run nap.yaml --dt 1s --frames 2", 0, "0 running\n1 success\n", ""},
		{"run nap.yaml --frames 0", 0, "", ""},
		{"run log.yaml --frames 1", 0, "0 success\n", "level=INFO msg=halt"},
		{"run world.yaml --frames 1", 0, "0 success chase request\n", ""},
		{"run mood.yaml --frames 1", 0, "0 failure A\n", ""},
		{"run nap.yaml dir --id a --frames 1", 0, "0 success Shout\n", ""},
		{"run nap.yaml --id nab", 1, "", `library: no graph has the id "nab"; did you mean "nap"?`},
		{"run twin.yaml guard.yaml --frames 1", 0, "0 success Twin\n", "guard.yaml:1:1: warning: twin.yaml has the id"},
		{"run twin.yaml guard.yaml --id guard", 1, "", "guard.yaml:1:1: warning"},
		{"run dir/lib.BT.txt dir/a.BT.txt", 1, "", "dir/lib.BT.txt:1:1: the file has no root; put another file first, or give --id one of: a"},
		{"run bad.yaml", 1, "", "bad.yaml:3:13:"},
		{"run guard.yaml --script nowhere.yaml", 1, "", "nowhere.yaml: "},
		{"run guard.yaml --script slip.yaml --frames 1", 0, "0 success Walk\n", `slip.yaml:1:1: warning: no leaf is named "Hrut"; did you mean "Hurt"?`},
		{"run guard.yaml --script blank.yaml --frames 1", 0, "0 success Walk\n", "blank.yaml:1:1: warning: the script of Hurt is empty"},
		{"run guard.yaml --script misuse.yaml", 1, "", "misuse.yaml:1:1: Hurt is a perception; script it with the letters S and F\nmisuse.yaml:2:1: Walk is an action"},
		{"run guard.yaml --script letters.yaml", 1, "", `letters.yaml:1:7: the script of Hurt has "SX"`},
		{"run guard.yaml --script list.yaml", 1, "", "list.yaml:1:1: a script maps each leaf's name"},
		{"run guard.yaml --script scripted-twice.y", 1, "", "scripted-twice.y:2:1: Hurt is scripted twice"},

		{"convert dir/a.BT.txt dir/lib.BT.txt", 0, "format: 1\nid: a\nroot:\n  use: Help\ngraphs:\n  Help: {root: {Shout: [3, oi]}}\n", ""},
		{"convert nap.yaml dir --id stall/hunger", 0, "format: 1\nid: stall/hunger\nroot: Eat\n", ""},
		{"convert mood.yaml", 0, "format: 1\nid: mood\nblackboard:\n  m: {type: main.Mood}\n  hp: {type: main.HP, default: 5}\nroot:\n  sequence:\n    - {set: $m, to: glad}\n…", ""},
		{"convert dir/a.BT.txt", 1, "", `dir/a.BT.txt:2:2: a/use: no tree is named "Help"`},
	} {
		got := ebimiso(t, strings.Fields(c.line)...)
		start, isStart := strings.CutSuffix(c.stdout, "…")
		if got.status != c.status || got.stdout != c.stdout && (!isStart || !strings.HasPrefix(got.stdout, start)) ||
			!strings.HasPrefix(got.stderr, c.stderr) || c.stderr == "" && got.stderr != "" {
			t.Errorf("ebimiso %s gave %d\n%s\n%s\nwant %d\n%s\n%s", c.line, got.status, got.stdout, got.stderr, c.status, c.stdout, c.stderr)
		}
	}
}

func TestTheSeedDecidesADryRun(t *testing.T) {
	inFolderWith(t, map[string]string{"dice.yaml": "root: {random: [A, B, C, D]}"})
	roll := func(flags ...string) string {
		return ebimiso(t, append([]string{"run", "dice.yaml"}, flags...)...).succeeded()
	}
	if unseeded := roll(); unseeded != roll("--seed", "0") || unseeded == roll("--seed", "1") {
		t.Errorf("want the same trace for no seed and seed 0, and another for seed 1:\n%s", unseeded)
	}
}

func TestScriptsAsPeopleSaveThem(t *testing.T) {
	const want = "0 running Walk\n1 success Eat !Walk\n2 success Flée\n"
	inFolderWith(t, map[string]string{"g.yaml": "root: {priority: [{when: Blessé, do: Flée}, {do: {utility: [{score: Hunger, do: Eat, final: true}, {score: 0.5, do: Walk}]}}]}"})
	for name, script := range map[string]string{
		"clean.yaml":   "Blessé: FFS\nWalk: R\nHunger: [0.25, 0.9]\n",
		"windows.yaml": "\ufeff# note\r\n\r\nBlessé: 'f f s'\r\nWalk: r\r\nHunger: ['0.25', \".9\"]",
		"escaped.json": "{\n\t\"Bless\\u00e9\": \"FFS\", // note\n\t\"Walk\": \"R\",\n\t\"Hunger\": [2.5e-1, 0.9],\n}",
	} {
		writeFile(t, name, script)
		if got := ebimiso(t, "run", "g.yaml", "--frames", "3", "--script", name).succeeded(); got != want {
			t.Errorf("%s gave\n%s", name, got)
		}
	}
	writeFile(t, "comma.yaml", "Hunger:\n  - 0,5")
	if got := ebimiso(t, "run", "g.yaml", "--script", "comma.yaml"); !strings.HasPrefix(got.stderr, `comma.yaml:2:5: the script of Hunger has "0,5"; a comma in a number is ambiguous`) {
		t.Errorf("a decimal comma gave %q", got.stderr)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestLostOutputIsAnError(t *testing.T) {
	inFolderWith(t, map[string]string{"g.yaml": "root: A"})
	for _, command := range []string{"run", "convert"} {
		var stderr strings.Builder
		if status := cli.Main([]string{command, "g.yaml"}, fullDisk{}, &stderr); status != 1 || stderr.String() != "the disk is full\n" {
			t.Errorf("%s gave %d, %q", command, status, &stderr)
		}
	}
}

func TestWithNoCatalogABareLeafMayHaveTheNameOfALaterKind(t *testing.T) {
	inFolderWith(t, map[string]string{
		"old.yaml":   "root: {sequence: [{if: ready, do: follow}, search, clear, {name: last, once: }]}",
		"kind.yaml":  "root: disown",
		"wrong.yaml": "root: wait",
	})
	if got := ebimiso(t, "check", "old.yaml"); got.status != 0 || strings.Count(got.stdout+got.stderr, "is taken for a leaf") != 5 {
		t.Errorf("exit status %d:\n%s%s", got.status, got.stdout, got.stderr)
	}
	if got := ebimiso(t, "check", "kind.yaml"); got.status != 0 || strings.Contains(got.stdout+got.stderr, "is taken for a leaf") {
		t.Errorf("a kind that may stand bare: %s%s", got.stdout, got.stderr)
	}
	if got := ebimiso(t, "check", "wrong.yaml"); got.status != 1 {
		t.Errorf("a bare wait gave the exit status %d", got.status)
	}
}

func TestWithNoCatalogAnErrorCallsAGamesTypeThat(t *testing.T) {
	inFolderWith(t, map[string]string{"a.yaml": "blackboard: {mood: main.Mood}\nroot: {expr: not $mood}"})
	if got := ebimiso(t, "check", "a.yaml"); !strings.Contains(got.stderr, "$mood is a type of the game's, but") {
		t.Error(got.stderr)
	}
}
