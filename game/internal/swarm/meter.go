package swarm

import (
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/game/internal/swarm/herd"
)

// meter remembers how long the latest steps took. Nothing in the simulation reads it.
type meter struct {
	samples []sample // the oldest first
	drawing time.Duration
}

type sample struct {
	ai, world time.Duration
	paradigm  herd.Paradigm
}

const (
	history = 124 // steps in the graph
	recent  = 30  // steps behind a figure
)

func (m *meter) record(s sample) {
	if len(m.samples) == history {
		m.samples = slices.Delete(m.samples, 0, 1)
	}
	m.samples = append(m.samples, s)
}

func (m *meter) recordDrawing(took time.Duration) {
	if m.drawing == 0 {
		m.drawing = took
	}
	m.drawing += (took - m.drawing) / 8
}

// quantile returns the time that a share of the latest steps did not exceed.
func (m *meter) quantile(steps int, share float64, of func(sample) time.Duration) time.Duration {
	var times []time.Duration
	for _, s := range m.samples[max(0, len(m.samples)-steps):] {
		times = append(times, of(s))
	}
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return times[int(share*float64(len(times)-1))]
}

func aiTime(s sample) time.Duration    { return s.ai }
func worldTime(s sample) time.Duration { return s.world }

// ceiling returns a round time for the top of the graph, which lets rare spikes overflow.
func (m *meter) ceiling() time.Duration {
	needed := m.quantile(history, 0.9, aiTime) * 5 / 4
	for unit := 100 * time.Microsecond; ; unit *= 10 {
		for _, times := range [...]time.Duration{1, 2, 5} {
			if unit*times >= needed {
				return unit * times
			}
		}
	}
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
