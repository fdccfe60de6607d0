package main

import (
	"math"
	"runtime"
	"slices"

	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

const (
	runs        = 3
	targetRatio = 15
)

// load is a game that can be set up at any size. It must play alike each time.
type load struct {
	name         string
	size, frames int
	setUp        func(size int) (frame func())
}

// timing is what the frames of a load cost, from the very first.
type timing struct {
	frames measure.Samples // each frame's least time, in seconds
	bytes  float64         // allocated in a frame, over the second half of a run
}

func (t timing) mean() float64  { return t.frames.Mean() }
func (t timing) worst() float64 { return slices.Max(t.frames) }

// play runs the load once at a size, and keeps in t the times that are the least so far.
func (l load) play(size int, t *timing) {
	if t.frames == nil {
		t.frames = slices.Repeat(measure.Samples{math.Inf(1)}, l.frames)
	}
	frame := l.setUp(size)
	runtime.GC()
	var halfway, end runtime.MemStats
	for i := range t.frames {
		if i == l.frames/2 {
			runtime.ReadMemStats(&halfway)
		}
		t.frames[i] = min(t.frames[i], measure.Seconds(frame))
	}
	runtime.ReadMemStats(&end)
	t.bytes = float64(end.TotalAlloc-halfway.TotalAlloc) / float64(l.frames-l.frames/2)
}

// time measures the load at its size.
func (l load) time() (t timing) {
	for range runs {
		l.play(l.size, &t)
	}
	return t
}

// grow measures the load at its size and at ten times that. The two take turns,
// so that a machine whose speed drifts slows them alike.
func (l load) grow() (small, large timing) {
	for range runs {
		l.play(l.size, &small)
		l.play(10*l.size, &large)
	}
	return small, large
}

// reportGrowth prints a table of loads, and holds their ratios to the target.
func reportGrowth(r *measure.Report, caption string, loads ...load) {
	r.Table(caption, "Row", "Size", "Mean, ms", "At ten times", "Ratio", "Worst, ms", "At ten times", "Ratio")
	for _, l := range loads {
		if !r.Wants(l.name) {
			continue
		}
		small, large := l.grow()
		mean, worst := large.mean()/small.mean(), large.worst()/small.worst()
		r.Row(l.name, l.size, small.mean()*1e3, large.mean()*1e3, mean, small.worst()*1e3, large.worst()*1e3, worst)
		r.AtMost(l.name+", ratio of the mean frame", mean, targetRatio, measure.NoAim)
		r.AtMost(l.name+", ratio of the worst frame", worst, targetRatio, measure.NoAim)
	}
}
