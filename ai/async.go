package ai

import (
	"context"
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/halt"
)

// Async is an action that waits for slow work on another goroutine, such as a
// request to a server. A run is Prepare, then Work, then Done in a later tick.
// Only Work is required.
//
// Unfinished work is not included in a save or a snapshot. A load, a restore or a reload
// of the graph cancels it, and the action begins again with Prepare. The tick in which a
// result arrives depends on real time, so replays can differ.
type Async[In, Out any] struct {
	Name    string
	Summary string

	// Prepare runs in the agent's tick, and returns the input for Work. Copy any data
	// that the game may change later, and never pass c to Work.
	Prepare func(c *Context) In

	// Work runs on a goroutine of its own, so it must touch neither the agent nor
	// the world. ctx is cancelled when the action ends for any reason, and Work
	// should then return soon. A panic in it is a [Fault] of this agent alone.
	//
	// If [Options.Services] has a [context.Context], ctx is derived from it.
	Work func(ctx context.Context, in In) (Out, error)

	// Done runs in the agent's tick with what Work returned, unless the action
	// has been interrupted. If it returns Running, the work begins again in the
	// next tick. With no Done, the action succeeds unless there is an error.
	Done func(c *Context, out Out, err error) Status
}

// Kind implements [Part].
func (a Async[In, Out]) Kind() Kind { return Kind{Name: a.Name, Summary: a.Summary} }

// Build implements [Node].
func (a Async[In, Out]) Build(b *Builder) Runner {
	if a.Work == nil {
		b.Errorf(nil, "its Work is nil; give it a function")
	}
	if t := reflect.TypeFor[In](); leadsToAgent(t) {
		b.Errorf(nil, "its input, %s, would let another goroutine reach the agent; have Prepare return copies of the values that Work needs", t)
	}
	// The agent may sleep, since the end of the work wakes it. It is not
	// isolated, since nothing is known of Prepare and Done.
	b.node.passive = true
	return &asyncRunner[In, Out]{a, NewState[awaiting](b)}
}

// leadsToAgent reports whether t is, or is a struct with, a context, an agent or a runtime.
func leadsToAgent(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[*Context](), reflect.TypeFor[*Instance](), reflect.TypeFor[*Runtime](), reflect.TypeFor[Blackboard]():
		return true
	}
	return t.Kind() == reflect.Struct && slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return leadsToAgent(f.Type) })
}

type asyncRunner[In, Out any] struct {
	Async[In, Out]
	state State[awaiting]
}

type awaiting struct {
	_     Versioned
	began Timer
	job   Transient[*job]
}

func (r *asyncRunner[In, Out]) Update(c *Context) Status {
	j := r.state.Get(c).job.Value
	switch {
	case j == nil:
		r.begin(c)
		return Running
	case !j.finished.Load():
		return Running
	}
	c.StayAwake()
	fault := j.takeFault()
	if r.drop(c); fault != nil {
		c.later(effect{sort: effectFault, fault: fault})
		panic(halt.Signal{}) // stops the agent as a panic here would, but the fault has the stack of the work
	}
	if j.err != nil && c.Watched() {
		c.Report(Change{Type: Noted, Status: Failure, Text: j.err.Error()})
	}
	if r.Done == nil {
		return Result(j.err == nil)
	}
	out, _ := j.out.(Out) // which fails for a nil interface
	return r.Done(c, out, j.err)
}

func (r *asyncRunner[In, Out]) begin(c *Context) {
	var in In
	if r.Prepare != nil {
		in = r.Prepare(c)
		c.AbandonIfDetached()
	}
	s := r.state.Get(c)
	s.began.Start(c)
	s.job.Value = c.rt.jobs.start(c, func(ctx context.Context) (any, error) { return r.Work(ctx, in) })
}

func (r *asyncRunner[In, Out]) Stop(c *Context, _ Outcome) { r.drop(c) }

// drop ends the wait for a job. One from a snapshot may belong to another agent, which still wants it.
func (r *asyncRunner[In, Out]) drop(c *Context) {
	s := r.state.Get(c)
	if j := s.job.Value; j != nil && j.agent == c.agent {
		c.rt.jobs.drop(j)
	}
	s.job.Value = nil
}

// Restore lets the work go on only through a reload that left its graph as it was.
func (r *asyncRunner[In, Out]) Restore(c *Context) (*Graph, bool) {
	if j := r.state.Get(c).job.Value; j == nil || j.node != c.node() || !c.rt.jobs.has(j) {
		r.drop(c)
		c.agent.Wake()
	}
	return nil, true
}

func (r *asyncRunner[In, Out]) Explain(c *Context) []Fact {
	if s := r.state.Get(c); s.job.Value != nil {
		return []Fact{{Name: "waiting for", Value: s.began.Peek(c)}}
	}
	return nil
}
