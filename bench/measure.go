package bench

import (
	"runtime"
	"time"
)

// Timed is a run that knows which tick it has come to.
type Timed struct {
	Run
	ticks int
}

// warmUp is enough ticks for nearly every list and box that a workload needs to have been made.
const warmUp = 64

// Start sets an implementation up and warms it.
func Start(impl Impl, agents int) *Timed {
	t := &Timed{Run: impl.New(agents)}
	t.Advance(warmUp)
	return t
}

// Advance runs some ticks, and returns the time that they took without their preparation.
func (t *Timed) Advance(ticks int) (took time.Duration) {
	for range ticks {
		t.Prepare(t.ticks)
		t.ticks++
		began := time.Now()
		t.Tick()
		took += time.Since(began)
	}
	return took
}

// BytesPerAgent returns how much more heap a Guard agent takes than by hand, its
// component and donburi's record of it included.
func BytesPerAgent() float64 {
	const agents = 10_000
	heapOf := func(impl Impl) float64 {
		before := liveHeap()
		run := Start(impl, agents)
		defer runtime.KeepAlive(run)
		return liveHeap() - before
	}
	return (heapOf(Impl{New: ticked(guardGraph, 0)}) - heapOf(Impl{New: guardByHand})) / agents
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
