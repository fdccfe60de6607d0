package ai

import "fmt"

// Hysteresis is a threshold with separate levels for on and off. It turns true
// when the factor reaches onAt, and false again only when it reaches offAt. With
// onAt below offAt it is true for low values, and otherwise for high ones. It
// begins false, and keeps its answer when its host stops.
func Hysteresis[On, Off float64 | Key[float64]](f Factor, onAt On, offAt Off) Perception {
	return &hysteresis{f, ValueOf[float64](onAt), ValueOf[float64](offAt)}
}

type hysteresis struct {
	factor Factor         `ai:"the factor,main"`
	onAt   Value[float64] `ai:"on_at,required" doc:"The level at which it turns true. If this is below off_at, it is true for low values."`
	offAt  Value[float64] `ai:"off_at,required" doc:"The level at which it turns false again."`
}

func (*hysteresis) IsPerception() {}

func (*hysteresis) Kind() Kind {
	return Kind{Name: "hysteresis", Summary: "A threshold that turns true at one level of a factor or a key, and false again only at another."}
}

func (p *hysteresis) Build(b *Builder) Runner {
	b.Passive()
	onAt, isConstant := p.onAt.Constant()
	if offAt, ok := p.offAt.Constant(); ok && isConstant && onAt == offAt {
		b.Errorf("off_at", "on_at and off_at are both %v; set them apart, or use compare or score_of", onAt)
	}
	gauge, memory := b.Gauge(p.factor), NewMemory[bool](b)
	return RunnerFunc(func(c *Context) Status {
		value := gauge.Read(c)
		c.Report(Change{Type: Scored, Node: gauge.Element(), Value: value})
		on, onAt, offAt := memory.Get(c), p.onAt.Get(c), p.offAt.Get(c)
		turnsOn, turnsOff := value >= onAt, value <= offAt
		if onAt < offAt {
			turnsOn, turnsOff = value <= onAt, value >= offAt
		}
		if now := turnsOn || *on && !turnsOff; now != *on {
			if *on = now; c.Watched() {
				c.Report(Change{Type: Noted, Text: fmt.Sprintf("it turned %v at %.4g", now, value)})
			}
		}
		return Result(*on)
	})
}
