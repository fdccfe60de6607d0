// Package measure times work, and prints the figures as Markdown tables.
package measure

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Report prints Markdown tables as their rows are measured, and gathers the targets for the last.
type Report struct {
	Out     io.Writer
	Only    *regexp.Regexp
	heading string // of a table that has no row yet
	targets [][]any
}

// Wants reports whether a row is to be measured.
func (r *Report) Wants(row string) bool { return r.Only.MatchString(row) }

// Table begins a table, which is printed only if it gets a row.
func (r *Report) Table(caption string, columns ...string) { r.TextTable(1, caption, columns...) }

// TextTable is Table with so many columns of text before those of figures.
func (r *Report) TextTable(text int, caption string, columns ...string) {
	r.heading = fmt.Sprintf("\n%s\n\n| %s |\n|%s%s\n", caption, strings.Join(columns, " | "), strings.Repeat("---|", text), strings.Repeat("--:|", len(columns)-text))
}

// Row prints a row of the current table.
func (r *Report) Row(cells ...any) {
	line := r.heading + "|"
	for _, cell := range cells {
		if x, ok := cell.(float64); ok {
			cell = Figure(x)
		}
		line += fmt.Sprintf(" %v |", cell)
	}
	fmt.Fprintln(r.Out, line)
	r.heading = ""
}

// Figure gives three significant digits, with no exponent.
func Figure(x float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// NoAim stands for the aim of a row that has only a target.
var NoAim = math.NaN()

// AtMost records a figure that should not exceed its target.
func (r *Report) AtMost(what string, measured, target, aim float64) {
	r.judge(what, measured, target, aim, measured <= target, measured <= aim)
}

// AtLeast records a figure that should not fall below its target.
func (r *Report) AtLeast(what string, measured, target, aim float64) {
	r.judge(what, measured, target, aim, measured >= target, measured >= aim)
}

func (r *Report) judge(what string, measured, target, aim float64, reachesTarget, reachesAim bool) {
	verdict, aimCell := "**neither**", ""
	if reachesAim {
		verdict = "the aim"
	} else if reachesTarget {
		verdict = "the target"
	}
	if !math.IsNaN(aim) {
		aimCell = Figure(aim)
	}
	r.targets = append(r.targets, []any{what, measured, target, aimCell, verdict})
}

// PrintTargets prints what AtMost and AtLeast recorded.
func (r *Report) PrintTargets() {
	r.Table("The targets.", "What", "Measured", "Target", "Aim", "Reaches")
	for _, cells := range r.targets {
		r.Row(cells...)
	}
}
