package ai

import (
	"time"

	"github.com/ebimiso/ebimiso/internal/meter"
)

// Cost is the real time that something took in a frame, over the last 60 frames.
type Cost struct {
	Name        string
	Mean, Worst time.Duration
	Calls       float64 // in an average frame
}

// SetProfiling starts or stops the timing of graphs and nodes. That changes no
// decision. It slows ticks while it is on, and not at all while it is off.
func (rt *Runtime) SetProfiling(on bool) {
	if !on {
		rt.profile = nil
	} else if rt.profile == nil {
		rt.profile = &profile{overhead: meter.Overhead(), stride: 1}
	}
}

// Costs returns the time spent in agents' ticks, by graph id and by node path, with the
// costliest first. A node's time excludes the nodes below it. When a frame has more than
// 200 ticks, nodes are timed in a sample of the ticks, and the times are scaled up. Time
// on workers is summed. Both lists are empty unless profiling is on.
func (rt *Runtime) Costs() (graphs, nodes []Cost) {
	if rt.profile == nil {
		return nil, nil
	}
	costliest := func(m *meter.Meter) (costs []Cost) {
		for _, cost := range meter.Costliest(m.Costs()) {
			costs = append(costs, Cost(cost))
		}
		return costs
	}
	return costliest(&rt.profile.graphs), costliest(&rt.profile.nodes)
}

// mostSampled is about how many ticks in a frame have their nodes timed.
const mostSampled = 200

// profile is what a runtime keeps while it is profiling.
type profile struct {
	graphs, nodes meter.Meter
	accounts      map[*node]*meter.Account // spares building a path in each frame
	watches       []*stopwatch
	overhead      time.Duration // of reading the clock
	stride        uint64        // one tick in this many has its nodes timed
	begun         bool
}

// stopwatch times the ticks of one context.
type stopwatch struct {
	*profile
	graphs map[*Graph]*lapTimes
	nodes  map[*node]*lapTimes

	graph   *Graph
	node    *node // whose time is running
	began   time.Duration
	lapped  time.Duration
	lookups time.Duration // how much of the tick went on timing its nodes
}

type lapTimes struct {
	time  time.Duration
	calls int
}

func charge[K comparable](times map[K]*lapTimes, key K, d time.Duration, calls int) {
	t := times[key]
	if t == nil {
		t = new(lapTimes)
		times[key] = t
	}
	t.time, t.calls = t.time+d, t.calls+calls
}

// fitStopwatch gives a context a stopwatch, or takes it away. It must not be called on a worker.
func (c *Context) fitStopwatch() {
	switch p := c.rt.profile; {
	case p == nil:
		c.stopwatch = nil
	case c.stopwatch == nil || c.stopwatch.profile != p:
		c.stopwatch = &stopwatch{profile: p, graphs: map[*Graph]*lapTimes{}, nodes: map[*node]*lapTimes{}}
		p.watches = append(p.watches, c.stopwatch)
	}
}

// timedTick is tick, with a stopwatch. Nodes can be told apart only in the program that merges none.
func (c *Context) timedTick() {
	s := c.stopwatch
	if c.timesNodes = mix(c.agent.serial+c.rt.updates*goldenGamma)%s.stride == 0; c.timesNodes {
		c.program = watchedProgram
		c.switchTo(c.frame)
	}
	s.graph, s.node, s.lookups = c.frame.graph, nil, 0
	s.began = meter.Now()
	s.lapped = s.began
	c.tick()
	c.timesNodes = false
	charge(s.graphs, s.graph, meter.Now()-s.began-s.lookups-s.overhead, 1)
}

// lap charges the time since the last one to the node that was running, and returns that node.
func (s *stopwatch) lap(next *node, calls int) (was *node) {
	now := meter.Now()
	if was, s.node = s.node, next; was != nil {
		charge(s.nodes, was, (now-s.lapped-s.overhead)*time.Duration(s.stride), calls*int(s.stride)) //nolint:gosec // a stride is small
	}
	s.lapped = meter.Now()
	s.lookups += s.lapped - now + s.overhead
	return was
}

// clocked calls a node's own code.
func clocked[R any](c *Context, n *node, call func() R) R {
	outer := c.stopwatch.lap(n, 0)
	result := call()
	c.stopwatch.lap(outer, 1)
	return result
}

func (c *Context) timedUpdate(n *node) Status {
	return clocked(c, n, func() Status { return n.runner.Update(c) })
}

// endFrame books what the stopwatches have gathered since it was last called.
func (p *profile) endFrame() {
	if p.accounts == nil {
		p.accounts = map[*node]*meter.Account{}
	}
	ticks := 0
	for _, s := range p.watches {
		for g, t := range s.graphs {
			p.graphs.Account(g.ID()).Add(t.time, t.calls)
			ticks, *t = ticks+t.calls, lapTimes{}
		}
		for n, t := range s.nodes {
			if p.accounts[n] == nil {
				p.accounts[n] = p.nodes.Account(Element{n}.Path())
			}
			p.accounts[n].Add(t.time, t.calls)
			*t = lapTimes{}
		}
	}
	if p.stride = uint64(1 + ticks/mostSampled); !p.begun { //nolint:gosec // a count
		p.begun = true
		return
	}
	if p.graphs.EndFrame(); p.nodes.EndFrame() {
		clear(p.accounts) // with the rest, so that graphs which were replaced can be collected
		for _, s := range p.watches {
			clear(s.graphs)
			clear(s.nodes)
		}
	}
}
