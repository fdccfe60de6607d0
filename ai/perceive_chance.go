package ai

import (
	"fmt"
	"math"
	"time"
)

// Chance is true with a probability from 0 to 1. It rolls once in each run of its host,
// the nearest node above it, and keeps that answer. So testing it in every tick does not
// raise the odds.
func Chance[P float64 | Key[float64]](probability P) Perception {
	return &chance{probability: ValueOf[float64](probability)}
}

// ChancePer is true for one tick at a time, at random moments. probability is the chance
// that it is true at least once in each period, whatever the tick rate.
func ChancePer[P float64 | Key[float64], D DurationOrKey](probability P, period D) Perception {
	return &chance{ValueOf[float64](probability), ValueOf[time.Duration](period)}
}

type chance struct {
	probability Value[float64]       `ai:"the probability,main" min:"0" max:"1"`
	per         Value[time.Duration] `ai:"per" min:"0" doc:"Be true for one tick at a time. The probability is then the chance of being true at least once in this period."`
}

func (*chance) IsPerception() {}

func (*chance) Kind() Kind {
	return Kind{Name: "chance", Summary: "True at random. It rolls once in each run of the node above it or, with per, at moments spread over time."}
}

func (p *chance) Build(b *Builder) Runner {
	b.Passive()
	if !p.per.IsSet() {
		return &chanceOnce{p, NewState[draw](b)}
	}
	if period, ok := p.per.Constant(); ok && period == 0 {
		b.Errorf("per", "per is 0s; use a time above zero, or leave it out")
	}
	return &chanceOverTime{p, NewState[nextMoment](b)}
}

type chanceOnce struct {
	*chance
	draw State[draw]
}

type draw struct {
	_      Versioned
	made   bool
	number float64
}

func (r *chanceOnce) Update(c *Context) Status {
	d, probability := r.draw.Get(c), r.probability.Get(c)
	if !d.made {
		if d.made, d.number = true, c.Rand().Float64(); c.Watched() {
			c.Report(Change{Type: Noted, Text: fmt.Sprintf("it drew %.3g, and needs less than %.3g", d.number, probability)})
		}
	}
	return Result(d.number < probability)
}

// chanceOverTime draws the time to its next moment from an exponential
// distribution, and lets the agent sleep until then. Under that distribution,
// time already waited says nothing of what is left. So drawing again, at a new
// start of the host or for new odds, favours neither answer.
type chanceOverTime struct {
	*chance
	next State[nextMoment]
}

type nextMoment struct {
	_     Versioned
	timer Timer
	wait  time.Duration
	rate  float64 // the moments in a second that wait was drawn for
}

func (r *chanceOverTime) Update(c *Context) Status {
	next, probability, period := r.next.Get(c), r.probability.Get(c), r.per.Get(c)
	rate := -math.Log1p(-min(probability, 1)) / max(period, 0).Seconds()
	if math.IsNaN(rate) || rate <= 0 || math.IsInf(rate, 1) { // never, or always
		next.rate = 0
		return Result(rate > 0)
	}
	if rate != next.rate {
		// The time since the previous tick counts, or a host that starts in every tick would never see a moment.
		next.draw(c, rate)
		next.wait -= c.Delta()
	}
	if !next.timer.Passed(c, next.wait) {
		return Failure
	}
	next.draw(c, rate)
	return Success
}

func (m *nextMoment) draw(c *Context, rate float64) {
	const longest = float64(forever / 2)
	m.timer.Start(c)
	m.wait, m.rate = time.Duration(min(c.Rand().ExpFloat64()/rate*float64(time.Second), longest)), rate
}
