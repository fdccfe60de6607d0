package native

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

// listingVersion is the newest version of a catalog file.
const listingVersion = 1

// listing is a catalog file: what a game has added to the built-in kinds.
// encoding/json writes it, and the decoder reads it, so that faults have places.
type listing struct {
	Catalog int           `json:"catalog"`
	Leaves  []listedLeaf  `json:"leaves,omitempty"`
	Types   []string      `json:"types,omitempty"`
	Graphs  []listedGraph `json:"graphs,omitempty"`
}

type listedLeaf struct {
	Name       string            `json:"name" ai:",required"`
	Role       string            `json:"role" ai:",required" choices:"node perception factor targets points declaration"`
	Summary    string            `json:"summary,omitempty"`
	Parameters []listedParameter `json:"parameters,omitempty"`
}

var listedRoles = []string{"node", "perception", "factor", "targets", "points", "declaration"}

type listedParameter struct {
	Name    string            `json:"name" ai:",required"`
	Type    string            `json:"type" ai:",required"`
	Key     string            `json:"key,omitempty"`    // the type that a key given for it must have
	Fields  []listedParameter `json:"fields,omitempty"` // of the mapping in Type
	Flags   []string          `json:"flags,omitempty" choices:"main optional required label single"`
	Default string            `json:"default,omitempty"`
	Min     json.Number       `json:"min,omitempty"`
	Max     json.Number       `json:"max,omitempty"`
	Choices []string          `json:"choices,omitempty"`
	Like    string            `json:"like,omitempty"`
	Unit    string            `json:"unit,omitempty"`
	Doc     string            `json:"doc,omitempty"`
}

type listedGraph struct {
	ID   string      `json:"id" ai:",required"`
	Keys []listedKey `json:"keys,omitempty"`
}

type listedKey struct {
	Name   string `json:"name" ai:",required"`
	Type   string `json:"type" ai:",required"`
	Shared bool   `json:"shared,omitempty"`
	Team   bool   `json:"team,omitempty"`
}

// A parameter's type is spelt as one of these, or as "mapping", behind any
// number of "list of ", "3 of " and "key or ".
var listedTypes = func() map[string]reflect.Type {
	types := map[string]reflect.Type{
		"node":       reflect.TypeFor[ai.Node](),
		"perception": reflect.TypeFor[ai.Perception](),
		"factor":     reflect.TypeFor[ai.Factor](),
		"targets":    reflect.TypeFor[ai.Targets](),
		"points":     reflect.TypeFor[ai.Points](),
		"graph":      refType,
		"bindings":   bindingsType,
		"key":        reflect.TypeFor[ai.Key[any]](),
		"key or any": reflect.TypeFor[ai.Value[any]](),
		"unchecked":  reflect.TypeFor[unknownType](), // a mapping inside itself
		"none":       reflect.TypeFor[any](),         // what no file can give
	}
	for _, example := range []any{false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0),
		0.0, float32(0), time.Second, ai.Entity(0), ai.Vec2{}} {
		types[params.TypeName(reflect.TypeOf(example))] = reflect.TypeOf(example)
	}
	return types
}()

// Listing returns the game's leaves and types, and those graphs, as a catalog file holds them.
func (c *Catalog) Listing(graphs []*ai.Definition) any {
	l := listing{Catalog: listingVersion}
	for _, name := range slices.Sorted(maps.Keys(c.parts)) {
		for _, p := range c.parts[name] {
			if _, defaults := params.Of(p.part); !p.builtIn {
				l.Leaves = append(l.Leaves, listedLeaf{name, listedRoles[p.role], p.part.Kind().Summary, c.listFields(p.fields, defaults, nil)})
			}
		}
	}
	l.Types = slices.DeleteFunc(slices.Sorted(maps.Keys(c.types)), func(name string) bool { return c.stockTypes[name] != nil })
	for _, def := range graphs {
		graph := listedGraph{ID: document.Escape(def.ID)}
		for _, key := range def.Keys {
			info := params.KeyOf(key)
			graph.Keys = append(graph.Keys, listedKey{key.Name(), c.typeName(info), info.Shared, info.Team})
		}
		l.Graphs = append(l.Graphs, graph)
	}
	return l
}

// listFields describes a struct's parameters. within holds the mappings around it.
func (c *Catalog) listFields(fields []params.Field, defaults reflect.Value, within []reflect.Type) []listedParameter {
	var list []listedParameter
	for i := range fields {
		f := &fields[i]
		if f.GoOnly {
			continue
		}
		v := f.In(defaults)
		p := listedParameter{Name: f.Name, Key: f.Of, Default: document.Escape(c.defaultOf(f, v)), Choices: f.Choices, Like: f.Like, Unit: f.Unit, Doc: f.Doc}
		if v.Kind() != reflect.Array || v.IsZero() || p.Default != "" { // with its default unlisted, an array's zeros may be out of range
			p.Min, p.Max = listBound(f.Min), listBound(f.Max)
		}
		for flag, on := range map[string]bool{"main": f.Main, "optional": f.Main && !f.Required, "required": isRequired(f, v), "label": f.Label, "single": f.Single} {
			if on {
				p.Flags = append(p.Flags, flag)
			}
		}
		slices.Sort(p.Flags)
		if p.Type = "string"; !f.Expr {
			p.Type = c.listType(v, &p, within)
		}
		list = append(list, p)
	}
	return list
}

// isRequired reports whether a file must give a field whose default is v.
func isRequired(f *params.Field, v reflect.Value) bool { return f.Required && (f.Main || v.IsZero()) }

func listBound(x float64) json.Number {
	if math.IsInf(x, 0) {
		return ""
	}
	return json.Number(strconv.FormatFloat(x, 'f', -1, 64))
}

// defaultOf spells what a field is if a file leaves it out, where that is a single value or a tuple, and not zero.
func (c *Catalog) defaultOf(f *params.Field, v reflect.Value) string {
	if v.IsZero() {
		return f.Default
	}
	if _, ok := params.ValueElem(v.Type()); ok && params.OperandIn(v).Constant != nil {
		v = reflect.ValueOf(params.OperandIn(v).Constant).Elem()
	}
	w := &writer{catalog: c, def: &ai.Definition{}}
	if !isTuple(v.Type()) {
		return w.scalar(v, f).Value
	}
	var numbers []string
	for _, number := range w.value(v, &params.Field{}).Content {
		numbers = append(numbers, strings.TrimSuffix(number.Value, ".0"))
	}
	return "[" + strings.Join(numbers, ", ") + "]"
}

// isTuple reports whether t is a point, or an array of plain numbers.
func isTuple(t reflect.Type) bool {
	if t.Kind() != reflect.Array || document.IsText(t) {
		return t == vec2Type
	}
	item := reflect.Zero(t.Elem())
	return t.Elem().PkgPath() == "" && (item.CanInt() || item.CanUint() || item.CanFloat())
}

// listType spells v's type, and notes in p the keys and the mapping that it holds.
func (c *Catalog) listType(v reflect.Value, p *listedParameter, within []reflect.Type) string {
	t := v.Type()
	for name, listed := range listedTypes {
		if listed == t {
			return name
		}
	}
	inner := func(t reflect.Type) string { return c.listType(reflect.New(t).Elem(), p, within) }
	if elem, ok := params.KeyElem(t); ok {
		p.Key = params.TypeName(elem)
		return "key"
	}
	if elem, ok := params.ValueElem(t); ok {
		if p.Key == "" {
			p.Key = params.TypeName(elem)
		}
		return "key or " + inner(elem)
	}
	switch kind := t.Kind(); {
	case document.IsText(t):
		return "string"
	case slices.Contains(within, t):
		return "unchecked"
	case kind == reflect.Struct:
		p.Fields = c.listFields(params.OfStruct(t), v, append(within, t))
		return "mapping"
	case kind == reflect.Slice:
		within = append(within, t)
		return "list of " + inner(t.Elem())
	case kind == reflect.Array:
		return fmt.Sprint(t.Len(), " of ", inner(t.Elem()))
	case kind == reflect.Float64:
		return "float"
	case listedTypes[kind.String()] != nil:
		return kind.String()
	}
	return "none"
}
