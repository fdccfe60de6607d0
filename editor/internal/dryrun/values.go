package dryrun

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing/fstest"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

var (
	vec2Type   = reflect.TypeFor[ai.Vec2]()
	entityType = reflect.TypeFor[ai.Entity]()
)

// ParseValue reads a key's value as a behaviour file writes it. An entity is a number. Its errors are remedies.
func ParseValue(n *yaml.Node, t reflect.Type) (reflect.Value, error) {
	value := reflect.New(t).Elem()
	return value, parseInto(n, value)
}

func parseInto(n *yaml.Node, v reflect.Value) error {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	switch t := v.Type(); {
	case IsGameType(t):
		return parseGameValue(n, v)
	case t == vec2Type:
		if n.Kind != yaml.SequenceNode || len(n.Content) != 2 {
			return errors.New("give [x, y]")
		}
		if err := parseInto(n.Content[0], v.Field(0)); err != nil {
			return err
		}
		return parseInto(n.Content[1], v.Field(1))
	case t.Kind() == reflect.Slice:
		if n.Kind != yaml.SequenceNode {
			return errors.New("give a list in square brackets")
		}
		v.Set(reflect.MakeSlice(t, len(n.Content), len(n.Content)))
		for i, item := range n.Content {
			if err := parseInto(item, v.Index(i)); err != nil {
				return err
			}
		}
		return nil
	case n.Kind != yaml.ScalarNode || document.IsNull(n):
		return errors.New("give a single " + params.TypeName(t))
	case strings.HasPrefix(n.Value, "$") && !strings.HasPrefix(n.Value, "$$"):
		return errors.New("give a value and not a key, or write $$ for a dollar sign")
	case t == entityType:
		if document.ParseScalar(n.Value, reflect.ValueOf((*uint64)(v.Addr().Interface().(*ai.Entity))).Elem()) != nil {
			return errors.New("use a number to stand for an entity, such as 1")
		}
		return nil
	}
	return document.ParseScalar(strings.TrimPrefix(n.Value, "$"), v)
}

// IsGameType reports whether t is the library's stand-in for a type of the game's, such as
// main.Mood. It holds a number as it is, and any other value as a hash.
func IsGameType(t reflect.Type) bool { return t.String() == "native.gameValue" }

// parseGameValue has the library read the value, so that it gets the same hash as in a behaviour.
func parseGameValue(n *yaml.Node, v reflect.Value) error {
	lib := library.New()
	lib.Trust(standIns{})
	text := "root: Leaf\nblackboard: {key: {type: game.Value, default: " + Flow(n) + "}}"
	report := lib.Load(fstest.MapFS{"value.yaml": {Data: []byte(text)}})
	if report.Err() != nil {
		return errors.New("write it as the behaviour would")
	}
	v.Set(params.KeyOf(report.Files[0].Graph.Definition().Keys[0]).Default)
	return nil
}

// NodeOf returns what a user has typed for a key of type t, as a file would have it.
func NodeOf(text string, t reflect.Type) *yaml.Node {
	switch {
	case t.Kind() == reflect.String:
		return document.At{}.Text(document.Escape(text))
	case t == vec2Type || t.Kind() == reflect.Slice:
		if text = strings.TrimSpace(text); !strings.HasPrefix(text, "[") {
			text = "[" + text + "]"
		}
		if doc := document.ReadYAML("", []byte(text)); doc.Body != nil {
			return doc.Body
		}
	}
	return document.At{}.Word(text)
}

// Spell returns a value as [ParseValue] reads it. One that is not valid is null.
func Spell(v reflect.Value) *yaml.Node {
	var at document.At
	switch {
	case !v.IsValid():
		return at.Word("null")
	case v.Type() == vec2Type:
		return at.List(Spell(v.Field(0)), Spell(v.Field(1)))
	case v.Type() == entityType:
		return at.Word(strconv.FormatUint(v.Uint(), 10))
	case v.Kind() == reflect.String:
		return at.Text(document.Escape(v.String()))
	case v.Kind() == reflect.Slice:
		list := at.List()
		for i := range v.Len() {
			list.Content = append(list.Content, Spell(v.Index(i)))
		}
		return list
	}
	return at.Word(fmt.Sprint(v.Interface()))
}

// Flow returns a value as one line of YAML.
func Flow(n *yaml.Node) string {
	wrapped := document.At{}.List(n)
	wrapped.Style = yaml.FlowStyle
	text, _ := yaml.Marshal(bare(wrapped)) // what cannot be written is then refused as empty
	return strings.TrimSuffix(strings.TrimPrefix(string(text), "["), "]\n")
}

// bare copies a value without its aliases and comments.
func bare(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	copied := &yaml.Node{Kind: n.Kind, Style: n.Style, Tag: n.Tag, Value: n.Value}
	for _, item := range n.Content {
		copied.Content = append(copied.Content, bare(item))
	}
	return copied
}

// Clone copies a value, with its list if it is one.
func Clone(v reflect.Value) reflect.Value {
	clone := params.Copy(v)
	if v.Kind() == reflect.Slice {
		clone.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
	}
	return clone
}

// Equal compares two values of one type. Floats may differ by rounding, so that 0.1 + 0.2 is 0.3.
func Equal(a, b reflect.Value) bool {
	const tolerance = 1e-9
	switch {
	case !a.IsValid() || !b.IsValid():
		return a.IsValid() == b.IsValid()
	case a.Type() == vec2Type:
		return Equal(a.Field(0), b.Field(0)) && Equal(a.Field(1), b.Field(1))
	case a.Kind() == reflect.Slice:
		for i := range min(a.Len(), b.Len()) {
			if !Equal(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return a.Len() == b.Len()
	case a.CanFloat() && !IsGameType(a.Type()):
		x, y := a.Float(), b.Float()
		return x == y || math.Abs(x-y) <= tolerance*max(1, min(math.Abs(x), math.Abs(y)))
	}
	return reflect.DeepEqual(a.Interface(), b.Interface())
}
