package tree_test

import (
	"cmp"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/editor/internal/scene"
	"github.com/ebimiso/ebimiso/editor/internal/tree"
)

type editCase struct {
	before string
	edit   tree.Edit
	after  string
}

func checkEdits(t *testing.T, cases []editCase) {
	t.Helper()
	for _, c := range cases {
		if after, _, err := apply(stock, c.before, c.edit); after != c.after || err != nil {
			t.Errorf("%s on %s of\n%s\ngave %v and\n%s", c.edit.Op, c.edit.Node, c.before, err, after)
		}
	}
}

func TestAChangeOfKindKeepsCommentsAndSharedSettings(t *testing.T) {
	to := func(kind string) tree.Edit { return put("instead", "/root", "node", kind) }
	checkEdits(t, []editCase{
		{"root: {move_to: $foe, speed: 90, within: 4}", to("chase"), "root: {chase: $foe, within: 4, speed: 90}"},
		{"root: {wander: 50, speed: 90, around: [1, 2]}", to("patrol"), "root: {patrol: [[0, 0], [1, 1]], speed: 90}"},
		{"root: {wait: 3s}", to("timeout"), "root:\n  timeout: 3s"},
		{"root: {wait: [1s, 3s]}", to("timeout"), "root:\n  timeout: 1s"},
		{"root: {Walk: {speed: 90}}", to("Run"), "root: {Run: {speed: 90}}"},
		{"root: {Walk: {speed: 90, gait: slow}}", to("flee"), "root: {flee: null, speed: 90}"},
		{"root:\n  sequence: [A]\n  # for variety\n  shuffle: true\n", to("parallel"), "root:\n  # for variety\n  parallel: [A]\n"},
		{"root:\n  # why\n  timeout: 2s # tuned\n  do: A # last\n", to("loop"), "root:\n  # why\n  # tuned\n  loop: A # last\n"},
		{"root:\n  if: C # goes with C\n  do: A\n", to("loop"), "root:\n  loop: A\n"},
	})
}

func TestSettingAListChangesOnlyTheItemsThatDiffer(t *testing.T) {
	const curve = "root:\n  utility:\n    - do: A\n      score:\n        points: X\n        through:\n          - [0.004, 1e-3] # tuned\n          - [0.5, 0.50]\n"
	checkEdits(t, []editCase{{curve, set("/root/utility/0/score", "through", "[[0.004, 1e-3], [0.75, 0.50]]"), strings.Replace(curve, "0.5,", "0.75,", 1)}})
}

func TestADecimalCommaIsNotTakenForARange(t *testing.T) {
	if _, _, err := apply(stock, "root: {wait: 1}", set("/root", "duration", "2,5")); err == nil || !strings.Contains(err.Error(), "2.5 for one number, or 2, 5 for two") {
		t.Error(err)
	}
	checkEdits(t, []editCase{
		{"root: {wait: 1}", set("/root", "duration", "2, 5"), "root: {wait: [2, 5]}"},
		{"root: {wait: 1}", set("/root", "duration", "2s,5s"), "root: {wait: [2s,5s]}"},
		{"root: {wander: 1}", set("/root", "around", "2,5"), "root: {wander: 1, around: [2, 5]}"},
	})
}

const threeStates = `root:
  machine:
    a:
      transitions:
        - {to: b, when: First}
        - {to: c}
    b:
      transitions:
        # Back again.
        - {to: a, when: Second}
        - {to: c}
        - {push: a, when: Third}
    c: {}
  any:
    - {to: a, event: reset}
`

// cutAndPaste cuts nodes from one text and pastes them into another, or with "" into what is left.
func cutAndPaste(t *testing.T, from, into string, paste tree.Edit, ids ...string) (string, tree.Outcome) {
	t.Helper()
	_, whole := open(stock, from)
	paste.Clip = must(whole.Cut(ids...))
	left, _, err := apply(stock, from, tree.Edit{Op: "remove", Node: ids[0], More: ids[1:]})
	if err != nil {
		t.Fatal(err)
	} else if into == "" {
		into = left
	}
	p, target := open(stock, into)
	outcome := must(target.Apply(paste))
	return string(must(p.Open(file)).Bytes()), outcome
}

func TestAStateThatIsCutAndPastedKeepsTheWaysIntoIt(t *testing.T) {
	for _, c := range []struct {
		paste tree.Edit
		cut   []string
	}{
		{tree.Edit{Op: "before", Node: "/root/machine/b"}, []string{"/root/machine/a"}},
		{tree.Edit{Op: "after", Node: "/root/machine/b"}, []string{"/root/machine/c"}},
		{tree.Edit{Op: "before", Node: "/root/machine/c"}, []string{"/root/machine/b", "/root/machine/a"}},
	} {
		if after, _ := cutAndPaste(t, threeStates, "", c.paste, c.cut...); after != threeStates {
			t.Errorf("%v came back as\n%s", c.cut, after)
		}
	}
	if after, _ := cutAndPaste(t, threeStates, "", tree.Edit{Op: "after", Node: "/root/machine/c"}, "/root/machine/a"); !strings.Contains(after, "initial: a") {
		t.Errorf("the machine begins elsewhere:\n%s", after)
	}
	after, outcome := cutAndPaste(t, threeStates, "root: {machine: {x: {}}}", tree.Edit{Op: "after", Node: "/root/machine/x"}, "/root/machine/c")
	if after != "root: {machine: {x: {}, c: {}}}" || len(outcome.Notes) != 1 {
		t.Errorf("in another machine: %s, %q", after, outcome.Notes)
	}
}

func TestSeveralNodesAreEditedTogether(t *testing.T) {
	const steps, s = "root: {sequence: [A, B, {loop: C}, D]}", "/root/sequence/"
	with := func(edit tree.Edit, more ...string) tree.Edit {
		edit.More = more
		return edit
	}
	checkEdits(t, []editCase{
		{steps, tree.Edit{Op: "remove", Node: s + "0", More: []string{s + "2/loop", s + "2"}}, "root: {sequence: [B, D]}"},
		{threeStates, tree.Edit{Op: "remove", Node: "/root/machine/a", More: []string{"/root/any/0", "/root/machine/b"}}, "root:\n  machine:\n    c: {}\n"},
		{steps, tree.Edit{Op: "after", Node: s + "3", Other: s + "1", More: []string{s + "0"}}, "root: {sequence: [{loop: C}, D, A, B]}"},
		{steps, tree.Edit{Op: "before", Node: s + "0", Other: s + "3", More: []string{s + "1"}}, "root: {sequence: [B, D, A, {loop: C}]}"},
		{"root:\n  sequence:\n    - A\n    - B\n    - loop:\n", tree.Edit{Op: "into", Slot: "the child", Node: s + "2", Other: s + "0", More: []string{s + "1"}},
			"root:\n  sequence:\n    - loop:\n        sequence:\n          - A\n          - B\n"},
		{"root:\n  selector:\n    - A\n    - B\n    - C\n", with(put("around", "/root/selector/2", "node", "parallel"), "/root/selector/0"),
			"root:\n  selector:\n    - parallel:\n        - A\n        - C\n    - B\n"},
		{"root:\n  selector:\n    - A\n    - B\n    - C\n", with(put("around", "/root/selector/0", "node", "loop"), "/root/selector/1"),
			"root:\n  selector:\n    - loop:\n        selector:\n          - A\n          - B\n    - C\n"},
	})
	after, outcome := cutAndPaste(t, steps, "root:\n  priority:\n    - do: X\n    - do: Y\n", tree.Edit{Op: "after", Node: "/root/priority/0"}, s+"3", s+"0")
	if after != "root:\n  priority:\n    - do: X\n    - do: A\n    - do: D\n    - do: Y\n" || !slices.Equal(outcome.Also, []string{"/root/priority/2/do"}) {
		t.Errorf("%s%+v", after, outcome)
	}
	for want, edit := range map[string]tree.Edit{
		"of one list":     with(put("around", s+"0", "node", "loop"), s+"2/loop"),
		"into itself":     {Op: "after", Node: s + "2/loop", Other: s + "0", More: []string{s + "2"}},
		"no longer there": {Op: "remove", Node: s + "0", More: []string{s + "9"}},
	} {
		if _, _, err := apply(stock, steps, edit); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}

// Whatever nodes are chosen, an edit of them all is refused or leaves a file that can be drawn, and only a removal loses a word.
func TestRandomEditsOfSeveralNodesLoseNothing(t *testing.T) {
	made := 0
	for seed, text := range slices.Repeat(append(samples(t), oddities...), *rounds) {
		random := rand.New(rand.NewPCG(uint64(seed), 11))
		s, known := draw(text)
		for range 20 {
			edit := randomEdit(random, s, known)
			if edit.Op = []string{"remove", "around", "before", "after", "into"}[random.IntN(5)]; edit.Op == "remove" || edit.Op == "around" {
				edit.Other = ""
			} else {
				edit.Other = s.Nodes[random.IntN(len(s.Nodes))].ID
			}
			first := s.Nodes[slices.IndexFunc(s.Nodes, func(n scene.Node) bool { return n.ID == cmp.Or(edit.Other, edit.Node) })]
			for _, n := range s.Nodes {
				if n.Parent == first.Parent && random.IntN(2) == 0 || random.IntN(2*len(s.Nodes)) == 0 {
					edit.More = append(edit.More, n.ID)
				}
			}
			after, _, err := apply(stock, text, edit)
			if err != nil {
				continue
			}
			made++
			draw(after)
			for _, word := range leafName.FindAllString(text, -1) {
				if edit.Op != "remove" && strings.Count(after, word) < strings.Count(text, word) {
					t.Fatalf("%+v lost %s:\n%s", edit, word, difference(text, after))
				}
			}
		}
	}
	if made < 100 {
		t.Errorf("only %d edits were made", made)
	}
}

var leafName = regexp.MustCompile(`[A-Z]\w*`)

func TestEditsOfFuzzyRulesAndSetsKeepTheRest(t *testing.T) {
	const file = "root:\n  score_of:\n    rules:\n      - one # first\n      - two\n    output:\n      low: {falling: [0, 0.50]} # tuned\n      high: {constant: 1}\n"
	change := func(setting, to, old, edited string) editCase {
		return editCase{file, set("/root/score_of", setting, to), strings.Replace(file, old, edited, 1)}
	}
	checkEdits(t, []editCase{
		change("the list", "[one, new, two]", "- two", "- new\n      - two"),
		change("the list", "[one]", "      - two\n", ""),
		change("output", "{low: {falling: [0.25, 0.50]}, high: {constant: 1}}", "[0,", "[0.25,"),
	})
}
