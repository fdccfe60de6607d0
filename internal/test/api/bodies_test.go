package api

import (
	"fmt"
	"go/types"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// bodies lists the fields of what each of the editor's routes takes and gives.
func bodies(t *testing.T) []string {
	source, err := os.ReadFile(checkout + "/editor/internal/server/server.go")
	if err != nil {
		t.Fatal(err)
	}
	packages := compile(t, module+"/editor/internal/server", module+"/editor/internal/tree")
	server := packages[0].Scope().Lookup("Server").Type()
	w := wire{behindAny: map[string]types.Type{"source": packages[1].Scope().Lookup("Source").Type()}}
	handlers := regexp.MustCompile(`\.Handle\("(POST .+?)", handle\(s\.(\w+)\)\)`).FindAllStringSubmatch(string(source), -1)
	if posts := strings.Count(string(source), `("POST `); len(handlers) != posts {
		t.Fatalf("found the handlers of %d routes out of %d", len(handlers), posts)
	}
	for _, match := range handlers {
		method, _, _ := types.LookupFieldOrMethod(server, true, packages[0], match[2])
		signature := method.(*types.Func).Signature()
		w.value("editor: "+match[1]+" request", signature.Params().At(1).Type())
		w.value("editor: "+match[1]+" response", signature.Results().At(0).Type())
	}
	if len(w.unknown) > 0 {
		t.Fatalf("the JSON of these cannot be told from their types; add an interface's type to behindAny:\n%s", strings.Join(w.unknown, "\n"))
	}
	return w.lines
}

// A wire describes Go types as encoding/json writes them: a line for each value, with
// its path and its JSON type. Go's names play no part, so they are free to change.
type wire struct {
	behindAny map[string]types.Type // what the fields of type any hold, by their names in JSON
	lines     []string
	unknown   []string
	open      []openStruct // around the value being described
}

type openStruct struct {
	fields *types.Struct
	path   string
}

func (w *wire) value(path string, t types.Type) {
	is := func(what string) { w.lines = append(w.lines, path+" is "+what) }
	has := func(method string) bool {
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, method)
		return found != nil
	}
	switch {
	case has("MarshalJSON") || has("UnmarshalJSON"):
		w.unknown = append(w.unknown, path)
		return
	case has("MarshalText") || has("UnmarshalText"):
		is("a string")
		return
	}
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		w.value(path, t.Elem())
	case *types.Basic:
		is(basicName(t))
	case *types.Slice:
		if types.Identical(t.Elem(), types.Typ[types.Byte]) {
			is("base64")
			return
		}
		is("a list")
		w.value(path+"[]", t.Elem())
	case *types.Array:
		is(fmt.Sprint("a list of ", t.Len()))
		w.value(path+"[]", t.Elem())
	case *types.Map:
		is("a map")
		w.value(path+"{}", t.Elem())
	case *types.Struct:
		if i := slices.IndexFunc(w.open, func(s openStruct) bool { return s.fields == t }); i >= 0 {
			is("like " + w.open[i].path[strings.LastIndex(w.open[i].path, " ")+1:])
			return
		}
		is("an object")
		w.open = append(w.open, openStruct{t, path})
		for _, f := range visible(jsonFields(t, 0)) {
			if held := w.behindAny[f.name]; held != nil && types.IsInterface(f.of) {
				f.of = held
			}
			w.value(path+"."+f.name, f.of)
		}
		w.open = w.open[:len(w.open)-1]
	default:
		w.unknown = append(w.unknown, path)
	}
}

func basicName(t *types.Basic) string {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return "a boolean"
	case info&types.IsInteger != 0:
		return "an integer"
	case info&types.IsFloat != 0:
		return "a number"
	}
	return "a string"
}

type jsonField struct {
	name string
	of   types.Type
	rank int // of several with one name, the lowest wins: the shallowest, and then the one with a tag
}

// jsonFields returns a struct's fields, with those of the structs that it embeds.
func jsonFields(s *types.Struct, depth int) (fields []jsonField) {
	for i := range s.NumFields() {
		field, tag := s.Field(i), reflect.StructTag(s.Tag(i)).Get("json")
		name, options, _ := strings.Cut(tag, ",")
		of := field.Type()
		if pointer, ok := of.(*types.Pointer); ok {
			of = pointer.Elem()
		}
		if slices.Contains(strings.Split(options, ","), "string") {
			of = types.Typ[types.String]
		}
		switch inner, isStruct := of.Underlying().(*types.Struct); {
		case tag == "-":
		case field.Embedded() && isStruct && name == "":
			fields = append(fields, jsonFields(inner, depth+1)...)
		case field.Exported() && name == "":
			fields = append(fields, jsonField{field.Name(), of, 2*depth + 1})
		case field.Exported():
			fields = append(fields, jsonField{name, of, 2 * depth})
		}
	}
	return fields
}

// visible drops the fields that another hides. Two that tie hide each other.
func visible(fields []jsonField) (kept []jsonField) {
	for i, f := range fields {
		hides := func(other jsonField) bool { return other.name == f.name && other.rank <= f.rank }
		if !slices.ContainsFunc(fields[:i], hides) && !slices.ContainsFunc(fields[i+1:], hides) {
			kept = append(kept, f)
		}
	}
	return kept
}

const releasedBody = `package p
type Body struct { site; Name string "json:\"name\""; Items []*Item "json:\"items,omitempty\""; Data []byte; ByID map[string]Item; Status Status }
type site struct { Dir string "json:\"dir\"" }
type Item struct { Size int "json:\"size\""; Inner []Item; At [2]float64 }
type Status uint8
func (Status) MarshalText() ([]byte, error) { return nil, nil }
`

func TestOnlyAChangeToTheJSONLosesALineOfABody(t *testing.T) {
	linesOf := func(source string) []string {
		var w wire
		w.value("body", packageOf(t, source).Scope().Lookup("Body").Type())
		return w.lines
	}
	for _, c := range []struct{ change, from, to, lost string }{
		{"a field removed", "Data []byte;", "", "body.Data is base64"},
		{"a field left out", `\"name\"`, `\"-\"`, "body.name is a string"},
		{"a field renamed in JSON", `\"name\"`, `\"title\"`, "body.name"},
		{"a field retyped deep inside", "Size int", "Size string", "body.items[].size is an integer"},
		{"a number put in quotes", `\"size\"`, `\"size,string\"`, "body.ByID{}.size"},
		{"a list made a map", "[]*Item", "map[int]Item", "body.items is a list"},
		{"a longer array", "[2]", "[3]", "At is a list of 2"},
		{"an embedded struct removed", "site;", "", "body.dir"},
		{"a field hidden by its twin", "type Body struct {", "type twin struct { D string \"json:\\\"dir\\\"\" }\ntype Body struct { twin;", "body.dir"},
		{"a name made a number", "MarshalText", "text", "body.Status is a string"},
		{"another type inside itself", "Inner []Item", "Inner []site", "Inner[] is like body.items[]"},

		{"a field added", "Data []byte;", "Data, More []byte;", ""},
		{"a field renamed in Go", "Name string", "Title string", ""},
		{"a type renamed", "Item", "Thing", ""},
		{"a field moved out of an embedded struct", "site;", `Dir string "json:\"dir\"";`, ""},
	} {
		changed := strings.ReplaceAll(releasedBody, c.from, c.to)
		lost := strings.Join(without(linesOf(releasedBody), linesOf(changed)), "\n")
		if changed == releasedBody || !strings.Contains(lost, c.lost) || c.lost == "" && lost != "" {
			t.Errorf("%s lost %q, want %q", c.change, lost, c.lost)
		}
	}
}
