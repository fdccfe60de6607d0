package measure

import (
	"runtime"
	"slices"
	"time"
)

// Seconds times one call.
func Seconds(work func()) float64 {
	began := time.Now()
	work()
	return time.Since(began).Seconds()
}

// SecondsEach repeats work that may be too short to time, and returns its mean.
func SecondsEach(work func()) float64 {
	const enough = 0.02
	total, calls := 0.0, 0
	for ; total < enough; calls += calls + 1 {
		total += Seconds(func() {
			for range calls + 1 {
				work()
			}
		})
	}
	return total / float64(calls)
}

// Samples holds one figure from each pass.
type Samples []float64

// Median returns the middle figure.
func (s Samples) Median() float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }

// Over returns the median of the ratios within each pass.
func (s Samples) Over(yardstick Samples) float64 {
	ratios := make(Samples, len(s))
	for i := range s {
		ratios[i] = s[i] / yardstick[i]
	}
	return ratios.Median()
}

// Mean returns the average.
func (s Samples) Mean() (mean float64) {
	for _, x := range s {
		mean += x / float64(len(s))
	}
	return mean
}

// CollectedHeap returns the heap's statistics with no garbage in it.
func CollectedHeap() (stats runtime.MemStats) {
	runtime.GC()
	runtime.GC() // pools are emptied by the second
	runtime.ReadMemStats(&stats)
	return stats
}
