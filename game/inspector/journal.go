package inspector

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
)

const (
	maxJournal = 2000 // lines
	lookBack   = 12   // lines among which a repeat is folded
)

// journal is a recorder's entries, cut down to what is worth reading.
type journal struct {
	lines      []journalLine
	tick, seen int // it has read this many entries of that tick
}

// journalLine is an entry, and how often it was repeated in the ticks right after.
type journalLine struct {
	inspect.Entry
	text        string
	last, count int
}

// read takes up the entries that are new, and returns them.
func (j *journal) read(r *inspect.Recorder, now int) []inspect.Entry {
	entries := r.Entries(j.tick, now)
	fresh := entries[min(j.seen, len(entries)):]
	j.tick, j.seen = now, 0
	for i := range entries {
		if entries[i].Tick == now {
			j.seen++
		}
	}
	for _, e := range fresh {
		if e.Leaf && e.Type != ai.Noted || e.Type == ai.Delivered || e.Type == ai.Transitioned || e.Type == ai.Chose || e.Type == ai.Noted && j.isNews(&e) {
			j.add(e)
		}
	}
	return fresh
}

// isNews passes over the notes on what a node did not take, which its row lists.
func (j *journal) isNews(note *inspect.Entry) bool {
	if note.Status != ai.None || len(j.lines) == 0 {
		return note.Status != ai.Failure
	}
	last := &j.lines[len(j.lines)-1]
	return last.Type != ai.Noted || last.Path != note.Path || last.Tick != note.Tick
}

func (j *journal) add(e inspect.Entry) {
	text := e.String()
	for i := len(j.lines) - 1; i >= max(0, len(j.lines)-lookBack); i-- {
		if line := &j.lines[i]; line.text == text && e.Tick-line.last <= 1 {
			line.last, line.count = e.Tick, line.count+1
			return
		}
	}
	if j.lines = append(j.lines, journalLine{e, text, e.Tick, 1}); len(j.lines) > maxJournal {
		j.lines = slices.Delete(j.lines, 0, maxJournal/4)
	}
}

// cut forgets what came after a tick, which had that many entries.
func (j *journal) cut(tick, entries int) {
	j.lines, j.tick, j.seen = j.until(tick), tick, entries
	for i := range j.lines {
		if line := &j.lines[i]; line.last > tick {
			line.last, line.count = tick, min(line.count, tick-line.Tick+1)
		}
	}
}

// until returns the lines up to and including a tick.
func (j *journal) until(tick int) []journalLine {
	n, _ := slices.BinarySearchFunc(j.lines, tick+1, func(line journalLine, tick int) int { return line.Tick - tick })
	return j.lines[:n]
}
