package inspect

import (
	"cmp"
	"fmt"
	"log/slog"

	"github.com/ebimiso/ebimiso/ai"
)

// The default bounds of a [Recorder].
const (
	DefaultTicks    = 3600
	DefaultMaxBytes = 32 << 20
)

// Options configure a [Recorder]. The zero value works.
type Options struct {
	// Ticks is how far back the history goes, and MaxBytes about how much memory it may
	// take. The oldest ticks are dropped when either limit is exceeded.
	Ticks, MaxBytes int

	// Clock numbers the ticks, so that several agents' histories line up with the game's.
	// It may go down only when the game is rewound. The later history is then kept until
	// the agent ticks again from that point. By default the agent's own ticks are
	// counted, from 1.
	Clock func() int

	// Name says what to call an entity, which may have despawned. By default, its number.
	Name func(ai.Entity) string

	// Facts returns extra facts to record with each tick, such as the levels of needs.
	Facts func() []ai.Fact

	// Logger is given each entry when its tick is next read or the following
	// one begins: decisions, events and causes at Info, the rest at Debug.
	Logger *slog.Logger
}

// Recorder keeps one agent's recent history. The agent decides exactly as it would have,
// but runs slower; other agents are not affected. It follows the agent through swaps and
// reloads, and keeps its history after a despawn. After a load, it drops the history that
// came after the save.
type Recorder struct {
	options Options
	agent   *ai.Instance
	cancel  func()
	ticks   int // of the agent, when there is no Clock

	pending []step // changes that are not yet in the history
	number  int    // of the tick that they belong to
	history history
	capture capture
	journal journal
	checked uint64 // the number of the last moment that Hit has seen

	followed *ai.Instance // the latest, even if recording has stopped
	serial   uint64       // of the agent that the history ends with
	arrival  *arrival     // nil unless the agent has yet to be squared with the history
	rewound  bool         // the game has been rewound since the agent last ticked
}

// Record starts to record an agent. It panics for negative bounds.
func Record(agent *ai.Instance, options Options) *Recorder {
	r := newRecorder(options)
	r.Follow(agent)
	return r
}

func newRecorder(options Options) *Recorder {
	if options.Ticks < 0 || options.MaxBytes < 0 {
		panic(fmt.Sprintf("inspect: Ticks is %d and MaxBytes is %d; use more than zero, or zero for the defaults", options.Ticks, options.MaxBytes))
	}
	if options.Name == nil {
		options.Name = entityNumber
	}
	r := &Recorder{options: options}
	r.history.maxTicks, r.history.maxBytes = cmp.Or(options.Ticks, DefaultTicks), cmp.Or(options.MaxBytes, DefaultMaxBytes)
	r.history.shape = newShape(nil)
	return r
}

// Follow continues the same history with another instance, such as the same agent in a
// world that was loaded again. Follow(nil) is the same as [Recorder.Stop].
func (r *Recorder) Follow(agent *ai.Instance) {
	if r.agent != nil {
		if r.arrival == nil {
			r.Flush()
		}
		r.cancel()
	}
	if r.agent = agent; agent != nil {
		r.cancel = agent.Watch(r.hear)
		r.arrive(agent != r.followed)
		r.followed = agent
		r.Flush()
	}
}

// Stop ends the recording, so that the agent runs at full speed again. The history stays.
func (r *Recorder) Stop() { r.Follow(nil) }

// Flush brings the history up to the present. Every method that reads the history calls
// it automatically.
func (r *Recorder) Flush() {
	if r.agent == nil {
		return
	}
	now := r.now()
	if r.arrival != nil {
		if r.standsInThePast() {
			return
		}
		r.land()
	}
	if len(r.pending) > 0 && r.number != now {
		r.settle(false)
	}
	if r.number = now; !r.inThePast() {
		r.settle(true)
	}
}

func (r *Recorder) now() int {
	if r.options.Clock != nil {
		return r.options.Clock()
	}
	return r.ticks
}

// hear only takes note. Nothing says when a tick has ended, so it is put into
// the history when the next begins or someone reads.
func (r *Recorder) hear(change ai.Change) {
	if change.Type == ai.Restored {
		if n := len(r.pending); n > 0 && r.pending[n-1].Time != change.Time {
			r.pending = r.pending[:0] // the agent can no longer be asked how they left it
		}
		r.arrive(true)
		return
	}
	if r.arrival != nil {
		r.land()
	}
	begins := change.Type == ai.Ticked
	if len(r.pending) > 0 && (begins || r.number != r.now() || r.overfull()) {
		r.settle(false)
	}
	if begins && r.history.shape.graph() != r.agent.Graph() {
		r.number = r.now()
		r.settle(false)
	}
	if begins {
		r.ticks, r.rewound = r.ticks+1, false
	}
	r.number = r.now()
	s := step{Change: change}
	if change.Entity != 0 {
		s.subject = r.options.Name(change.Entity)
	}
	r.pending = append(r.pending, s)
}

// overfull bounds the changes that wait, for an agent that gets orders but no ticks.
func (r *Recorder) overfull() bool {
	const always = 1 << 12 // so that a small bound does not split an ordinary tick
	return len(r.pending) >= always && len(r.pending)*sizeOf[step]() >= r.history.maxBytes/2
}

// settle adds the pending changes, and the agent's state, to the history.
// Unless the moment is present, the agent's clock has already gone on.
func (r *Recorder) settle(present bool) {
	r.cut(r.history.after(r.number))
	m := moment{turn: r.ticks, tick: r.number, time: r.agent.Now()}
	if !present && len(r.pending) > 0 {
		m.time = r.pending[len(r.pending)-1].Time
	} else if last := r.history.last(); !present && last != nil {
		m.time = last.time
	}
	shape, states := r.capture.run(r, &m)
	clear(r.pending)
	r.pending = r.pending[:0]
	r.history.add(m, shape, states)
	if logger := r.options.Logger; logger != nil && len(m.entries) > 0 {
		name := r.options.Name(r.agent.Entity())
		for i := range m.entries {
			m.entries[i].log(logger, name)
		}
	}
}

// Range returns the numbers of the oldest and the latest tick in the history.
func (r *Recorder) Range() (first, last int) {
	r.Flush()
	if moments := r.history.moments; len(moments) > 0 {
		return moments[0].tick, moments[len(moments)-1].tick
	}
	return 0, 0
}

// View returns the agent as it is now, or as it last was.
func (r *Recorder) View() *View {
	if r.Flush(); r.agent != nil && r.arrival != nil {
		return r.rewoundView()
	}
	return r.history.view(len(r.history.moments) - 1)
}

// At returns the agent as it was after a tick, or nil if the history does not have that tick.
func (r *Recorder) At(tick int) *View {
	r.Flush()
	return r.history.at(tick)
}

// Entries returns what the agent did from one tick to another, both included.
func (r *Recorder) Entries(from, to int) (entries []Entry) {
	r.Flush()
	moments := r.history.moments[:r.history.after(to)]
	first := len(moments)
	for first > 0 && moments[first-1].tick >= from {
		first--
	}
	for i := range moments[first:] {
		entries = append(entries, moments[first+i].entries...)
	}
	return entries
}

// Rewind forgets all that came after a tick, for a game that has gone back to it.
func (r *Recorder) Rewind(tick int) {
	if len(r.pending) > 0 {
		r.settle(false)
	}
	r.cut(r.history.after(tick))
	r.ticks, r.rewound = min(r.ticks, tick), true
	if r.arrival != nil {
		r.arrival.tick = tick
	}
	r.number = r.now()
}
