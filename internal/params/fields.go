// Package params reads the parameters that a kind or a leaf declares in its
// struct tags. The compiler, the loader, the writer and the node reference all
// see a definition through it. The tags are documented on ai.Part.
package params

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Field is one parameter.
type Field struct {
	Name     string
	Type     reflect.Type
	Main     bool // held by the kind's own key
	Required bool
	Label    bool // the key under which a list's item stands in a mapping
	Single   bool // a list of one is written as its item
	Expr     bool // a Value that a file gives as the bare text of an expression
	GoOnly   bool // has no form in a file
	Unit     string
	Doc      string
	Default  string
	Like     string // the parameter whose key gives this one its type
	Of       string // in a Dynamic: the name of the type that a key must have
	Choices  []string
	Min, Max float64
	index    []int
}

// In returns the field within owner, an addressable struct.
func (f *Field) In(owner reflect.Value) reflect.Value {
	for _, i := range f.index {
		owner = raw.Field(owner, i)
	}
	return owner
}

// Of returns a part's parameters and the addressable struct that holds them.
// For a part that is not a pointer, the struct is a copy.
func Of(part any) ([]Field, reflect.Value) {
	if d, ok := part.(interface{ dynamic() reflect.Value }); ok {
		return cached(d.dynamic().Type(), true), d.dynamic()
	}
	v := reflect.ValueOf(part)
	if v.Kind() == reflect.Pointer {
		v = v.Elem()
	} else {
		v = Copy(v)
	}
	if v.Kind() != reflect.Struct {
		return nil, v
	}
	return cached(v.Type(), true), v
}

// Copy returns an addressable shallow copy of v.
func Copy(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// OfStruct returns the parameters of a struct nested in a part. Unlike a
// part's own, its exported fields count without a tag.
func OfStruct(t reflect.Type) []Field { return cached(t, false) }

// Find returns the field with that name, or nil.
func Find(fields []Field, name string) *Field {
	return first(fields, func(f Field) bool { return f.Name == name })
}

// Main returns the field that the kind's key holds, or nil for a leaf.
func Main(fields []Field) *Field { return first(fields, func(f Field) bool { return f.Main }) }

// Label returns the field that names an item in a mapping, or nil.
func Label(fields []Field) *Field { return first(fields, func(f Field) bool { return f.Label }) }

func first(fields []Field, match func(Field) bool) *Field {
	if i := slices.IndexFunc(fields, match); i >= 0 {
		return &fields[i]
	}
	return nil
}

type cacheKey struct {
	typ        reflect.Type
	taggedOnly bool
}

var cache sync.Map // cacheKey to []Field

func cached(t reflect.Type, taggedOnly bool) []Field {
	key := cacheKey{t, taggedOnly}
	fields, ok := cache.Load(key)
	if !ok {
		fields, _ = cache.LoadOrStore(key, collect(t, taggedOnly, nil))
	}
	return fields.([]Field)
}

func collect(t reflect.Type, taggedOnly bool, prefix []int) []Field {
	var fields []Field
	for i := range t.NumField() {
		sf := t.Field(i)
		tag, tagged := sf.Tag.Lookup("ai")
		name, rest, _ := strings.Cut(tag, ",")
		flags := strings.Split(rest, ",")
		index := append(slices.Clone(prefix), i)
		switch {
		case tag == "-":
		case slices.Contains(flags, "inline"):
			fields = append(fields, collect(sf.Type, false, index)...)
		case sf.Anonymous && !tagged && sf.Type.Kind() == reflect.Struct:
			fields = append(fields, collect(sf.Type, taggedOnly, index)...)
		case tagged || sf.IsExported() && !taggedOnly:
			fields = append(fields, describe(sf, name, flags, index))
		}
	}
	return fields
}

func describe(sf reflect.StructField, name string, flags []string, index []int) Field {
	if name == "" {
		name = snakeCase(sf.Name)
	}
	return Field{
		Name:     name,
		Type:     sf.Type,
		Main:     slices.Contains(flags, "main"),
		Required: slices.Contains(flags, "required") || slices.Contains(flags, "main") && !slices.Contains(flags, "optional"),
		Label:    slices.Contains(flags, "label"),
		Single:   slices.Contains(flags, "single"),
		Expr:     slices.Contains(flags, "expr"),
		GoOnly:   sf.Type.Kind() == reflect.Func || slices.Contains(flags, "go"),
		Unit:     sf.Tag.Get("unit"),
		Doc:      sf.Tag.Get("doc"),
		Default:  sf.Tag.Get("default"),
		Like:     sf.Tag.Get("like"),
		Of:       sf.Tag.Get("of"),
		Choices:  strings.Fields(sf.Tag.Get("choices")),
		Min:      bound(sf, "min", math.Inf(-1)),
		Max:      bound(sf, "max", math.Inf(1)),
		index:    index,
	}
}

func bound(sf reflect.StructField, tag string, absent float64) float64 {
	text, ok := sf.Tag.Lookup(tag)
	if !ok {
		return absent
	}
	limit, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(fmt.Sprintf("ai: field %s has the tag %s:%q; use a number", sf.Name, tag, text))
	}
	return limit
}

// snakeCase turns MaxSpeed into max_speed and HP into hp.
func snakeCase(name string) string {
	var out strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(runes[i-1]) || endsAcronym) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}
