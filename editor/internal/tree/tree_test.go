package tree_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/project"
	"github.com/ebimiso/ebimiso/editor/internal/scene"
	"github.com/ebimiso/ebimiso/editor/internal/tree"
	"github.com/ebimiso/ebimiso/systems"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var stock = must(project.NewLanguage(systems.NewLibrary().Kinds(), nil))

const file = "f.yaml"

func open(language *project.Language, text string) (*project.Project, *tree.Tree) {
	p := project.New(language, map[string][]byte{file: []byte(text)})
	return p, must(tree.Read(p, file, tree.Marks{}))
}

func apply(language *project.Language, text string, edit tree.Edit) (after, selected string, err error) {
	p, t := open(language, text)
	outcome, err := t.Apply(edit)
	return string(must(p.Open(file)).Bytes()), outcome.Selected, err
}

func draw(text string) (*scene.Scene, []*kinds.Kind) {
	p, t := open(stock, text)
	t.Blame(p.Report().Problems)
	return t.Draw()
}

func set(node, name, value string) tree.Edit {
	return tree.Edit{Op: "set", Node: node, Values: map[string]string{name: value}}
}

func put(op, node, role, kind string) tree.Edit {
	op, slot, _ := strings.Cut(op, " ")
	return tree.Edit{Op: op, Node: node, Slot: slot, Clip: &tree.Clip{Role: role, Kind: kind}}
}

const door = `root:
  initial: shut
  machine:
    shut:
      transitions:
        - {to: open, when: Pushed}
    open:
      transitions:
        - {to: shut}
`

const sharing = `blackboard: {S: int}
root: {use: g, with: {K: 1}}
graphs:
  g:
    blackboard: {K: int, S: {type: int, shared: yes}}
    root: {set: $S, to: $K}
`

func TestEdits(t *testing.T) {
	for _, c := range []struct {
		before         string
		edit           tree.Edit
		after, selects string
	}{
		{"root:\n", put("into root", "/", "node", "sequence"), "root:\n  sequence: []\n", "/root"},
		{"root: A # why\n", put("after", "/root", "node", "wait"), "root:\n  sequence:\n    - A # why\n    - {wait: 1s}\n", "/root/sequence/1"},
		{"root: {sequence: A}", put("before", "/root/sequence", "node", "B"), "root: {sequence: [B, A]}", "/root/sequence/0"},
		{"root: A\n", put("around", "/root", "node", "timeout"), "root:\n  timeout: 1s\n  do: A\n", "/root"},
		{"root: A\n", put("around", "/root", "node", "guard"), "root:\n  guard:\n  do: A\n", "/root"},
		{"root: A\n", put("around", "/root", "node", "machine"), "root:\n  machine:\n    a:\n      do: A\n", "/root"},
		{"root: {sequence: [A], shuffle: true}", put("instead", "/root", "node", "parallel"), "root: {parallel: [A]}", "/root"},
		{"root:\n  priority: []\n", put("into the list", "/root", "perception", "Hurt"), "root:\n  priority:\n    - when: Hurt\n", "/root/priority/0/when"},
		{"root: {utility: [{score: X, do: A}]}", put("around", "/root/utility/0/score", "factor", "points"),
			"root: {utility: [{score: {points: X, through: [[0, 0], [1, 1]]}, do: A}]}", "/root/utility/0/score"},
		{"root: {priority: [{do: A}]}", put("into when", "/root/priority/0", "perception", "B"), "root: {priority: [{when: B, do: A}]}", "/root/priority/0/when"},
		{"root: A\n", put("into blackboard", "/", "group", "key"), "blackboard:\n  key: float\nroot: A\n", "/blackboard/key"},
		{"root: A", set("/root", "speed", "3"), "root: {A: {speed: 3}}", "/root"},
		{"root: {A: {speed: 3}}", set("/root", "speed", ""), "root: A", "/root"},
		{"root: {A: {name: x}}", set("/root", "name", "y"), "root: {name: y, A: {name: x}}", "/root"},
		{"root: {wait: 1s}", set("/root", "duration", "1s, 2s"), "root: {wait: [1s, 2s]}", "/root"},
		{"root: {log: a}", set("/root", "the text", "[a, b]: #c"), `root: {log: "[a, b]: #c"}`, "/root"},
		{"root: {branch: [A], index: 0}", set("/root/index", "value", "$n"), "root: {branch: [A], index: $n}", "/root/index"},
		{"blackboard: {n: int}", set("/blackboard/n", "default", "2"), "blackboard: {n: {type: int, default: 2}}", "/blackboard/n"},
		{"root: {loop: A}", tree.Edit{Op: "remove", Node: "/root/loop"}, "root: {loop: null}", "/root"},
		{"root:\n  sequence:\n    # first\n    - A # too\n    - B\n", tree.Edit{Op: "after", Node: "/root/sequence/1", Other: "/root/sequence/0"},
			"root:\n  sequence:\n    - B\n    # first\n    - A # too\n", "/root/sequence/1"},
		{"blackboard: {n: int}\nroot: {has: $n}\ngraphs: {g: {root: {has: $n}}}", tree.Edit{Op: "rename", Node: "/blackboard/n", Name: "$m"},
			"blackboard: {m: int}\nroot: {has: $m}\ngraphs: {g: {root: {has: $n}}}", "/blackboard/m"},
		{"blackboard: {n: int}\nroot: {sequence: [{expr: \"$n > $nn\"}, {log: $n + 1}, {wait: {expr: '$n*2'}}]}", tree.Edit{Op: "rename", Node: "/blackboard/n", Name: "m"},
			"blackboard: {m: int}\nroot: {sequence: [{expr: \"$m > $nn\"}, {log: $n + 1}, {wait: {expr: '$m*2'}}]}", "/blackboard/m"},
		{"root: {set: $n, to: 1}", set("/root", "to", "min($n + 1, 3)"), `root: {set: $n, to: {expr: "min($n + 1, 3)"}}`, "/root"},
		{"root: {wait: 1s}", set("/root", "duration", "$n * 1s"), `root: {wait: {expr: "$n * 1s"}}`, "/root"},
		{"root: {wait: {expr: $n * 1s}}", set("/root", "duration", "{expr: $n * 2s}"), `root: {wait: {expr: "$n * 2s"}}`, "/root"},
		{"root: {move_to: $a}", set("/root", "the target", "3, -4"), "root: {move_to: [3, -4]}", "/root"},
		{"root: {set: $a, to: b}", set("/root", "to", "3, 4"), `root: {set: $a, to: "3, 4"}`, "/root"},
		{"blackboard: {a-b: int}\nroot: {wait: 1s}", set("/root", "duration", "$a-b"), "blackboard: {a-b: int}\nroot: {wait: $a-b}", "/root"},
		{"root: {expr: $a}", set("/root", "the expression", "$a ? $b : $c"), `root: {expr: "$a ? $b : $c"}`, "/root"},
		{"root: {use: g}\ngraphs: {g: {root: A}}", tree.Edit{Op: "rename", Node: "/graphs/g", Name: "h"}, "root: {use: h}\ngraphs: {h: {root: A}}", "/graphs/h"},
		{"root: {name: x, timeout: 1s, do: A}", put("instead", "/root", "node", "loop"), "root:\n  name: x\n  loop: A", "/root"},
		{"root: {guard: C, do: A}", put("instead", "/root", "node", "loop"), "root:\n  loop: A", "/root"},
		{"root: {loop: A}", put("instead", "/root", "node", "guard"), "root:\n  guard:\n  do: A", "/root"},
		{"root:\n  if: C # c\n  do: A # a", put("instead", "/root", "node", "guard"), "root:\n  guard: C # c\n  do: A # a", "/root"},
		{"root:\n  if: C\n  do: A # a", put("instead", "/root", "node", "sequence"), "root:\n  sequence:\n    - A # a", "/root"},
		{"root: {sequence: [A, B]}", put("instead", "/root", "node", "priority"), "root:\n  priority:\n    - do: A\n    - do: B", "/root"},
		{`{"root": {"send": "a"}}`, set("/root", "payload", ".5"), `{"root": {"send": "a", "payload": 0.5}}`, "/root"},
		{"root: {utility: [{score: 1}]}", set("/root/utility/0/score", "value", "abc"), "root: {utility: [{score: {number: abc}}]}", "/root/utility/0/score"},
		{sharing, tree.Edit{Op: "rename", Node: "/graphs/g/blackboard/K", Name: "V"}, strings.ReplaceAll(sharing, "K", "V"), "/graphs/g/blackboard/V"},
		{sharing, tree.Edit{Op: "rename", Node: "/blackboard/S", Name: "V"}, strings.ReplaceAll(sharing, "S", "V"), "/blackboard/V"},
		{"root:\n  machine:\n    a:\n      transitions: # why\n        - {to: b}\n    b: {}", tree.Edit{Op: "remove", Node: "/root/machine/b"},
			"root:\n  machine:\n    a:\n      transitions: [] # why", "/root/machine/a"},
		{door, tree.Edit{Op: "connect", Node: "/root/machine/open", Other: "/root/machine/open"}, door + "        - {to: open}\n", "/root/machine/open/transitions/1"},
		{door, set("/root/machine/shut/transitions/0", "finish", "success"), strings.Replace(door, "to: open", "finish: success", 1), "/root/machine/shut/transitions/0"},
		{door, tree.Edit{Op: "rename", Node: "/root/machine/shut", Name: "a/b"}, strings.ReplaceAll(door, "shut", "a/b"), "/root/machine/a%2Fb"},
		{door, tree.Edit{Op: "remove", Node: "/root/machine/shut"}, "root:\n  machine:\n    open: {}\n", "/root/machine/open"},
	} {
		if after, selected, err := apply(stock, c.before, c.edit); after != c.after || selected != c.selects || err != nil {
			t.Errorf("%s on %s of\n%s\ngave %q, %v and\n%s", c.edit.Op, c.edit.Node, c.before, selected, err, after)
		}
	}
}

func TestEditsThatMakeNoSenseAreRefused(t *testing.T) {
	const text = "root: {sequence: [{loop: A}, &b {wait: 1s}, *b, {Walk: [1, 2]}, {<<: *b}, &c C, {},\n" +
		"  {machine: {a: &a {transitions: [{to: b}]}, b: {<<: *a}}}]}\ngraphs: {g: {root: A}, h: {root: B}}"
	for want, edit := range map[string]tree.Edit{
		"into itself":     {Op: "after", Node: "/root/sequence/0/loop", Other: "/root/sequence/0"},
		"a node belongs":  put("after", "/root/sequence/0", "factor", "linear"),
		"no longer there": {Op: "remove", Node: "/root/sequence/9"},
		"loses its":       {Op: "remove", Node: "/root/sequence/1"},
		"edit that one":   set("/root/sequence/2", "name", "x"),
		"are not known":   set("/root/sequence/3", "speed", "3"),
		"Merges in":       set("/root/sequence/4", "duration", "2s"),
		"&c marks":        set("/root/sequence/5", "speed", "3"),
		"has no kind":     set("/root/sequence/6", "speed", "3"),
		"is merged in":    {Op: "connect", Node: "/root/sequence/7/machine/b", Other: "/root/sequence/7/machine/a"},
		"there already":   {Op: "rename", Node: "/graphs/g", Name: "h"},
		"its brackets":    set("/root/sequence/1", "duration", "[1s"),
	} {
		if _, _, err := apply(stock, text, edit); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}

func TestAGamesLeafGetsItsArgumentsByName(t *testing.T) {
	type gait struct{ Speed, Turn float64 }
	var catalog strings.Builder
	lib := systems.NewLibrary(ai.WithParams("Walk", func(gait) ai.Node { return ai.Instant("", func(*ai.Context) {}) })(gait{}))
	if err := lib.WriteCatalog(&catalog); err != nil {
		t.Fatal(err)
	}
	after, _, err := apply(must(project.NewLanguage(lib.Kinds(), []byte(catalog.String()))), "root: {Walk: 40}", set("/root", "turn", "2"))
	if after != "root: {Walk: {speed: 40, turn: 2}}" {
		t.Error(after, err)
	}
}

func TestACopyNeedsNoAnchorAndAddsNone(t *testing.T) {
	const text = "root: {sequence: [&b {wait: 1s}, *b]}"
	for _, id := range []string{"/root/sequence/0", "/root/sequence/1"} {
		after, _, err := applyTo(file, []byte(text), tree.Edit{Op: "after", Node: "/root/sequence/0"}, id)
		if string(after) != "root: {sequence: [&b {wait: 1s}, {wait: 1s}, *b]}" || err != nil {
			t.Errorf("%s: %s, %v", id, after, err)
		}
	}
}

func TestAMoveThatWouldLoseCommentsInJSONIsRefused(t *testing.T) {
	p := project.New(stock, map[string][]byte{file: []byte("root:\n  sequence:\n    - A # why\n    - use: other"), "other.json": []byte(`{"root": "B"}`)})
	opened := must(tree.Read(p, file, tree.Marks{Opened: []string{"/root/sequence/1"}}))
	_, err := opened.Apply(tree.Edit{Op: "before", Node: "/root/sequence/1>/root", Other: "/root/sequence/0"})
	if err == nil || !strings.Contains(err.Error(), "lose its comments") || len(p.Edited()) > 0 {
		t.Errorf("%v: %s", err, p.Edited())
	}
}

func TestProblemsAndHolesAreWhereTheFaultIs(t *testing.T) {
	s, _ := draw("root:\n  sequence:\n    - A\n    - wait: -1s\n    - {timeout: 1s}\n    - utility:\n      - do: A\n")
	var got []string
	for _, n := range s.Nodes {
		if source := n.Source.(*tree.Source); source.Fault != "" || source.Hole {
			got = append(got, n.ID)
		}
	}
	if want := []string{"/root/sequence/1", "/root/sequence/2", "/root/sequence/2?do", "/root/sequence/3/utility/0", "/root/sequence/3/utility/0?score"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAUsedGraphIsEditedInItsOwnFile(t *testing.T) {
	p := project.New(stock, map[string][]byte{file: []byte("root: {sequence: [A, {use: other}]}"), "other.yaml": []byte("root: {wait: 1s} # short")})
	opened := tree.Marks{Opened: []string{"/root/sequence/1"}}
	outcome, err := must(tree.Read(p, file, opened)).Apply(tree.Edit{Op: "before", Node: "/root/sequence/1>/root", Other: "/root/sequence/0"})
	edited := p.Edited()
	if err != nil || string(edited[file]) != "root: {sequence: [{use: other}]}" || !strings.Contains(string(edited["other.yaml"]), "- A\n    - {wait: 1s}") {
		t.Errorf("%v: %s", err, edited)
	}
	if !slices.Equal(outcome.Marks.Opened, []string{"/root/sequence/0"}) {
		t.Errorf("the mark did not follow its node: %v", outcome.Marks)
	}
}

// Whatever kinds the library has, each can be added, and is then known again with a place for all that it holds.
func TestEveryKindCanBeAdded(t *testing.T) {
	const text = "root: {utility: [{score: X, over: Y, do: {if: Z, do: A}}, {score: X, do: {pick: [P]}}]}"
	places := map[string]string{kinds.Node: "0/do/do", kinds.Perception: "0/do/if", kinds.Factor: "0/score", kinds.Targets: "0/over", kinds.Points: "1/do/pick/0"}
	for _, k := range stock.Kinds().All {
		after, id, err := apply(stock, text, put("instead", "/root/utility/"+places[k.Role], k.Role, k.Name))
		s, known := draw(after)
		i := slices.IndexFunc(s.Nodes, func(n scene.Node) bool { return n.ID == id })
		if err != nil || i < 0 || known[s.Nodes[i].Source.(*tree.Source).Kind] != k {
			t.Fatalf("%s: %v\n%s", k.Name, err, after)
		}
		for _, p := range k.Params {
			for _, role := range p.Takes {
				if slices.ContainsFunc(s.Nodes, func(n scene.Node) bool {
					source := n.Source.(*tree.Source)
					return n.Parent == i && source.Slot == p.Name && !source.Hole
				}) {
					continue // it has kept the child of the node that it replaced
				}
				if filled, _, err := apply(stock, after, put("into "+p.Name, id, role, "Leaf")); err != nil || !strings.Contains(filled, "Leaf") {
					t.Errorf("a %s in %s of %s: %v\n%s", role, p.Name, k.Name, err, filled)
				}
			}
		}
	}
}

func samples(t *testing.T) (texts []string) {
	texts = append(texts, string(must(os.ReadFile("../../../internal/test/reference/testdata/everything.yaml"))))
	for _, name := range slices.Concat(must(fs.Glob(assets.FS, "behaviours/*/*.yaml")), must(fs.Glob(assets.FS, "behaviours/*/*/*.yaml"))) {
		texts = append(texts, string(must(fs.ReadFile(assets.FS, name))))
	}
	if len(texts) < 8 {
		t.Fatal(len(texts), "samples")
	}
	return texts
}

func TestEveryNodeOfASoundFileCanBePointedAt(t *testing.T) {
	for _, text := range samples(t) {
		s, known := draw(text)
		reachable := map[int]bool{}
		for _, box := range s.Boxes {
			reachable[box.Node] = true
		}
		for _, edge := range s.Edges {
			reachable[edge.Node] = reachable[edge.Node] || edge.Arrow && edge.Label != nil
		}
		inForm := map[int]bool{} // of a transition or of the file
		for i, n := range s.Nodes {
			source := n.Source.(*tree.Source)
			inForm[i] = n.Kind == "key" || inForm[n.Parent] || n.Parent >= 0 && s.Nodes[n.Parent].Kind == "transition"
			needsAnotherFile := source.Uses != "" && !strings.Contains(text, source.Uses+":")
			if !strings.Contains(text, "\nroot:") && source.Slot == kinds.Root && source.Hole {
				continue // a file may hold further graphs alone
			}
			if source.Hole || source.Fault == "error" && !needsAnotherFile || known[source.Kind].Name == "?" || !reachable[i] && !inForm[i] {
				t.Errorf("%s of %s: %+v", n.ID, s.Nodes[0].Title, source)
			}
		}
	}
}

func sortedWords(text string) []string {
	return slices.Sorted(slices.Values(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \r\n-[]{},:", r) })))
}

// Moving a node to any list that takes it, and copying one there, lose no word of the file, comments included.
func TestRandomMovesLoseNothing(t *testing.T) {
	for seed, text := range samples(t) {
		random, moves := rand.New(rand.NewPCG(uint64(seed), 2)), 0
		for try := 0; moves < 12 && try < 40; try++ {
			s, _ := draw(text)
			listed := slices.DeleteFunc(slices.Clone(s.Nodes), func(n scene.Node) bool {
				source := n.Source.(*tree.Source)
				return source.Hole || source.Slot != "the list" && source.Slot != "the set of states"
			})
			if len(listed) == 0 {
				break
			}
			from := listed[random.IntN(len(listed))]
			listed = slices.DeleteFunc(listed, func(n scene.Node) bool {
				return n.Sort != from.Sort || n.Sort == "group" && n.Parent != from.Parent || strings.HasPrefix(n.ID+"/", from.ID+"/")
			})
			if len(listed) == 0 {
				continue
			}
			edit := tree.Edit{Op: []string{"before", "after"}[random.IntN(2)], Node: listed[random.IntN(len(listed))].ID, Other: from.ID}
			after, selected, err := apply(stock, text, edit)
			if err != nil || !slices.Equal(sortedWords(after), sortedWords(text)) {
				t.Fatalf("%+v: %v\n%s\n%s", edit, err, text, after)
			}
			_, moved := open(stock, after)
			clip := must(moved.Copy(selected))
			pasted, twin, err := apply(stock, after, tree.Edit{Op: "after", Node: selected, Clip: clip})
			if again, _, _ := apply(stock, pasted, tree.Edit{Op: "remove", Node: twin}); clip.Kind != from.Kind || err != nil || !slices.Equal(sortedWords(again), sortedWords(text)) {
				t.Fatalf("pasting %+v: %v\n%s", clip, err, again)
			}
			text, moves = after, moves+1
		}
	}
}

// oddities are files with errors, and with what the editor does not see into.
var oddities = []string{
	"", "just a word", "[a, list]", "root: [A, B]\nblackboard: 3\ngraphs: [x]\nobject: 1",
	"root:\n  machine: [a]\n  any: {to: b}\n", "root: {machine: {'': null, a: 1, a: 2, b: {transitions: x}}, any: [{}, 3]}",
	"base: &b {wait: 1s}\nroot:\n  sequence:\n  - *b\n  - {<<: *b, name: x}\n  - {}\n  -\n  - !leaf idle\n  - {do: A}\n  - {Walk: [1, 2]}\n  - {[a]: b}",
	`{"root": {"machine": {"a": {"do": {"sequence": ["A", {"wait": 1}]}, "transitions": [{"to": "b"}]}, "b": {}}}}`,
}

func randomEdit(random *rand.Rand, s *scene.Scene, known []*kinds.Kind) tree.Edit {
	oneOf := func(words ...string) string { return words[random.IntN(len(words))] }
	n, k := s.Nodes[random.IntN(len(s.Nodes))], stock.Kinds().All[random.IntN(len(stock.Kinds().All))]
	edit := put(oneOf("set", "set", "rename", "comment", "remove", "connect", "into", "into", "before", "after", "around", "instead"), n.ID, k.Role, oneOf(k.Name, k.Name, "Leaf"))
	edit.Name, edit.Slot = oneOf("a", "b c", "$k", "1", "null", "x: y", "yes", "#x", "a/b", "~", "é🙂", "it's"), "name"
	if source := n.Source.(*tree.Source); !source.Hole && len(known[source.Kind].Params) > 0 {
		p := known[source.Kind].Params[random.IntN(len(known[source.Kind].Params))]
		if edit.Slot = p.Name; p.Noun != "" && random.IntN(2) == 0 {
			edit.Clip = &tree.Clip{Role: kinds.Group, Kind: p.Noun}
		} else if p.Holds != "" && edit.Op == "set" {
			edit.Op = "into"
		}
	}
	if edit.Values = map[string]string{edit.Slot: oneOf("", "1", "$k", "1, 2", "a: b", "true", "'", "é")}; edit.Op == "connect" || edit.Op != "around" && edit.Op != "instead" && random.IntN(3) == 0 {
		edit.Other = s.Nodes[random.IntN(len(s.Nodes))].ID
	}
	return edit
}

// An edit may be refused for what it means, but in a file with no aliases never for how the file is written.
func TestAnyEditLeavesAFileThatCanBeDrawn(t *testing.T) {
	for seed, text := range append(samples(t), oddities...) {
		random, isPlain := rand.New(rand.NewPCG(uint64(seed), 7)), !slices.Contains(oddities[:len(oddities)-1], text)
		s, known := draw(text)
		for range 30 {
			edit := randomEdit(random, s, known)
			after, selected, err := apply(stock, text, edit)
			if err != nil && isPlain && (strings.Contains(err.Error(), "more of the file") || strings.Contains(err.Error(), "the file has no")) {
				t.Fatalf("%+v %+v: %v\n%s", edit, edit.Clip, err, text)
			} else if err != nil {
				continue
			}
			if s, known = draw(after); isPlain && !slices.ContainsFunc(s.Nodes, func(n scene.Node) bool { return n.ID == selected }) {
				t.Fatalf("%+v %+v selects %s in\n%s", edit, edit.Clip, selected, after)
			}
			text = after
		}
	}
}

// BenchmarkEdit is all that the server does for one edit of a graph of 1,000 nodes.
func BenchmarkEdit(b *testing.B) {
	text := "root:\n  selector:\n"
	for i := range 200 {
		text += fmt.Sprintf("    - sequence: [Look%d, {wait: 1s}, {loop: Walk}]\n", i)
	}
	for b.Loop() {
		after, _, _ := apply(stock, text, set("/root/selector/100/sequence/1", "duration", "2s"))
		draw(after)
	}
}

func TestAnOptionThatIsNamedLikeAKindIsTakenForTheOption(t *testing.T) {
	for _, root := range []string{"{request: food, search: Shops}", "{search: Shops, request: food}"} {
		drawn, _ := draw("format: 1\nroot: " + root)
		if !slices.ContainsFunc(drawn.Nodes, func(n scene.Node) bool { return n.Kind == "request" }) {
			t.Errorf("%s is drawn as %+v", root, drawn.Nodes)
		}
	}
}
