package tree_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/editor/internal/project"
	"github.com/ebimiso/ebimiso/editor/internal/scene"
	"github.com/ebimiso/ebimiso/editor/internal/tree"
	"github.com/ebimiso/ebimiso/internal/document"
)

var rounds = flag.Int("rounds", 1, "how many times to retype each sample")

// valuesOf spells what a file says, apart from how it is written, with or without its empty lists and mappings.
func valuesOf(name, text string, empties bool) string {
	var spell func(*yaml.Node) string
	spell = func(n *yaml.Node) string {
		if document.IsNull(n) {
			return "null"
		} else if n.Kind == yaml.ScalarNode {
			return fmt.Sprintf("%q", n.Value)
		}
		var words []string
		for i, inner := range n.Content {
			word := spell(inner)
			if words = append(words, word); !empties && n.Kind == yaml.MappingNode && i%2 == 1 && (word == "[]" || word == "{}") {
				words = words[:len(words)-2]
			}
		}
		if n.Kind == yaml.SequenceNode {
			return "[" + strings.Join(words, " ") + "]"
		}
		return "{" + strings.Join(words, " ") + "}"
	}
	return spell(document.ReadYAML(name, []byte(text)).Body)
}

var note = regexp.MustCompile(`note\d+ é🙂`)

func notesOf(text string) []string { return slices.Sorted(slices.Values(note.FindAllString(text, -1))) }

// difference shows the lines that changed, with a few around them.
func difference(before, after string) string {
	a, b := strings.Split(before, "\n"), strings.Split(after, "\n")
	for min(len(a), len(b)) > 3 && slices.Equal(a[:4], b[:4]) {
		a, b = a[1:], b[1:]
	}
	for min(len(a), len(b)) > 3 && slices.Equal(a[len(a)-4:], b[len(b)-4:]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return strings.Join(slices.Concat(a, []string{"became"}, b), "\n")
}

// applyTo makes an edit. If copied is an id, that node is what it puts in.
func applyTo(name string, data []byte, edit tree.Edit, copied string) (after []byte, selected string, err error) {
	p := project.New(stock, map[string][]byte{name: data})
	t := must(tree.Read(p, name, tree.Marks{}))
	if copied != "" {
		if edit.Clip, err = t.Copy(copied); err != nil {
			return nil, "", err
		}
	}
	outcome, err := t.Apply(edit)
	return must(p.Open(name)).Bytes(), outcome.Selected, err
}

// However a file is typed and saved, an edit gives the same values, and keeps its comments and its encoding.
func TestAnEditMeansTheSameInAnyStyle(t *testing.T) {
	for i, sample := range slices.Repeat(samples(t), *rounds) {
		t.Run(fmt.Sprint(i), func(t *testing.T) { editInTwoStyles(t, rand.New(rand.NewPCG(uint64(i), 3)), sample) })
	}
}

func editInTwoStyles(t *testing.T, random *rand.Rand, sample string) {
	name, text := retype(random, sample)
	if valuesOf(name, text, true) != valuesOf(file, sample, true) {
		t.Fatalf("it was retyped wrongly:\n%s", text)
	}
	encode := encodings[random.IntN(len(encodings))]
	s, known := draw(sample)
	for range 25 {
		edit, copied := randomEdit(random, s, known), ""
		if edit.Op == "comment" { // which only some styles have room for
			if data, _, err := applyTo(name, encode(text), edit, ""); err == nil {
				text, _ = new(document.Document).Text(data)
			} else if !strings.Contains(err.Error(), "no room") && !strings.Contains(err.Error(), "no longer") {
				t.Fatalf("%+v: %v\n%s", edit, err, text)
			}
			continue
		}
		if edit.Op != "connect" && edit.Other != "" && random.IntN(3) == 0 {
			copied, edit.Other = edit.Other, ""
		}
		want, wantSelected, wantErr := applyTo(file, []byte(sample), edit, copied)
		data, selected, err := applyTo(name, encode(text), edit, copied)
		after, _ := new(document.Document).Text(data)
		check := func(ok bool, fault string) {
			if t.Helper(); !ok {
				t.Fatalf("%s (%v, %v): %+v %+v %s\n%s", fault, err, wantErr, edit, edit.Clip, copied, difference(text, after))
			}
		}
		check(fmt.Sprint(err) == fmt.Sprint(wantErr) && !strings.Contains(fmt.Sprint(err), "more of the file"), "it was refused")
		if err != nil {
			continue
		}
		alike := valuesOf(name, after, true) == valuesOf(file, string(want), true)
		// A list that is left empty stays if it has comments.
		check(selected == wantSelected && (alike || valuesOf(name, after, false) == valuesOf(file, string(want), false)), "it means something else")
		check(bytes.Equal(data, encode(after)) || !strings.Contains(text, "\n"), "the encoding changed")
		check(strings.HasSuffix(after, "\n") == strings.HasSuffix(text, "\n") || strings.TrimSpace(after) == "", "the end changed")
		check(json.Valid([]byte(after)) || !json.Valid([]byte(text)), "it is no longer JSON")
		had, has := notesOf(text), notesOf(after)
		switch {
		case slices.Contains([]string{"set", "remove"}, edit.Op):
		case edit.Op == "instead" && slices.ContainsFunc(s.Nodes, func(n scene.Node) bool { return n.Parent >= 0 && s.Nodes[n.Parent].ID == edit.Node }): // a child may go
		case copied != "":
			check(slices.Equal(slices.Compact(had), slices.Compact(has)), "a comment was lost")
		default:
			check(slices.Equal(had, has), "a comment was lost or repeated")
		}
		if alike && len(want) > len(sample)/2 {
			sample, text = string(want), after
			s, known = draw(sample)
		}
	}
}
