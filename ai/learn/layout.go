package learn

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
)

// MaxValues is the most values that a table may have: its states times its options.
const MaxValues = 1 << 16

const maxOptions = 256

// layout says what a table's rows and columns stand for. States are numbered
// like the digits of a number, with a digit for each axis and the last one lowest.
type layout struct {
	Observe list[axis]   `json:"observe"`
	Options list[string] `json:"options"`
}

// axis is an observation as a table knows it. With no edges and no count, it is a perception.
type axis struct {
	Name  string           `json:"name"`
	Edges numbers[float64] `json:"edges,omitempty"`
	Count int              `json:"count,omitempty"`
}

func (a *axis) isPerception() bool { return len(a.Edges) == 0 && a.Count == 0 }

func (a *axis) bins() int {
	if a.isPerception() {
		return 2
	}
	return max(a.Count, len(a.Edges)+1)
}

// binOf puts NaN in the first bin.
func (a *axis) binOf(x float64) int {
	switch {
	case math.IsNaN(x):
		return 0
	case a.Count > 0:
		return int(max(0, min(x, float64(a.Count-1))))
	}
	return sort.Search(len(a.Edges), func(i int) bool { return x < a.Edges[i] })
}

// typical returns the middle of a bin of a factor, which for the outer two is infinite.
func (a *axis) typical(bin int) float64 {
	switch {
	case a.Count > 0:
		return float64(bin)
	case bin == 0:
		return math.Inf(-1)
	case bin == len(a.Edges):
		return math.Inf(1)
	}
	return a.Edges[bin-1]/2 + a.Edges[bin]/2
}

// label words a bin for the inspector.
func (a *axis) label(bin int) string {
	switch {
	case a.isPerception():
		return strconv.FormatBool(bin == 1)
	case a.Count > 0:
		return strconv.Itoa(bin)
	case bin == 0:
		return fmt.Sprintf("below %v", a.Edges[0])
	case bin == len(a.Edges):
		return fmt.Sprintf("%v or more", a.Edges[bin-1])
	}
	return fmt.Sprintf("%v to %v", a.Edges[bin-1], a.Edges[bin])
}

func (a *axis) check() error {
	switch {
	case a.Name == "":
		return errors.New("has no name; give it one")
	case a.Count != 0 && len(a.Edges) > 0:
		return errors.New("has both edges and a count; keep one")
	case a.Count != 0 && a.Count < 2:
		return fmt.Errorf("has a count of %d, so every value is in one bin; use 2 or more", a.Count)
	}
	for i := 1; i < len(a.Edges); i++ {
		if a.Edges[i] <= a.Edges[i-1] {
			return fmt.Errorf("has the edge %v after %v; put its edges in rising order", a.Edges[i], a.Edges[i-1])
		}
	}
	return nil
}

// check returns the first reason why no table can have this layout.
func (l *layout) check() error {
	if len(l.Options) == 0 || len(l.Options) > maxOptions {
		return fmt.Errorf("there are %d options; give 1 to %d", len(l.Options), maxOptions)
	}
	for i, name := range l.Options {
		if slices.Index(l.Options, name) < i {
			return fmt.Errorf("two options are named %.60q; rename one", name)
		}
	}
	states := 1.0 // a float, since it may be far too large for an int
	for i := range l.Observe {
		if err := l.Observe[i].check(); err != nil {
			return fmt.Errorf("the observation %.60q %w", l.Observe[i].Name, err)
		}
		states *= float64(l.Observe[i].bins())
	}
	if states*float64(len(l.Options)) > MaxValues {
		return fmt.Errorf("%.10g states with %d options make more than %d values to learn; observe less, or use fewer bins", states, len(l.Options), MaxValues)
	}
	for i, a := range l.Observe {
		if l.axisNamed(a.Name) < i {
			return fmt.Errorf("two observations are named %.60q; rename one", a.Name)
		}
	}
	return nil
}

func (l *layout) axisNamed(name string) int {
	return slices.IndexFunc(l.Observe, func(a axis) bool { return a.Name == name })
}

func (l *layout) states() int {
	states := 1
	for i := range l.Observe {
		states *= l.Observe[i].bins()
	}
	return states
}

// stateOf returns the number of the state with those bins, or false if there is none.
func (l *layout) stateOf(bins []int) (state int, ok bool) {
	if len(bins) != len(l.Observe) {
		return 0, false
	}
	for i, bin := range bins {
		size := l.Observe[i].bins()
		if bin < 0 || bin >= size {
			return 0, false
		}
		state = state*size + bin
	}
	return state, true
}

// binsOf is the inverse of stateOf. It reuses the storage of bins.
func (l *layout) binsOf(state int, bins []int) []int {
	bins = slices.Grow(bins[:0], len(l.Observe))[:len(l.Observe)]
	for i := len(bins) - 1; i >= 0; i-- {
		size := l.Observe[i].bins()
		state, bins[i] = state/size, state%size
	}
	return bins
}

// String returns the layout as JSON. Equal layouts give equal text.
func (l *layout) String() string {
	text, _ := json.Marshal(layout{append(list[axis]{}, l.Observe...), l.Options}) // it fails only for edges that the compiler refuses
	return string(text)
}
