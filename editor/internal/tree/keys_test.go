package tree_test

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/editor/internal/project"
	"github.com/ebimiso/ebimiso/editor/internal/tree"
)

func projectOf(texts map[string]string) *project.Project {
	files := map[string][]byte{}
	for name, text := range texts {
		files[name] = []byte(text)
	}
	return project.New(stock, files)
}

// extract returns the files as they are once nodes of f.yaml have gone to part.yaml.
func extract(texts map[string]string, ids ...string) (map[string]string, error) {
	p, after := projectOf(texts), maps.Clone(texts)
	_, err := must(tree.Read(p, file, tree.Marks{})).Apply(tree.Edit{Op: "extract", Node: ids[0], More: ids[1:], Name: "part.yaml"})
	for name, data := range p.Edited() {
		after[name] = string(data)
	}
	if err == nil {
		err = p.CheckNoWorse(p.Edited())
	}
	return after, err
}

// scripted gives each leaf answers that depend on its name.
type scripted struct{ aitest.Stage }

func answers(name, letters string) string {
	script, bits := "", crc32.ChecksumIEEE([]byte(name))
	for ; bits > 0; bits /= uint32(len(letters)) {
		script += string(letters[bits%uint32(len(letters))])
	}
	return strings.Repeat(script, 4)
}

func (s *scripted) Action(name string) ai.Node { return s.Stage.Action(name, answers(name, "RSSF")) }
func (s *scripted) Perception(name string) ai.Perception {
	return s.Stage.Perception(name, answers(name, "SF"))
}
func (s *scripted) Factor(name string) ai.Factor {
	return s.Stage.Factor(name, float64(len(name)%10)/10, 0.9, 0.1)
}

func play(texts map[string]string) ([]string, error) {
	leaves := new(scripted)
	graph, err := projectOf(texts).Rehearse(file, "", leaves)
	if err != nil {
		return nil, err
	}
	return leaves.Run(ai.NewRuntime(ai.Options{}).NewInstance(graph), 60, time.Second/2), nil
}

const counter = `blackboard:
  alarms: {type: int, default: 0}
  pause: {type: duration, default: 1s}
  unused: bool
root:
  sequence:
    - {set: $pause, to: 2s}
    # Raise it.
    - {set: $alarms, to: 3} # loudly
    - {wait: $pause}
    - {if: {compare: $alarms, above: 2}, do: Shout}
`

func TestExtractingSharesTheKeysThatGo(t *testing.T) {
	after, err := extract(map[string]string{file: counter}, "/root/sequence/2", "/root/sequence/1")
	want := map[string]string{
		file: strings.Replace(counter, "    - {set: $alarms, to: 3} # loudly\n    - {wait: $pause}\n", "    - {use: part}\n", 1),
		"part.yaml": "format: 1\nblackboard:\n  alarms: {type: int, shared: true}\n  pause: {type: duration, shared: true}\n" +
			"root:\n  sequence:\n    - {set: $alarms, to: 3} # loudly\n    - {wait: $pause}\n",
	}
	if err != nil || !maps.Equal(after, want) {
		t.Errorf("%v\n%s\n%s", err, after[file], after["part.yaml"])
	}
}

func TestExtractingSharesTheKeysInExpressions(t *testing.T) {
	const text = "blackboard: {a: int, b: int, c: int}\nroot: {loop: {if: {expr: $a > 1}, do: {wait: {expr: $b * 1s}}}}\n"
	after, err := extract(map[string]string{file: text}, "/root/loop")
	if want := "blackboard:\n  a: {type: int, shared: true}\n  b: {type: int, shared: true}\nroot"; err != nil || !strings.Contains(after["part.yaml"], want) {
		t.Errorf("%v\n%s", err, after["part.yaml"])
	}
}

func TestExtractingAnyNodeKeepsTheBehaviour(t *testing.T) {
	extracted := 0
	for _, text := range append(samples(t), counter, sharing) {
		texts := map[string]string{file: text}
		want, err := play(texts)
		if err != nil {
			continue // it needs other files
		}
		s, _ := draw(text)
		for _, n := range s.Nodes {
			after, err := extract(texts, n.ID)
			if err != nil {
				namesANode := n.Kind == "reset" && strings.Contains(err.Error(), "no node is named")                   // which a file of its own would lack
				if n.Sort == "behaviour" && !namesANode && (n.Parent < 0 || s.Nodes[n.Parent].Kind != "request_all") { // which takes only requests
					t.Errorf("%s of %s: %v", n.ID, s.Nodes[0].Title, err)
				}
				continue
			}
			if got, err := play(after); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s of %s: %v\n%s\n%q\n%q", n.ID, s.Nodes[0].Title, err, after["part.yaml"], got, want)
			}
			extracted++
		}
	}
	if extracted < 100 {
		t.Errorf("only %d nodes were extracted", extracted)
	}
}

func TestExtractingIsRefusedIfItWouldChangeTheBehaviour(t *testing.T) {
	for _, c := range []struct {
		text, other, want string
		ids               []string
	}{
		{"root: {random: [A, B, C]}", "", "would not do the same", []string{"/root/random/0", "/root/random/1"}},
		{"root: {sequence: [A, B, C]}", "", "follow one another", []string{"/root/sequence/0", "/root/sequence/2"}},
		{"root: {if: A, do: B}", "", "where an action is allowed", []string{"/root/if"}},
		{"root: {loop: {use: other}}\ngraphs: {other: {root: A}}", "root: B", "would mean the graph in other.yaml", []string{"/root"}},
		{"root: {parallel: [{name: x, wait: 1s}, {status_of: x, is: [running]}]}", "", "no node is named", []string{"/root/parallel/1"}},
		{"root: A", "id: part\nroot: B", "has the id", []string{"/root"}},
	} {
		if _, err := extract(map[string]string{file: c.text, "other.yaml": c.other}, c.ids...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, not %q", err, c.want)
		}
	}
}

func TestAKeyThatNothingSetsIsPointedOut(t *testing.T) {
	const reader, caller = "blackboard: {k: duration}\nroot: {wait: $k}", "blackboard: {k: duration}\nroot: {use: f}"
	for _, c := range []struct{ text, other, want string }{
		{reader, "", "warning: $k is read but never set"},
		{reader, caller, "warning, share: $k is read but never set, and is not the $k of its caller in other.yaml"},
		{"blackboard: {k: entity}\nroot: {Chase: $k}", "blackboard: {k: entity}\nroot: {use: f}", "warning, share: $k is read"},
		{"blackboard: {k: duration}\nroot: {set: $k, to: 1s}", caller, "warning, share: $k is set but never read"},
		{"root: {use: g}\ngraphs: {g: {blackboard: {k: float}, root: {utility: [{score: $k, do: idle}]}}}", "", "warning: $k is read"},
		{"blackboard: {k: duration}\nroot: {sequence: [Think, {wait: $k}]}", "", "note: $k is read, but no file sets it"},
		{"blackboard: {k: duration}\nroot: {use: other}", reader, "warning: in other.yaml, $k is read but never set"},
		{"blackboard: {k: duration}\nroot: {sequence: [{set: $k, to: 1s}, {wait: $k}]}", caller, "note, share: $k is this graph's own"},
		{reader, "root: {use: f, with: {k: 1s}}", ""},
		{"blackboard: {k: {type: duration, shared: true}}\nroot: {wait: $k}", caller, ""},
		{"blackboard: {k: {type: duration, default: 1s}}\nroot: {wait: $k}", "", ""},
		{"blackboard: {k: entity}\nroot: {if: {received: hit, into: $k}, do: {chase: $k}}", "", ""},
		{"blackboard: {k: duration}\nroot: {sequence: [{use: other}, {wait: $k}]}", "blackboard: {k: {type: duration, shared: true}}\nroot: {set: $k, to: 1s}", ""},
		{"blackboard: {k: int}\nroot: {expr: $k > 0}", "root: idle", "warning: $k is read but never set"},
		{"blackboard: {k: list of int}\nroot: {sequence: [{add_to: $k, item: 1}, {expr: length($k) > 0}]}", "root: idle", ""},
		{"blackboard: {k: int, i: int}\nroot: {for_each: $k, in: [4, 5], index: $i, do: {expr: $k > $i}}", "root: idle", ""},
		{"blackboard: {k: float}\nroot: {policy: null, inputs: [1], into: [$k], do: {expr: $k > 0}}", "root: idle", ""},
		{"blackboard: {k: vec2}\nroot: {face: [1, 1], turret: $k}", "root: idle", ""},
	} {
		got := ""
		for _, a := range must(tree.Read(projectOf(map[string]string{file: c.text, "other.yaml": c.other}), file, tree.Marks{})).Advise() {
			got += fmt.Sprint(map[bool]string{true: "warning", false: "note"}[a.Warning], map[bool]string{true: ", share"}[a.Share], ": ", a.Message)
		}
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s, with %q: %q", c.text, c.other, got)
		}
	}
}
