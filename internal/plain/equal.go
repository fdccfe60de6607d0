package plain

import (
	"bytes"
	"cmp"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Equal reports whether two addressable values of one type hold the same data.
// NaN equals NaN, an empty slice equals a nil one, and transient values are left
// out. Only a type with its own codec makes it allocate.
func Equal(a, b reflect.Value) bool { return formOf(a.Type()).equal(addressOf(a), addressOf(b)) }

func (f *form) equal(a, b raw.Pointer) bool {
	switch f.class {
	case scalar, entity:
		x, y := f.at(a), f.at(b)
		if x.CanFloat() {
			return cmp.Compare(x.Float(), y.Float()) == 0
		}
		return x.Equal(y)
	case list:
		return f.equalLists(a, b)
	case record:
		for _, field := range f.saved {
			if !field.equal(raw.Offset(a, field.offset), raw.Offset(b, field.offset)) {
				return false
			}
		}
		return true
	case coded:
		x, hasX, errX := marshal(f.at(a))
		y, hasY, errY := marshal(f.at(b))
		return errX == nil && errY == nil && hasX == hasY && bytes.Equal(x, y)
	case transient:
		return true
	}
	return reflect.DeepEqual(f.at(a).Interface(), f.at(b).Interface())
}

func (f *form) equalLists(a, b raw.Pointer) bool {
	x, count := f.items(a)
	y, other := f.items(b)
	if count != other {
		return false
	}
	for i := range count {
		if !f.item.equal(raw.Item(x, i, f.item.size), raw.Item(y, i, f.item.size)) {
			return false
		}
	}
	return true
}
