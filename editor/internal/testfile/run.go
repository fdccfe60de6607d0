package testfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/internal/document"
)

// Failure is the first step of a case that did not go as expected.
type Failure struct {
	Misses ai.Problems // each has its place, what was expected and what happened
	Why    []string    // the inspector's account, a line at a time
}

// Run plays a case with a new agent, and returns nil if it passes.
func (c *Case) Run() *Failure {
	for _, i := range c.cast.Leaves {
		c.cast.SetAnswer(i, dryrun.Unanswered)
	}
	a := dryrun.Start(c.cast, uint64(c.clock.seed))
	checked, first := false, 1 // the counts are from the tick first on
	for _, s := range c.steps() {
		for _, act := range s.acts {
			if err := act(a); err != nil {
				return &Failure{Misses: ai.Problems{c.miss(s.at, err.Error())}}
			}
		}
		for range s.length(c.clock.tick) {
			if checked {
				a.ResetCounts()
				checked, first = false, a.Ticks+1
			}
			if a.Tick(c.clock.tick); a.Fault != "" {
				headline, _, _ := strings.Cut(a.Fault, "\n")
				return &Failure{Misses: ai.Problems{c.miss(s.at, fmt.Sprintf("in tick %d, %s", a.Ticks, headline))}}
			}
		}
		var failure Failure
		var nodes []int
		for _, check := range s.checks {
			if text := check.miss(a); text != "" {
				failure.Misses, nodes = append(failure.Misses, c.miss(check.at, text)), append(nodes, check.nodes...)
			}
		}
		if failure.Misses != nil {
			failure.Why = explain(a, nodes, first)
			return &failure
		}
		checked = checked || len(s.checks) > 0
	}
	return nil
}

func (c *Case) miss(at document.At, text string) ai.Problem {
	return ai.Problem{Place: c.file.Place(at), Message: text}
}

// explain says what the agent is doing and why, and what has happened since the tick first.
// If one of the nodes ran in that time and has stopped, it also says why that one started.
func explain(a *dryrun.Agent, nodes []int, first int) []string {
	if a.Ticks == 0 {
		return nil
	}
	now := a.Recorder.View()
	lines := []string{fmt.Sprintf("After tick %d, at %v:", a.Ticks, now.Time)}
	for _, reason := range a.Recorder.Why(now) {
		lines = append(lines, "  "+reason.Heading+": "+reason.Text)
	}
	if len(lines) == 1 {
		lines = append(lines, "  Nothing is running. The root ended in "+now.Status.String()+".")
	}
	if i := slices.IndexFunc(nodes, func(i int) bool { return a.Tally(i).LastStart > 0 && !a.Tally(i).Running }); i >= 0 {
		lines = append(lines, whyItStarted(a, nodes[i])...)
	}

	const most = 10
	var latest []string
	for line := range a.Recorder.Journal(a.Ticks) {
		if len(latest) == most || line.Tick < first && len(latest) >= most/2 {
			break
		}
		latest = append(latest, fmt.Sprintf("  tick %d: %s", line.Tick, line))
	}
	if slices.Reverse(latest); len(latest) > 0 {
		lines = append(append(lines, "What led up to it:"), latest...)
	}
	return lines
}

// whyItStarted returns the decisions that stood when a node last started, if the history still has them.
func whyItStarted(a *dryrun.Agent, i int) (lines []string) {
	tick := a.Tally(i).LastStart
	then := a.Recorder.At(tick)
	if then == nil || tick == a.Ticks {
		return nil
	}
	for _, reason := range a.Recorder.Why(then) {
		if reason.Heading == "Because" || reason.Heading == "Ruled out" {
			lines = append(lines, "  "+reason.Heading+": "+reason.Text)
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return slices.Insert(lines, 0, fmt.Sprintf("When %s last started, in tick %d:", a.Outline[i].Title, tick))
}
