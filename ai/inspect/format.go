package inspect

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/expr"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// maxItems is the most of a list that is written out.
const maxItems = 16

// formatter writes values much as files spell them.
type formatter struct {
	strings.Builder
	name  func(ai.Entity) string // nil for a definition's values, which are written exactly
	depth int
}

func format(v reflect.Value, name func(ai.Entity) string) string {
	f := formatter{name: name}
	f.value(v)
	return clip(f.String())
}

func (f *formatter) value(v reflect.Value) {
	switch f.depth++; {
	case !v.IsValid():
		f.WriteString("not set")
	case f.depth > 6 || f.Len() > 4*maxLine:
		f.WriteString("…")
	case !v.CanAddr():
		f.addressable(params.Copy(v))
	default:
		f.addressable(v)
	}
	f.depth--
}

func (f *formatter) addressable(v reflect.Value) {
	if _, ok := params.KeyElem(v.Type()); ok {
		f.operand(params.Operand{Key: *params.KeyIn(v)})
		return
	}
	if _, ok := params.ValueElem(v.Type()); ok {
		f.operand(*params.OperandIn(v))
		return
	}
	if kind := v.Kind(); kind == reflect.Pointer || kind == reflect.Interface {
		f.value(v.Elem())
		return
	}
	switch x := v.Interface().(type) {
	case ai.Entity:
		f.entity(x)
	case time.Duration:
		if f.name != nil {
			x = x.Round(time.Millisecond)
		}
		f.WriteString(x.String())
	case ai.Vec2:
		f.WriteString("[" + f.number(x.X, 64) + ", " + f.number(x.Y, 64) + "]")
	case ai.Ref:
		if x.Graph != nil {
			x.ID = x.Graph.ID()
		}
		f.WriteString(x.ID)
	case ai.Binding:
		f.WriteString(x.Key + " = ")
		f.value(reflect.ValueOf(x.Value))
	case fmt.Stringer:
		fmt.Fprint(f, x)
	default:
		f.plain(v)
	}
}

func (f *formatter) plain(v reflect.Value) {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		f.WriteString(f.number(v.Float(), v.Type().Bits()))
	case reflect.String:
		f.WriteString(cmp.Or(v.String(), `""`))
	case reflect.Slice, reflect.Array:
		f.WriteString("[")
		for i := range min(v.Len(), maxItems) {
			if i > 0 {
				f.WriteString(", ")
			}
			f.value(v.Index(i))
		}
		if v.Len() > maxItems {
			fmt.Fprintf(f, ", and %d more", v.Len()-maxItems)
		}
		f.WriteString("]")
	case reflect.Struct:
		separator := ""
		f.WriteString("{")
		for i := range v.NumField() {
			if name := v.Type().Field(i).Name; name != "_" {
				f.WriteString(separator + name + " ")
				f.value(raw.Field(v, i))
				separator = ", "
			}
		}
		f.WriteString("}")
	case reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		f.WriteString(v.Type().String())
	default:
		fmt.Fprint(f, v.Interface())
	}
}

func (f *formatter) operand(o params.Operand) {
	switch {
	case o.Key != nil:
		f.WriteString("$" + o.Key.Name())
	case o.Expr != nil:
		f.WriteString(strings.Join(strings.Fields(o.Expr.String()), " "))
	default:
		f.value(reflect.Indirect(reflect.ValueOf(o.Constant)))
	}
}

func (f *formatter) entity(e ai.Entity) {
	switch {
	case e == 0:
		f.WriteString("nobody")
	case f.name != nil:
		f.WriteString(f.name(e))
	default:
		f.WriteString(entityNumber(e))
	}
}

func entityNumber(e ai.Entity) string { return expr.EntityName(uint64(e)) }

func (f *formatter) number(x float64, bits int) string {
	if f.name != nil {
		return short(x)
	}
	return strconv.FormatFloat(x, 'g', -1, bits)
}

// short rounds a measured number to what is worth reading.
func short(x float64) string {
	if size := math.Abs(x); size >= 100 && size < 1e15 {
		return strconv.FormatFloat(math.Round(x*10)/10, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}
