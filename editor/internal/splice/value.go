package splice

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"github.com/ebimiso/ebimiso/internal/document"
)

// Value is something to put in a file. Where it can, it keeps the text that it came with.
type Value struct {
	node  *yaml.Node
	text  string // its later lines are indented as if it began in column 0
	json  bool
	block bool

	above, inside []string // comments
	beside        string
}

// Empty returns no value, as in "root:".
func Empty() Value { return Value{node: &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}} }

// Text returns a single value, which is quoted only if it must be.
func Text(text string) Value {
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: norm.NFC.String(text)}
	return Value{node: n, text: flow(n, false)}
}

// Parse reads a value from YAML, with its comments.
func Parse(text string) (Value, error) {
	d, err := Open("the text", []byte(text+"\n"))
	if err != nil {
		return Value{}, err
	}
	at := d.spans[d.body]
	if at.start == at.end {
		return Empty(), nil
	}
	v := d.value(d.body, 0)
	v.above, v.beside = d.comments(span{0, at.start}, nil), d.text[at.end:d.lineEnd(at.end)]
	return v.asYAML(), nil
}

// String returns the value as YAML, which [Parse] reads.
func (v Value) String() string {
	v = v.asYAML()
	return strings.Join(append(slices.Clone(v.above), v.text+v.beside), "\n")
}

// Copy returns the value at a path and, in a block, the comment at the end of its last line.
func (d *Doc) Copy(path Path) Value {
	container, i, ok := d.locate(path)
	if !ok {
		return Empty()
	}
	e := d.entries[container][i]
	v := d.value(e.value, d.column(e.start))
	if !d.isFlow(container) {
		v.beside = strings.TrimRight(d.text[e.end:d.lineEnd(e.end)], " \t")
	}
	return v
}

// CopyWithComments is Copy with all the comments that [Doc.Remove] would remove.
func (d *Doc) CopyWithComments(path Path) Value {
	v := d.Copy(path)
	container, i, ok := d.locate(path)
	if !ok {
		return v
	}
	e := d.entries[container][i]
	v.above = d.comments(span{e.after, d.spans[e.value].start}, nil)
	if rest, own := d.beside(container, i); own {
		v.above = slices.Concat(d.comments(span{d.above(container, i), e.start}, nil), v.above)
		v.beside = strings.TrimRight(d.text[rest.start:rest.end], " \t")
	}
	return v
}

// Alone returns a value that can stand in any file, or twice in one. If it has
// aliases or anchors it is written anew without them, below its comments.
func (v Value) Alone() Value {
	if !hasAnchors(v.node) {
		return v
	}
	n := expanded(v.node)
	return Value{node: n, text: flow(n, false), above: slices.Concat(v.above, v.inside), beside: v.beside}
}

func hasAnchors(n *yaml.Node) bool {
	return n.Anchor != "" || n.Kind == yaml.AliasNode || slices.ContainsFunc(n.Content, hasAnchors)
}

func (s *source) value(n *yaml.Node, column int) Value {
	at := s.spans[n]
	v := Value{node: n, text: s.text[at.start:at.end], json: s.json, inside: s.comments(at, n)}
	if v.block = isCollection(n) && !s.isBracketed(n); v.block {
		column = s.column(s.entries[n][0].start)
	} else if s.json {
		column = len(s.margin(at.start))
	}
	lines := strings.Split(v.text, "\n")
	for i, line := range lines[1:] {
		lines[i+1] = line[min(column, len(indentOf(line))):]
	}
	v.text = strings.Join(lines, "\n")
	return v
}

// indent moves all lines but the first to the right.
func indent(text, by string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = by + line
		}
	}
	return strings.Join(lines, "\n")
}

// besideOf returns comments as the end of a line.
func besideOf(comments []string) string {
	if len(comments) == 0 {
		return ""
	}
	return " " + strings.Join(comments, " ")
}

func (v Value) besideComments() []string {
	if isBlank(v.beside) {
		return nil
	}
	return []string{strings.TrimSpace(v.beside)}
}

// HasComments reports whether any come with the value.
func (v Value) HasComments() bool { return len(v.above)+len(v.inside) > 0 || !isBlank(v.beside) }

func (v Value) asYAML() Value {
	if !v.json {
		return v
	}
	return Value{node: v.node, text: flow(v.node, false),
		above: restyle(slices.Concat(v.above, v.inside), false), beside: besideOf(restyle(v.besideComments(), false))}
}

// longJSON is the length from which new JSON is spread over lines, in a file that is.
const longJSON = 80

// adapt writes a value in the file's language.
func (d *Doc) adapt(v Value) Value {
	if !d.json {
		return v.asYAML()
	} else if v.json {
		return v
	}
	n, err := forJSON(v.node)
	if err != nil {
		d.fail(err)
		return v
	}
	out := Value{text: flow(n, true), json: true}
	if top := d.entries[d.body]; len(out.text) > longJSON && len(top) > 0 && d.beginsLine(top[0].start) {
		out.text = indentJSON(out.text, d.margin(top[0].start))
	}
	if d.TakesComments() {
		out.above, out.beside = restyle(slices.Concat(v.above, v.inside), true), besideOf(restyle(v.besideComments(), true))
	}
	out.node = document.ReadYAML(".json", []byte(out.text)).Body // where a number may be spelt anew
	if out.node == nil {
		d.fail(errUnsafe)
		return v
	}
	return out
}

// like gives a single value the anchor of the one that it replaces, and its quotes if they change no meaning.
func (v Value) like(old *yaml.Node) Value {
	if v.json || v.text == "" || v.node.Kind != yaml.ScalarNode || old.Kind != yaml.ScalarNode || isBlockText(v.node) {
		return v
	}
	n := *v.node
	if _, notDuration := time.ParseDuration(n.Value); n.Style == 0 && n.ShortTag() == "!!str" && notDuration != nil {
		n.Style = old.Style & quotes
	}
	if n.Anchor = cmp.Or(n.Anchor, old.Anchor); n.Style != v.node.Style || n.Anchor != v.node.Anchor {
		v.node, v.text = &n, flow(&n, false)
	}
	return v
}

// inBlock returns what follows the colon or the dash of an entry in column 0.
func (v Value) inBlock(afterKey bool) string {
	switch {
	case v.block && afterKey:
		return indent("\n"+v.text+v.beside, "  ")
	case v.block:
		return " " + indent(v.text+v.beside, "  ")
	case v.text == "":
		return v.beside
	}
	return " " + v.text + v.beside
}

// inFlow returns the value as it can stand between brackets. Comments that it can no longer hold go above it.
func (v Value) inFlow() Value {
	isQuoted := v.node.Style&quotes != 0
	if !v.json && (v.block || v.node.Kind == yaml.ScalarNode && !isQuoted) {
		v.text, v.block, v.above, v.inside = flow(v.node, false), false, slices.Concat(v.above, v.inside), nil
	}
	return v
}

// withCommentsAbove returns the value's text after head, for a place where more follows on its last line.
func (v Value) withCommentsAbove(head string) string {
	return strings.Join(slices.Concat(v.above, v.besideComments(), []string{head + v.text}), "\n")
}

// wantsBlock reports whether the value would read badly between brackets.
func (v Value) wantsBlock() bool {
	return !v.json && (len(v.above) > 0 || !isBlank(v.beside) || isBlockText(v.node) ||
		v.block && (strings.Contains(v.text, "\n") || slices.ContainsFunc(v.node.Content, isCollection)))
}

// Pair returns a mapping in brackets with one entry. The key is given as YAML.
func Pair(key string, v Value) (Value, error) {
	return Parse("{" + key + ": " + v.asYAML().inFlow().text + "}")
}
