package ai

import (
	"unsafe"

	"github.com/ebimiso/ebimiso/internal/table"
)

// table.Of casts an Instance to its row. These do not compile unless that is its first field.
var (
	_ [0]struct{} = [unsafe.Offsetof(Instance{}.row)]struct{}{}
	_ *table.Row  = &new(Instance).row
)
