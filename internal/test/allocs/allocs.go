// Package allocs counts allocations for tests.
package allocs

import "testing"

// Steady returns how many allocations a call of f makes once it is warm. The count is of
// the whole process, in which Go's runtime allocates now and then, so it takes the least of three tries.
func Steady(f func()) float64 {
	least := testing.AllocsPerRun(1, f)
	for try := 1; try < 3 && least > 0; try++ {
		least = min(least, testing.AllocsPerRun(1, f))
	}
	return least
}
