package ai

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// job is one call of an [Async]'s Work. Its goroutine never reads the agent.
type job struct {
	agent  *Instance
	node   *node
	cancel context.CancelFunc
	logger *slog.Logger

	// The goroutine writes the results, and then sets finished.
	finished atomic.Bool
	out      any
	err      error
	fault    *Fault
}

// jobs are those that a runtime's agents are waiting for. The runtime keeps the
// list because a restore or a load must cancel them, and calls no Stop hooks.
type jobs struct {
	lock    sync.Mutex
	awaited map[*job]struct{}
	unwoken map[*job]struct{} // those of them that have finished since the last update began
	news    atomic.Bool       // spares an update the lock while unwoken is empty
}

// start runs work on a new goroutine, for the running node.
func (js *jobs) start(c *Context, work func(context.Context) (any, error)) *job {
	parent, ok := Service[context.Context](c)
	if !ok {
		parent = context.Background()
	}
	ctx, cancel := context.WithCancel(parent)
	j := &job{agent: c.agent, node: c.node(), cancel: cancel, logger: c.rt.logger()}
	entity, label := c.agent.entity, c.agent.label()

	js.lock.Lock()
	defer js.lock.Unlock()
	if js.awaited == nil {
		js.awaited, js.unwoken = map[*job]struct{}{}, map[*job]struct{}{}
	}
	js.awaited[j] = struct{}{}
	go func() {
		returned := false
		defer func() {
			if !returned {
				value := recover()
				if value == nil {
					value = "ai: Work ended its goroutine with runtime.Goexit; return from it instead"
				}
				j.fault = &Fault{entity, Element{j.node}.Path(), value, debug.Stack(), label}
			}
			js.finish(j)
		}()
		j.out, j.err = work(ctx)
		returned = true
	}()
	return j
}

func (js *jobs) finish(j *job) {
	js.lock.Lock()
	_, awaited := js.awaited[j]
	if j.finished.Store(true); awaited {
		js.unwoken[j] = struct{}{}
		js.news.Store(true)
	}
	js.lock.Unlock()
	if !awaited {
		j.logFault()
	}
}

// wakeFinished wakes the agents whose work is done.
func (js *jobs) wakeFinished() {
	if !js.news.Load() {
		return
	}
	js.lock.Lock()
	defer js.lock.Unlock()
	for j := range js.unwoken {
		j.agent.rouse()
	}
	clear(js.unwoken)
	js.news.Store(false)
}

func (js *jobs) has(j *job) bool {
	js.lock.Lock()
	defer js.lock.Unlock()
	_, awaited := js.awaited[j]
	return awaited
}

// drop cancels a job, unless that has been done, and forgets it.
func (js *jobs) drop(j *job) {
	js.lock.Lock()
	_, awaited := js.awaited[j]
	finished := j.finished.Load()
	delete(js.awaited, j)
	delete(js.unwoken, j)
	js.lock.Unlock()
	if j.cancel(); awaited && finished {
		j.logFault()
	}
}

// dropAll must be called between updates, when nothing else changes the list.
func (js *jobs) dropAll() {
	for j := range js.awaited {
		js.drop(j)
	}
}

// takeFault returns a finished job's panic, if any, for the caller to report.
func (j *job) takeFault() *Fault {
	fault := j.fault
	j.fault = nil
	return fault
}

// logFault tells of a panic in work that no agent is waiting for any more.
func (j *job) logFault() {
	if f := j.takeFault(); f != nil {
		j.logger.Error("an Async action's Work panicked after it was cancelled", "entity", f.label, "node", f.Path, "panic", f.Value, "stack", string(f.Stack))
	}
}
