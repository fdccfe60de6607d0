package ai

import "github.com/ebimiso/ebimiso/internal/raw"

// Action is an action leaf with lifecycle hooks and its own state. Each agent has one S,
// which is zeroed each time the action starts; see [State] for what S may hold. Every
// hook but Update may be nil. A run calls Start, then Update in each tick, and then Stop,
// however the run ends.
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
	state := NewState[S](b)
	return &hookRunner[S]{actRunner{fn: func(c *Context, _ raw.Pointer) Status { return a.Update(c, state.Get(c)) }}, a, state}
}

type hookRunner[S any] struct {
	actRunner
	hooks Action[S]
	state State[S]
}

func (r *hookRunner[S]) Start(c *Context)   { r.call(c, r.hooks.Start) }
func (r *hookRunner[S]) Pause(c *Context)   { r.call(c, r.hooks.Pause) }
func (r *hookRunner[S]) Unpause(c *Context) { r.call(c, r.hooks.Unpause) }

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

// DataAction is an [Action] whose hooks also get the agent's T. If the agent has no T,
// the action fails and no hook is called. The exception is Stop, which always follows a
// Start, and then gets nil data. DataAction is for use with another ECS; with donburi,
// use components.Action.
type DataAction[T, S any] struct {
	Name    string
	Summary string
	Data    Data[T]
	Start   func(c *Context, data *T, state *S)
	Update  func(c *Context, data *T, state *S) Status
	Stop    func(c *Context, data *T, state *S, why Outcome)
	Pause   func(c *Context, data *T, state *S)
	Unpause func(c *Context, data *T, state *S)
}

// Kind implements [Part].
func (a DataAction[T, S]) Kind() Kind { return Kind{Name: a.Name, Summary: a.Summary} }

// Build implements [Node].
func (a DataAction[T, S]) Build(b *Builder) Runner {
	if a.Data.Find == nil || a.Update == nil {
		b.Errorf(nil, "its Data or its Update is missing; give it both")
		return nil
	}
	state, update := NewState[dataState[S]](b), a.Update
	return &dataRunner[T, S]{hooks: a, state: state, actRunner: actRunner{source: a.Data.source(b), fn: func(c *Context, data raw.Pointer) Status {
		if s := state.Get(c); s.Started {
			return update(c, (*T)(data), &s.State)
		}
		return Failure
	}}}
}

// dataState is the state of a DataAction. Saves hold these fields.
type dataState[S any] struct {
	Started bool
	State   S
}

type dataRunner[T, S any] struct {
	actRunner
	hooks DataAction[T, S]
	state State[dataState[S]]
}

func (r *dataRunner[T, S]) Start(c *Context) {
	data, s := (*T)(c.find(r.source)), r.state.Get(c)
	if s.Started = data != nil; s.Started && r.hooks.Start != nil {
		r.hooks.Start(c, data, &s.State)
	}
}

func (r *dataRunner[T, S]) Stop(c *Context, why Outcome) {
	if s := r.state.Get(c); s.Started && r.hooks.Stop != nil {
		r.hooks.Stop(c, (*T)(c.find(r.source)), &s.State, why)
	}
}

func (r *dataRunner[T, S]) Pause(c *Context)   { r.call(c, r.hooks.Pause) }
func (r *dataRunner[T, S]) Unpause(c *Context) { r.call(c, r.hooks.Unpause) }

func (r *dataRunner[T, S]) call(c *Context, hook func(*Context, *T, *S)) {
	if s := r.state.Get(c); s.Started && hook != nil {
		if data := c.find(r.source); data != nil {
			hook(c, (*T)(data), &s.State)
		}
	}
}

// Sensor is a perception with hooks and its own state: each agent has one S. The state
// lasts for one run of the sensor's host, which is the nearest node above it. Starting
// the host zeroes S and calls Init, and stopping the host calls Reset. Every hook but
// Test may be nil.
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
