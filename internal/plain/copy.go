package plain

import (
	"fmt"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Copy sets dst to a copy of src that shares no memory with it, transient
// values aside. Both must be addressable. Only a codec can make it fail.
func Copy(dst, src reflect.Value) error {
	return formOf(src.Type()).copy(addressOf(dst), addressOf(src), false)
}

// CopyInPlace is Copy that reuses dst's slices, which nothing else may share.
func CopyInPlace(dst, src reflect.Value) error {
	return formOf(src.Type()).copy(addressOf(dst), addressOf(src), true)
}

func (f *form) copy(dst, src raw.Pointer, reuse bool) error {
	switch {
	case f.flat:
		copy(raw.Memory(dst, f.size), raw.Memory(src, f.size))
	case f.kind == reflect.String:
		*raw.As[string](dst) = *raw.As[string](src)
	case f.class == coded:
		data, present, err := marshal(f.at(src))
		if err != nil {
			return err
		}
		return unmarshal(f.at(dst), data, present)
	case f.class == dynamic:
		return raw.As[Dynamic](dst).copyFrom(raw.As[Dynamic](src), reuse)
	case f.class == list:
		return f.copyList(dst, src, reuse)
	case f.class == record:
		for _, piece := range f.pieces {
			to, from := raw.Offset(dst, piece.offset), raw.Offset(src, piece.offset)
			if piece.form == nil {
				copy(raw.Memory(to, uintptr(piece.span)), raw.Memory(from, uintptr(piece.span)))
			} else if err := piece.copy(to, from, reuse); err != nil {
				return err
			}
		}
	default:
		f.at(dst).Set(f.at(src))
	}
	return nil
}

func (f *form) copyList(dst, src raw.Pointer, reuse bool) error {
	from, count := f.items(src)
	switch {
	case f.kind == reflect.Array:
	case *raw.Slice(src) == nil:
		*raw.Slice(dst) = nil
	case reuse && *raw.Slice(dst) != nil && cap(*raw.Slice(dst)) >= count:
		*raw.Slice(dst) = (*raw.Slice(dst))[:count]
	default:
		f.makeSlice(dst, count)
	}
	to, _ := f.items(dst)
	if size := uintptr(count) * f.item.size; f.item.flat {
		copy(raw.Memory(to, size), raw.Memory(from, size))
		return nil
	}
	for i := range count {
		if err := f.item.copy(raw.Item(to, i, f.item.size), raw.Item(from, i, f.item.size), reuse); err != nil {
			return err
		}
	}
	return nil
}

// marshal runs v's codec. A nil pointer is not present.
func marshal(v reflect.Value) (data []byte, present bool, err error) {
	if v.Kind() != reflect.Pointer {
		v = v.Addr()
	} else if v.IsNil() {
		return nil, false, nil
	}
	if data, err = v.Interface().(codec).MarshalBinary(); err != nil {
		return nil, false, fmt.Errorf("%s: %w", v.Type(), err)
	}
	return data, true, nil
}

func unmarshal(v reflect.Value, data []byte, present bool) error {
	v.SetZero()
	if !present {
		return nil
	}
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
	} else {
		v = v.Addr()
	}
	if err := v.Interface().(codec).UnmarshalBinary(data); err != nil {
		return fmt.Errorf("%s: %w", v.Type(), err)
	}
	return nil
}
