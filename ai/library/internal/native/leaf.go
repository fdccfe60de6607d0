package native

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

// leaf reads a call of a leaf, choosing among those registered under one name.
func (d *decoder) leaf(found []*prototype, key, args *yaml.Node) ai.Part {
	p := found[0]
	if len(found) > 1 {
		if p = d.chooseOverload(found, key, args); p == nil {
			return &placeholder{}
		}
	}
	if p.role != asFactor {
		return d.configure(p, key, args)
	}
	return d.sharedFactor(key, args, func() ai.Part { return d.configure(p, key, args) })
}

// sharedFactor gives like calls of a factor one part, so that a utility system
// computes it once.
func (d *decoder) sharedFactor(key, args *yaml.Node, make func() ai.Part) ai.Part {
	var call strings.Builder
	if !d.spell(&call, key) || args != nil && !d.spell(&call, args) {
		return make()
	}
	if d.factors[call.String()] == nil {
		if d.factors == nil {
			d.factors = map[string]ai.Part{}
		}
		d.factors[call.String()] = make()
	}
	return d.factors[call.String()]
}

// spell writes a value so that equal ones come out alike. It reports false past a limit.
func (d *decoder) spell(out *strings.Builder, n *yaml.Node) bool {
	if !d.enter(n) {
		return false
	}
	defer d.leave()
	n = d.follow(n)
	out.WriteString(n.ShortTag() + n.Value + "\x00")
	ok := !slices.ContainsFunc(n.Content, func(item *yaml.Node) bool { return !d.spell(out, item) })
	out.WriteByte(1)
	return ok
}

// configure gives a leaf its arguments: a mapping by name, or a list in order.
func (d *decoder) configure(p *prototype, key, args *yaml.Node) ai.Part {
	pairs := d.arguments(p, args)
	if len(p.fields) == 0 && len(pairs) == 0 {
		return p.part
	}
	part, owner := d.instantiate(p, key)
	d.fields(key, pairs, owner, p.fields, p.name)
	return part
}

func (d *decoder) arguments(p *prototype, args *yaml.Node) []pair {
	if args == nil || d.follow(args).Kind == yaml.MappingNode {
		pairs, _ := d.pairs(args, "the parameters of "+p.name)
		return pairs
	}
	names := fieldNames(p.fields)
	var pairs []pair
	for i, item := range d.items(args) {
		if i == len(names) {
			d.errorf(item, "%s takes %s, so %s is one too many", p.name, signature(p), describe(d.follow(item)))
			break
		}
		pairs = append(pairs, pair{document.Of(item).Text(names[i]), item})
	}
	return pairs
}

func signature(p *prototype) string {
	var list []string
	for _, field := range p.fields {
		if !field.GoOnly {
			list = append(list, field.Name+" "+cmp.Or(field.Of, params.TypeName(constantType(field.Type))))
		}
	}
	if len(list) == 0 {
		return "no arguments"
	}
	return "(" + strings.Join(list, ", ") + ")"
}

func constantType(t reflect.Type) reflect.Type {
	for _, elemOf := range []func(reflect.Type) (reflect.Type, bool){params.KeyElem, params.ValueElem} {
		if elem, ok := elemOf(t); ok {
			return elem
		}
	}
	return t
}

// chooseOverload returns the leaf whose parameters the arguments fit best, and
// the first registered among equals. It returns nil after an error.
func (d *decoder) chooseOverload(found []*prototype, key, args *yaml.Node) *prototype {
	best, leastCost := found[0], math.MaxInt
	var signatures []string
	faults := map[string]bool{}
	for _, p := range found {
		signatures = append(signatures, signature(p))
		trial := *d
		trial.trial, trial.errors, trial.factors = true, 0, nil
		trial.configure(p, key, args)
		pairs := trial.arguments(p, args)
		if trial.errors > 0 {
			faults[trial.firstError] = true
			continue
		}
		cost := costOfDefault * (len(p.fields) - len(pairs))
		for _, arg := range pairs {
			cost += strain(d.follow(arg.value), constantType(params.Find(p.fields, arg.key.Value).Type))
		}
		if cost < leastCost {
			best, leastCost = p, cost
		}
	}
	// A fault that all of them find is not one of choosing, and is reported as itself.
	if leastCost == math.MaxInt && len(faults) > 1 {
		d.errorf(key, "the arguments fit no %s; it takes %s", key.Value, strings.Join(signatures, " or "))
		return nil
	}
	return best
}

// What it costs to make arguments fit.
const (
	costOfWidening  = 1   // an integer for a float or a duration
	costOfDefault   = 10  // a parameter left out
	costOfRereading = 100 // a string for a number, 2.0 for an integer, and the like
)

func strain(arg *yaml.Node, t reflect.Type) int {
	if arg.Kind != yaml.ScalarNode || strings.HasPrefix(arg.Value, "$") {
		return 0
	}
	zero, tag := reflect.Zero(t), arg.ShortTag()
	natural := "!!str"
	switch {
	case document.IsText(t):
	case t == durationType && tag == "!!str":
	case t == durationType || zero.CanFloat():
		natural = "!!float"
	case zero.CanInt() || zero.CanUint():
		natural = "!!int"
	case t.Kind() == reflect.Bool:
		natural = "!!bool"
	}
	switch {
	case tag == natural:
		return 0
	case tag == "!!int" && natural == "!!float":
		return costOfWidening
	}
	return costOfRereading
}
