package plain

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Decode sets the zero, addressable v from a tree.
func Decode(v reflect.Value, tree any) error {
	items, isList := tree.([]any)
	switch factsOf(v.Type()).class {
	case scalar:
		if decodeScalar(v, tree) {
			return nil
		}
	case entity:
		if e, ok := tree.(Entity); ok {
			v.SetUint(uint64(e))
			return nil
		}
	case coded:
		if data, ok := decodeBytes(tree); ok || tree == nil {
			return unmarshal(v, data, ok)
		}
	case list:
		if v.Kind() == reflect.Slice && isList {
			v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		}
		if len(items) == v.Len() && (isList || tree == nil) {
			return decodeAll(items, v.Index)
		}
	case record:
		if fields := savedFields(v.Type()); isList && len(items) == len(fields) {
			return decodeAll(items, func(i int) reflect.Value { return raw.Field(v, fields[i]) })
		}
	case transient:
		return nil
	}
	return fmt.Errorf("%.60s is no %s", Loose{Tree: tree}, Layout(v.Type()))
}

func decodeAll(items []any, into func(int) reflect.Value) error {
	for i, item := range items {
		if err := Decode(into(i), item); err != nil {
			return err
		}
	}
	return nil
}

func decodeScalar(v reflect.Value, tree any) bool {
	number, _ := tree.(json.Number)
	text, isText := tree.(string)
	switch {
	case v.CanInt():
		n, err := strconv.ParseInt(string(number), 10, v.Type().Bits())
		v.SetInt(n)
		return err == nil
	case v.CanUint():
		n, err := strconv.ParseUint(string(number), 10, v.Type().Bits())
		v.SetUint(n)
		return err == nil
	case v.CanFloat():
		x, err := strconv.ParseFloat(string(number)+text, v.Type().Bits())
		v.SetFloat(x)
		return err == nil
	case v.Kind() == reflect.Bool:
		b, ok := tree.(bool)
		v.SetBool(b)
		return ok
	case isText:
		v.SetString(text)
		return true
	}
	object, _ := tree.(map[string]any)
	data, ok := decodeBytes(object["bytes"])
	v.SetString(string(data))
	return ok
}

func decodeBytes(tree any) ([]byte, bool) {
	text, ok := tree.(string)
	data, err := base64.StdEncoding.DecodeString(text)
	return data, ok && err == nil
}
