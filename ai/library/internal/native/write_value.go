package native

import (
	"encoding"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

// value is the inverse of decoder.value. v must be addressable.
func (w *writer) value(v reflect.Value, field *params.Field) *yaml.Node {
	t := v.Type()
	if place, ok := roleOfType(t); ok {
		return w.part(v.Interface().(ai.Part), place)
	}
	if _, ok := params.KeyElem(t); ok {
		return w.key(*params.KeyIn(v))
	}
	if elem, ok := params.ValueElem(t); ok {
		return w.operand(params.OperandIn(v), isOpen(elem) && field.Like == "" && field.Type != bindingsType, field)
	}
	switch {
	case t == gameValueType:
		return w.catalog.trustedValues[gameValue(v.Float())]
	case t == refType:
		return w.ref(v.Interface().(ai.Ref))
	case document.IsText(t):
		return w.scalar(v, field)
	case t == vec2Type:
		return nowhere.List(nowhere.Number(v.Field(0).Float()), nowhere.Number(v.Field(1).Float()))
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return w.list(v, field)
	case t.Kind() == reflect.Struct:
		return w.fields(nowhere.Map(), nil, params.OfStruct(t), v, reflect.New(t).Elem())
	}
	return w.scalar(v, field)
}

func (w *writer) list(v reflect.Value, field *params.Field) *yaml.Node {
	var label *params.Field
	if elem := v.Type().Elem(); elem.Kind() == reflect.Struct {
		label = params.Label(params.OfStruct(elem))
	}
	n := nowhere.List()
	for i := range v.Len() {
		item := v.Index(i)
		if label != nil {
			n.Kind, n.Content = yaml.MappingNode, append(n.Content, text(label.In(item).String()))
		}
		if v.Type() == bindingsType {
			item = item.FieldByName("Value")
		}
		n.Content = append(n.Content, w.value(item, field))
	}
	if field.Single && v.Len() == 1 {
		return n.Content[0]
	}
	return n
}

func (w *writer) key(key *params.Key) *yaml.Node {
	if !w.named[key.Name()] {
		w.keys, w.named[key.Name()] = append(w.keys, key), true
	}
	return text("$" + key.Name())
}

// operand writes a key, an expression or a constant. An open one is read back by its looks.
func (w *writer) operand(operand *params.Operand, open bool, field *params.Field) *yaml.Node {
	if operand.Key != nil {
		return w.key(operand.Key)
	}
	if operand.Expr != nil {
		return w.expression(operand.Expr, field)
	}
	constant := reflect.ValueOf(operand.Constant).Elem()
	n := w.value(constant, field)
	if open && constant.Kind() == reflect.String {
		n.Style = yaml.DoubleQuotedStyle
	}
	if open && apparentType(n) != constant.Type() {
		w.errorf("%s is a constant of type %s, and a file cannot state that type; put it in a key", field.Name, constant.Type())
	}
	return n
}

func (w *writer) ref(ref ai.Ref) *yaml.Node {
	used, err := ref.Resolve(w.def)
	if err != nil {
		w.errorf("%v", err)
		return text("")
	}
	if w.ids[used] == "" {
		id := used.ID
		for n := 2; w.taken[id]; n++ {
			id = fmt.Sprintf("%s %d", used.ID, n)
		}
		w.ids[used], w.taken[id], w.pending = id, true, append(w.pending, used)
	}
	return text(w.ids[used])
}

func (w *writer) scalar(v reflect.Value, field *params.Field) *yaml.Node {
	if marshaler, ok := v.Addr().Interface().(encoding.TextMarshaler); ok {
		data, err := marshaler.MarshalText()
		if err != nil {
			w.errorf("%s: %v", field.Name, err)
		}
		return text(document.Escape(string(data)))
	}
	switch t := v.Type(); {
	case t == durationType:
		return nowhere.Word(time.Duration(v.Int()).String())
	case t == reflect.TypeFor[ai.Entity]() || document.IsText(t):
	case t.Kind() == reflect.String:
		return text(document.Escape(v.String()))
	case t.Kind() == reflect.Bool:
		return nowhere.Word(strconv.FormatBool(v.Bool()))
	case v.CanInt():
		return nowhere.Word(strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		return nowhere.Word(strconv.FormatUint(v.Uint(), 10))
	case v.CanFloat():
		digits := strconv.FormatFloat(v.Float(), 'g', -1, t.Bits())
		if !strings.ContainsAny(digits, ".e") {
			digits += ".0" // so that it reads back as a float where either would do
		}
		return nowhere.Word(digits)
	}
	w.errorf("%s is a %s, which a file cannot hold", field.Name, v.Type())
	return text("")
}
