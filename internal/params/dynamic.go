package params

import "reflect"

// Dynamic, embedded in a part, holds parameters whose struct was made at run time.
type Dynamic struct {
	Values reflect.Value // an addressable struct with a tag on each field
}

func (d Dynamic) dynamic() reflect.Value { return d.Values }

// ValueOf returns a type that ValueElem and OperandIn take for ai.Value of elem.
func ValueOf(elem reflect.Type) reflect.Type {
	return reflect.StructOf([]reflect.StructField{
		{Name: "Of", Type: reflect.ArrayOf(0, reflect.PointerTo(elem))},
		{Name: "Operand", Type: operandType},
	})
}
