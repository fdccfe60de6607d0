package main

import (
	"runtime"
	"slices"
	"time"
)

// In each pass the contenders take turns, so that a machine whose speed drifts slows them alike.
const (
	passes         = 5
	queriesPerPass = 40
)

func seconds(work func()) float64 {
	began := time.Now()
	work()
	return time.Since(began).Seconds()
}

// secondsEach repeats work that may be too short to time, and returns its mean.
func secondsEach(work func()) float64 {
	const enough = 0.02
	total, calls := 0.0, 0
	for ; total < enough; calls += calls + 1 {
		total += seconds(func() {
			for range calls + 1 {
				work()
			}
		})
	}
	return total / float64(calls)
}

// samples holds one figure from each pass.
type samples []float64

func (s samples) median() float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }

// over returns the median of the ratios within each pass.
func (s samples) over(yardstick samples) float64 {
	ratios := make(samples, len(s))
	for i := range s {
		ratios[i] = s[i] / yardstick[i]
	}
	return ratios.median()
}

func (s samples) mean() (mean float64) {
	for _, x := range s {
		mean += x / float64(len(s))
	}
	return mean
}

// collectedHeap returns the heap's statistics with no garbage in it.
func collectedHeap() (stats runtime.MemStats) {
	runtime.GC()
	runtime.GC() // pools are emptied by the second
	runtime.ReadMemStats(&stats)
	return stats
}
