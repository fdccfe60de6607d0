package game

import (
	"crypto/sha256"
	"math"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/game/internal/sim"
)

const (
	historyTicks = 60 * sim.TicksPerSecond
	historyBytes = 96 << 20
	// fewestMoments are kept whatever their size.
	fewestMoments = 5

	// cheapSnapshot is how long a snapshot may take and still be made in every tick.
	cheapSnapshot = 3 * time.Millisecond
)

// A moment is a scene's snapshot at one of the inspector's ticks.
type moment struct {
	tick  int
	state sim.Snapshot
	save  digest // zero unless the player saved the scene in that state
}

// A digest stands for a save.
type digest [sha256.Size]byte

// history holds the recent past of a scene, to rewind to. Which moments it has
// depends on the machine's speed; what happens in the scene does not.
type history struct {
	moments []moment // oldest first
	bytes   int
	spare   sim.Snapshot  // the last that was dropped, for the next to reuse
	took    time.Duration // the latest snapshot
	gap     int           // ticks from one moment to the next
}

func (h *history) search(tick int) (index int, found bool) {
	return slices.BinarySearchFunc(h.moments, tick, func(m moment, tick int) int { return m.tick - tick })
}

func (h *history) has(tick int) bool {
	_, found := h.search(tick)
	return found
}

// due reports whether play can afford another snapshot.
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

// noteSave keeps the digest of the save of a tick's moment, if there is one.
func (h *history) noteSave(tick int, save digest) {
	if at, found := h.search(tick); found {
		h.moments[at].save = save
	}
}

// tickOf returns the tick at which the scene gave a save.
func (h *history) tickOf(save digest) (tick int, ok bool) {
	for _, m := range slices.Backward(h.moments) {
		if m.save == save {
			return m.tick, true
		}
	}
	return 0, false
}

// forget drops the moment at a tick, if there is one.
func (h *history) forget(tick int) {
	if at, found := h.search(tick); found {
		h.drop(at, at+1)
	}
}

// forgetFrom drops the moment at a tick, and all after it.
func (h *history) forgetFrom(tick int) {
	from, _ := h.search(tick)
	h.drop(from, len(h.moments))
}

func (h *history) drop(from, to int) {
	for _, m := range h.moments[from:to] {
		h.bytes, h.spare = h.bytes-m.state.Size(), m.state
	}
	h.moments = slices.Delete(h.moments, from, to)
}

// add puts in a moment for a tick that has none, given how long its snapshot took.
func (h *history) add(m moment, took time.Duration) {
	at, _ := h.search(m.tick)
	h.moments, h.bytes = slices.Insert(h.moments, at, m), h.bytes+m.state.Size()
	h.pace(took)
	// One moment from before the window stays, to stand for its first ticks.
	inWindow, _ := h.search(m.tick - historyTicks + 1)
	h.drop(0, max(0, inWindow-1))
	for h.bytes > historyBytes && len(h.moments) > fewestMoments {
		i := h.leastMissed()
		h.drop(i, i+1)
	}
}

// pace widens the gap with the square of a snapshot's cost, so that the slower
// snapshots are, the less of the time they take. One slow one is put down to a busy machine.
func (h *history) pace(took time.Duration) {
	cost := float64(min(took, max(h.took, took/4))) / float64(cheapSnapshot)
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
