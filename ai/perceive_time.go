package ai

import "time"

// After is true once its host, the nearest node above it, has been running for d.
func After[D DurationOrKey](d D) Perception { return &after{ValueOf[time.Duration](d)} }

type after struct {
	duration Value[time.Duration] `ai:"duration,main" min:"0"`
}

func (*after) IsPerception() {}

func (*after) Kind() Kind {
	return Kind{Name: "after", Summary: "True once the node above it has been running for the duration."}
}

func (p *after) Build(b *Builder) Runner {
	b.Passive()
	return Sensor[Timer]{
		Init: func(c *Context, t *Timer) { t.Start(c) },
		Test: func(c *Context, t *Timer) bool { return t.Passed(c, p.duration.Get(c)) },
	}.Build(b)
}

// Linger is true while p is true, and for d after p was last found true. It bridges short
// gaps, as when a target passes behind a pillar.
func Linger[D DurationOrKey](p Perception, d D) Perception {
	return &linger{p, ValueOf[time.Duration](d)}
}

type linger struct {
	operand  Perception           `ai:"perception,main"`
	duration Value[time.Duration] `ai:"for,required" min:"0" doc:"How long it stays true."`
}

type lastTrue struct {
	_     Versioned
	since Timer
	seen  bool
}

func (*linger) IsPerception() {}

func (*linger) Kind() Kind {
	return Kind{Name: "linger", Summary: "True while the perception is true, and for a while after."}
}

func (p *linger) Build(b *Builder) Runner {
	b.Passive()
	cond, state := b.Condition(p.operand), NewState[lastTrue](b)
	return RunnerFunc(func(c *Context) Status {
		last := state.Get(c)
		if cond.Holds(c) {
			last.seen = true
			last.since.Start(c)
			return Success
		}
		return Result(last.seen && !last.since.Passed(c, p.duration.Get(c)))
	})
}
