package live

import (
	"iter"
	"slices"

	"github.com/ebimiso/ebimiso/ai/inspect"
)

// sample is what is read from a recorder, between ticks. Any goroutine may then use it.
type sample struct {
	view              *inspect.View
	entries           []inspect.Entry
	run, since        int
	firstTick, latest int
	edition           edition

	history      []entry
	earlier      bool
	interruption *entry
	why          []inspect.Reason
}

const maxLines = 20_000

// recording is an agent's history, with the version of the files that it ran at each tick.
type recording struct {
	*inspect.Recorder
	run      int // tells it from the page's earlier recordings
	editions []edition
}

// edition is one state of the behaviour files.
type edition struct {
	number   int
	versions map[string]string // in a game, of each loaded file
	from     int               // the tick from which the agent has had it
}

// note says that the agent has an edition from a tick on, whatever it had at later ticks before a rewind.
func (r *recording) note(e edition, tick int) {
	r.editions = slices.DeleteFunc(r.editions, func(old edition) bool { return old.from > tick })
	if n := len(r.editions); n == 0 || r.editions[n-1].number != e.number {
		e.from = tick
		r.editions = append(r.editions, e)
	}
	for len(r.editions) > 1 && r.editions[1].from < tick-inspect.DefaultTicks {
		r.editions = r.editions[1:]
	}
}

// unknownEdition has no file, so the page takes none for the one that ran.
var unknownEdition = edition{number: -1, versions: map[string]string{}}

func (r *recording) editionAt(tick int) edition {
	for _, e := range slices.Backward(r.editions) {
		if e.from <= tick {
			return e
		}
	}
	return unknownEdition
}

// take reads the tick that a cursor wants, or the next that is known. What lies after a rewound game's tick is left out.
func (r *recording) take(c Cursor) *sample {
	s := &sample{run: r.run, view: r.View()}
	first, last := r.Range()
	s.latest = min(last, s.view.Tick)
	s.firstTick = min(first, s.latest)
	if c.Tick != nil {
		for tick := max(*c.Tick, s.firstTick); tick < s.latest; tick++ {
			if past := r.At(tick); past != nil {
				s.view = past
				break
			}
		}
	}
	if c.Run == r.run {
		s.since = c.Since
	}
	if s.edition = r.editionAt(s.view.Tick); c.Lines <= 0 {
		s.entries = r.Entries(s.since, s.latest)
		return s
	}
	lines := r.Journal(s.view.Tick)
	if c.Noise {
		lines = r.everything(s.firstTick, s.view.Tick)
	}
	for line := range lines {
		if s.earlier = len(s.history) == min(c.Lines, maxLines); s.earlier {
			break
		}
		s.history = append(s.history, entryOf(line))
	}
	if e, ok := r.Interruption(s.view.Tick); ok {
		s.interruption = new(entryOf(inspect.Line{Entry: e}))
	}
	s.why = r.Why(s.view)
	return s
}

// everything yields every entry between two ticks, latest first.
func (r *recording) everything(first, last int) iter.Seq[inspect.Line] {
	const ticksAtOnce = 64
	return func(yield func(inspect.Line) bool) {
		for to := last; to >= first; to -= ticksAtOnce {
			for _, e := range slices.Backward(r.Entries(to-ticksAtOnce+1, to)) {
				if !yield(inspect.Line{Entry: e}) {
					return
				}
			}
		}
	}
}
