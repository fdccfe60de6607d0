package plain

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var layouts sync.Map // reflect.Type to string

// Layout describes what a save holds of a t, as in "{target:entity,path:[]float64}".
// Types with one layout read each other's values; see [Fits] for the others. It is "" if nothing is saved.
func Layout(t reflect.Type) string {
	layout, ok := layouts.Load(t)
	if !ok {
		layout, _ = layouts.LoadOrStore(t, describe(t, nil))
	}
	return layout.(string)
}

func describe(t reflect.Type, open []reflect.Type) string {
	if i := slices.Index(open, t); i >= 0 {
		return "^" + strconv.Itoa(len(open)-i)
	}
	open = append(open, t)
	switch factsOf(t).class {
	case scalar:
		return t.Kind().String()
	case entity:
		return "entity"
	case dynamic:
		return dynamicLayout
	case coded:
		return "bytes"
	case list:
		element := describe(t.Elem(), open)
		if t.Kind() == reflect.Slice {
			return "[]" + element
		} else if element != "" {
			return "[" + strconv.Itoa(t.Len()) + "]" + element
		}
	case record:
		var fields []string
		for field := range t.Fields() {
			if layout := describe(field.Type, open); layout != "" && field.Name != "_" {
				fields = append(fields, field.Name+":"+layout)
			}
		}
		if len(fields) > 0 {
			return VersionPrefix(Version(t)) + "{" + strings.Join(fields, ",") + "}"
		}
	}
	return ""
}

var fieldLists sync.Map // reflect.Type to []int

// savedFields returns the indices of a struct's fields that are in its layout.
func savedFields(t reflect.Type) []int {
	if known, ok := fieldLists.Load(t); ok {
		return known.([]int)
	}
	var saved []int
	for i := range t.NumField() {
		if field := t.Field(i); field.Name != "_" && Layout(field.Type) != "" {
			saved = append(saved, i)
		}
	}
	fieldLists.Store(t, saved)
	return saved
}
