package inspect

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/internal/params"
)

// maxLine is the most characters in an expression or a value.
const maxLine = 200

func settingsOf(fields []params.Field, owner reflect.Value) (settings []Setting) {
	for i := range fields {
		field := &fields[i]
		v := field.In(owner)
		if field.GoOnly || field.Label || v.IsZero() && (!field.Required || v.Kind() == reflect.Interface) || holdsParts(field.Type) {
			continue
		}
		if field.Single && v.Kind() == reflect.Slice && v.Len() == 1 {
			v = v.Index(0)
		}
		if text := format(v, nil); text != field.Default {
			settings = append(settings, Setting{Name: field.Name, Value: text, Unit: field.Unit, Doc: field.Doc, noSwitch: text == "true" && !isSwitch(field.Type)})
		}
	}
	return settings
}

// isSwitch reports whether a parameter of type t can only be on or off.
func isSwitch(t reflect.Type) bool {
	if elem, ok := params.ValueElem(t); ok {
		t = elem
	}
	return t.Kind() == reflect.Bool
}

func inline(settings []Setting) string {
	words := make([]string, len(settings))
	for i, s := range settings {
		words[i] = s.String()
	}
	return strings.Join(words, ", ")
}

// setTitle gives an element's node its Title and Detail.
func (n *Node) setTitle(name, label string, main *params.Field) {
	rest := n.Settings
	n.Title = cmp.Or(n.Kind, "leaf")
	if main != nil {
		if i := slices.IndexFunc(rest, func(s Setting) bool { return s.Name == main.Name }); i >= 0 {
			if n.Title += " " + rest[i].Value; n.Kind == "number" || n.Kind == "expr" {
				n.Title = rest[i].Value
			}
			rest = slices.Delete(slices.Clone(rest), i, i+1)
		}
	}
	if n.Detail = inline(rest); name != "" {
		n.Title, n.Detail = name, join(", ", cmp.Or(label, n.Title), n.Detail)
	} else if label != "" {
		n.Title = label
	}
}

// finishGroup words a group's line, once its children have theirs.
func (o Outline) finishGroup(i int) {
	n := &o[i]
	var told, actions []string
	for child := range o.Children(i) {
		switch c := &o[child]; {
		case c.Inline && c.Sort == Behaviour:
			actions = append(actions, join(" ", c.Role, c.Expression))
		case c.Inline && c.Sort != Factor:
			told = append(told, join(" ", c.Role, c.Expression))
		case n.Title == "" && c.Sort == Behaviour && o[i+1].Sort != Perception:
			n.Title, c.Inline = c.Expression, c.End == child+1
		}
	}
	if n.Title == "" && len(told) > 0 {
		n.Title, told = told[0], told[1:]
	}
	// A name says least about what the group does, so it comes last.
	var names []string
	for _, s := range n.Settings {
		if s.Name == "name" {
			names = append(names, "named "+s.Value)
		} else {
			told = append(told, s.String())
		}
	}
	n.Title, n.Detail = cmp.Or(n.Title, n.Kind), join(", ", slices.Concat(told, actions, names)...)
	n.Expression = n.Title
}

func (o Outline) isLogic(i int) bool {
	n := &o[i]
	return n.Sort == Perception && n.End > i+1 && (n.Kind == "and" || n.Kind == "or" || n.Kind == "not")
}

// express returns node i, with its children before the index end, as one line.
func (o Outline) express(i, end int, named bool) string {
	n := &o[i]
	if named {
		return n.Title
	}
	logic := o.isLogic(i)
	var operands []string
	length := 0
	for child := range o.Children(i) {
		if child >= end && !logic {
			break
		}
		c := &o[child]
		text := c.Expression
		if logic && ((c.Kind == "and" || c.Kind == "or") && text != c.Title || c.Kind == "expr" && strings.Contains(text, " ")) {
			text = "(" + text + ")"
		}
		if operands, length = append(operands, text), length+len(text); length > 4*maxLine {
			break
		}
	}
	switch arguments := join(", ", append(operands, n.Detail)...); {
	case logic && n.Kind == "not":
		return clip("not " + operands[0])
	case logic:
		return clip(strings.Join(operands, " "+n.Kind+" "))
	case arguments == "":
		return n.Title
	default:
		return clip(n.Title + "(" + arguments + ")")
	}
}

// join is strings.Join without the empty ones.
func join(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return s == "" }), separator)
}

func clip(text string) string {
	count := 0
	for i := range text {
		if count++; count > maxLine {
			return text[:i] + "…"
		}
	}
	return text
}
