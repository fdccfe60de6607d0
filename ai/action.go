package ai

// Action is a leaf with hooks, and with an S for each agent that is zeroed at
// each start; see [State] for what S may hold. All hooks but Update may be nil.
// A run is Start, then Update in each tick, then Stop, however it ends.
type Action[S any] struct {
	Name    string
	Summary string
	Start   func(c *Context, state *S)
	Update  func(c *Context, state *S) Status
	Stop    func(c *Context, state *S, why Outcome)
	Pause   func(c *Context, state *S)
	Unpause func(c *Context, state *S)
}

// Kind implements [Part].
func (a Action[S]) Kind() Kind { return Kind{Name: a.Name, Summary: a.Summary} }

// Build implements [Node].
func (a Action[S]) Build(b *Builder) Runner {
	if a.Update == nil {
		b.Errorf(nil, "its function is nil; give it one")
	}
	return &hookRunner[S]{a, NewState[S](b)}
}

type hookRunner[S any] struct {
	hooks Action[S]
	state State[S]
}

func (r *hookRunner[S]) Update(c *Context) Status { return r.hooks.Update(c, r.state.Get(c)) }
func (r *hookRunner[S]) Start(c *Context)         { r.call(c, r.hooks.Start) }
func (r *hookRunner[S]) Pause(c *Context)         { r.call(c, r.hooks.Pause) }
func (r *hookRunner[S]) Unpause(c *Context)       { r.call(c, r.hooks.Unpause) }

func (r *hookRunner[S]) Stop(c *Context, why Outcome) {
	if r.hooks.Stop != nil {
		r.hooks.Stop(c, r.state.Get(c), why)
	}
}

func (r *hookRunner[S]) call(c *Context, hook func(*Context, *S)) {
	if hook != nil {
		hook(c, r.state.Get(c))
	}
}

// Sensor is a perception with hooks, and with an S for each agent. Its host,
// the nearest node above it, sets their lifetime: starting the host zeroes S and
// calls Init, and stopping it calls Reset. All hooks but Test may be nil.
type Sensor[S any] struct {
	Name    string
	Summary string
	Init    func(c *Context, state *S)
	Test    func(c *Context, state *S) bool
	Reset   func(c *Context, state *S)
	Pause   func(c *Context, state *S)
	Unpause func(c *Context, state *S)
}

// Kind implements [Part].
func (s Sensor[S]) Kind() Kind { return Kind{Name: s.Name, Summary: s.Summary} }

// IsPerception implements [Perception].
func (Sensor[S]) IsPerception() {}

// Build implements [Node].
func (s Sensor[S]) Build(b *Builder) Runner {
	hooks := Action[S]{Start: s.Init, Pause: s.Pause, Unpause: s.Unpause}
	if s.Test != nil {
		hooks.Update = func(c *Context, state *S) Status { return Result(s.Test(c, state)) }
	}
	if s.Reset != nil {
		hooks.Stop = func(c *Context, state *S, _ Outcome) { s.Reset(c, state) }
	}
	return hooks.Build(b)
}
