package native

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// A catalog's types are made at run time, so it must not ask for huge ones.
const (
	maxListedDepth = 16
	maxListedSize  = 64 << 10 // bytes, of one leaf's parameters
	maxListed      = 10_000   // leaves and parameters
)

type listingReader struct {
	decoder
	count int
}

// AddListing adds the leaves and types of a catalog file, and returns its
// graphs. After an error, which goes to the document, it has added nothing.
func (c *Catalog) AddListing(doc *document.Document) []*ai.Definition {
	r := &listingReader{decoder: decoder{File: newFile(doc, c), unit: &Unit{Def: &ai.Definition{ID: "a catalog"}}}}
	var l listing
	if doc.Body == nil || !r.read(&l) {
		return nil
	}
	leaves := make([]ai.Part, len(l.Leaves))
	for i := range l.Leaves {
		leaves[i] = r.leaf(&l.Leaves[i])
	}
	if doc.Problems.Err() != nil {
		return nil
	}
	c.hasListing = true
	for _, leaf := range leaves {
		c.Register(leaf)
	}
	for _, name := range l.Types {
		c.types[name] = cmp.Or(c.types[name], gameValueType)
	}
	graphs := make([]*ai.Definition, len(l.Graphs))
	for i, graph := range l.Graphs {
		graphs[i] = c.listedGraph(graph)
	}
	return graphs
}

func (r *listingReader) read(l *listing) bool {
	pairs, _ := r.pairs(r.Body, "a catalog")
	i := slices.IndexFunc(pairs, func(p pair) bool { return p.key.Value == "catalog" })
	switch {
	case r.errors > 0:
	case i < 0:
		r.errorf(r.Body, "this is not a catalog; have the game write one with Library.WriteCatalog")
	case r.checkVersion(pairs[i].value, "catalog", listingVersion):
		v := reflect.ValueOf(l).Elem()
		r.fields(r.Body, pairs, v, params.OfStruct(v.Type()), "a catalog")
	}
	return r.Problems.Err() == nil
}

// at returns where the decoder read a value.
func (r *listingReader) at(value any) document.At {
	return document.At{Line: r.places[value].Line, Col: r.places[value].Col}
}

func (r *listingReader) leaf(leaf *listedLeaf) ai.Part {
	if !isLeafName(leaf.Name) {
		r.Errorf(r.at(&leaf.Name), "%s is not a valid name for a leaf; use another", quote(leaf.Name))
	}
	values := reflect.New(r.mapping(r.at(leaf), leaf.Parameters, 0)).Elem()
	if r.Problems.Err() == nil {
		r.setDefaults(leaf.Parameters, values)
	}
	kind := ai.Kind{Name: leaf.Name, Summary: leaf.Summary, NeedsWorld: true}
	return listed{kind: kind, role: role(slices.Index(listedRoles, leaf.Role))}.with(values)
}

// mapping makes the struct whose tags say what the parameters do.
func (r *listingReader) mapping(at document.At, list []listedParameter, depth int) reflect.Type {
	if r.count += 1 + len(list); r.count > maxListed {
		r.Errorf(at, "the catalog has more than %d leaves and parameters", maxListed)
		return reflect.TypeFor[struct{}]()
	}
	fields := make([]reflect.StructField, len(list))
	for i := range list {
		p := &list[i]
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: r.typeOf(p.Type, p, depth), Tag: r.tag(p)}
		r.checkParameter(list, i, fields[i].Type)
	}
	t := reflect.StructOf(fields)
	if t.Size() > maxListedSize {
		r.Errorf(at, "these parameters take more than %d KiB", maxListedSize>>10)
		return reflect.TypeFor[struct{}]()
	}
	return t
}

// checkParameter refuses what a Go type could not have said, since the decoder relies on that.
func (r *listingReader) checkParameter(list []listedParameter, i int, t reflect.Type) {
	p, fault := &list[i], ""
	like, _ := params.SplitLike(p.Like)
	switch {
	case p.Name == "" || strings.Contains(p.Name, ",") || p.Name == "-":
		fault = "is not a valid name for a parameter"
	case slices.ContainsFunc(list[:i], func(other listedParameter) bool { return other.Name == p.Name }):
		fault = "is listed twice"
	case p.Like != "" && (p.Type != "key or any" || !slices.ContainsFunc(list, func(other listedParameter) bool { return other.Name == like && other.Type == "key" })):
		fault = `has like, which only a "key or any" may have, to name a "key" beside it`
	case slices.Contains(p.Flags, "label") && t.Kind() != reflect.String:
		fault = "is a label, but is not a string"
	case t == bindingsType && !slices.ContainsFunc(list, func(other listedParameter) bool { return slices.Contains(other.Flags, "main") }):
		fault = "holds bindings, but no main parameter holds their graph"
	default:
		return
	}
	r.Errorf(r.at(p), "%s %s; export the catalog again", quote(p.Name), fault)
}

func (r *listingReader) tag(p *listedParameter) reflect.StructTag {
	tag := fmt.Sprintf("ai:%q of:%q default:%q choices:%q like:%q unit:%q doc:%q",
		p.Name+","+strings.Join(p.Flags, ","), p.Key, p.Default, strings.Join(p.Choices, " "), p.Like, p.Unit, p.Doc)
	for i, bound := range []any{&p.Min, &p.Max} {
		name, text, x := [...]string{"min", "max"}[i], reflect.ValueOf(bound).Elem().String(), 0.0
		if text == "" {
			continue
		}
		if err := document.ParseScalar(text, reflect.ValueOf(&x).Elem()); err != nil {
			r.Errorf(r.at(bound), "%s is %s; %v", name, quote(text), err)
		}
		tag += fmt.Sprintf(` %s:"%v"`, name, x)
	}
	return reflect.StructTag(tag)
}

func (r *listingReader) typeOf(name string, p *listedParameter, depth int) reflect.Type {
	word, elem, _ := strings.Cut(name, " of ")
	length, notArray := strconv.ParseUint(word, 10, 16)
	switch constant, isValue := strings.CutPrefix(name, "key or "); {
	case listedTypes[name] != nil:
		return listedTypes[name]
	case depth >= maxListedDepth:
		r.Errorf(r.at(&p.Type), "types nest more than %d deep", maxListedDepth)
	case name == "mapping":
		return r.mapping(r.at(p), p.Fields, depth+1)
	case isValue:
		return params.ValueOf(r.typeOf(constant, p, depth+1))
	case word == "list":
		return reflect.SliceOf(r.typeOf(elem, p, depth+1))
	case notArray == nil:
		if t := r.typeOf(elem, p, depth+1); length*uint64(max(1, t.Size())) <= maxListedSize {
			return reflect.ArrayOf(int(length), t)
		}
		r.Errorf(r.at(&p.Type), "%s takes more than %d KiB", quote(name), maxListedSize>>10)
	default:
		r.Errorf(r.at(&p.Type), "%s is not a type; %s", quote(name), suggest.Remedy(name, suggest.Keys(listedTypes), "export the catalog again"))
	}
	return reflect.TypeFor[bool]()
}

func (r *listingReader) setDefaults(list []listedParameter, owner reflect.Value) {
	fields := params.OfStruct(owner.Type())
	for i := range list {
		switch p, v := &list[i], fields[i].In(owner); {
		case p.Default != "" && isTuple(constantType(v.Type())):
			at := r.at(&p.Default)
			tuple := at.List()
			for number := range strings.SplitSeq(strings.Trim(p.Default, "[]"), ",") {
				tuple.Content = append(tuple.Content, at.Word(strings.TrimSpace(number)))
			}
			r.value(tuple, v, &fields[i])
		case p.Default != "":
			r.value(r.at(&p.Default).Word(p.Default), v, &fields[i])
		case p.Type == "mapping":
			r.setDefaults(p.Fields, v)
		}
	}
}

// listedGraph returns a graph that can be used and bound, as the game's own can.
func (c *Catalog) listedGraph(graph listedGraph) *ai.Definition {
	def := &ai.Definition{ID: graph.ID, Root: listed{kind: ai.Kind{Name: graph.ID}}.with(reflect.New(reflect.TypeFor[struct{}]()).Elem()).(ai.Node)}
	for _, k := range graph.Keys {
		t, _ := c.keyType(k.Type)
		key := params.NewKey(k.Name, cmp.Or(t, gameValueType))
		key.Shared, key.Team, c.trustedTypes[key] = k.Shared, k.Team, k.Type
		def.Keys = append(def.Keys, anyKey(key))
	}
	return def
}
