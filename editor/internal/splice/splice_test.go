package splice

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"github.com/ebimiso/ebimiso/assets"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func at(path string) Path { return strings.Fields(path) }

func TestEditsAreWrittenAsAPersonWould(t *testing.T) {
	set := func(path, v string) func(*Doc) { return func(d *Doc) { d.Set(at(path), must(Parse(v))) } }
	remove := func(path string) func(*Doc) { return func(d *Doc) { d.Remove(at(path)) } }
	insert := func(path string, i int, key, v string) func(*Doc) {
		return func(d *Doc) { d.Insert(at(path), i, key, must(Parse(v))) }
	}
	for _, c := range []struct {
		before string
		edit   func(*Doc)
		after  string
	}{
		{"a: 1 # why\nb: 2\n", set("a", "3"), "a: 3 # why\nb: 2\n"},
		{"a: {é: 1, y: 'it''s'}\n", set("a y", "z"), "a: {é: 1, y: 'z'}\n"},
		{"a: {x: 1}\n", set("a y", "[2, 3]"), "a: {x: 1, y: [2, 3]}\n"},
		{"# empty\n", set("root", "sequence: []"), "# empty\nroot:\n  sequence: []\n"},
		{"a:\nb: 1\n", set("a x", "1"), "a:\n  x: 1\nb: 1\n"},
		{"a: |\n  one\n  # two\nb: 1\n", set("a", "x"), "a: x\nb: 1\n"},
		{"a: []\n", insert("a", 0, "", "Walk"), "a:\n  - Walk\n"},
		{"a:\n- x\n", insert("a", 0, "", "y"), "a:\n- y\n- x\n"},
		{"a:\n  - x\n\n  # of y\n  - y\n", insert("a", 1, "", "z"), "a:\n  - x\n\n  - z\n\n  # of y\n  - y\n"},
		{"a:\n  - x: 1\n", insert("a 0", 0, "w", "0"), "a:\n  - w: 0\n    x: 1\n"},
		{"a: [x: 1]\n", set("a 0 y", "2"), "a: [{x: 1, y: 2}]\n"},
		{"a: {s: [x]}\n", insert("a s", 1, "", "# new\nloop: []"), "a:\n  s:\n    - x\n    # new\n    - loop: []\n"},
		{"a: [x]\n", insert("a", 1, "", "one, two"), "a: [x, \"one, two\"]\n"},
		{"a:\n  # of x\n  - x # too\n  # of y\n  - y\n", remove("a 0"), "a:\n  # of y\n  - y\n"},
		{"a:\n  - x: 1\n    y: 2\n", remove("a 0 x"), "a:\n  - y: 2\n"},
		{"a: # stays\n  - x\nb: 1\n", remove("a 0"), "a: [] # stays\nb: 1\n"},
		{"# header\na: 1\nb: [x, y, z]", func(d *Doc) { d.Remove(at("a")); d.Remove(at("b 2")) }, "# header\nb: [x, y]"},
		{"a:\n  # old\n  # lines\n  - x # too\n", func(d *Doc) { d.SetComment(at("a 0"), "new\nb: 2") }, "a:\n  # new b: 2\n  - x\n"},
		{"a:\n  - x # old\n", func(d *Doc) { d.SetComment(at("a 0"), "new") }, "a:\n  - x # new\n"},
		{"a:\n  # old\n  - x\n", func(d *Doc) { d.SetComment(at("a 0"), "") }, "a:\n  - x\n"},
		{"a: 1\n", func(d *Doc) { d.Rename(at("a"), "<b>: c") }, "\"<b>: c\": 1\n"},
		{"{\n\t\"a\": 1\n}\n", set("b", "wait: 1s"), "{\n\t\"a\": 1,\n\t\"b\": {\"wait\": \"1s\"}\n}\n"},
		{"{\n  \"a\": 1,\n  \"b\": 2\n}\n", remove("b"), "{\n  \"a\": 1\n}\n"},
		{"a:   1  # caf\xe9 e\u0301\n", set("a", "2"), "a:   2  # caf\xe9 e\u0301\n"},
		{"a: 1\nb: 2\r\n", set("b", "3"), "a: 1\nb: 3\r\n"},
		{"'a': 1", func(d *Doc) { d.Rename(at("a"), "it's") }, "'it''s': 1"},
		{"a: &x 1\nb: *x", set("a", "2"), "a: &x 2\nb: *x"},
		{"a: | # why\n  one\n", set("a", "x"), "a: x # why\n"},
		{"a: |\n  one", set("b", "x"), "a: |\n  one\nb: x"},
		{"a: # why\n", set("a", "b: 1"), "a: # why\n  b: 1\n"},
		{"a: {b}", set("a b", "1"), "a: {b: 1}"},
		{"---\n# c\n...\n", set("a", "1"), "---\n# c\na: 1\n...\n"},
		{"a: [ # none\n]", insert("a", 0, "", "x"), "a: [x # none\n]"},
		{"a: ['x', Hi!, ~]", insert("a", 0, "", "y # new"), "a:\n  - y # new\n  - 'x'\n  - Hi!\n  - ~"},
		{"a: [\n  x, # of x\n]", insert("a", 1, "", "y"), "a: [\n  x, # of x\n  y,\n]"},
		{"a: [\n  # of x\n  x\n]", insert("a", 0, "", "y"), "a: [\n  y,\n  # of x\n  x\n]"},
		{"a: [\n  x, # of x\n  # of y\n  y # too\n]", remove("a 1"), "a: [\n  x # of x\n]"},
		{"a:\n  - x\n  # - y\nb: 1\n", remove("b"), "a:\n  - x\n  # - y\n"},
		{"a:\n  - x\n  # - y\n", set("b", "1"), "a:\n  - x\n  # - y\nb: 1\n"},
		{`{"a": []}`, insert("a", 0, "", "# why\nx: .5"), `{"a": [{"x": 0.5}]}`},
		{"a: 1\r\n# caf\xe9\r\n", set("b", "2"), "a: 1\r\nb: 2\r\n# caf\xe9\r\n"},
	} {
		d := must(Open("f.yaml", []byte(c.before)))
		if c.edit(d); d.Err() != nil || string(d.Bytes()) != c.after {
			t.Errorf("%q became %q, not %q: %v", c.before, d.Bytes(), c.after, d.Err())
		}
	}
}

func TestAnEditThatBreaksAnAliasIsRefused(t *testing.T) {
	const text = "a: &shared [x]\nb: *shared\n"
	d := must(Open("f.yaml", []byte(text)))
	if d.Remove(at("a")); d.Err() == nil || string(d.Bytes()) != text {
		t.Errorf("got %q, %v", d.Bytes(), d.Err())
	}
}

// samples returns every native file of the demo, and some that are written in other ways.
func samples(t *testing.T) map[string]string {
	files := map[string]string{
		"everything.yaml": string(must(os.ReadFile("../../../internal/test/reference/testdata/everything.yaml"))),
		"odd.yaml":        "---\nroot:   # one\n    sequence:\n    - [a: b, 'c # d']\n    -\n      # two\n      x: >\n        folded\n        text\n      y: [\n        1, # three\n        2,\n      ]\n    - - e\u0301\n      - !leaf idle\nlast: two\n  lines",
		"notes.json":      "// one\n{\n  \"root\": {\"sequence\": [\n    \"A\", // two\n    /* three */ {\"wait\": 1},\n  ]},\n  \"id\": \"\\u00e9\" // four\n}\n",
	}
	err := fs.WalkDir(assets.FS, "behaviours", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".yaml") {
			files[name] = string(must(fs.ReadFile(assets.FS, name)))
		}
		return err
	})
	if err != nil || len(files) < 20 {
		t.Fatal(len(files), err)
	}
	return files
}

func encodings(text string) [][]byte {
	windows := strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	return [][]byte{
		[]byte(text), []byte(bom + windows), []byte(strings.Replace(windows, "\r\n", "\n", 3)),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(windows))),
	}
}

func TestOpeningChangesNoByte(t *testing.T) {
	for name, text := range samples(t) {
		for _, data := range encodings(text) {
			if got := must(Open(name, data)).Bytes(); !bytes.Equal(got, data) {
				t.Errorf("%s became %q", name, got)
			}
		}
	}
}

// changedLines counts the lines of each text between those that both begin and end with.
func changedLines(before, after string) (removed, added int) {
	a, b := strings.Split(before, "\n"), strings.Split(after, "\n")
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a), len(b)
}

func (d *Doc) allComments() []string {
	return slices.Sorted(slices.Values(d.comments(span{0, len(d.text)}, d.body)))
}

// Each edit checks its own values, so it is enough here that none is refused.
func TestRandomEditsKeepTheRestOfTheFile(t *testing.T) {
	for name, text := range samples(t) {
		random := rand.New(rand.NewPCG(1, uint64(len(text))))
		for _, data := range encodings(text) {
			d := must(Open(name, data))
			for step := range 12 {
				before, comments := d.text, d.allComments()
				what, small := editAtRandom(d, random, fmt.Sprint("k", step))
				if d.Err() != nil {
					t.Fatalf("%s: %s: %v\n%s", name, what, d.Err(), before)
				}
				if removed, added := changedLines(before, d.text); small && (removed > 3 || added > 3) {
					t.Fatalf("%s: %s changed %d lines into %d:\n%s", name, what, removed, added, d.text)
				}
				if !slices.Equal(comments, d.allComments()) {
					t.Fatalf("%s: %s changed the comments of\n%s\nto\n%s", name, what, before, d.text)
				}
				if again := must(Open(name, d.Bytes())); again.text != d.text {
					t.Fatalf("%s: %s was saved as %q", name, what, d.Bytes())
				}
			}
		}
	}
}

func editAtRandom(d *Doc, random *rand.Rand, key string) (what string, small bool) {
	var scalars []Path
	d.Scalars(nil, func(p Path, _ string) { scalars = append(scalars, p) })
	scalar := scalars[random.IntN(len(scalars))]
	other := scalars[random.IntN(len(scalars))]
	container, index := other[:random.IntN(len(other))], random.IntN(4)
	word := Text([]string{"Walk", "a: b", "", "null", "1.5s", "# no comment", "<i>", "é\n\"", "- x", "$key"}[random.IntN(10)])
	switch moved := scalar[:1+random.IntN(len(scalar))]; random.IntN(4) {
	case 0:
		d.Set(scalar, word)
		return fmt.Sprint("setting ", scalar), true
	case 1:
		d.Insert(container, index, key, word)
		return fmt.Sprint("inserting into ", container), true
	case 2:
		d.Remove(d.Insert(container, index, key, word))
		return fmt.Sprint("inserting and removing in ", container), true
	default:
		if !container.Within(moved) && (!d.json || d.At(moved).Kind != yaml.ScalarNode) {
			from := d.Track(moved)
			d.Insert(container, index, key, d.CopyWithComments(moved))
			d.Remove(*from)
		}
		return fmt.Sprint("moving ", moved, " to ", container, index), false
	}
}
