package splice

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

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
	d, err := Open("the text", []byte(text))
	if err != nil {
		return Value{}, err
	}
	at := d.spans[d.body]
	if at.start == at.end {
		return Empty(), nil
	}
	v := d.value(d.body, 0)
	v.above, v.beside = d.comments(span{0, at.start}, nil), d.text[at.end:d.lineEnd(at.end)]
	if v.json {
		v.json, v.text = false, flow(v.node, false)
	}
	return v, nil
}

// String returns the value as YAML, which [Parse] reads.
func (v Value) String() string {
	if v.json {
		return flow(v.node, false)
	}
	return strings.Join(append(slices.Clone(v.above), v.text+v.beside), "\n")
}

// Copy returns the value at a path.
func (d *Doc) Copy(path Path) Value {
	container, i, ok := d.locate(path)
	if !ok {
		return Empty()
	}
	e := d.entries[container][i]
	return d.value(e.value, d.column(e.start))
}

// CopyWithComments is Copy with the comments that [Doc.Remove] would remove.
func (d *Doc) CopyWithComments(path Path) Value {
	v := d.Copy(path)
	if container, i, ok := d.locate(path); ok && !d.isFlow(container) {
		e := d.entries[container][i]
		v.above = slices.Concat(d.comments(span{d.above(container, i), e.start}, nil), d.comments(span{e.after, d.spans[e.value].start}, nil))
		v.beside = strings.TrimRight(d.text[e.end:d.lineEnd(e.end)], " \t")
	}
	return v
}

func (s *source) value(n *yaml.Node, column int) Value {
	at := s.spans[n]
	v := Value{node: n, text: s.text[at.start:at.end], json: s.json, inside: s.comments(at, n)}
	if v.block = isCollection(n) && !s.isBracketed(n); v.block {
		column = s.column(s.entries[n][0].start)
	} else if s.json {
		column = s.skip(s.lineStart(at.start), "") - s.lineStart(at.start)
	}
	lines := strings.Split(v.text, "\n")
	for i, line := range lines[1:] {
		lines[i+1] = line[min(column, len(line)-len(strings.TrimLeft(line, " \t"))):]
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

// inBlock returns what follows the colon or the dash of an entry in column 0.
func (v Value) inBlock(afterKey bool) string {
	switch {
	case v.json:
		return " " + flow(v.node, false)
	case v.block && afterKey:
		return indent("\n"+v.text+v.beside, "  ")
	case v.block:
		return " " + indent(v.text+v.beside, "  ")
	case v.text == "":
		return v.beside
	}
	return " " + v.text + v.beside
}

// inFlow returns the value as it can stand between brackets, and lines for the comments that it cannot hold there.
func (v Value) inFlow(asJSON bool) (comments, text string) {
	loose := slices.Concat(v.above, yamlComment.FindAllString(v.beside, 1))
	if text = v.text; v.json != asJSON || v.block || v.node.Kind == yaml.ScalarNode {
		text, loose = flow(v.node, asJSON), append(loose, v.inside...)
	}
	for _, comment := range loose {
		if asJSON {
			comment = "//" + strings.TrimPrefix(comment, "#")
		}
		if v.json == asJSON || asJSON {
			comments += comment + "\n"
		}
	}
	return comments, text
}

// wantsBlock reports whether the value would read badly between brackets.
func (v Value) wantsBlock() bool {
	return !v.json && (len(v.above) > 0 || !isBlank(v.beside) || v.block && (strings.Contains(v.text, "\n") || slices.ContainsFunc(v.node.Content, isCollection)))
}

var plain = regexp.MustCompile(`^(?:-?[\pL\pN_$.+]|\()(?:[\pL\pN\pM_$.+()<>=!/ -]*[\pL\pN\pM_$.+)])?$`)

// Line returns a value on one line, as YAML.
func Line(n *yaml.Node) string { return flow(n, false) }

func flow(n *yaml.Node, asJSON bool) string {
	var items []string
	for i, inner := range n.Content {
		if n.Kind == yaml.SequenceNode {
			items = append(items, flow(inner, asJSON))
		} else if i%2 == 1 {
			items = append(items, keyText(n.Content[i-1], asJSON)+": "+flow(inner, asJSON))
		}
	}
	text, isQuoted := n.Value, n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0
	switch {
	case n.Kind == yaml.AliasNode:
		text = "*" + text
	case n.Kind == yaml.SequenceNode:
		text = "[" + strings.Join(items, ", ") + "]"
	case n.Kind == yaml.MappingNode:
		text = "{" + strings.Join(items, ", ") + "}"
	case document.IsNull(n):
		text = "null"
	case n.Tag == "!!merge":
	case isQuoted, !plain.MatchString(text), strings.EqualFold(text, "null"), asJSON && !json.Valid([]byte(text)):
		text = quote(text)
	}
	if tag := ownTag(n); tag != "" {
		text = tag + " " + text
	}
	if n.Anchor != "" {
		text = "&" + n.Anchor + " " + text
	}
	return text
}

func keyText(key *yaml.Node, asJSON bool) string {
	if asJSON {
		return quote(key.Value)
	}
	bare := *key
	bare.Style &= yaml.TaggedStyle
	return flow(&bare, false)
}

// quote gives a string that both YAML and JSON read.
func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return strings.TrimSuffix(out.String(), "\n")
}

// Pair returns a mapping in brackets with one entry. The key is given as YAML.
func Pair(key string, v Value) Value {
	_, text := v.inFlow(false)
	pair, err := Parse("{" + key + ": " + text + "}")
	if err != nil {
		return Mapping()
	}
	return pair
}
