package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

// checkPath returns a path's length, or why it does not answer q as well as the file does.
func checkPath(grid *nav.Grid, q query, path []ai.Vec2) (length float64, err error) {
	if len(path) == 0 || path[len(path)-1] != middleOf(q.to) {
		return 0, errors.New("no path ends at the goal")
	}
	at := middleOf(q.from)
	for _, next := range path {
		if !grid.CanWalk(at, next, bodyRadius) {
			return 0, fmt.Errorf("the leg from %v to %v meets a wall", at, next)
		}
		length, at = length+at.Dist(next), next
	}
	if length > 0 && !isShortEnough(length/q.shortest) {
		return 0, fmt.Errorf("the path is %v long, but the file gives %v", length, q.shortest)
	}
	return length, nil
}

// checkLevels tries every query of levels that came from files, and returns the first fault on each.
func checkLevels(r *measure.Report, levels []level) error {
	r.Table("Every query. A path is faulty if it is missing, meets a wall or is longer than the file's figure. The others' lengths are against that figure.",
		"Row", "Queries", "Faulty", "Mean length", "Worst length")
	var firstFaults []error
	for _, l := range levels {
		name := "check/" + l.name
		if !r.Wants(name) {
			continue
		}
		var ratios measure.Samples
		s, faults := searcher{grid: l.Grid(1)}, 0
		for _, q := range l.queries {
			s.find(q)
			if length, err := checkPath(s.grid, q, s.path); err != nil {
				if faults++; faults == 1 {
					firstFaults = append(firstFaults, fmt.Errorf("%s, from %v to %v: %w", l.name, q.from, q.to, err))
				}
			} else if length > 0 {
				ratios = append(ratios, length/q.shortest)
			}
		}
		r.Row(name, len(l.queries), faults, fmt.Sprintf("%.4f", ratios.Mean()), fmt.Sprintf("%.4f", slices.Max(append(ratios, 0))))
	}
	return errors.Join(firstFaults...)
}
