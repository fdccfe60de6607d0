package learn

import (
	"math"
	"slices"
)

// fit returns the cells of a table in another layout. Options and observations are matched by name:
//
//   - A new option is untried.
//   - Each bin of a new observation starts with what was known without it.
//   - The bins of an observation that is gone are averaged, by their tries.
//   - A bin whose edges moved starts with the values of the old bin at its middle.
func fit(t *Table, to *layout) []cell {
	from, ok := t.parse()
	if !ok || len(t.cells) == 0 {
		return nil
	}
	// sources has, for each old axis, the new one that takes it over, or -1.
	sources := make([]int, len(from.Observe))
	for i, a := range from.Observe {
		if sources[i] = to.axisNamed(a.Name); sources[i] >= 0 && to.Observe[sources[i]].isPerception() != a.isPerception() {
			sources[i] = -1
		}
	}
	columns := make([]int, len(to.Options))
	for i, name := range to.Options {
		columns[i] = slices.Index(from.Options, name)
	}
	merged := mergeDropped(t, &from, sources)
	cells := make([]cell, to.states()*len(columns))
	bins, oldBins := []int(nil), make([]int, len(sources))
	for state := range to.states() {
		bins = to.binsOf(state, bins)
		for i, source := range sources {
			if source >= 0 {
				oldBins[i] = from.Observe[i].counterpart(&to.Observe[source], bins[source])
			}
		}
		old, known := from.stateOf(oldBins)
		for i, column := range columns {
			if known && column >= 0 {
				cells[state*len(columns)+i] = merged[old*len(from.Options)+column]
			}
		}
	}
	return cells
}

// counterpart returns the bin of a that stands for a bin of newer. It is out of range for a number that a did not count.
func (a *axis) counterpart(newer *axis, bin int) int {
	if a.isPerception() || a.Count > 0 && newer.Count > 0 {
		return bin
	}
	return a.binOf(newer.typical(bin))
}

// mergeDropped gathers what is known along each axis that is gone in the first bin of that axis.
func mergeDropped(t *Table, from *layout, sources []int) []cell {
	if !slices.Contains(sources, -1) {
		return t.cells
	}
	merged, options := make([]cell, len(t.cells)), len(from.Options)
	var bins []int
	for state := range from.states() {
		bins = from.binsOf(state, bins)
		for i, source := range sources {
			if source < 0 {
				bins[i] = 0
			}
		}
		into, _ := from.stateOf(bins)
		for i, c := range t.row(state, options) {
			merged[into*options+i].absorb(c)
		}
	}
	return merged
}

// absorb makes c the average of itself and other, weighted by their tries.
func (c *cell) absorb(other cell) {
	if other.tries > 0 {
		tries := float64(c.tries) + float64(other.tries)
		c.value, c.tries = blend(c.value, other.value, float64(other.tries)/tries), uint32(min(tries, math.MaxUint32))
	}
}

// blend moves a share of the way from one value to another, and keeps the result finite.
// The conversions stop a compiler from fusing the operations, so that all machines round alike.
func blend(from, to, share float64) float64 {
	return max(-math.MaxFloat64, min(float64(from*(1-share))+float64(to*share), math.MaxFloat64))
}
