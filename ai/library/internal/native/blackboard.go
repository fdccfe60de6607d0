package native

import (
	"hash/crc32"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

func (d *decoder) blackboard(n *yaml.Node) []ai.AnyKey {
	var keys []ai.AnyKey
	pairs, _ := d.pairs(n, "blackboard")
	declared := map[string]bool{}
	for _, p := range pairs {
		name := strings.TrimPrefix(p.key.Value, "$")
		switch {
		case declared[name]:
			d.errorf(p.key, "$%s is declared twice; remove one", name)
			continue
		case name == "" || name[0] == '$':
			d.errorf(p.key, "%s is not a valid name for a key; use a word", quote(p.key.Value))
			continue
		}
		declared[name] = true
		keys = append(keys, anyKey(d.key(name, p.value)))
	}
	return keys
}

func anyKey(inside *params.Key) (key ai.Key[any]) {
	*params.KeyIn(reflect.ValueOf(&key).Elem()) = inside
	return key
}

// unknownType is the type of a key whose declaration is wrong. It matches
// whatever the key is used as, so that one fault is one error.
type unknownType float64

// gameValue is the type of a key whose own type is taken on trust. A number
// stands for itself and any other value for its hash, so that a dry run can
// still set and compare them.
type gameValue float64

var gameValueType = reflect.TypeFor[gameValue]()

func (d *decoder) gameValue(n *yaml.Node) gameValue {
	var v gameValue
	if document.ParseScalar(n.Value, reflect.ValueOf(&v).Elem()) != nil {
		var spelling strings.Builder
		d.spell(&spelling, n)
		v = gameValue(crc32.ChecksumIEEE([]byte(spelling.String()))) + 0.5
	}
	d.catalog.trustedValues[v] = d.expand(n, true)
	return v
}

func (d *decoder) key(name string, n *yaml.Node) *params.Key {
	key := params.NewKey(name, reflect.TypeFor[unknownType]())
	fields := map[string]pair{"type": {value: n}}
	if d.follow(n).Kind == yaml.MappingNode {
		fields, _ = d.options(n, "$"+name, []string{"type", "default", "shared", "team"})
	}
	if fields["type"].value == nil {
		d.errorf(n, "$%s has no type; give it one, as in {type: float}", name)
		return key
	}
	typeName, ok := d.text(fields["type"].value, "the type of $"+name)
	typeName = strings.TrimSpace(typeName)
	t, known := d.catalog.keyType(typeName)
	switch {
	case known && (t == gameValueType || t == reflect.SliceOf(gameValueType)):
		d.catalog.trustedTypes[key] = typeName
	case known:
	case d.catalog.StandIns != nil && strings.Contains(typeName, "."):
		if t, d.catalog.trustedTypes[key] = gameValueType, typeName; strings.HasPrefix(typeName, "list of ") {
			t = reflect.SliceOf(t)
		}
	case ok:
		d.errorf(fields["type"].value, "%q is not a type; %s", typeName, suggest.Remedy(typeName, suggest.Keys(d.catalog.types), "register a key of that type"))
		return key
	default:
		return key
	}
	key.Type = t
	if value := fields["default"].value; value != nil {
		key.Default = reflect.New(t).Elem()
		d.value(value, key.Default, &params.Field{Name: "the default of $" + name})
	}
	if shared := fields["shared"].value; shared != nil {
		d.scalar(shared, reflect.ValueOf(&key.Shared).Elem(), &params.Field{Name: "shared"})
	}
	if team := fields["team"].value; team != nil {
		d.scalar(team, reflect.ValueOf(&key.Team).Elem(), &params.Field{Name: "team"})
	}
	return key
}
