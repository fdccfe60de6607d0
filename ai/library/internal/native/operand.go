package native

import (
	"reflect"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// keyName returns the name in $name. Text that begins with $$ is no key.
func keyName(n *yaml.Node) (string, bool) {
	name, ok := strings.CutPrefix(n.Value, "$")
	return name, ok && n.Kind == yaml.ScalarNode && !strings.HasPrefix(name, "$")
}

// keysOf returns a graph's keys by their names, each with its $.
func (f *File) keysOf(def *ai.Definition) map[string]*params.Key {
	if len(def.Keys) == 0 {
		return nil
	}
	// The graphs in a declaration share one list.
	list := &def.Keys[0]
	if f.keyIndex[list] == nil {
		f.keyIndex[list] = map[string]*params.Key{}
		for _, key := range def.Keys {
			f.keyIndex[list]["$"+key.Name()] = params.KeyOf(key)
		}
	}
	return f.keyIndex[list]
}

func (d *decoder) findKey(at *yaml.Node, name string) *params.Key {
	keys := d.keysOf(d.unit.Def)
	key := keys["$"+name]
	if key == nil {
		remedy := "declare it under blackboard"
		if nearest, ok := suggest.Nearest("$"+name, suggest.Keys(keys)); ok {
			remedy = "did you mean " + nearest + "?"
		} else if asExpr := exprRemedy("$" + name); asExpr != "" {
			remedy = asExpr
		}
		d.errorf(at, "$%s is not a key of %s; %s", name, d.unit.Def.ID, remedy)
	}
	return key
}

// keyRef reads $name, whose type must be want unless that is nil or any.
func (d *decoder) keyRef(n *yaml.Node, want reflect.Type, field *params.Field) *params.Key {
	name, ok := keyName(n)
	if !ok {
		d.errorf(n, "%s is %s; give a key, as in $target", field.Name, describe(n))
		return nil
	}
	key, wantName := d.findKey(n, name), field.Of
	if wantName == "" && !isOpen(want) {
		wantName = params.TypeName(want)
	}
	switch {
	case key == nil || wantName == "" || field.Of == "" && key.Type == want || strings.EqualFold(field.Of, d.catalog.typeName(key)):
		return key
	case key.Type == reflect.TypeFor[unknownType]():
		return params.NewKey(name+" as "+wantName, want)
	}
	d.errorf(n, "%s takes %s, but $%s is %s; change the key's type", field.Name, wantName, name, d.catalog.typeName(key))
	return nil
}

func isOpen(t reflect.Type) bool {
	return t == nil || t.Kind() == reflect.Interface || t == reflect.TypeFor[unknownType]()
}

// operand reads a key, an expression or a constant of type t. If t is open, a constant has
// the type that it looks like.
func (d *decoder) operand(n *yaml.Node, into *params.Operand, t reflect.Type, field *params.Field) {
	n = d.follow(n)
	if field.Expr {
		*into = d.expression(n, t, field)
		return
	}
	if isExpr(n, t) {
		*into = d.exprOperand(n, t, field)
		return
	}
	if _, ok := keyName(n); ok {
		*into = params.Operand{Key: d.keyRef(n, t, field)}
		return
	}
	if isOpen(t) {
		t = apparentType(n)
	}
	constant := reflect.New(t)
	d.value(n, constant.Elem(), field)
	*into = params.Operand{Constant: constant.Interface()}
}

func apparentType(n *yaml.Node) reflect.Type {
	tag := n.ShortTag()
	_, notDuration := time.ParseDuration(n.Value)
	switch {
	case n.Kind == yaml.SequenceNode && len(n.Content) > 0 && n.Content[0].Kind != yaml.ScalarNode:
		return reflect.SliceOf(vec2Type)
	case n.Kind != yaml.ScalarNode:
		return vec2Type
	case tag == "!!bool":
		return reflect.TypeFor[bool]()
	case tag == "!!int":
		return reflect.TypeFor[int]()
	case tag == "!!float":
		return reflect.TypeFor[float64]()
	case notDuration == nil && n.Style == 0:
		return durationType
	}
	return reflect.TypeFor[string]()
}

// bindings reads `with`. A constant has the type of the used graph's key; the
// compiler reports the rest, since it sees both ends.
func (d *decoder) bindings(n *yaml.Node, ref ai.Ref) []ai.Binding {
	var keys map[string]*params.Key
	if used, err := ref.Resolve(d.unit.Def); err == nil {
		keys = d.keysOf(used)
	}
	pairs, _ := d.pairs(n, "with")
	bindings := make([]ai.Binding, len(pairs))
	for i, p := range pairs {
		binding := &bindings[i]
		binding.Key = strings.TrimPrefix(p.key.Value, "$")
		var t reflect.Type
		if _, isKey := keyName(d.follow(p.value)); !isKey {
			if key := keys["$"+binding.Key]; key != nil {
				t = key.Type
			}
		}
		value, before := reflect.ValueOf(&binding.Value).Elem(), d.errors
		d.note(reflect.ValueOf(&binding.Key).Elem(), p.key)
		d.note(value, p.value)
		what := &params.Field{Name: "what " + d.unit.Def.ID + " binds to $" + binding.Key + " of " + ref.ID}
		if d.operand(p.value, params.OperandIn(value), t, what); d.errors > before {
			d.silence(value)
		}
	}
	return bindings
}
