package ai

// ScoreOf is true when a factor's value, unclamped, meets the bounds that
// [ScorePerception.Above] and [ScorePerception.Below] give.
func ScoreOf(f Factor) ScorePerception { return ScorePerception{factor: f} }

// ScorePerception is what [ScoreOf] returns.
type ScorePerception struct {
	factor Factor         `ai:"the factor,main"`
	above  Value[float64] `ai:"above" doc:"What it must be more than."`
	below  Value[float64] `ai:"below" doc:"What it must be less than."`
}

// Above requires the value to be greater than bound.
func (p ScorePerception) Above(bound float64) ScorePerception {
	p.above = Const(bound)
	return p
}

// Below requires the value to be less than bound.
func (p ScorePerception) Below(bound float64) ScorePerception {
	p.below = Const(bound)
	return p
}

// IsPerception implements [Perception].
func (ScorePerception) IsPerception() {}

// Kind implements [Part].
func (ScorePerception) Kind() Kind {
	return Kind{Name: "score_of", Summary: "True when a factor, such as a need or a distance, meets every bound given."}
}

// Build implements [Node].
func (p ScorePerception) Build(b *Builder) Runner {
	b.Passive()
	if !p.above.IsSet() && !p.below.IsSet() {
		b.Errorf(nil, "there is nothing to compare the factor with; give above or below")
	}
	gauge := b.Gauge(p.factor)
	return RunnerFunc(func(c *Context) Status {
		value := gauge.Read(c)
		c.Report(Change{Type: Scored, Node: gauge.Element(), Value: value})
		return Result((!p.above.IsSet() || value > p.above.Get(c)) && (!p.below.IsSet() || value < p.below.Get(c)))
	})
}
