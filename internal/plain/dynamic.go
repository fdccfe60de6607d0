package plain

import (
	"reflect"

	"github.com/ebimiso/ebimiso/internal/jsonscan"
)

// Dynamic holds a value whose type is known only at run time. It is saved with its layout.
type Dynamic struct {
	Pointer any // to the value; a *Loose after a load; or nil
}

const dynamicLayout = "dynamic"

// LayoutAt returns the layout of what a pointer, which may be nil or a *Loose, points to.
func LayoutAt(pointer any) string {
	switch pointer := pointer.(type) {
	case nil:
		return ""
	case *Loose:
		return pointer.Layout
	}
	return Layout(reflect.TypeOf(pointer).Elem())
}

func (d *Dynamic) value() reflect.Value { return reflect.ValueOf(d.Pointer).Elem() }

func (d *Dynamic) copyFrom(src *Dynamic, reuse bool) error {
	if src.Pointer == nil {
		d.Pointer = nil
		return nil
	}
	if t := reflect.TypeOf(src.Pointer); !reuse || reflect.TypeOf(d.Pointer) != t {
		d.Pointer = reflect.New(t.Elem()).Interface()
	}
	return formOf(src.value().Type()).copy(addressOf(d.value()), addressOf(src.value()), reuse)
}

func (e *Encoder) dynamic(d *Dynamic) bool {
	layout := LayoutAt(d.Pointer)
	if layout == "" {
		return false
	}
	e.Text = append(jsonscan.AppendString(append(e.Text, '['), layout), ',')
	e.Encode(d.value())
	e.Text = append(e.Text, ']')
	return true
}

func (d *Decoder) dynamic(into *Dynamic) (fits bool) {
	if !d.r.Take('[') {
		return false
	}
	layout := string(d.r.String())
	d.r.Expect(',')
	if text := d.r.Value(); d.r.Err == nil {
		into.Pointer = d.Loose(layout, text)
	}
	return d.r.Take(']')
}
