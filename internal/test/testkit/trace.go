package testkit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Hook is which of a leaf's functions was called.
type Hook string

// The hooks. A stateful perception's Init, Test and Reset count as Start, Update and Stop.
const (
	Start   Hook = "start"
	Update  Hook = "update"
	Stop    Hook = "stop"
	Pause   Hook = "pause"
	Unpause Hook = "unpause"
	Call    Hook = "call" // of a leaf that has no hooks
)

// Entry is one call of a leaf. It holds no entity, so it is the same in any world.
type Entry struct {
	Serial uint64
	Time   time.Duration // on the agent's clock
	Leaf   string
	Hook   Hook
	After  Hook          // the previous call, as the leaf's state remembers it
	Began  time.Duration // when it started, likewise
	Note   string        // why it stopped, or what it read of its state, keys and events
}

func (e Entry) String() string {
	return fmt.Sprintf("agent %d at %v: %s %s (after %q, began %v) %s", e.Serial, e.Time, e.Hook, e.Leaf, e.After, e.Began, e.Note)
}

// Trace is calls in the order that they were made.
type Trace []Entry

// Take returns what has been traced since the last Take.
func (k *Kit) Take() Trace {
	trace := k.trace
	k.trace = nil
	return trace
}

func (k *Kit) record(e Entry) {
	k.lock.Lock()
	defer k.lock.Unlock()
	k.trace = append(k.trace, e)
}

// ByAgent returns the trace sorted by serial, which takes out the order in which workers ran.
func (t Trace) ByAgent() Trace {
	sorted := slices.Clone(t)
	slices.SortStableFunc(sorted, func(a, b Entry) int { return cmp.Compare(a.Serial, b.Serial) })
	return sorted
}

// Diff returns "" if the traces are equal, and otherwise shows where they part.
func (t Trace) Diff(other Trace) string {
	i := 0
	for i < len(t) && i < len(other) && t[i] == other[i] {
		i++
	}
	if i == len(t) && i == len(other) {
		return ""
	}
	return fmt.Sprintf("the traces part at entry %d, after\n%sthe first goes on\n%sand the second\n%s",
		i, t.excerpt(i-5, i), t.excerpt(i, i+3), other.excerpt(i, i+3))
}

func (t Trace) excerpt(from, to int) string {
	var text strings.Builder
	for _, e := range t[max(from, 0):min(to, len(t))] {
		fmt.Fprintf(&text, "\t%v\n", e)
	}
	return text.String()
}

var mayFollow = map[Hook][]Hook{
	Call:    {""},
	Start:   {""},
	Update:  {Start, Update, Unpause},
	Pause:   {Start, Update, Unpause},
	Unpause: {Pause},
	Stop:    {Start, Update, Pause, Unpause},
}

// Balanced checks that each Start got exactly one Stop, and that the calls
// between came in a lawful order. Stop the agents before taking the trace.
func (t Trace) Balanced() error {
	type run struct {
		serial uint64
		leaf   string
		began  time.Duration
	}
	open := map[run]int{} // one leaf can run in several places at once
	for i, e := range t {
		r := run{e.Serial, e.Leaf, e.Began}
		if !slices.Contains(mayFollow[e.Hook], e.After) || e.After != "" && open[r] == 0 {
			return fmt.Errorf("the last of these calls is out of order:\n%s", t.excerpt(i-8, i+1))
		}
		switch e.Hook {
		case Start:
			open[r]++
		case Stop:
			open[r]--
		}
	}
	for _, e := range t {
		if open[run{e.Serial, e.Leaf, e.Began}] > 0 {
			return fmt.Errorf("this was never stopped: %v", e)
		}
	}
	return nil
}
