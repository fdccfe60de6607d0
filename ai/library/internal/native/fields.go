package native

import (
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

var (
	refType      = reflect.TypeFor[ai.Ref]()
	bindingsType = reflect.TypeFor[[]ai.Binding]()
	vec2Type     = reflect.TypeFor[ai.Vec2]()
)

// isOption reports whether a field stands in a mapping under its own name.
func isOption(f *params.Field) bool { return !f.Main && !f.Label && !f.GoOnly }

func fieldNames(fields []params.Field) []string {
	var names []string
	for i := range fields {
		if isOption(&fields[i]) {
			names = append(names, fields[i].Name)
		}
	}
	return names
}

// fields fills a struct's options from pairs, in the order that it declares them.
func (d *decoder) fields(at *yaml.Node, pairs []pair, owner reflect.Value, fields []params.Field, what string) {
	misspelt := false
	for _, p := range pairs {
		if field := params.Find(fields, p.key.Value); field == nil || !isOption(field) {
			d.unknownOption(p.key, what, fieldNames(fields))
			misspelt = true
		}
	}
	for i := range fields {
		field := &fields[i]
		given := slices.IndexFunc(pairs, func(p pair) bool { return p.key.Value == field.Name })
		switch v := field.In(owner); {
		case !isOption(field):
		case given >= 0:
			d.field(pairs[given].value, owner, fields, field)
		case field.Required && v.IsZero():
			if !misspelt {
				d.errorf(at, "%s has no %s; give it one", what, field.Name)
			}
			d.fillWithPlaceholder(v)
			d.silence(v)
		case field.Default != "" && v.IsZero():
			d.value(document.Of(at).Word(field.Default), v, field)
		}
	}
}

// field reads one field, whose type may depend on an earlier one's value.
func (d *decoder) field(n *yaml.Node, owner reflect.Value, fields []params.Field, field *params.Field) {
	v := field.In(owner)
	switch {
	case field.Like != "":
		var like reflect.Type
		name, relation := params.SplitLike(field.Like)
		other := params.Find(fields, name).In(owner)
		if key := *params.KeyIn(other); key != nil && key.Type == reflect.TypeFor[unknownType]() {
			if like = key.Type; relation != params.Same {
				d.silence(other) // it may have been meant as a list
			}
		} else if key != nil {
			like = relation.Of(key.Type)
		}
		before := d.errors
		d.note(v, n)
		if d.operand(n, params.OperandIn(v), like, field); d.errors > before || like == reflect.TypeFor[unknownType]() {
			d.silence(v)
		}
	case field.Type == bindingsType:
		ref, _ := params.Main(fields).In(owner).Interface().(ai.Ref)
		v.Set(reflect.ValueOf(d.bindings(n, ref)))
	default:
		d.value(n, v, field)
	}
}

// note records where a value came from, for the compiler's messages.
func (d *decoder) note(v reflect.Value, n *yaml.Node) {
	if !d.trial {
		d.places[v.Addr().Interface()] = d.Place(document.Of(n))
	}
}

// Silenced is the line of values whose fault has been reported. What the
// compiler says of them adds nothing.
const Silenced = -1

func (d *decoder) silence(v reflect.Value) {
	d.places[v.Addr().Interface()] = ai.Place{File: d.File.File, Line: Silenced}
}

// value reads n into v, by v's type.
func (d *decoder) value(n *yaml.Node, v reflect.Value, field *params.Field) {
	if place, ok := roleOfType(v.Type()); ok {
		v.Set(reflect.ValueOf(d.part(n, place)))
		return
	}
	if !d.enter(n) {
		return
	}
	defer d.leave()
	n = d.follow(n)
	d.note(v, n)
	before, t := d.errors, v.Type()
	if elem, ok := params.KeyElem(t); ok {
		*params.KeyIn(v) = d.keyRef(n, elem, field)
	} else if elem, ok := params.ValueElem(t); ok {
		d.operand(n, params.OperandIn(v), elem, field)
	} else {
		d.composite(n, v, field)
	}
	if d.errors > before && (n.Kind == yaml.ScalarNode || field.Expr || isExpr(n, t)) {
		d.silence(v)
	}
}

func (d *decoder) composite(n *yaml.Node, v reflect.Value, field *params.Field) {
	switch t := v.Type(); {
	case t == reflect.TypeFor[unknownType]():
	case t == gameValueType:
		v.SetFloat(float64(d.gameValue(n)))
	case t == refType:
		v.Set(reflect.ValueOf(d.ref(n, field)))
	case document.IsText(t):
		d.scalar(n, v, field)
	case t == vec2Type && n.Kind != yaml.MappingNode:
		var xy [2]float64
		d.array(n, reflect.ValueOf(&xy).Elem(), field)
		v.Set(reflect.ValueOf(ai.Vec2{X: xy[0], Y: xy[1]}))
	case t.Kind() == reflect.Array:
		d.array(n, v, field)
	case t.Kind() == reflect.Slice:
		d.slice(n, v, field)
	case t.Kind() == reflect.Struct:
		if pairs, ok := d.pairs(n, itemName(t)); ok {
			for _, field := range params.OfStruct(t) {
				d.note(field.In(v), n) // the place of one that is left out
			}
			d.fields(n, pairs, v, params.OfStruct(t), itemName(t))
		} else {
			d.abandon(v)
		}
	default:
		d.scalar(n, v, field)
	}
}

// abandon fills in a struct that could not be read.
func (d *decoder) abandon(v reflect.Value) {
	fields := params.OfStruct(v.Type())
	for i := range fields {
		if fields[i].Required {
			d.fillWithPlaceholder(fields[i].In(v))
		}
		d.silence(fields[i].In(v))
	}
}

// itemName calls a fsm.Transition "the transition".
func itemName(t reflect.Type) string {
	name := strings.ToLower(strings.TrimPrefix(strings.TrimSuffix(t.Name(), "Def"), "listed"))
	if name == "" {
		name = "value"
	}
	return "the " + name
}

func (d *decoder) array(n *yaml.Node, v reflect.Value, field *params.Field) {
	items := d.items(n)
	if len(items) != v.Len() {
		d.errorf(n, "%s is %s; give a list of %d values", field.Name, describe(n), v.Len())
		return
	}
	for i, item := range items {
		d.value(item, v.Index(i), field)
	}
}

func (d *decoder) slice(n *yaml.Node, v reflect.Value, field *params.Field) {
	elem := v.Type().Elem()
	if elem.Kind() == reflect.Struct {
		if label := params.Label(params.OfStruct(elem)); label != nil {
			d.labelled(n, v, label, field)
			return
		}
	}
	items := d.items(n)
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if i > 0 && isDecimalComma(items[i-1], item) && items[i-1].Value == "0" && len(items) > 2 {
			d.Warnf(document.Of(items[i-1]), "0,%s is read as two values; for a fraction, use a point", item.Value)
		}
		d.value(item, v.Index(i), field)
	}
}

// labelled reads a list that is written as a mapping from each item's label.
func (d *decoder) labelled(n *yaml.Node, v reflect.Value, label, field *params.Field) {
	pairs, ok := d.pairs(n, field.Name)
	if !ok {
		d.silence(v)
	}
	v.Set(reflect.MakeSlice(v.Type(), len(pairs), len(pairs)))
	for i, p := range pairs {
		item := v.Index(i)
		if d.member != nil {
			d.member = append(d.member, p.key.Value)
		}
		d.value(p.value, item, field)
		if d.member != nil {
			d.member = d.member[:len(d.member)-1]
		}
		label.In(item).SetString(p.key.Value)
		d.note(item, p.key)
		d.note(label.In(item), p.key)
	}
}

// ref reads a graph's id or, inside a declaration, a node that becomes a graph.
func (d *decoder) ref(n *yaml.Node, field *params.Field) ai.Ref {
	if d.member != nil {
		id := strings.Join(d.member, "/")
		if slices.ContainsFunc(d.Members, func(u *Unit) bool { return u.Def.ID == id }) {
			id += "/" + field.Name // the item has several nodes
		}
		d.Members = append(d.Members, d.newUnit(id, d.keys, n, n))
		return ai.Ref{ID: id}
	}
	id, ok := d.text(n, field.Name)
	if ok && !d.trial {
		d.unit.Refs = append(d.unit.Refs, id)
	}
	return ai.Ref{ID: id}
}
