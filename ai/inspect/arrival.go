package inspect

import (
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// This file squares the history with an agent that was rewound, loaded or not recorded for a while.

// arrival is where such an agent has turned up. Nothing is recorded or forgotten while it
// stands still in the history's past, since the game may yet go forward again.
type arrival struct {
	tick     int
	time     time.Duration
	read     bool  // tick is what the clock said at a reading, by when the game has set it
	replaced bool  // its state is not the one that was recorded last
	stranger bool  // it is another agent altogether
	view     *View // once it is needed
}

func (r *Recorder) arrive(replaced bool) {
	if r.arrival == nil {
		r.arrival = &arrival{}
	}
	a := r.arrival
	a.tick, a.time, a.read, a.view = r.now(), r.agent.Now(), false, nil
	a.replaced, a.stranger = a.replaced || replaced, r.agent.Serial() != r.serial
}

// inThePast reports whether the game's clock is before the history's end.
func (r *Recorder) inThePast() bool {
	last := r.history.last()
	return last != nil && r.now() < last.tick
}

// standsInThePast reports whether the game has been rewound, and has not played on.
func (r *Recorder) standsInThePast() bool {
	a := r.arrival
	if r.agent.Now() != a.time || a.read && r.now() > a.tick {
		return false
	}
	a.tick, a.read = r.now(), true
	r.rewound = r.rewound || r.inThePast()
	return r.inThePast()
}

// rewoundView returns the agent as the history has it at the game's tick or, if it has not, as it looks.
func (r *Recorder) rewoundView() *View {
	a := r.arrival
	if a.view == nil {
		a.view = r.look()
		if n := r.history.momentsBefore(r.history.after(a.tick), a.view); n > 0 && r.history.moments[n-1].time == a.time {
			a.view = r.history.view(n - 1)
		}
	}
	return a.view
}

// land drops the history that the arrival has undone, and forgets the causes and scores that may no longer hold.
func (r *Recorder) land() {
	if len(r.pending) > 0 {
		r.settle(false)
	}
	a, last := r.arrival, r.history.last()
	rewound := r.rewound || last != nil && a.tick < last.tick
	r.arrival, r.rewound, r.serial = nil, false, r.agent.Serial()
	r.cut(r.history.after(a.tick))
	if last = r.history.last(); last == nil {
		return
	}
	present := r.look()
	present.Time = a.time // its next tick may have begun
	shared := r.history.momentsBefore(len(r.history.moments), present)
	gap := ai.Change{Type: ai.Restored, Time: a.time}
	switch {
	case a.stranger:
	case (rewound || !a.replaced) && shared > 0 && r.history.moments[shared-1].tick == last.tick && last.time == a.time:
		r.cut(shared)
		return
	case (rewound || !a.replaced) && a.time > last.time: // it went on unrecorded
	default:
		r.cut(shared)
		gap.Text = "the game was loaded, so how the agent came to its state is not known"
	}
	r.pending, r.number = append(r.pending, step{Change: gap}), a.tick
}

// momentsBefore returns how many of the first n moments led up to an agent
// that was loaded: none, unless they have it as it was at its time.
func (h *history) momentsBefore(n int, loaded *View) int {
	if n == 0 || h.moments[n-1].time < loaded.Time {
		return 0
	}
	for n > 0 && h.moments[n-1].time > loaded.Time {
		n--
	}
	for last := n - 1; n > 0 && h.moments[n-1].time == h.moments[last].time; n-- {
		if agree(h.view(n-1), loaded) {
			return n
		}
	}
	return 0
}

// agree reports whether two views have the same nodes running, and the same keys.
func agree(a, b *View) bool {
	return a.Graph == b.Graph && slices.Equal(a.Keys, b.Keys) && slices.Equal(a.livePaths(), b.livePaths())
}

func (v *View) livePaths() (paths []string) {
	for i := range v.States {
		if v.States[i].Live() {
			paths = append(paths, v.Outline[i].Path)
		}
	}
	return paths
}

// look returns the agent as it is, with nothing from the history.
func (r *Recorder) look() *View {
	options := r.options
	options.Logger, options.Clock = nil, r.now
	return Look(r.agent, options)
}

// cut keeps the first n moments.
func (r *Recorder) cut(n int) {
	if n < len(r.history.moments) {
		r.history.cut(n)
		r.journal = journal{}
	}
}
