package inspect

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"
	"unicode"

	"github.com/ebimiso/ebimiso/ai"
)

// Entry is one thing that an agent did. A perception gets an entry only when its answer
// changes. Scores get no entries: read them from [Recorder.At].
type Entry struct {
	Tick   int
	Time   time.Duration // on the agent's clock
	Type   ai.ChangeType
	Status ai.Status // None, for ai.Stopped, means interrupted
	Leaf   bool      // the node has no behaviour or perception below it

	Path, Title string // of the node; empty for an event
	By          string // the path of the node that interrupted it, or that it chose or moved to
	Text        string // the cause, the event's name, the move or the choice
}

// String returns the entry as a sentence, with no time.
func (e Entry) String() string {
	switch e.Type {
	case ai.Delivered:
		return oneLine("event " + e.Text)
	case ai.Started:
		return oneLine(e.Title + " started")
	case ai.Suspended:
		return oneLine(e.Title + " paused")
	case ai.Resumed:
		return oneLine(e.Title + " resumed")
	case ai.Perceived:
		return oneLine(e.Title + " is " + answer(e.Status) + aside(e.Text))
	case ai.Stopped:
		return oneLine(e.Title + " " + ending(e.Status, e.Text))
	case ai.Chose:
		return oneLine(e.Title + " chose " + e.Text)
	}
	return oneLine(join(": ", e.Title, e.Text))
}

func answer(s ai.Status) string { return fmt.Sprint(s == ai.Success) }

// aside puts text in brackets, to follow an answer.
func aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

func ending(result ai.Status, cause string) string {
	if result == ai.None {
		return join(" by ", "interrupted", cause)
	}
	return join(": ", ai.Outcome(result).String(), cause)
}

// oneLine keeps names from breaking a line or steering a terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// WriteTo prints the history, one entry to a line, each after its tick and time.
func (r *Recorder) WriteTo(w io.Writer) (written int64, err error) {
	first, last := r.Range()
	for _, e := range r.Entries(first, last) {
		n, err := fmt.Fprintf(w, "%4d %7.2fs  %s\n", e.Tick, e.Time.Seconds(), e)
		if written += int64(n); err != nil {
			return written, err
		}
	}
	return written, nil
}

// log gives decisions, events, interruptions and failures with a cause at
// Info, and the rest at Debug.
func (e *Entry) log(logger *slog.Logger, agent string) {
	level := slog.LevelDebug
	if e.Text != "" && e.Type != ai.Perceived && (e.Type != ai.Stopped || e.Leaf) {
		level = slog.LevelInfo
	}
	if ctx := context.Background(); logger.Enabled(ctx, level) {
		logger.LogAttrs(ctx, level, e.String(),
			slog.String("agent", agent), slog.Int("tick", e.Tick), slog.String("type", e.Type.String()), slog.String("node", e.Path))
	}
}
