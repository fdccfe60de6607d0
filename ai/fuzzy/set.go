package fuzzy

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// Set is a fuzzy set, which defines a word that rules use, such as near. It gives the
// degree, from 0 to 1, to which the word is true of each value.
type Set struct {
	name      string    `ai:"name,label,required"`
	triangle  []float64 `ai:"triangle" doc:"Three values: where it leaves 0, where it is 1, and where it is 0 again."`
	trapezoid []float64 `ai:"trapezoid" doc:"Four values: where it leaves 0, reaches 1, leaves 1, and is 0 again."`
	rising    []float64 `ai:"rising" doc:"A right shoulder. It is 0 up to the first value, and 1 from the second on."`
	falling   []float64 `ai:"falling" doc:"A left shoulder. It is 1 up to the first value, and 0 from the second on."`
	constant  []float64 `ai:"constant,single" doc:"For the output only: one value in place of a shape."`
}

// Triangle is a set that is 1 at peak, and falls to 0 at the two ends, from and to.
func Triangle(name string, from, peak, to float64) Set {
	return Set{name: name, triangle: []float64{from, peak, to}}
}

// Trapezoid is a set that is 1 between topFrom and topTo, and falls to 0 at the two ends,
// from and to.
func Trapezoid(name string, from, topFrom, topTo, to float64) Set {
	return Set{name: name, trapezoid: []float64{from, topFrom, topTo, to}}
}

// Rising is a set that is 0 at or below from, and rises to 1 at or above to. It is also
// called a right shoulder.
func Rising(name string, from, to float64) Set { return Set{name: name, rising: []float64{from, to}} }

// Falling is a set that is 1 at or below from, and falls to 0 at or above to. It is also
// called a left shoulder.
func Falling(name string, from, to float64) Set { return Set{name: name, falling: []float64{from, to}} }

// Constant is a set of the output that stands for one value.
func Constant(name string, value float64) Set { return Set{name: name, constant: []float64{value}} }

// String gives the name, the shape and its values.
func (s Set) String() string {
	for _, f := range s.forms() {
		if *f.values != nil {
			return s.name + ": " + f.name + " " + strings.Trim(fmt.Sprint(*f.values), "[]")
		}
	}
	return s.name
}

// form is one of the ways to give a set.
type form struct {
	name   string
	values *[]float64
	count  int
	shape  func(v []float64) shape
}

func (s *Set) forms() []form {
	far := math.Inf(1)
	return []form{
		{"triangle", &s.triangle, 3, func(v []float64) shape { return shape{v[0], v[1], v[1], v[2]} }},
		{"trapezoid", &s.trapezoid, 4, func(v []float64) shape { return shape(v) }},
		{"rising", &s.rising, 2, func(v []float64) shape { return shape{v[0], v[1], far, far} }},
		{"falling", &s.falling, 2, func(v []float64) shape { return shape{-far, -far, v[0], v[1]} }},
		{"constant", &s.constant, 1, func(v []float64) shape { return shape{v[0], v[0], v[0], v[0]} }},
	}
}

// maxValue keeps the sums and products of a set's values finite.
const maxValue = 1e15

// compile returns the set's shape, or false after an error.
func (s *Set) compile(b *ai.Builder) (shape, bool) {
	given := slices.DeleteFunc(s.forms(), func(f form) bool { return *f.values == nil })
	if len(given) != 1 {
		b.Errorf(s, "the set %s has %d shapes; give exactly one of triangle, trapezoid, rising, falling and constant", s.name, len(given))
		return shape{}, false
	}
	switch f, v := given[0], *given[0].values; {
	case len(v) != f.count:
		b.Errorf(f.values, "%s of %s has %d values; give %d", f.name, s.name, len(v), f.count)
	case slices.ContainsFunc(v, func(x float64) bool { return !(math.Abs(x) <= maxValue) }):
		b.Errorf(f.values, "%s of %s is %v; keep its values within ±%g", f.name, s.name, v, maxValue)
	case !slices.IsSorted(v):
		b.Errorf(f.values, "%s of %s is %v; put its values in rising order", f.name, s.name, v)
	default:
		return f.shape(v), true
	}
	return shape{}, false
}

// shape is the four corners of a trapezoid. A shoulder has two of them at infinity.
type shape [4]float64

// degree is 0 for NaN.
func (s *shape) degree(x float64) float64 {
	switch {
	case x >= s[1] && x <= s[2]:
		return 1
	case x > s[0] && x < s[1]:
		return (x - s[0]) / (s[1] - s[0])
	case x > s[2] && x < s[3]:
		return (s[3] - x) / (s[3] - s[2])
	}
	return 0
}

// ends returns the degrees at both ends of a stretch that has no corner inside it.
// At an upright edge, it gives the degree on the side of the stretch.
func (s *shape) ends(from, to float64) (left, right float64) {
	if to <= s[0] || from >= s[3] {
		return 0, 0
	}
	return s.degree(from), s.degree(to)
}
