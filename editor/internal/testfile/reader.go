package testfile

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// reader takes values from a document, and reports those of the wrong shape.
type reader struct{ *document.Document }

type pair struct{ key, value *yaml.Node }

func (r reader) errorf(at *yaml.Node, format string, args ...any) {
	r.Errorf(document.Of(at), format, args...)
}

// follow sees through an alias.
func follow(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// pairs returns a mapping's entries. Any other value is an error with that remedy.
func (r reader) pairs(n *yaml.Node, what, remedy string) (pairs []pair) {
	if n = follow(n); n.Kind != yaml.MappingNode {
		r.errorf(n, "%s is %s; %s", what, describe(n), remedy)
		return nil
	}
	lines := map[string]int{}
	for entry := range slices.Chunk(n.Content, 2) {
		key := follow(entry[0])
		switch name, ok := r.name(key, "a name"); {
		case !ok:
		case key.Tag == "!!merge":
			r.errorf(key, "a test cannot merge with <<; repeat whole steps with an alias, or put them under before")
		case lines[name] != 0:
			r.errorf(key, "%s is given twice, first on line %d; remove one, or begin a new step with a dash", quote(name), lines[name])
		default:
			lines[name], pairs = key.Line, append(pairs, pair{key, follow(entry[1])})
		}
	}
	return pairs
}

// someOf is pairs for a mapping that must not be empty.
func (r reader) someOf(n *yaml.Node, what, remedy string) []pair {
	if n = follow(n); n.Kind == yaml.MappingNode && len(n.Content) == 0 {
		r.errorf(n, "%s is empty; %s", what, remedy)
	}
	return r.pairs(n, what, remedy)
}

// known reports whether a mapping's key is one of those that it may have.
func (r reader) known(key *yaml.Node, what string, keys []string) bool {
	if !slices.Contains(keys, key.Value) {
		r.errorf(key, "%s has no %s; %s", what, quote(key.Value), suggest.Remedy(key.Value, keys, "remove it"))
		return false
	}
	return true
}

// options returns the values of a mapping with a fixed set of keys.
func (r reader) options(n *yaml.Node, what string, keys ...string) map[string]*yaml.Node {
	found := map[string]*yaml.Node{}
	for _, p := range r.pairs(n, what, "give a mapping with "+keys[len(keys)-1]) {
		if r.known(p.key, what, keys) {
			found[p.key.Value] = p.value
		}
	}
	return found
}

// items returns a list's items, of which there must be some. Any other value is a list of one.
func (r reader) items(n *yaml.Node, what string) (items []*yaml.Node) {
	if n = follow(n); document.IsNull(n) || n.Kind != yaml.ScalarNode && len(n.Content) == 0 {
		r.errorf(n, "%s is empty; fill it in, or remove it", what)
		return nil
	} else if n.Kind != yaml.SequenceNode {
		return []*yaml.Node{n}
	}
	for _, item := range n.Content {
		items = append(items, follow(item))
	}
	return items
}

// name returns a single value that can be printed on one line.
func (r reader) name(n *yaml.Node, what string) (string, bool) {
	switch {
	case n.Kind != yaml.ScalarNode || document.IsNull(n) || strings.TrimSpace(n.Value) == "":
		r.errorf(n, "%s is %s; give a single value", what, describe(n))
	case strings.ContainsRune(n.Value, unicode.ReplacementChar):
		r.errorf(n, "%s %s", quote(n.Value), document.NotUTF8)
	case strings.ContainsFunc(n.Value, unicode.IsControl):
		r.errorf(n, "%s has a control character; remove it", quote(n.Value))
	default:
		return n.Value, true
	}
	return "", false
}

// scalar reads a single value into what a pointer points to.
func (r reader) scalar(n *yaml.Node, what string, pointer any) bool {
	text, ok := r.name(n, what)
	if !ok {
		return false
	}
	err := document.ParseScalar(text, reflect.ValueOf(pointer).Elem())
	if err != nil {
		r.errorf(n, "%s is %s; %v", what, quote(text), err)
	}
	return err == nil
}

func describe(n *yaml.Node) string {
	switch {
	case n.Kind == yaml.SequenceNode:
		return "a list"
	case n.Kind == yaml.MappingNode:
		return "a mapping"
	case document.IsNull(n) || strings.TrimSpace(n.Value) == "":
		return "empty"
	}
	return quote(n.Value)
}

func quote(text string) string { return strconv.Quote(clip(text)) }

func clip(text string) string {
	const most = 120
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
