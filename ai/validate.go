package ai

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/plain"
)

// checkParameters holds a part to what its tags say, so that no kind repeats
// those checks.
func (b *Builder) checkParameters() {
	b.checkFields(params.Of(b.node.part))
}

func (b *Builder) checkFields(fields []params.Field, owner reflect.Value) {
	for i := range fields {
		field := &fields[i]
		v := field.In(owner)
		switch {
		case field.GoOnly:
		case field.Required && isEmpty(v):
			b.Errorf(v.Addr().Interface(), "%s is empty; give %s", field.Name, wanted(v))
		default:
			b.checkValue(field, v, v.Addr().Interface())
			if value, ok := v.Interface().(Value[any]); ok && value.Type() != nil {
				b.checkUntyped(field, value, v.Addr().Interface(), params.Find(fields, field.Like), owner)
			}
		}
	}
}

// checkUntyped does for a Value[any] what Go's types do for the others.
func (b *Builder) checkUntyped(field *params.Field, value Value[any], at any, like *params.Field, owner reflect.Value) {
	if err := plain.Check(value.Type()); err != nil && value.operand.Key == nil {
		b.Errorf(at, "%s %v", field.Name, err)
	}
	if like == nil {
		return
	}
	if key := *params.KeyIn(like.In(owner)); key != nil && key.Type != value.Type() {
		b.Errorf(at, "%s is %s, but $%s is %s; give both one type", field.Name, params.TypeName(value.Type()), key.Name(), params.TypeName(key.Type))
	}
}

// isEmpty leaves a missing node to Builder.Child, which reports it in lists too.
func isEmpty(v reflect.Value) bool {
	_, isKey := params.KeyElem(v.Type())
	_, isValue := params.ValueElem(v.Type())
	if v.Kind() == reflect.Slice || v.Kind() == reflect.String {
		return v.Len() == 0
	}
	return (isKey || isValue) && v.IsZero()
}

func wanted(v reflect.Value) string {
	if v.Kind() == reflect.Slice {
		return "at least one"
	}
	return "it a value"
}

func (b *Builder) checkValue(field *params.Field, v reflect.Value, at any) {
	if _, ok := params.KeyElem(v.Type()); ok {
		b.checkKey(*params.KeyIn(v), at)
		return
	}
	if _, ok := params.ValueElem(v.Type()); ok {
		operand := params.OperandIn(v)
		b.checkKey(operand.Key, at)
		if program := programOf(*operand); program != nil {
			b.checkExpr(program, at)
		}
		if operand.Constant != nil {
			b.checkValue(field, reflect.ValueOf(operand.Constant).Elem(), at)
		}
		return
	}
	switch v.Kind() {
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			b.checkValue(field, v.Index(i), v.Index(i).Addr().Interface())
		}
	case reflect.Interface:
		// Other parts are checked when they are built.
		if v.Type() == reflect.TypeFor[Part]() && !v.IsNil() {
			b.checkFields(params.Of(v.Interface()))
		}
	case reflect.Struct:
		b.checkFields(params.OfStruct(v.Type()), v)
	default:
		if problem := scalarProblem(field, v); problem != "" {
			b.Errorf(at, "%s is %v; %s", field.Name, v.Interface(), problem)
		}
	}
}

func scalarProblem(field *params.Field, v reflect.Value) string {
	if len(field.Choices) > 0 {
		if v.IsZero() && !field.Required || slices.Contains(field.Choices, fmt.Sprint(v.Interface())) {
			return ""
		}
		return "use one of: " + strings.Join(field.Choices, ", ")
	}
	x, ok := asNumber(v)
	switch {
	case !ok || x >= field.Min && x <= field.Max && !math.IsInf(x, 0):
		return ""
	case math.IsNaN(x) || math.IsInf(x, 0):
		return "use a finite number"
	case !math.IsInf(field.Max, 1) && !math.IsInf(field.Min, -1):
		return fmt.Sprintf("use %v to %v", field.Min, field.Max)
	case x > field.Max:
		return fmt.Sprintf("use %v or less", field.Max)
	case field.Min == 0:
		return "use zero or more"
	}
	return fmt.Sprintf("use %v or more", field.Min)
}

var durationType = reflect.TypeFor[time.Duration]()

// asNumber reads any numeric value; a duration counts in seconds.
func asNumber(v reflect.Value) (float64, bool) {
	switch {
	case v.Type() == durationType:
		return time.Duration(v.Int()).Seconds(), true
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.CanFloat():
		return v.Float(), true
	}
	return 0, false
}

func isNumeric(t reflect.Type) bool {
	_, ok := asNumber(reflect.Zero(t))
	return ok && t != reflect.TypeFor[Entity]()
}
