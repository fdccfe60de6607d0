package main

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// report prints Markdown tables as their rows are measured, and gathers the targets for the last.
type report struct {
	out     io.Writer
	only    *regexp.Regexp
	heading string // of a table that has no row yet
	targets [][]any
}

func (r *report) wants(row string) bool { return r.only.MatchString(row) }

// table begins a table, which is printed only if it gets a row.
func (r *report) table(caption string, columns ...string) {
	r.heading = fmt.Sprintf("\n%s\n\n| %s |\n|---|%s\n", caption, strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)-1))
}

func (r *report) row(cells ...any) {
	line := r.heading + "|"
	for _, cell := range cells {
		if x, ok := cell.(float64); ok {
			cell = figure(x)
		}
		line += fmt.Sprintf(" %v |", cell)
	}
	fmt.Fprintln(r.out, line)
	r.heading = ""
}

// figure gives three significant digits, with no exponent.
func figure(x float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// noAim stands for the aim of a row that has only a target.
var noAim = math.NaN()

func (r *report) atMost(what string, measured, target, aim float64) {
	r.judge(what, measured, target, aim, measured <= target, measured <= aim)
}

func (r *report) atLeast(what string, measured, target, aim float64) {
	r.judge(what, measured, target, aim, measured >= target, measured >= aim)
}

func (r *report) judge(what string, measured, target, aim float64, reachesTarget, reachesAim bool) {
	verdict, aimCell := "**neither**", ""
	if reachesAim {
		verdict = "the aim"
	} else if reachesTarget {
		verdict = "the target"
	}
	if !math.IsNaN(aim) {
		aimCell = figure(aim)
	}
	r.targets = append(r.targets, []any{what, measured, target, aimCell, verdict})
}

func (r *report) printTargets() {
	r.table("The targets.", "What", "Measured", "Target", "Aim", "Reaches")
	for _, cells := range r.targets {
		r.row(cells...)
	}
}
