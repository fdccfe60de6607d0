package native

import (
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/params"
)

// Equip puts part in the place of the built-in kind from which it differs only
// in what files cannot say, such as how it reads a data file. It reports
// whether there is such a kind.
func (c *Catalog) Equip(part ai.Part) bool {
	if part == nil {
		return false
	}
	name := part.Kind().Name
	for i, p := range c.parts[name] {
		if p.builtIn && p.main != nil && reflect.TypeOf(p.part) == reflect.TypeOf(part) && sameParameters(p.part, part) {
			equipped := *p
			equipped.part = part
			c.parts[name] = slices.Clone(c.parts[name]) // a Clone of the catalog shares the list
			c.parts[name][i] = &equipped
			return true
		}
	}
	return false
}

func sameParameters(a, b ai.Part) bool {
	fields, inA := params.Of(a)
	_, inB := params.Of(b)
	return !slices.ContainsFunc(fields, func(f params.Field) bool {
		return !reflect.DeepEqual(f.In(inA).Interface(), f.In(inB).Interface())
	})
}
