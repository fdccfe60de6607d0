// Package document is what every reader makes of a file: a tree in the native
// format, whose values remember their lines. One decoder then serves all formats.
package document

import (
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
)

// Tags that say how a name is to be resolved.
const (
	TagKind = "!kind" // a built-in kind, even if a leaf shadows it
	TagLeaf = "!leaf" // a leaf of the game, never a built-in kind
)

// Document is one file.
type Document struct {
	File     string
	Body     *yaml.Node // a mapping; nil if the file could not be read
	Problems ai.Problems

	// RootName is what other trees call the root, in formats where it has a name.
	RootName string
	// TreesOnly says that references mean trees in files, never graph ids.
	TreesOnly bool
	// Includes are the references in Body that give the path of a file.
	Includes []*yaml.Node
	// Aliased is how many values YAML's aliases add to Body.
	Aliased int

	errors, warnings int
}

// At is a line and a column.
type At struct{ Line, Col int }

// Of returns where a value stands.
func Of(n *yaml.Node) At { return At{n.Line, n.Column} }

// Place returns a position in the document.
func (d *Document) Place(at At) ai.Place { return ai.Place{File: d.File, Line: at.Line, Col: at.Col} }

// MaxProblems is how many errors, and how many warnings, a file reports.
const MaxProblems = 500

// TooDeep is the error for nesting past the limit.
var TooDeep = fmt.Sprintf("nodes nest more than %d deep; flatten them", ai.MaxDepth)

// Errorf reports an error.
func (d *Document) Errorf(at At, format string, args ...any) {
	if d.Full() {
		return
	}
	if d.errors++; d.Full() {
		format, args = "stopped after %d errors", []any{MaxProblems}
	}
	d.Problems = append(d.Problems, ai.Problem{Place: d.Place(at), Message: fmt.Sprintf(format, args...)})
}

// Warnf reports a warning.
func (d *Document) Warnf(at At, format string, args ...any) {
	if d.warnings++; d.warnings <= MaxProblems {
		d.Problems = append(d.Problems, ai.Problem{Place: d.Place(at), Message: fmt.Sprintf(format, args...), Warning: true})
	}
}

// Full reports whether further errors are dropped, so that reading may as well stop.
func (d *Document) Full() bool { return d.errors > MaxProblems }

// Word returns a value as if written without quotes.
func (at At) Word(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: text, Line: at.Line, Column: at.Col}
}

// Text returns a value that is a string, whatever it looks like.
func (at At) Text(text string) *yaml.Node { return at.Tagged("!!str", text) }

// Quoted returns a string as if written in quotes, so that not even 3s is taken for a duration.
func (at At) Quoted(text string) *yaml.Node {
	n := at.Text(text)
	n.Style = yaml.DoubleQuotedStyle
	return n
}

// Escape returns the value that means text itself, even if that looks like a key.
func Escape(text string) string {
	if strings.HasPrefix(text, "$") {
		return "$" + text
	}
	return text
}

// Tagged returns a value with one of the tags.
func (at At) Tagged(tag, text string) *yaml.Node {
	n := at.Word(text)
	n.Tag = tag
	return n
}

// Number returns a value that reads back as exactly x.
func (at At) Number(x float64) *yaml.Node { return at.Word(strconv.FormatFloat(x, 'g', -1, 64)) }

// List returns a list.
func (at At) List(items ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items, Line: at.Line, Column: at.Col}
}

// Map returns an empty mapping.
func (at At) Map() *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Line: at.Line, Column: at.Col}
}

// Kind returns a node of a built-in kind with its main value.
func (at At) Kind(name string, main *yaml.Node) *yaml.Node {
	m := at.Map()
	m.Content = append(m.Content, at.Tagged(TagKind, name), main)
	return m
}

// Put adds a pair to the mapping m, unless value is nil, and returns m.
func Put(m *yaml.Node, key string, value *yaml.Node) *yaml.Node {
	if value != nil {
		m.Content = append(m.Content, Of(value).Text(key), value)
	}
	return m
}

// ExprKey is the key under which a file gives an expression.
const ExprKey = "expr"

// ExprIn returns what a mapping holds under [ExprKey], or nil.
func ExprIn(n *yaml.Node) *yaml.Node {
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == ExprKey {
			return n.Content[i+1]
		}
	}
	return nil
}
