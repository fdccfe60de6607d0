package native

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

// nowhere makes the values of a document that was never a file.
var nowhere document.At

// writer turns a definition, and those that it uses, into one document.
type writer struct {
	catalog *Catalog
	ids     map[*ai.Definition]string // of the used graphs, within the file
	taken   map[string]bool
	pending []*ai.Definition
	errs    []error

	def   *ai.Definition  // the one being written
	keys  []*params.Key   // its declared keys, then those that it only mentions
	named map[string]bool // the names of keys
}

// Write returns a file that reads back to the same behaviour as def.
// It also holds the inner graphs, used or not. With no def it has only those.
func Write(def *ai.Definition, catalog *Catalog, inner ...*ai.Definition) ([]byte, error) {
	w := &writer{catalog: catalog, ids: map[*ai.Definition]string{}, taken: map[string]bool{}}
	file := nowhere.Map()
	document.Put(file, "format", nowhere.Word(strconv.Itoa(Version)))
	for _, own := range inner {
		w.ids[own], w.taken[own.ID], w.pending = own.ID, true, append(w.pending, own)
	}
	if def != nil {
		document.Put(file, "id", text(def.ID))
		w.graph(def, file)
	}
	graphs := nowhere.Map()
	for len(w.pending) > 0 {
		used := w.pending[0]
		w.pending = w.pending[1:]
		graphs.Content = append(graphs.Content, text(w.ids[used]), w.graph(used, nowhere.Map()))
	}
	if len(graphs.Content) > 0 {
		document.Put(file, "graphs", graphs)
	}
	if err := errors.Join(w.errs...); err != nil {
		return nil, err
	}
	for i := 1; i < len(file.Content); i += 2 {
		arrange(file.Content[i])
		file.Content[i].Style &^= yaml.FlowStyle
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(file), encoder.Close()); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func (w *writer) errorf(format string, args ...any) {
	err := fmt.Errorf("%s: %s", w.def.ID, fmt.Sprintf(format, args...))
	if !slices.ContainsFunc(w.errs, func(other error) bool { return other.Error() == err.Error() }) {
		w.errs = append(w.errs, err)
	}
}

// graph adds a definition's blackboard and root to a mapping.
func (w *writer) graph(def *ai.Definition, into *yaml.Node) *yaml.Node {
	w.def, w.keys, w.named = def, nil, map[string]bool{}
	for _, key := range def.Keys {
		w.key(params.KeyOf(key))
	}
	root := w.part(def.Root, asNode)
	board := nowhere.Map()
	for i, key := range w.keys {
		typeName := w.catalog.typeName(key)
		if t, _ := w.catalog.keyType(typeName); t != key.Type && key.Type != gameValueType {
			w.errorf("files cannot name the type of $%s; call RegisterTypes with that key", key.Name())
		}
		declaration := document.Put(nowhere.Map(), "type", text(typeName))
		if key.Default.IsValid() {
			document.Put(declaration, "default", w.value(key.Default, &params.Field{Name: "the default of $" + key.Name()}))
		}
		if key.Team {
			document.Put(declaration, "team", nowhere.Word("true"))
		}
		if key.Shared || i >= len(def.Keys) && !key.Team {
			document.Put(declaration, "shared", nowhere.Word("true"))
		}
		board.Content = append(board.Content, text(key.Name()), declaration)
	}
	if len(board.Content) > 0 {
		document.Put(into, "blackboard", board)
	}
	return document.Put(into, "root", root)
}

func (w *writer) part(part ai.Part, place role) *yaml.Node {
	if wrapper, ok := part.(interface{ Unname() (string, ai.Node) }); ok {
		name, inner := wrapper.Unname()
		n := w.part(inner, place)
		if n.Kind != yaml.MappingNode {
			n = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{n, nowhere.Map()}}
		}
		n.Content = append([]*yaml.Node{text("name"), text(name)}, n.Content...)
		return n
	}
	if t, ok := part.(interface{ asTrusted() *trusted }); ok {
		return w.trusted(t.asTrusted(), place)
	}
	p := w.prototypeOf(part)
	if p == nil {
		w.errorf("%q is not registered, so a file could not name it; register it with the library", part.Kind().Name)
		return text("")
	}
	key := text(p.name)
	if p.builtIn && !w.catalog.find(p.name, "", place)[0].builtIn {
		key.Tag = document.TagKind
	}
	_, owner := params.Of(part)
	_, defaults := params.Of(p.part)
	n := nowhere.Map()
	switch {
	case p.builtIn && p.name == "number":
		return w.value(p.main.In(owner), p.main)
	case p.main != nil:
		return w.fields(n, key, p.fields, owner, defaults)
	case len(w.fields(n, nil, p.fields, owner, w.leafDefaults(p, defaults)).Content) == 0:
		return key
	}
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, n}}
}

// leafDefaults returns what may go unsaid. That is nothing, if the arguments
// have to choose among several leaves.
func (w *writer) leafDefaults(p *prototype, defaults reflect.Value) reflect.Value {
	if !p.builtIn && len(w.catalog.find(p.name, document.TagLeaf, p.role)) > 1 {
		return reflect.Value{}
	}
	return defaults
}

func (w *writer) prototypeOf(part ai.Part) *prototype {
	_, owner := params.Of(part)
	for _, p := range w.catalog.parts[part.Kind().Name] {
		if _, registered := params.Of(p.part); registered.Type() == owner.Type() {
			return p
		}
	}
	return nil
}

func (w *writer) trusted(t *trusted, place role) *yaml.Node {
	if t.replaced != nil {
		return w.part(t.replaced, place)
	}
	key := text(t.name)
	if len(w.catalog.parts[t.name]) > 0 || t.name == "name" {
		key.Tag = document.TagLeaf
	}
	if t.args == nil {
		return key
	}
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, t.args}}
}

// fields adds a struct's parameters to a mapping, less those at their defaults.
func (w *writer) fields(into, mainKey *yaml.Node, fields []params.Field, owner, defaults reflect.Value) *yaml.Node {
	for i := range fields {
		field := &fields[i]
		switch v := field.In(owner); {
		case field.GoOnly && !v.IsZero():
			w.errorf("a file cannot hold %s; wrap the node in ai.Leaf, and register that", field.Name)
		case field.GoOnly || field.Label:
		case field.Main && isUnset(v):
			into.Content = append(into.Content, mainKey, nowhere.Tagged("!!null", "null"))
		case field.Main:
			into.Content = append(into.Content, mainKey, w.value(v, field))
		case !isUnset(v) && !isDefault(field, v, defaults):
			document.Put(into, field.Name, w.value(v, field))
		}
	}
	return into
}

// isUnset reports whether v holds nothing that a file could say.
func isUnset(v reflect.Value) bool {
	_, isKey := params.KeyElem(v.Type())
	_, isValue := params.ValueElem(v.Type())
	return (isKey || isValue || v.Kind() == reflect.Interface) && v.IsZero()
}

func isDefault(field *params.Field, v, defaults reflect.Value) bool {
	switch {
	case !defaults.IsValid():
		return false
	case field.Default != "" && field.In(defaults).IsZero():
		if _, ok := params.ValueElem(v.Type()); ok && params.OperandIn(v).Constant != nil {
			v = reflect.ValueOf(params.OperandIn(v).Constant).Elem()
		}
		tagged := reflect.New(v.Type()).Elem()
		return document.ParseScalar(field.Default, tagged) == nil && tagged.Equal(v) || v.IsZero() && len(field.Choices) > 0
	case v.Kind() == reflect.Slice && v.Len() == 0:
		return field.In(defaults).Len() == 0
	}
	return !field.Required && v.Kind() != reflect.Interface && reflect.DeepEqual(v.Interface(), field.In(defaults).Interface())
}

// text returns a string, which the encoder quotes if it looks like anything else.
func text(s string) *yaml.Node { return nowhere.Text(s) }

const maxFlowWidth = 64

// arrange puts short values on one line, and returns the width of that line.
func arrange(n *yaml.Node) int {
	width := len(n.Value) + 2
	for _, item := range n.Content {
		width += arrange(item)
	}
	if n.Kind != yaml.ScalarNode && width <= maxFlowWidth {
		n.Style |= yaml.FlowStyle
	}
	return width
}
