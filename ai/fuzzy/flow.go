package fuzzy

import (
	"math"
	"slices"
)

// flow moves degree among the states of one machine in one tick. It solves the equations of
// the flow for rates that stay as they are during the tick, so that one long tick gives
// what many short ones would.
type flow struct {
	degrees []float64 // by state, as are open and the lists below
	open    []bool    // it has a degree, or some flows into it
	states  []int     // those that are open
	streams []stream

	outflow      []float64 // the sum of the rates of its streams
	term, change []float64
	result       []float64
}

// stream is a transition whose rate is above zero.
type stream struct {
	from, to int
	rate     float64 // per second
}

const (
	leastDegree = 1e-6 // a degree that falls below this becomes 0, so that a state can empty
	leastChange = 1e-8 // per second; if no degree changes faster, the machine has settled
	leastWeight = 1e-9 // the share of the series that advance may leave out
	maxTurnover = 500  // a tick is cut short after its time could empty the busiest state this often
)

func (f *flow) reset(states int) {
	f.open, f.states, f.streams = zeroed(f.open, states), f.states[:0], f.streams[:0]
	for _, list := range [...]*[]float64{&f.degrees, &f.outflow, &f.term, &f.change, &f.result} {
		*list = zeroed(*list, states)
	}
}

func zeroed[T any](list []T, length int) []T {
	list = slices.Grow(list[:0], length)[:length]
	clear(list)
	return list
}

func (f *flow) include(state int) {
	if !f.open[state] {
		f.open[state], f.states = true, append(f.states, state)
	}
}

func (f *flow) connect(from, to int, rate float64) {
	if rate > 0 {
		f.include(to)
		f.streams, f.outflow[from] = append(f.streams, stream{from, to, rate}), f.outflow[from]+rate
	}
}

// derive sets change to how fast each of some degrees changes.
func (f *flow) derive(degrees []float64) {
	for _, i := range f.states {
		f.change[i] = -degrees[i] * f.outflow[i]
	}
	for _, s := range f.streams {
		f.change[s.to] += degrees[s.from] * s.rate
	}
}

func (f *flow) isSettled() bool {
	f.derive(f.degrees)
	return !slices.ContainsFunc(f.change, func(change float64) bool { return math.Abs(change) > leastChange })
}

// advance lets time pass, by the method called uniformization. That takes steps short enough
// that no state loses more than it has, and averages their results with the weights of a
// Poisson distribution. Some stream must flow.
func (f *flow) advance(seconds float64) {
	busiest := slices.Max(f.outflow)
	turnover, step := min(busiest*seconds, maxTurnover), 1/busiest
	copy(f.term, f.degrees)
	copy(f.result, f.degrees)
	for k, weight, total := 1.0, 1.0, 1.0; weight > leastWeight*total; k++ {
		weight *= turnover / k
		total += weight
		f.derive(f.term)
		for _, i := range f.states {
			f.term[i] += f.change[i] * step
			f.result[i] += weight * f.term[i]
		}
	}
	normalise(f.result)
	for _, i := range f.states {
		if f.result[i] < min(leastDegree, f.degrees[i]) {
			f.result[i] = 0
		}
	}
	normalise(f.result)
	copy(f.degrees, f.result)
}

// chiefSource returns the state from which most flows into another, or -1.
func (f *flow) chiefSource(to int) int {
	from, most := -1, -1.0
	for _, s := range f.streams {
		if amount := f.degrees[s.from] * s.rate; s.to == to && amount > most {
			from, most = s.from, amount
		}
	}
	return from
}

func sum(list []float64) (total float64) {
	for _, x := range list {
		total += x
	}
	return total
}

func normalise(degrees []float64) {
	total := sum(degrees)
	for i := range degrees {
		degrees[i] /= total
	}
}
