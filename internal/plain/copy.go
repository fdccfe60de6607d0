package plain

import (
	"fmt"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Copy sets dst to a copy of src that shares no memory with it, transient
// values aside. Both must be addressable. Only a codec can make it fail.
func Copy(dst, src reflect.Value) error {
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
		return copyList(dst, src)
	default:
		for i := range src.NumField() {
			if err := Copy(raw.Field(dst, i), raw.Field(src, i)); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyList(dst, src reflect.Value) error {
	if src.Kind() == reflect.Slice {
		if src.IsNil() {
			dst.SetZero()
			return nil
		}
		dst.Set(reflect.MakeSlice(src.Type(), src.Len(), src.Len()))
	}
	if Flat(src.Type().Elem()) {
		reflect.Copy(dst, src)
		return nil
	}
	for i := range src.Len() {
		if err := Copy(dst.Index(i), src.Index(i)); err != nil {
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
