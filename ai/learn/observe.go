package learn

import "github.com/ebimiso/ebimiso/ai"

// Observation is one part of a learner's state: a perception, or a factor whose values
// are sorted into bins. Tables identify it by its name.
type Observation struct {
	name       string        `ai:"name,label,required"`
	perception ai.Perception `ai:"is" doc:"A perception, which makes two bins: false and true."`
	factor     ai.Factor     `ai:"of" doc:"A factor, which is not clamped. It needs edges or count."`
	edges      []float64     `ai:"edges" doc:"Where the factor's bins meet, in rising order. A value on an edge is in the upper bin."`
	count      int           `ai:"count" min:"0" doc:"Makes a bin for each whole number from 0 to count - 1."`
}

// Whether observes a perception. Bin 0 is false, and bin 1 is true.
func Whether(name string, p ai.Perception) Observation {
	return Observation{name: name, perception: p}
}

// Binned observes a factor, unclamped. The edges must be in rising order, and n edges
// make n+1 bins. A value on an edge is in the upper bin.
func Binned(name string, f ai.Factor, edges ...float64) Observation {
	return Observation{name: name, factor: f, edges: edges}
}

// Numbered observes a factor that gives a whole number from 0 to count-1, such
// as a room or a weapon. Other values are rounded down and clamped.
func Numbered(name string, f ai.Factor, count int) Observation {
	return Observation{name: name, factor: f, count: count}
}

func (o *Observation) axis() axis { return axis{Name: o.name, Edges: o.edges, Count: o.count} }

// sensor is a compiled observation.
type sensor struct {
	condition ai.Condition
	gauge     ai.Gauge
}

func (o *Observation) build(b *ai.Builder) (s sensor) {
	binned := len(o.edges) > 0 || o.count != 0
	switch {
	case (o.perception == nil) == (o.factor == nil):
		b.Errorf(o, "the observation %q needs either a perception under the key is, or a factor under the key of", o.name)
	case o.factor == nil && binned:
		b.Errorf(o, "the observation %q is a perception, which is only false or true; remove edges and count", o.name)
	case o.factor == nil:
		s.condition = b.Condition(o.perception)
	case !binned:
		b.Errorf(o, "the observation %q has no bins; give edges or count", o.name)
	default:
		s.gauge = b.RawGauge(o.factor)
	}
	return s
}

// observeState returns the number of the state that the agent is in.
func (l *learner) observeState(c *ai.Context) (state int) {
	for i, s := range l.sensors {
		a, bin := &l.layout.Observe[i], 0
		if !a.isPerception() {
			value := s.gauge.Read(c)
			c.Report(ai.Change{Type: ai.Scored, Node: s.gauge.Element(), Value: value})
			bin = a.binOf(value)
		} else if s.condition.Holds(c) {
			bin = 1
		}
		state = state*a.bins() + bin
	}
	return state
}
