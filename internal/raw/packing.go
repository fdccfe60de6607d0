package raw

import (
	"reflect"
	"unsafe"
)

// Packed is the bytes of a small value, but for its string.
type Packed [32]byte

// Packing splits the values of one type into a Packed and a string, which can be copied with no allocation.
type Packing struct {
	size       uintptr
	text, rest uintptr // the offsets of the string and of what follows it; both are size if there is none
}

// PackingOf reports false if t is too large, or holds any pointer besides one string.
func PackingOf(t reflect.Type) (Packing, bool) {
	p := Packing{t.Size(), t.Size(), t.Size()}
	ok := p.admit(t, 0)
	return p, ok && p.size-(p.rest-p.text) <= uintptr(len(Packed{}))
}

func (p *Packing) admit(t reflect.Type, offset uintptr) bool {
	switch t.Kind() {
	case reflect.String:
		first := p.text == p.rest
		p.text, p.rest = offset, offset+t.Size()
		return first
	case reflect.Struct:
		for field := range t.Fields() {
			if !p.admit(field.Type, offset+field.Offset) {
				return false
			}
		}
		return true
	default:
		return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Complex128
	}
}

// Pack splits the value at from.
func (p *Packing) Pack(from Pointer) (packed Packed, text string) {
	bytes := Memory(from, p.size)
	copy(packed[:], bytes[:p.text])
	copy(packed[p.text:], bytes[p.rest:])
	if p.text != p.rest {
		text = *(*string)(unsafe.Add(from, p.text))
	}
	return packed, text
}

// Unpack undoes Pack, into the value at to.
func (p *Packing) Unpack(to Pointer, packed *Packed, text string) {
	bytes := Memory(to, p.size)
	copy(bytes[:p.text], packed[:])
	copy(bytes[p.rest:], packed[p.text:])
	if p.text != p.rest {
		*(*string)(unsafe.Add(to, p.text)) = text
	}
}
