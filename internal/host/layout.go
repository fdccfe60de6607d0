package host

import "unsafe"

// Agent.shape casts a row's table to the shape around it. This does not compile unless the table comes first.
var _ [0]struct{} = [unsafe.Offsetof(shape{}.Table)]struct{}{}
