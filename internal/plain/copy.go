package plain

import (
	"fmt"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Copy sets dst to a copy of src that shares no memory with it, transient
// values aside. Both must be addressable. Only a codec can make it fail.
func Copy(dst, src reflect.Value) error { return copyValue(dst, src, false) }

// CopyInPlace is Copy that reuses dst's slices, which nothing else may share.
func CopyInPlace(dst, src reflect.Value) error { return copyValue(dst, src, true) }

func copyValue(dst, src reflect.Value, reuse bool) error {
	f := factsOf(src.Type())
	switch {
	case f.flat || f.class == scalar || f.class == transient || f.class == loose:
		dst.Set(src)
	case f.class == coded:
		data, present, err := marshal(src)
		if err != nil {
			return err
		}
		return unmarshal(dst, data, present)
	case f.class == list:
		return copyList(dst, src, reuse)
	default:
		for i := range src.NumField() {
			if err := copyValue(raw.Field(dst, i), raw.Field(src, i), reuse); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyList(dst, src reflect.Value, reuse bool) error {
	if src.Kind() == reflect.Slice {
		if src.IsNil() {
			dst.SetZero()
			return nil
		}
		if reuse && !dst.IsNil() && dst.Cap() >= src.Len() {
			dst.SetLen(src.Len())
		} else {
			dst.Set(reflect.MakeSlice(src.Type(), src.Len(), src.Len()))
		}
	}
	if Flat(src.Type().Elem()) {
		reflect.Copy(dst, src)
		return nil
	}
	for i := range src.Len() {
		if err := copyValue(dst.Index(i), src.Index(i), reuse); err != nil {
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
