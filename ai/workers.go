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

func (in *Instance) isIsolated() bool {
	return in.flags&(layered|hosting) == 0 && (in.graph == nil || in.graph.isolated)
}

func (in *Instance) onlyObserves() bool {
	return in.flags&(layered|hosting) == 0 && (in.graph == nil || in.graph.observes)
}

// completeOnWorkers ticks the isolated agents first. The rest keep their order, so
// an observer finds the world as it would with no workers.
func (c *Context) completeOnWorkers(p pass) {
	rest := c.rt.rest[:0]
	for _, w := range c.runWorkers(p) {
		rest = append(rest, w.others...)
	}
	c.rt.rest, p.naps = rest, nil
	for left := rest; len(left) > 0; left = left[len(p.agents):] {
		row := 0
		for row < len(left) && left[row].onlyObserves() {
			row++
		}
		if p.observing = row >= 2*leastForWorker; p.observing {
			p.agents = left[:row]
			c.runWorkers(p)
			continue
		}
		for row < len(left) && !left[row].onlyObserves() {
			row++
		}
		p.agents = left[:row]
		c.complete(p)
	}
	clear(rest)
}

// tellHost lets the host know that workers are about to start, or are done.
func (rt *Runtime) tellHost(p pass, starting bool) {
	if !p.observing {
		if host, ok := rt.options.Host.(WorkerHost); ok {
			host.SetOnWorkers(starting)
		}
	} else if host, ok := rt.options.Host.(ObserverHost); ok {
		host.SetObserving(p.agents, starting)
	}
}

// runWorkers ticks those agents of a pass that workers may take, applies what they
// asked for, and returns the workers with the agents that they left.
func (c *Context) runWorkers(p pass) []*worker {
	rt := c.rt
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
		w.context.fitStopwatch()
		w.pass, w.others = p, w.others[:0]
		w.pass.next, w.pass.agents = i*len(all)/count, all[:(i+1)*len(all)/count]
	}
	rt.tellHost(p, true)
	rt.working.Add(count)
	for _, w := range workers[1:] {
		go w.start()
	}
	workers[0].start()
	rt.working.Wait()
	rt.tellHost(p, false)
	merged := &rt.merged
	for _, w := range workers {
		for _, e := range w.effects {
			if e.sort == effectWatchedTick {
				c.tickAsWorker(e.agent, p, merged)
			} else {
				merged.effects = append(merged.effects, e)
			}
		}
		clear(w.effects)
		w.effects, w.pass, w.context.agent = w.effects[:0], pass{}, nil
	}
	rt.effects = append(rt.effects, merged.effects...)
	clear(merged.effects)
	merged.effects = merged.effects[:0]
	rt.drain()
	return workers
}

// tickAsWorker ticks a watched agent on the caller's goroutine, where its
// listeners expect to be called, with all that it asks for put off as on a worker.
func (c *Context) tickAsWorker(in *Instance, p pass, as *worker) {
	c.worker = as
	defer func() { c.worker = nil }()
	as.others = append(as.others[:0], in)
	p.agents, p.naps, p.next = as.others[:1:1], nil, 0
	c.complete(p)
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
