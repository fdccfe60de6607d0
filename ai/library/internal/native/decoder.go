package native

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// MaxValues is how many values a file may hold, and a graph once its references are expanded.
const MaxValues = 500_000

// maxNameLength is in characters. Names make up paths, which every message repeats.
const maxNameLength = 256

// A node takes up to five levels of a document, as a transition's action does.
const maxValueDepth = 5 * ai.MaxDepth

// decoder reads one graph of a file.
type decoder struct {
	*File
	unit   *Unit
	depth  int
	member []string // inside a declaration: the id of a graph found here

	// During a trial, errors are counted and not reported.
	trial      bool
	errors     int
	firstError string // of a trial

	factors map[string]ai.Part // leaves already made, so that like ones are shared
}

func (d *decoder) errorf(at *yaml.Node, format string, args ...any) {
	if d.errors++; d.trial && d.errors == 1 {
		d.firstError = fmt.Sprintf(format, args...)
	} else if !d.trial && !d.Refused() {
		d.Errorf(document.Of(at), format, args...)
	}
}

// follow sees through an alias.
func (*decoder) follow(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// enter counts a value against the limits. If it reports true, call leave.
func (d *decoder) enter(n *yaml.Node) bool {
	switch {
	case d.Refused():
	case d.visits > MaxValues:
		d.Errorf(document.Of(n), "the file has more than %d values; split it", MaxValues)
	case d.unit != nil && d.unit.Nodes > ai.MaxNodes:
		d.Errorf(document.Of(n), "%s has more than %d nodes; split it, or run parts of it in a slot", d.unit.Def.ID, ai.MaxNodes)
	case d.depth >= maxValueDepth:
		d.Errorf(document.Of(n), "%s", document.TooDeep)
	default:
		d.visits += document.Weight(d.follow(n))
		d.depth++
		return true
	}
	d.refused = true
	return false
}

func (d *decoder) leave() { d.depth-- }

// Refused reports whether the file passed a limit, and so was not read to its end.
func (f *File) Refused() bool { return f.refused || f.Full() }

type pair struct{ key, value *yaml.Node }

// pairs returns a mapping's entries, with YAML's merges applied. A missing or
// empty value has none.
func (d *decoder) pairs(n *yaml.Node, what string) ([]pair, bool) {
	if n == nil || document.IsNull(d.follow(n)) {
		return nil, true
	}
	if n = d.follow(n); n.Kind != yaml.MappingNode {
		d.errorf(n, "%s is %s; give a mapping of keys to values", what, describe(n))
		return nil, false
	}
	var pairs, merged []pair
	seen := map[string]*yaml.Node{}
	for i := 0; i+1 < len(n.Content) && d.enter(n.Content[i]); i += 2 {
		key, value := d.follow(n.Content[i]), n.Content[i+1]
		switch _, ok := d.name(key, "a key"); {
		case !ok:
		case key.Tag == "!!merge":
			for _, source := range d.items(value) {
				more, _ := d.pairs(source, "what is merged")
				merged = append(merged, more...)
			}
		case seen[key.Value] != nil:
			d.errorf(key, "%q is given twice, first on line %d; remove one", key.Value, seen[key.Value].Line)
		case i > 0 && isDecimalComma(n.Content[i-1], key):
			d.errorf(n.Content[i-1], "%s,%s has a decimal comma; use a point", n.Content[i-1].Value, key.Value)
		default:
			seen[key.Value] = key
			pairs = append(pairs, pair{key, value})
		}
		d.leave()
	}
	for _, p := range merged {
		if seen[p.key.Value] == nil {
			seen[p.key.Value] = p.key
			pairs = append(pairs, p)
		}
	}
	return pairs, true
}

// isDecimalComma spots {wait: 0,5}, which YAML reads as two entries.
func isDecimalComma(before, after *yaml.Node) bool {
	return before.Tag == "!!int" && after.Value != "" && after.Value[0] >= '0' && after.Value[0] <= '9' &&
		after.Line == before.Line && after.Column == before.Column+len(before.Value)+1
}

// options is pairs for a mapping with a fixed set of keys.
func (d *decoder) options(n *yaml.Node, what string, known []string) (map[string]pair, bool) {
	pairs, ok := d.pairs(n, what)
	found := map[string]pair{}
	for _, p := range pairs {
		if slices.Contains(known, p.key.Value) {
			found[p.key.Value] = p
		} else {
			d.unknownOption(p.key, what, known)
		}
	}
	return found, ok
}

func (d *decoder) unknownOption(key *yaml.Node, what string, known []string) {
	remedy := "remove it"
	if key.Value == document.ExprKey && len(known) > 0 {
		remedy = "put an expression under the name of its parameter, as in {" + known[0] + ": {expr: ...}}"
	}
	d.errorf(key, "%s has no %q; %s", what, key.Value, suggest.Remedy(key.Value, known, remedy))
}

// items returns a list's items. Any other value is a list of one.
func (d *decoder) items(n *yaml.Node) []*yaml.Node {
	switch n = d.follow(n); {
	case n.Kind == yaml.SequenceNode:
		return n.Content
	case document.IsNull(n):
		return nil
	}
	return []*yaml.Node{n}
}

// text returns a single value as it was written.
func (d *decoder) text(n *yaml.Node, what string) (string, bool) {
	switch n = d.follow(n); {
	case n.Kind != yaml.ScalarNode || document.IsNull(n) && n.Value == "":
		d.errorf(n, "%s is %s; give a single value", what, describe(n))
	case document.IsNull(n):
		d.errorf(n, "%s is %s, which means no value; give one, or put the word in quotes", what, n.Value)
	case strings.ContainsRune(n.Value, utf8.RuneError):
		d.errorf(n, "%q %s", n.Value, document.NotUTF8)
	default:
		return n.Value, true
	}
	return "", false
}

// name is text for a value that names something.
func (d *decoder) name(n *yaml.Node, what string) (string, bool) {
	switch name, ok := d.text(n, what); {
	case !ok:
	case strings.TrimSpace(name) == "":
		d.errorf(n, "%s is empty; fill it in", what)
	case utf8.RuneCountInString(name) > maxNameLength:
		d.errorf(n, "%s is longer than %d characters; shorten it", quote(name), maxNameLength)
	case strings.ContainsFunc(name, unicode.IsControl):
		d.errorf(n, "%s has a control character; remove it", quote(name))
	default:
		return name, true
	}
	return "", false
}

func describe(n *yaml.Node) string {
	switch {
	case n.Kind == yaml.SequenceNode:
		return "a list"
	case n.Kind == yaml.MappingNode:
		return "a mapping"
	case document.IsNull(n):
		return "empty"
	}
	return quote(n.Value)
}

func quote(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return strconv.Quote(text)
}
