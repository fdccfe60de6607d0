package inspect

import (
	"reflect"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/params"
)

var partType = reflect.TypeFor[ai.Part]()

// asWritten sees through a library's stand-in for a leaf of a game that is not
// there. It returns the element to show, and the arguments that the file gave.
func asWritten(e ai.Element) (shown ai.Element, arguments []Setting) {
	standIn, ok := e.Part().(interface {
		StandsFor() (arguments [][2]string, child bool)
	})
	if !ok {
		return e, nil
	}
	given, child := standIn.StandsFor()
	for _, argument := range given {
		arguments = append(arguments, Setting{Name: argument[0], Value: clip(argument[1])})
	}
	if children := slices.Collect(e.Children()); child && len(children) > 0 {
		return children[0], nil
	}
	return e, arguments
}

// holdsParts reports whether a parameter is made of parts, and so is no setting.
func holdsParts(t reflect.Type) bool { return holdsPartsWithin(t, 8) }

func holdsPartsWithin(t reflect.Type, depth int) bool {
	switch {
	case depth == 0:
		return false
	case t.Kind() == reflect.Interface:
		return t.Implements(partType)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return holdsPartsWithin(t.Elem(), depth-1)
	}
	return t.Kind() == reflect.Struct &&
		slices.ContainsFunc(params.OfStruct(t), func(f params.Field) bool { return holdsPartsWithin(f.Type, depth-1) })
}

// itemsOf arranges a part's children as its tagged fields hold them.
func itemsOf(fields []params.Field, owner reflect.Value, m *matcher) (items []ai.Item) {
	for i := range fields {
		if field := &fields[i]; holdsParts(field.Type) {
			role := field.Name
			if field.Main {
				role = ""
			}
			items = appendItems(items, field.In(owner), role, m)
		}
	}
	return items
}

func appendItems(items []ai.Item, v reflect.Value, role string, m *matcher) []ai.Item {
	switch v.Kind() {
	case reflect.Interface:
		if part, ok := v.Interface().(ai.Part); ok {
			if e, ok := m.take(part); ok {
				items = append(items, ai.Item{Element: e, Role: role})
			}
		}
	case reflect.Struct:
		items = append(items, groupOf(v, role, m))
	default:
		for i := range v.Len() {
			items = appendItems(items, v.Index(i), role, m)
		}
	}
	return items
}

// groupOf names a group by its label, or else leaves it to be named by its condition.
func groupOf(v reflect.Value, role string, m *matcher) ai.Item {
	fields := params.OfStruct(v.Type())
	group := ai.Item{Kind: strings.ToLower(v.Type().Name()), Role: role, Params: v.Addr().Interface(), Items: itemsOf(fields, v, m)}
	if label := params.Label(fields); label != nil {
		group.Title = format(label.In(v), nil)
		return group
	}
	i := slices.IndexFunc(fields, func(f params.Field) bool { return f.Type == reflect.TypeFor[ai.Perception]() })
	if i < 0 {
		return group
	}
	if j := slices.IndexFunc(group.Items, func(item ai.Item) bool { return item.Role == fields[i].Name }); j >= 0 {
		group.Items[j].Inline = true
	} else {
		group.Title = "always"
	}
	return group
}

// matcher finds the elements that a part's parameters were compiled to.
type matcher struct{ children []ai.Element } // those not yet taken

func (m *matcher) take(part ai.Part) (ai.Element, bool) {
	name := ""
	if wrapper, ok := part.(interface{ Unname() (string, ai.Node) }); ok {
		name, part = wrapper.Unname()
	}
	// Parts that hold slices or funcs cannot be compared, so their order must do.
	exact := reflect.ValueOf(part).Comparable()
	i := slices.IndexFunc(m.children, func(e ai.Element) bool {
		other := e.Part()
		if e.Name() != name || reflect.TypeOf(other) != reflect.TypeOf(part) {
			return false
		}
		if exact {
			return reflect.ValueOf(other).Comparable() && other == part
		}
		return other.Kind() == part.Kind()
	})
	if i < 0 {
		return ai.Element{}, false
	}
	e := m.children[i]
	copy(m.children[1:], m.children[:i])
	m.children = m.children[1:]
	return e, true
}
