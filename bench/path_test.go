package bench

import "testing"

func BenchmarkPath(b *testing.B) { benchmarkAlone(b, Paths) }

func TestPathsCrossTheRoomsWithoutAllocating(t *testing.T) {
	const fewestRooms = 2*mapSide/roomSide - 1
	for _, impl := range Paths.Impls {
		run := impl.New(1)
		if allocations := testing.AllocsPerRun(2, run.Tick); allocations != 0 {
			t.Errorf("%s: %v allocations", impl.Name, allocations)
		}
		if got := run.Checksum(); got != fewestRooms {
			t.Errorf("%s: the way passes through %d rooms, want %d", impl.Name, got, fewestRooms)
		}
	}
}
