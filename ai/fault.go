package ai

import (
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/ebimiso/ebimiso/internal/halt"
)

// Fault is a panic in a leaf or a hook. Every Stop hook of the agent has run by
// the time it is reported, and no other agent is affected.
type Fault struct {
	Entity Entity
	Path   string // of the node whose code panicked
	Value  any    // what it panicked with
	Stack  []byte

	label slog.Value // of the entity
}

func (f *Fault) Error() string {
	return fmt.Sprintf("entity %v panicked in %s: %v\n%s", f.label, f.Path, f.Value, f.Stack)
}

// Unwrap returns the value of the panic, if it is an error.
func (f *Fault) Unwrap() error {
	err, _ := f.Value.(error)
	return err
}

// attempt runs op for an agent, and reports whether it ran to its end.
func (rt *Runtime) attempt(in *Instance, cause string, op func(*Context)) (ok bool) {
	c, wasBusy := rt.acquire(in), in.flags&busy
	c.cause = cause
	in.flags |= busy
	defer func() {
		if !ok {
			c.noteFault(recover())
		}
		in.flags = in.flags&^busy | wasBusy
		rt.release()
	}()
	op(c)
	return true
}

// operate is attempt, stopping the agent if op was cut short.
func (rt *Runtime) operate(in *Instance, cause string, op func(*Context)) bool {
	ok := rt.attempt(in, cause, op)
	if !ok {
		in.collapse()
	}
	return ok
}

// collapse stops an agent whose code was cut short. What that code had asked
// for is dropped, since it may have been half done.
func (in *Instance) collapse() {
	if in.extra != nil {
		in.extra.orders = in.extra.orders[:0]
	}
	in.stopAll("fault")
	in.retire(None)
	in.tellBody()
}

// noteFault must be called while the panic is still unwinding, for its stack.
func (c *Context) noteFault(value any) {
	if c.worker != nil {
		c.later(effect{sort: effectCollapse, agent: c.agent})
	}
	if _, halted := value.(halt.Signal); halted || value == nil {
		return
	}
	c.later(effect{sort: effectFault, fault: &Fault{c.agent.entity, Element{c.node()}.Path(), value, debug.Stack(), c.agent.label()}})
}

func (rt *Runtime) report(fault *Fault) {
	if rt.options.OnFault != nil {
		rt.options.OnFault(fault)
		return
	}
	rt.logger().Error("a panic stopped an agent",
		"entity", fault.label, "node", fault.Path, "panic", fault.Value, "stack", string(fault.Stack))
}
