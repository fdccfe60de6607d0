package plain

import (
	"reflect"
	"strings"
	"testing"
)

type point struct{ X, Y float64 }

type parcel struct {
	Small int8
	At    point
	Pair  [2]uint16
	Path  []point
	Name  string
	Sent  bool
}

func TestZerosAreLeftOutAndReadBack(t *testing.T) {
	for want, value := range map[string]parcel{
		`0`:                       {},
		`[-128]`:                  {Small: -128},
		`[0,[0,1.5],[0,65535]]`:   {At: point{Y: 1.5}, Pair: [2]uint16{0, 65535}},
		`[0,0,0,[]]`:              {Path: []point{}},
		`[0,0,0,[0,[2]],0,true]`:  {Path: []point{{}, {X: 2}}, Sent: true},
		`[0,0,0,0,"],[\"{",true]`: {Name: `],["{`, Sent: true},
	} {
		var e Encoder
		if e.Encode(reflect.ValueOf(&value).Elem()); string(e.Text) != want {
			t.Errorf("%+v is written as %s, not %s", value, e.Text, want)
		}
		layout := Layout(reflect.TypeFor[parcel]())
		var fresh parcel
		used := parcel{1, point{1, 1}, [2]uint16{1, 1}, []point{{1, 1}}, "old", true}
		var d Decoder
		if err := d.Read(reflect.ValueOf(&fresh).Elem(), layout, e.Text); err != nil || !reflect.DeepEqual(fresh, value) {
			t.Errorf("%s is read as %+v (%v)", want, fresh, err)
		}
		if err := d.ReadByName(reflect.ValueOf(&used).Elem(), layout, e.Text); err != nil || !reflect.DeepEqual(used, value) {
			t.Errorf("%s is read over another value as %+v (%v)", want, used, err)
		}
	}
}

func TestNumbersThatBeginAlikeStayApart(t *testing.T) {
	var numbers, got []float64
	for range 20 {
		numbers = append(numbers, 1.23456789, 1.234567891, 1.2345678, 1.23456789e-30, -1.23456789, 1, 12)
	}
	var e Encoder
	var d Decoder
	e.Encode(reflect.ValueOf(&numbers).Elem())
	if err := d.Read(reflect.ValueOf(&got).Elem(), "[]float64", e.Text); err != nil || !reflect.DeepEqual(got, numbers) {
		t.Errorf("got %v (%v)", got, err)
	}
}

func TestAValueThatDoesNotFitIsAnError(t *testing.T) {
	for text := range strings.FieldsSeq(`[128] [-129] [1.5] ["1"] [ [1, [1]] [] [0,[1,2,3]] [0,0,[1]] [0,0,[1,2,3]] [0,0,[65536,0]] [0,0,[-1,0]]
		[0,0,[18446744073709551617,0]] [0,[x]] [0,0,0,[[1],]] [0,0,0,0,"open] [0,0,0,0,0,1] [0,0,0,0,0,0,0]`) {
		var d Decoder
		for _, read := range []func(reflect.Value, string, []byte) error{d.Read, d.ReadByName} {
			var got parcel
			if read(reflect.ValueOf(&got).Elem(), Layout(reflect.TypeFor[parcel]()), []byte(text)) == nil {
				t.Errorf("%s was read as %+v", text, got)
			}
		}
	}
}
