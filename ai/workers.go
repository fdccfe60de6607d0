package ai

import (
	"runtime"
)

// worker ticks one stretch of the agents. The stretches are in order, so
// taking the workers' lists one after another gives the same order for any
// number of them.
type worker struct {
	context *Context
	pass    pass
	others  []*Instance // those that must tick on the caller's goroutine
	effects []effect
	start   func()
	_       [64]byte // keeps two workers' writes off one cache line
}

// leastForWorker is the fewest agents that repay starting a goroutine.
const leastForWorker = 128

func (in *Instance) mayTickOnWorker() bool {
	return in.flags&(observed|layered) == 0 && (in.graph == nil || in.graph.isolated)
}

// runWorkers ticks the isolated agents of a pass, applies what they asked for,
// and returns the workers with the agents that they left.
func (rt *Runtime) runWorkers(p pass) []*worker {
	all, count := p.agents, max(1, min(rt.options.Workers, len(p.agents)/leastForWorker))
	if runtime.GOARCH == "wasm" {
		count = 1
	}
	for len(rt.workers) < count {
		rt.workers = append(rt.workers, rt.newWorker())
	}
	workers := rt.workers[:count]
	for i, w := range workers {
		clear(w.others)
		w.pass, w.others = p, w.others[:0]
		w.pass.next, w.pass.agents = i*len(all)/count, all[:(i+1)*len(all)/count]
	}
	host, caches := rt.options.Host.(WorkerHost)
	if caches {
		host.SetOnWorkers(true)
	}
	rt.working.Add(count)
	for _, w := range workers[1:] {
		go w.start()
	}
	workers[0].start()
	if rt.working.Wait(); caches {
		host.SetOnWorkers(false)
	}
	for _, w := range workers {
		rt.effects = append(rt.effects, w.effects...)
		clear(w.effects)
		w.effects, w.pass, w.context.agent = w.effects[:0], pass{}, nil
	}
	rt.drain()
	return workers
}

func (rt *Runtime) newWorker() *worker {
	w := &worker{context: newContext(rt)}
	w.context.worker = w
	w.start = func() {
		defer rt.working.Done()
		w.context.complete(w.pass)
	}
	return w
}
