package native

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// part reads a node, perception or factor. After an error it gives a placeholder.
func (d *decoder) part(n *yaml.Node, place role) ai.Part {
	if !d.enter(n) {
		return &placeholder{}
	}
	defer d.leave()
	if !d.trial {
		d.unit.Nodes++
	}
	var part ai.Part
	switch n = d.follow(n); {
	case n.Kind == yaml.MappingNode:
		part = d.mapping(n, place)
	case n.Kind == yaml.SequenceNode && place == asTargets:
		d.errorf(n, "a file cannot list targets; name a function that does")
	case n.Kind == yaml.SequenceNode && place == asPoints:
		d.errorf(n, "this is a list, but one source of points is expected; for a list of points, write {spots: [[x, y], ...]}")
	case n.Kind == yaml.SequenceNode:
		d.errorf(n, "this is a list, but one %s is expected; put it under a kind such as %s", roleNames[place], [...]string{"sequence", "and", "product"}[place])
	case document.IsNull(n):
		d.errorf(n, "a %s is missing here; give one", roleNames[place])
	case place == asFactor && looksNumeric(n):
		at := document.Of(n)
		number := at.Word(strings.TrimSpace(n.Value))
		if number.ShortTag() == "!!str" {
			number.Tag = "!!float"
		}
		part = d.call(at.Tagged(document.TagKind, "number"), number, nil, place)
	default:
		if _, ok := d.name(n, "a name"); ok {
			part = d.call(n, nil, nil, place)
		}
	}
	if part == nil {
		return &placeholder{}
	}
	return part
}

// looksNumeric is true of a key, and of a number even in quotes or with a decimal comma.
func looksNumeric(n *yaml.Node) bool {
	_, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(n.Value), ",", ".", 1), 64)
	_, isKey := keyName(n)
	return isKey || n.Tag == "!!int" || n.Tag == "!!float" || err == nil && strings.ContainsAny(n.Value, "0123456789")
}

// mapping reads a part given as its kind's key, options and perhaps a name.
func (d *decoder) mapping(n *yaml.Node, place role) ai.Part {
	pairs, _ := d.pairs(n, "a "+roleNames[place])
	var name *yaml.Node
	if i := slices.IndexFunc(pairs, func(p pair) bool { return p.key.Value == "name" }); i >= 0 && asNode.accepts(place) {
		name = pairs[i].value
		pairs = slices.Delete(pairs, i, i+1)
	}
	head := d.findHead(n, pairs, place)
	if head < 0 {
		return nil
	}
	key, main := pairs[head].key, pairs[head].value
	part := d.call(key, main, slices.Delete(pairs, head, head+1), place)
	if part == nil || name == nil {
		return part
	}
	text, ok := d.name(name, "name")
	if !ok {
		return part
	}
	named := ai.Named(text, part.(ai.Node))
	d.places[named] = d.Place(document.Of(key))
	return named
}

// findHead returns the index of the one key that is the kind, or -1 after an error.
func (d *decoder) findHead(n *yaml.Node, pairs []pair, place role) int {
	var heads []int
	var options []params.Field
	for i, p := range pairs {
		if found := d.catalog.find(p.key.Value, p.key.Tag, place); len(found) > 0 {
			heads = append(heads, i)
			if found[0].main != nil {
				options = append(options, found[0].fields...)
			}
		}
	}
	if len(heads) > 1 {
		// A game's leaf may have the name of the kind's option.
		heads = slices.DeleteFunc(heads, func(i int) bool {
			option := params.Find(options, pairs[i].key.Value)
			return option != nil && !option.Main
		})
	}
	switch {
	case len(heads) == 1:
		return heads[0]
	case len(heads) > 1:
		first, second := pairs[heads[0]].key, pairs[heads[1]].key
		d.errorf(second, "%s and %s are both kinds; a %s has one, so nest one in the other", first.Value, second.Value, roleNames[place])
	case len(pairs) == 1:
		return 0
	case len(pairs) == 0:
		d.errorf(n, "this %s has no kind; give it one", roleNames[place])
	default:
		d.reportHeadless(n, pairs, place)
	}
	return -1
}

func (d *decoder) reportHeadless(n *yaml.Node, pairs []pair, place role) {
	kinds := d.catalog.names(place, func(p *prototype) bool { return p.main != nil })
	var keys []string
	for _, p := range pairs {
		keys = append(keys, p.key.Value)
		if nearest, ok := suggest.Nearest(p.key.Value, kinds); ok && p.key.Value != "do" {
			d.errorf(p.key, "%q is not a kind of %s; did you mean %q?", p.key.Value, roleNames[place], nearest)
			return
		}
	}
	d.errorf(n, "none of %s is a kind of %s; a leaf's parameters go under its name, as in {Leaf: {speed: 1}}", quote(strings.Join(keys, ", ")), roleNames[place])
}

// call reads the part named by key. main is what the key holds, or nil for a bare name.
func (d *decoder) call(key, main *yaml.Node, options []pair, place role) ai.Part {
	found := d.catalog.find(key.Value, key.Tag, place)
	if len(found) == 0 {
		return d.unknown(key, main, place)
	}
	if d.isOlderLeaf(found[0], key, main, options) {
		return d.olderLeaf(found[0], key, place)
	}
	var part ai.Part
	if p := found[0]; p.main != nil {
		part = d.kind(p, key, main, options)
	} else {
		for _, option := range options {
			d.errorf(option.key, "%q is next to the leaf %s; a leaf's parameters go under its name, as in {%[2]s: {%[1]s: ...}}", option.key.Value, key.Value)
		}
		part = d.leaf(found, key, main)
	}
	if d.catalog.StandIns != nil && part.Kind().NeedsWorld && !d.spared(part) {
		if source := exprSource(part); source != "" { // so that each can be given its own answer
			key = document.Of(key).Text(source)
		}
		part = d.standIn(key, roleOf(part), nil, part)
	}
	return part
}

// instantiate returns a new part with a prototype's parameters, and its struct.
func (d *decoder) instantiate(p *prototype, at *yaml.Node) (ai.Part, reflect.Value) {
	_, original := params.Of(p.part)
	owner := params.Copy(original)
	part, _ := owner.Addr().Interface().(ai.Part)
	if leaf, ok := p.part.(listedPart); ok {
		part = leaf.with(owner)
	}
	d.places[part] = d.Place(document.Of(at))
	return part, owner
}

func (d *decoder) kind(p *prototype, key, main *yaml.Node, options []pair) ai.Part {
	part, owner := d.instantiate(p, key)
	if main != nil && !document.IsNull(d.follow(main)) {
		d.field(main, owner, p.fields, p.main)
	} else if p.main.Required {
		d.errorf(key, "%s needs %s, as in {%[1]s: ...}", p.name, withArticle(p.main.Name))
		d.fillWithPlaceholder(p.main.In(owner))
		d.silence(p.main.In(owner))
	}
	d.fields(key, options, owner, p.fields, p.name)
	return part
}

func withArticle(noun string) string {
	if strings.HasPrefix(noun, "the ") {
		return noun
	}
	return "a " + noun
}

// declared reads what stands in place of a root.
func (d *decoder) declared(p *prototype, n *yaml.Node) ai.Part {
	part, owner := d.instantiate(p, n)
	pairs, _ := d.pairs(n, p.name)
	d.fields(n, pairs, owner, p.fields, p.name)
	return part
}

// placeholder stands for a part that could not be read.
type placeholder struct{ _ byte }

func (*placeholder) Kind() ai.Kind                         { return ai.Kind{Name: "?"} }
func (*placeholder) IsPerception()                         {}
func (p *placeholder) Build(*ai.Builder) ai.Runner         { return p }
func (p *placeholder) BuildFactor(*ai.Builder) ai.Scorer   { return p }
func (*placeholder) BuildTargets(*ai.Builder) ai.ListFunc  { return oneTarget }
func (*placeholder) BuildPoints(*ai.Builder) ai.PointsFunc { return noPoints }
func (*placeholder) Update(*ai.Context) ai.Status          { return ai.Failure }
func (*placeholder) Score(*ai.Context) float64             { return 0 }

func (d *decoder) fillWithPlaceholder(v reflect.Value) {
	if _, ok := roleOfType(v.Type()); ok {
		v.Set(reflect.ValueOf(&placeholder{}))
	}
}
