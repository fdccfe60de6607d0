// Package reference writes docs/nodes.md from the kinds' own descriptions.
package reference

//go:generate go test -run TestThePageIsCurrent -update

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

const introduction = `# Node reference

<!-- Generated from the kinds' own descriptions. Refresh it with: go generate ./internal/test/reference -->

Every kind that ` + "`systems.NewLibrary`" + ` knows. [Behaviour files](files.md) has the syntax. The first row of a kind's table is what
its own key holds, and the other rows are options beside that key. A kind with no table is written as a bare name.
Wherever a value may be a constant or a key, it may also be an [expression](expressions.md).
A kind marked † needs a game's world, so a dry run replaces it with a scripted leaf.
`

var sections = []string{"Behaviour trees", "State machines", "Utility systems", "Fuzzy behaviours", "Other nodes", "Perceptions", "Factors", "Targets", "Points", "In place of a root"}

func sectionOf(kind ai.Part) string {
	switch kind.(type) {
	case ai.Perception:
		return "Perceptions"
	case ai.Factor:
		return "Factors"
	case ai.Targets:
		return "Targets"
	case ai.Points:
		return "Points"
	case ai.Node:
		_, owner := params.Of(kind)
		byPackage := map[string]string{"bt": "Behaviour trees", "fsm": "State machines", "utility": "Utility systems", "fuzzy": "Fuzzy behaviours"}
		return cmp.Or(byPackage[path.Base(owner.Type().PkgPath())], "Other nodes")
	}
	return "In place of a root"
}

type page struct {
	strings.Builder
	records []reflect.Type // the structs that parameters hold, in order of mention
}

// Markdown returns the page for the kinds.
func Markdown(kinds []ai.Part) string {
	var index, body page
	headings := map[string]int{} // a heading that repeats has a number in its anchor
	for _, section := range sections {
		var links []string
		for _, kind := range kinds {
			if sectionOf(kind) != section {
				continue
			}
			if links == nil {
				fmt.Fprintf(&body, "\n## %s\n", section)
			}
			name := kind.Kind().Name
			anchor := name
			if headings[name] > 0 {
				anchor += fmt.Sprint("-", headings[name])
			}
			headings[name]++
			links = append(links, fmt.Sprintf("[%s](#%s)", name, anchor))
			body.kind(kind)
		}
		if links != nil {
			fmt.Fprintf(&index, "| %s | %s |\n", section, strings.Join(links, ", "))
		}
	}
	body.WriteString("\n## Mappings that kinds hold\n")
	for i := 0; i < len(body.records); i++ { //nolint:intrange // the list grows
		fmt.Fprintf(&body, "\n### %s\n", recordName(body.records[i]))
		body.table("", params.OfStruct(body.records[i]), reflect.New(body.records[i]).Elem())
	}
	return introduction + "\n| Group | Kinds |\n|---|---|\n" + index.String() + body.String()
}

func (p *page) kind(part ai.Part) {
	kind := part.Kind()
	fmt.Fprintf(p, "\n### %s\n\n%s", kind.Name, kind.Summary)
	if kind.NeedsWorld {
		p.WriteString(" †")
	}
	fields, defaults := params.Of(part)
	if params.Main(fields) == nil && slices.ContainsFunc(fields, inFiles) {
		fmt.Fprintf(p, "\nIts options go under its key: `%s: {...}`.", kind.Name)
	}
	p.WriteString("\n")
	p.table(kind.Name, fields, defaults)
}

func inFiles(f params.Field) bool { return !f.GoOnly && !f.Label }

func (p *page) table(kind string, fields []params.Field, defaults reflect.Value) {
	var rows []string
	for _, f := range fields {
		if v := f.In(defaults); f.Default == "" && (v.CanFloat() || v.Kind() == reflect.Bool || v.Kind() == reflect.Array) {
			f.Default = strings.ReplaceAll(fmt.Sprint(v), " ", ", ")
		}
		if f.Name == "do" && f.Doc == "" {
			f.Doc = "The node to run."
		}
		switch {
		case !inFiles(f):
		case f.Main:
			f.Doc = cmp.Or(f.Doc, sentence(f.Name))
			rows = slices.Insert(rows, 0, p.row(kind, f))
		default:
			rows = append(rows, p.row(f.Name, f))
		}
	}
	if rows != nil {
		p.WriteString("\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n" + strings.Join(rows, ""))
	}
}

func sentence(noun string) string {
	if !strings.HasPrefix(noun, "the ") {
		noun = "the " + noun
	}
	return "T" + noun[1:] + "."
}

func (p *page) row(key string, f params.Field) string {
	value := []string{p.typeName(f.Type)}
	switch {
	case len(f.Choices) > 0:
		value = []string{"`" + strings.Join(f.Choices, "`, `") + "`"}
		if f.Type.Kind() == reflect.Slice {
			value[0] = "list, each " + value[0]
		}
	case f.Expr:
		value = []string{"[expression](expressions.md)"}
	case f.Like != "":
		_, relation := params.SplitLike(f.Like)
		value = []string{[...]string{
			params.Same:   "constant or `$key` of the key's type",
			params.ItemOf: "constant or `$key` of the type of the list's items",
			params.ListOf: "list or `$key` whose items have the key's type",
		}[relation]}
	case !math.IsInf(f.Min, 0) && !math.IsInf(f.Max, 0):
		value = append(value, fmt.Sprintf("%.10g to %.10g", f.Min, f.Max))
	case !math.IsInf(f.Min, 0):
		value = append(value, fmt.Sprintf("%.10g or more", f.Min))
	case !math.IsInf(f.Max, 0):
		value = append(value, fmt.Sprintf("%.10g or less", f.Max))
	}
	if f.Single {
		value[0] = "one or a " + value[0]
	}
	if f.Unit != "" {
		value = append(value, "in "+f.Unit)
	}
	absent := ""
	if f.Required {
		absent = "required"
	} else if f.Default != "" {
		absent = "`" + f.Default + "`"
	}
	return fmt.Sprintf("| `%s` | %s | %s | %s |\n", key, strings.Join(value, ", "), absent, strings.ReplaceAll(f.Doc, "|", `\|`))
}

var typeNames = map[reflect.Type]string{
	reflect.TypeFor[ai.Node]():           "node",
	reflect.TypeFor[ai.Perception]():     "perception",
	reflect.TypeFor[ai.Factor]():         "factor",
	reflect.TypeFor[ai.Targets]():        "targets",
	reflect.TypeFor[ai.Points]():         "points",
	reflect.TypeFor[ai.Ref]():            "graph",
	reflect.TypeFor[ai.Vec2]():           "vec2",
	reflect.TypeFor[[]ai.Binding]():      "mapping of keys to values",
	reflect.TypeFor[ai.SharedCooldown](): "cooldown",
	reflect.TypeFor[any]():               "any value",
}

func (p *page) typeName(t reflect.Type) string {
	if elem, ok := params.KeyElem(t); ok {
		return strings.TrimSuffix("`$key` of "+p.typeName(elem), " of any value")
	}
	if elem, ok := params.ValueElem(t); ok {
		return p.typeName(elem) + " or `$key`"
	}
	switch {
	case typeNames[t] != "":
		return typeNames[t]
	case document.IsText(t) || t.Kind() == reflect.String:
		return "string"
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("%d × %s", t.Len(), p.typeName(t.Elem()))
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct && params.Label(params.OfStruct(t.Elem())) != nil:
		return "mapping of names to " + p.typeName(t.Elem())
	case t.Kind() == reflect.Slice:
		return "list, each " + p.typeName(t.Elem())
	case t.Kind() == reflect.Struct:
		if !slices.Contains(p.records, t) {
			p.records = append(p.records, t)
		}
		return fmt.Sprintf("[%s](#%s)", recordName(t), strings.ReplaceAll(recordName(t), " ", "-"))
	}
	return params.TypeName(t)
}

// recordName calls a fsm.StateDef "a state", which no kind's heading can be.
func recordName(t reflect.Type) string {
	name := strings.ToLower(strings.TrimSuffix(t.Name(), "Def"))
	if path.Base(t.PkgPath()) == "fuzzy" { // it has states and transitions too
		name = "fuzzy " + name
	}
	if strings.IndexAny(name, "aeiou") == 0 {
		return "an " + name
	}
	return "a " + name
}
