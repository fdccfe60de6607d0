package native

import (
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

// mapping describes a struct's options.
func (w *schemaWriter) mapping(fields []params.Field, defaults reflect.Value) schema {
	properties := schema{}
	var required []string
	for _, name := range fieldNames(fields) {
		f := params.Find(fields, name)
		if properties[name] = w.field(f, f.In(defaults)); isRequired(f, f.In(defaults)) {
			required = append(required, name)
		}
	}
	s := mappingOf(properties)
	if required != nil {
		s["required"] = required
	} else {
		s["type"] = []string{"object", "null"}
	}
	return s
}

// field describes a parameter whose default is v.
func (w *schemaWriter) field(f *params.Field, v reflect.Value) schema {
	doc := f.Doc
	if f.Unit != "" {
		doc = strings.TrimSpace(doc + " In " + f.Unit + ".")
	}
	s := described(w.value(v, f), doc)
	if text := w.defaultOf(f, v); text != "" {
		if s["default"] = text; json.Valid([]byte(text)) && constantType(f.Type).Kind() != reflect.String {
			s["default"] = json.RawMessage(text)
		}
	}
	return s
}

func (w *schemaWriter) value(v reflect.Value, f *params.Field) schema {
	t := v.Type()
	inner := func(t reflect.Type) schema { return w.value(reflect.New(t).Elem(), f) }
	if place, ok := roleOfType(t); ok {
		return refTo(listedRoles[place])
	}
	if _, ok := params.KeyElem(t); ok {
		return keySchema
	}
	switch elem, ok := params.ValueElem(t); {
	case !ok:
	case f.Expr:
		return textSchema
	case isOpen(elem):
		return schema{}
	default:
		return schema{"if": refTo("computed"), "else": inner(elem)}
	}
	switch {
	case t == reflect.TypeFor[unknownType]():
		return schema{}
	case t == refType && w.inDeclaration:
		return refTo("node")
	case t == refType:
		return textSchema
	case t == bindingsType:
		return schema{"type": []string{"object", "null"}}
	case document.IsText(t):
	case t == vec2Type:
		number := schema{"type": "number"}
		return anyOf(schema{"type": "array", "items": number, "minItems": 2, "maxItems": 2}, mappingOf(schema{"x": number, "y": number}))
	case t.Kind() == reflect.Array:
		return schema{"type": "array", "items": inner(t.Elem()), "minItems": t.Len(), "maxItems": t.Len()}
	case t.Kind() == reflect.Slice:
		return w.once(t, func() schema { return listSchema(t.Elem(), w.shared(inner(t.Elem())), f.Required) })
	case t.Kind() == reflect.Struct:
		return w.once(t, func() schema { return w.mapping(params.OfStruct(t), v) })
	}
	return scalarSchema(t, f)
}

// once makes a definition of a type that holds itself.
func (w *schemaWriter) once(t reflect.Type, describe func() schema) schema {
	if t.Name() == "" {
		return describe()
	}
	ref := refTo(url.PathEscape(strings.ReplaceAll(t.String(), "/", "~1")))
	if slices.Contains(w.within, t) {
		w.circular[t] = true
		return ref
	}
	w.within = append(w.within, t)
	s := describe()
	if w.within = w.within[:len(w.within)-1]; w.circular[t] {
		w.definitions[t.String()] = s
		return ref
	}
	return s
}

// shared makes a definition of a long schema that will stand in several places.
func (w *schemaWriter) shared(s schema) schema {
	const short = 120
	text, _ := json.Marshal(s) // the caller's own encoding reports any error
	if len(text) <= short {
		return s
	}
	if w.sharedNames[string(text)] == "" {
		name := fmt.Sprint("value", len(w.sharedNames)+1)
		w.sharedNames[string(text)], w.definitions[name] = name, s
	}
	return refTo(w.sharedNames[string(text)])
}

func listSchema(elem reflect.Type, item schema, required bool) schema {
	least := 0
	if required {
		least = 1
	}
	s := schema{"if": schema{"type": "array"}, "then": schema{"type": "array", "items": item, "minItems": least}, "else": item}
	if elem.Kind() == reflect.Struct && params.Label(params.OfStruct(elem)) != nil {
		s = schema{"type": "object", "additionalProperties": item, "minProperties": least}
	} else if required {
		s["not"] = nullSchema
	}
	if required {
		return s
	}
	return schema{"if": nullSchema, "else": s}
}

const durationPattern = `(\s*(\d+\.?\d*|\.\d+)\s*(ns|us|µs|ms|s|m|h))+$`

func scalarSchema(t reflect.Type, f *params.Field) schema {
	var s schema
	switch zero := reflect.Zero(t); {
	case len(f.Choices) > 0:
		return schema{"enum": f.Choices}
	case document.IsText(t) || t.Kind() == reflect.String:
		return textSchema
	case t.Kind() == reflect.Bool:
		return schema{"type": "boolean"}
	case t == durationType:
		return durationSchema(f)
	case zero.CanFloat():
		s = schema{"type": "number"}
	case zero.CanInt():
		s = schema{"type": "integer"}
	case zero.CanUint() && t != reflect.TypeFor[ai.Entity]():
		s = schema{"type": "integer", "minimum": 0}
	default:
		return schema{"not": schema{}}
	}
	return bounded(s, f)
}

func durationSchema(f *params.Field) schema {
	sign := "-?"
	if f.Min >= 0 {
		sign = ""
	}
	withUnit := schema{"type": "string", "pattern": "^" + sign + durationPattern, "title": "A duration, such as 400ms or 1.5s"}
	return anyOf(withUnit, bounded(schema{"type": "number"}, f))
}

// bounded adds a parameter's range to the schema of a number.
func bounded(s schema, f *params.Field) schema {
	if !math.IsInf(f.Min, 0) {
		s["minimum"] = f.Min
	}
	if !math.IsInf(f.Max, 0) {
		s["maximum"] = f.Max
	}
	return s
}
