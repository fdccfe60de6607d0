package plain

import (
	"reflect"
	"strings"
	"testing"
)

type sample struct {
	_     VersionMark `version:"2"`
	Name  string
	Grid  [2][2]float32
	Later []sample
}

func FuzzReadNeverPanics(f *testing.F) {
	f.Add(Layout(reflect.TypeFor[sample]()), `["a",[[1,2],[3,4]],[["b",[[0,0],[0,0]],null]]]`)
	f.Add("{Grid:[2][2]int8,Later:[]{Later:^2}}", `[[[1,2],[3]],[[[]]]]`)
	for _, layout := range []string{"", "^1", "{Later:^1}", "v", "v0{a:int}", "{", "[", "[99999999999999999999]int", "{Name}", strings.Repeat("[]", 5000)} {
		f.Add(layout, "[[]]")
	}
	f.Fuzz(func(t *testing.T, layout, text string) {
		var got sample
		var d Decoder
		if err := d.Read(reflect.ValueOf(&got).Elem(), layout, []byte(text)); err == nil && parseLayout(layout) == nil {
			t.Errorf("%q was read, though it is no layout", layout)
		}
		Fits(layout, reflect.TypeFor[sample]())
	})
}
