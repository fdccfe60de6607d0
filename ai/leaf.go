package ai

// Do makes an action from a function, which is called once a tick until it returns
// Success or Failure. For hooks or state, use [Action].
func Do(name string, update func(c *Context) Status) Node {
	return &action{leaf{name, update == nil}, func(*Builder) Runner { return &actRunner{fn: untyped(update)} }}
}

// Instant makes an action that does its work and succeeds in the same tick.
func Instant(name string, do func(c *Context)) Node {
	if do == nil {
		return Do(name, nil)
	}
	return Do(name, func(c *Context) Status {
		do(c)
		return Success
	})
}

// Check makes a perception (a condition) from a function, which should change nothing in
// the world. For a perception that keeps state, use [Sensor].
func Check(name string, test func(c *Context) bool) Perception {
	return &perception{action{leaf{name, test == nil}, func(*Builder) Runner { return &testRunner{fn: untyped(test)} }}}
}

// Measure makes a factor (a score) from a function, which should change nothing in the
// world.
func Measure(name string, score func(c *Context) float64) Factor {
	return &factor{leaf{name, score == nil}, func(*Builder) Scorer { return &measureScorer{fn: untyped(score)} }}
}

type leaf struct {
	name       string
	noFunction bool
}

func (l *leaf) Kind() Kind { return Kind{Name: l.name} }

func (l *leaf) check(b *Builder) {
	if l.noFunction {
		b.Errorf(nil, "its function is nil; give it one")
	}
}

type action struct {
	leaf
	build func(*Builder) Runner
}

func (a *action) Build(b *Builder) Runner {
	a.check(b)
	return a.build(b)
}

type perception struct{ action }

func (*perception) IsPerception() {}

type factor struct {
	leaf
	build func(*Builder) Scorer
}

func (f *factor) BuildFactor(b *Builder) Scorer {
	f.check(b)
	return f.build(b)
}
