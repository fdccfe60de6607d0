package game

import (
	"bytes"
	"math"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/game/internal/sim"
)

const (
	historyTicks = 60 * sim.TicksPerSecond
	historyBytes = 96 << 20

	// cheapSave is how long a save may take and still be made in every tick.
	cheapSave = 3 * time.Millisecond
)

// A moment is a scene's save at one of the inspector's ticks.
type moment struct {
	tick  int
	state []byte
}

// history holds the recent past of a scene, to rewind to. Which moments it has
// depends on the machine's speed; what happens in the scene does not.
type history struct {
	moments []moment // oldest first
	bytes   int
	took    time.Duration // the latest save
	gap     int           // ticks from one moment to the next
}

func (h *history) search(tick int) (index int, found bool) {
	return slices.BinarySearchFunc(h.moments, tick, func(m moment, tick int) int { return m.tick - tick })
}

func (h *history) has(tick int) bool {
	_, found := h.search(tick)
	return found
}

// due reports whether play can afford another save.
func (h *history) due(tick int) bool {
	return len(h.moments) == 0 || tick >= h.moments[len(h.moments)-1].tick+h.gap
}

// nearest returns the last moment up to a tick, or else the first. There must be one.
func (h *history) nearest(tick int) moment {
	after, _ := h.search(tick + 1)
	return h.moments[max(0, after-1)]
}

// from returns the first moment at or after a tick, or else the last. There must be one.
func (h *history) from(tick int) moment {
	at, _ := h.search(tick)
	return h.moments[min(at, len(h.moments)-1)]
}

// tickOf returns the tick at which the scene had a state.
func (h *history) tickOf(state []byte) (tick int, ok bool) {
	for _, m := range slices.Backward(h.moments) {
		if bytes.Equal(m.state, state) {
			return m.tick, true
		}
	}
	return 0, false
}

// forgetFrom drops the moment at a tick, and all after it.
func (h *history) forgetFrom(tick int) {
	from, _ := h.search(tick)
	h.drop(from, len(h.moments))
}

func (h *history) drop(from, to int) {
	for _, m := range h.moments[from:to] {
		h.bytes -= len(m.state)
	}
	h.moments = slices.Delete(h.moments, from, to)
}

// add puts in a moment for a tick that has none, given how long it took to save.
func (h *history) add(m moment, took time.Duration) {
	at, _ := h.search(m.tick)
	h.moments, h.bytes = slices.Insert(h.moments, at, m), h.bytes+len(m.state)
	h.pace(took)
	// One moment from before the window stays, to stand for its first ticks.
	inWindow, _ := h.search(m.tick - historyTicks + 1)
	h.drop(0, max(0, inWindow-1))
	for h.bytes > historyBytes && len(h.moments) > 2 {
		i := h.leastMissed()
		h.drop(i, i+1)
	}
}

// pace widens the gap with the square of a save's cost, so that the slower
// saves are, the less of the time they take. One slow save is put down to a busy machine.
func (h *history) pace(took time.Duration) {
	cost := float64(min(took, max(h.took, took/4))) / float64(cheapSave)
	h.took, h.gap = took, int(math.Ceil(min(max(cost*cost, 1), historyTicks)))
}

// leastMissed returns the moment, neither the first nor the last, that would leave the smallest hole for its age.
func (h *history) leastMissed() (index int) {
	last := len(h.moments) - 1
	least := math.Inf(1)
	for i := 1; i < last; i++ {
		hole, age := h.moments[i+1].tick-h.moments[i-1].tick, h.moments[last].tick-h.moments[i].tick
		if missed := float64(hole) / float64(age); missed < least {
			index, least = i, missed
		}
	}
	return index
}
