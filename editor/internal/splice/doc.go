// Package splice edits a YAML or JSON file by replacing stretches of its text,
// so that all else, comments and order included, stays as it was written.
// Each edit is read back, and is refused unless it gave the intended values.
package splice

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/expr"
)

// Path leads to a value by keys and, in lists, by decimal indices.
type Path []string

// To returns a longer path.
func (p Path) To(steps ...string) Path { return append(slices.Clip(p), steps...) }

// Parent returns the path without its last step.
func (p Path) Parent() Path { return p[:len(p)-1] }

// Within reports whether p is outer or leads through it.
func (p Path) Within(outer Path) bool {
	return len(p) >= len(outer) && slices.Equal(p[:len(outer)], outer)
}

func (p Path) String() string { return "/" + strings.Join(p, "/") }

// Doc is a file being edited. After an edit fails the rest do nothing; see [Doc.Err].
type Doc struct {
	*source
	name     string
	original []byte
	tracked  []*Path
	changed  bool
	err      error
}

// Open reads a file. Its name tells JSON from YAML.
func Open(name string, data []byte) (*Doc, error) {
	s, err := read(name, data)
	if err != nil {
		return nil, err
	}
	return &Doc{source: s, name: name, original: data}, nil
}

// Err returns why an edit failed, or nil.
func (d *Doc) Err() error { return d.err }

// Changed reports whether any edit has been made.
func (d *Doc) Changed() bool { return d.changed }

// Bytes returns the file, in the encoding and with the line ends that it had.
func (d *Doc) Bytes() []byte { return Rewrite(d.original, d.text) }

// At returns the value at a path, or nil. It does not see through aliases.
func (d *Doc) At(path Path) *yaml.Node {
	n := d.body
	for _, step := range path {
		i := d.index(n, step)
		if i < 0 {
			return nil
		}
		n = d.entries[n][i].value
	}
	return n
}

func (s *source) index(container *yaml.Node, step string) int {
	entries := s.entries[container]
	if container.Kind == yaml.MappingNode {
		return slices.IndexFunc(entries, func(e entry) bool { return e.key.Value == step })
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(entries) {
		return i
	}
	return -1
}

// IsMerged reports whether the value at a path is not written there, but comes from a merge.
func (d *Doc) IsMerged(path Path) bool {
	if len(path) == 0 || d.At(path) != nil || d.At(path.Parent().To("<<")) == nil {
		return false
	}
	return hasKey(expanded(d.At(path.Parent())), path[len(path)-1])
}

// locate returns the list or mapping that a value is in, and its index there.
func (d *Doc) locate(path Path) (container *yaml.Node, i int, ok bool) {
	if d.err == nil && len(path) > 0 && d.At(path) != nil {
		container = d.At(path.Parent())
		return container, d.index(container, path[len(path)-1]), true
	}
	d.fail(fmt.Errorf("the file has nothing at %s", path))
	return nil, 0, false
}

// PathAt returns the path of the innermost entry that holds a position, and whether that is in its key.
func (d *Doc) PathAt(at document.At) (path Path, inKey bool) {
	d.at, d.offset = document.At{Line: 1, Col: 1}, 0
	offset := d.seek(at)
	for n := d.body; ; {
		i := slices.IndexFunc(d.entries[n], func(e entry) bool { return e.start <= offset && offset <= e.end })
		if i < 0 {
			return path, inKey
		}
		e := d.entries[n][i]
		path, n, inKey = append(path, e.step(i)), e.value, e.key != nil && offset < e.after
	}
}

func (e entry) step(index int) string {
	if e.key != nil {
		return e.key.Value
	}
	return strconv.Itoa(index)
}

// Scalars calls visit for each single value at or below a path, keys aside.
func (d *Doc) Scalars(path Path, visit func(Path, string)) { d.scalars(path, d.At(path), visit) }

func (d *Doc) scalars(path Path, n *yaml.Node, visit func(Path, string)) {
	if n != nil && n.Kind == yaml.ScalarNode {
		visit(path, n.Value)
	}
	for i, e := range d.entries[n] {
		d.scalars(path.To(e.step(i)), e.value, visit)
	}
}

// Words returns the single values at or below a path, keys aside, and those that aliases there repeat.
// An expression gives the blackboard keys in it, each with its $.
func (d *Doc) Words(path Path) []string { return wordsIn(d.At(path), path.IsExpr()) }

// IsExpr reports whether a single value at the path is an expression.
func (p Path) IsExpr() bool { return len(p) > 0 && p[len(p)-1] == document.ExprKey }

func wordsIn(n *yaml.Node, isExpr bool) (words []string) {
	switch {
	case n == nil:
		return nil
	case n.Kind == yaml.AliasNode:
		return wordsIn(n.Alias, isExpr)
	case n.Kind == yaml.ScalarNode && isExpr:
		for _, name := range expr.KeyNames(n.Value) {
			words = append(words, "$"+name)
		}
		return words
	case n.Kind == yaml.ScalarNode:
		return []string{n.Value}
	}
	for entry := range slices.Chunk(n.Content, width(n)) {
		words = append(words, wordsIn(entry[len(entry)-1], len(entry) == 2 && entry[0].Value == document.ExprKey)...)
	}
	return words
}

// Track returns a path that later edits keep leading to the same value. It
// becomes nil if that is removed.
func (d *Doc) Track(path Path) *Path {
	path = slices.Clone(path)
	d.tracked = append(d.tracked, &path)
	return &path
}

// shift renumbers the tracked items of a list, from an index on.
func (d *Doc) shift(list Path, from, by int) {
	for _, p := range d.tracked {
		if len(*p) > len(list) && p.Within(list) {
			if i, _ := strconv.Atoi((*p)[len(list)]); i >= from {
				(*p)[len(list)] = strconv.Itoa(i + by)
			}
		}
	}
}

func (d *Doc) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

var errUnsafe = errors.New("the edit would change more of the file than it should, as when an alias loses its anchor; make it in the text")

// change puts text in the place of a stretch.
type change struct {
	span
	text string
}

// commit makes changes, given in order of place. The caller has already made d.body what they should read as.
func (d *Doc) commit(changes ...change) {
	text := d.text
	for _, c := range slices.Backward(changes) {
		if c.start > c.end || c.end > len(text) {
			d.fail(errUnsafe)
			return
		}
		text = text[:c.start] + c.text + text[c.end:]
	}
	switch next, err := read(d.name, []byte(text)); {
	case len(text) > document.MaxFileSize:
		d.fail(fmt.Errorf("the file would be larger than %d MiB; split it", document.MaxFileSize>>20))
	case err != nil || !same(d.body, next.body):
		d.fail(errUnsafe)
	default:
		d.source, d.changed = next, true
	}
}

// same compares values, but not how they are written.
func same(a, b *yaml.Node) bool {
	if document.IsNull(a) || document.IsNull(b) {
		return document.IsNull(a) == document.IsNull(b)
	}
	if isBlockText(a) && isBlockText(b) { // whose last line has no end if the file's has none
		return strings.TrimRight(a.Value, "\n") == strings.TrimRight(b.Value, "\n")
	}
	return a.Kind == b.Kind && a.Value == b.Value && ownTag(a) == ownTag(b) && slices.EqualFunc(a.Content, b.Content, same)
}

func ownTag(n *yaml.Node) string {
	if n.Style&yaml.TaggedStyle == 0 {
		return ""
	}
	return n.Tag
}
