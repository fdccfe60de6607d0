package tactics

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// report tells a watcher what became of each point. chosen is -1 for none.
func (q *query) report(chosen int32) ai.Change {
	plot := &ai.Plot{From: q.From, Points: make([]ai.PlotPoint, len(q.Points))}
	var reasons []string
	counts := map[string]int{}
	for i, p := range q.Points {
		plot.Points[i] = ai.PlotPoint{At: p.At, Score: p.Score, Scored: p.Scored, Dropped: p.Unfit, Chosen: int32(i) == chosen}
		if counts[p.Unfit]++; p.Unfit != "" && counts[p.Unfit] == 1 {
			reasons = append(reasons, p.Unfit)
		}
	}
	for _, i := range q.Passed {
		plot.Points[i].Passed = true
	}
	slices.SortStableFunc(reasons, func(a, b string) int { return counts[b] - counts[a] })
	for i, reason := range reasons {
		reasons[i] = fmt.Sprintf("%s: %d", reason, counts[reason])
	}
	change := ai.Change{Type: ai.Noted, Status: ai.Result(q.Found), Plot: plot}
	switch {
	case len(q.Points) == 0:
		change.Text = "there are no points to try"
	case q.Found:
		change.Text = fmt.Sprintf("took [%.4g, %.4g] of %d points", q.Choice.At.X, q.Choice.At.Y, len(q.Points))
	default:
		change.Text = fmt.Sprintf("none of %d points will do", len(q.Points))
	}
	if len(reasons) > 0 {
		change.Text += " (" + strings.Join(reasons, ", ") + ")"
	}
	return change
}
