package inspect

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// Line is one line of a [Recorder.Journal]: an entry, and how long it kept repeating.
type Line struct {
	Entry
	Last int // the last tick of an unbroken run of repeats, or Tick if it did not repeat

	instant bool // the node started in the tick that it stopped in
}

// String returns the entry's sentence, and for how long it was repeated.
func (l Line) String() string {
	if l.instant {
		l.Title += " started and"
	}
	if l.Last > l.Tick {
		return fmt.Sprintf("%s (repeated to tick %d)", l.Entry, l.Last)
	}
	return l.Entry.String()
}

// Journal yields a condensed history up to a tick, latest first. It leaves out results
// that a parent node only passes on from a child, and merges an entry that repeats in
// consecutive ticks into one line. Finish iterating before the agent's next tick.
func (r *Recorder) Journal(until int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		first, _ := r.Range()
		r.journal.read(&r.history, first)
		for _, kept := range slices.Backward(r.journal.lines) {
			line := kept.Line
			line.Tick, line.Last = max(line.Tick, first), min(line.Last, until)
			if line.Tick <= line.Last && !yield(line) {
				return
			}
		}
	}
}

// Interruption returns the latest interruption before a tick, as the entry of the
// innermost interrupted node.
func (r *Recorder) Interruption(before int) (Entry, bool) {
	r.Flush()
	for i := r.history.after(before-1) - 1; i >= 0; i-- {
		entries := r.history.moments[i].entries
		for k := len(entries) - 1; k >= 0; k-- {
			if isInnermostInterruption(entries, k) {
				return entries[k], true
			}
		}
	}
	return Entry{}, false
}

func (e *Entry) interrupts() bool { return e.Type == ai.Stopped && e.Status == ai.None }

func isInnermostInterruption(entries []Entry, k int) bool {
	e := &entries[k]
	return e.interrupts() && !slices.ContainsFunc(entries[:k], func(earlier Entry) bool {
		return earlier.interrupts() && strings.HasPrefix(earlier.Path, e.Path+"/")
	})
}

// journal is the lines of a history, made when they are first asked for.
type journal struct {
	lines  []*keptLine
	latest map[lineKey]*keptLine
	seen   uint64 // the number of the last moment that it has read
	swept  int    // how many lines were left when the old ones were last dropped
}

type keptLine struct {
	Line
	turn int // of its last repeat
}

type lineKey struct {
	what       ai.ChangeType
	status     ai.Status
	path, text string
}

func (j *journal) read(h *history, firstTick int) {
	if j.latest == nil {
		j.latest = map[lineKey]*keptLine{}
	}
	unread := h.since(j.seen)
	for i := range unread {
		for k := range unread[i].entries {
			if isWorthReading(unread[i].entries, k) {
				j.add(lineOf(unread[i].entries, k), unread[i].turn)
			}
		}
	}
	if j.seen = h.added; len(j.lines) > 2*j.swept {
		j.lines = slices.DeleteFunc(j.lines, func(line *keptLine) bool { return line.Last < firstTick })
		maps.DeleteFunc(j.latest, func(_ lineKey, line *keptLine) bool { return line.Last < firstTick })
		j.swept = len(j.lines)
	}
}

func lineOf(entries []Entry, k int) Line {
	e := entries[k]
	instant := k > 0 && e.Type == ai.Stopped && e.Status != ai.None && entries[k-1].Type == ai.Started && entries[k-1].Path == e.Path
	return Line{e, e.Tick, instant}
}

func (j *journal) add(e Line, turn int) {
	if e.Type == ai.Restored {
		clear(j.latest)
	}
	key := lineKey{e.Type, e.Status, e.Path, e.Text}
	if e.Type == ai.Perceived { // one question may be asked in several places
		key.path, key.text = "", e.Title
	}
	if line := j.latest[key]; line != nil && (turn == line.turn || turn == line.turn+1 && e.Type != ai.Perceived) {
		line.Last, line.turn = e.Tick, turn
		return
	}
	j.latest[key] = &keptLine{e, turn}
	j.lines = append(j.lines, j.latest[key])
}

func isWorthReading(entries []Entry, k int) bool {
	e := &entries[k]
	neighbourIs := func(at int, what ai.ChangeType) bool {
		return at >= 0 && at < len(entries) && entries[at].Type == what && entries[at].Path == e.Path
	}
	switch e.Type {
	case ai.Delivered, ai.Transitioned, ai.Chose, ai.Judged, ai.Restored:
		return true
	case ai.Started:
		return e.Leaf && (k+1 == len(entries) || !lineOf(entries, k+1).instant)
	case ai.Noted: // what a node did not take is listed with the node
		return e.Status == ai.Success || e.Status == ai.None && !neighbourIs(k-1, ai.Noted)
	}
	return e.Leaf || isInnermostInterruption(entries, k)
}
