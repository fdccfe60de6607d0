package plain

import (
	"reflect"
	"strconv"

	"github.com/ebimiso/ebimiso/internal/jsonscan"
)

// Loose is a value from a save whose Go type is not known yet.
type Loose struct {
	Layout string
	Text   []byte // valid JSON with present entities in place of ids; it is shared, and never changes
}

// Loose returns a copy of a saved value.
func (d *Decoder) Loose(layout string, text []byte) *Loose {
	if len(text) == 0 {
		text = zeroText
	}
	return &Loose{layout, appendMapped(make([]byte, 0, len(text)), text, func(id uint64, gone bool) (uint64, bool) {
		return uint64(d.Entity(id, gone)), false
	})}
}

// As returns a pointer to the value as a t, or nil if it does not fit one.
func (l *Loose) As(t reflect.Type) any {
	d := Decoder{Entity: func(id uint64, _ bool) Entity { return Entity(id) }}
	if v := reflect.New(t); Fits(l.Layout, t) && d.Read(v.Elem(), l.Layout, l.Text) == nil {
		return v.Interface()
	}
	return nil
}

func (l Loose) String() string { return string(l.Text) }

const entityOpener, goneOpener = `{"entity":`, `{"gone":`

func appendEntity(text []byte, id uint64, gone bool) []byte {
	if gone {
		text = append(text, goneOpener...)
	} else {
		text = append(text, entityOpener...)
	}
	return append(strconv.AppendUint(text, id, 10), '}')
}

// readEntity reads an entity if one is next.
func readEntity(r *jsonscan.Reader) (id uint64, gone, ok bool) {
	if gone = r.TakeText(goneOpener); !gone && !r.TakeText(entityOpener) {
		return 0, false, false
	}
	id = r.Uint()
	r.Expect('}')
	return id, gone, r.Err == nil
}

// appendMapped appends valid JSON with its entities replaced. An opener cannot lie within a string, where quotes are escaped.
func appendMapped(into, text []byte, replace func(id uint64, gone bool) (uint64, bool)) []byte {
	for at := 0; at < len(text); {
		r := jsonscan.Reader{Text: text, At: at}
		if id, gone, ok := readEntity(&r); ok && (id != 0 || gone) {
			id, gone = replace(id, gone)
			into, at = appendEntity(into, id, gone), r.At
		} else {
			into, at = append(into, text[at]), at+1
		}
	}
	return into
}
