package fuzzy

import (
	"cmp"
	"slices"
)

// centroid finds the output of Mamdani rules: it cuts each set off at its strength,
// lays them over each other, and gives the centre of that area. It is exact, and takes no samples.
type centroid struct {
	shapes    []shape
	stretches []stretch
}

// stretch is a part of the range in which every set is straight and no two cross.
type stretch struct {
	from, to float64
	sets     []uint8 // those above 0 there, highest first
}

func newCentroid(shapes []shape, from, to float64) *centroid {
	corners := []float64{from, to}
	for _, s := range shapes {
		for _, x := range s {
			corners = append(corners, min(max(x, from), to))
		}
	}
	slices.Sort(corners)
	corners = slices.Compact(corners)
	cuts := slices.Clone(corners)
	for i := 1; i < len(corners); i++ {
		cuts = appendCrossings(cuts, shapes, corners[i-1], corners[i])
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	c := &centroid{shapes: shapes}
	for i := 1; i < len(cuts); i++ {
		c.stretches = append(c.stretches, newStretch(shapes, cuts[i-1], cuts[i]))
	}
	return c
}

// appendCrossings adds the places where two sets cross between neighbouring corners.
func appendCrossings(cuts []float64, shapes []shape, from, to float64) []float64 {
	for i := range shapes {
		left, right := shapes[i].ends(from, to)
		for j := range i {
			otherLeft, otherRight := shapes[j].ends(from, to)
			if before, after := left-otherLeft, right-otherRight; before*after < 0 {
				cuts = append(cuts, min(from+(to-from)*before/(before-after), to))
			}
		}
	}
	return cuts
}

func newStretch(shapes []shape, from, to float64) stretch {
	s, heights := stretch{from: from, to: to}, [maxSets]float64{}
	for i := range shapes {
		left, right := shapes[i].ends(from, to)
		if heights[i] = left + right; heights[i] > 0 {
			s.sets = append(s.sets, uint8(i))
		}
	}
	slices.SortStableFunc(s.sets, func(a, b uint8) int { return cmp.Compare(heights[b], heights[a]) })
	return s
}

// of returns the centre for a strength of each set, or false if there is no area.
func (c *centroid) of(strengths *[maxSets]float64) (float64, bool) {
	var area, moment float64
	for _, s := range c.stretches {
		// A set lies below those before it, so it adds only what is above the highest of their cuts.
		covered, width := 0.0, s.to-s.from
		for _, i := range s.sets {
			if strengths[i] <= covered {
				continue
			}
			left, right := c.shapes[i].ends(s.from, s.to)
			a, m := under(left, right, strengths[i])
			hiddenArea, hiddenMoment := under(left, right, covered)
			a, m, covered = a-hiddenArea, m-hiddenMoment, strengths[i]
			area, moment = area+a*width, moment+(a*s.from+m*width)*width
		}
	}
	return moment / area, area > 0
}

// under returns the area, and its moment about 0, below both a cut and the line from (0, left) to (1, right).
func under(left, right, cut float64) (area, moment float64) {
	switch {
	case cut <= min(left, right):
		return cut, cut / 2
	case cut >= max(left, right):
		return (left + right) / 2, (left + 2*right) / 6
	}
	// The rectangle below the cut, less the triangle at the line's low end.
	depth := cut - min(left, right)
	width := depth / (max(left, right) - min(left, right))
	missing, centre := depth*width/2, width/3
	if right < left {
		centre = 1 - centre
	}
	return cut - missing, cut/2 - missing*centre
}
