package ai

// Child is a handle to a compiled child node, for authors of node kinds. The runtime
// starts the child on its first Update, and stops it when it finishes or its parent ends,
// so a runner only decides which children to update.
type Child struct{ n *node }

// Update runs the child for this tick.
func (ch Child) Update(c *Context) Status {
	n, at := ch.n, c.at
	var status Status
	if n.act == nil || c.program != plainProgram || *c.block.Byte(n.life) != markRunning {
		status = c.update(n)
		c.checkHalted()
	} else if status = c.act(n); status != Running {
		c.finish(n, status)
	}
	c.at = at
	return status
}

// act gives a started action its update.
func (c *Context) act(n *node) Status {
	if c.at, c.restless = n.index, true; !c.has(n.source) {
		return Failure
	}
	c.noteCall(n)
	status := n.act(c, c.data)
	c.afterUserCode()
	return status
}

// Start starts the child without updating it. It does nothing if the child is running.
func (ch Child) Start(c *Context) {
	c.unlessRunning(ch.n, (*Context).start)
}

// unlessRunning takes the rare way as an argument, which keeps Start cheap enough to inline.
func (c *Context) unlessRunning(n *node, do func(*Context, *node)) {
	if *c.block.Byte(n.life) != markRunning {
		do(c, n)
	}
}

func (c *Context) start(n *node) {
	if at := c.at; n.role == roleNode {
		c.begin(n)
		c.at = at
	}
}

// Interrupt stops the child if it is running, or suspended by Hold.
func (ch Child) Interrupt(c *Context) {
	if at := c.at; ch.n.role == roleNode {
		c.interrupt(ch.n, c.node())
		c.at = at
	}
}

// Hold suspends a running child and keeps its progress, even after its parent ends. The
// next Update continues the child. Interrupt ends it, and so does stopping the whole
// graph. If pause is true, the child's Pause and Unpause hooks are called, and its timers
// stop in between.
func (ch Child) Hold(c *Context, pause bool) {
	if at := c.at; ch.n.role == roleNode {
		c.hold(ch.n, pause)
		c.at = at
	}
}

// Status returns Running or Paused; Success or Failure if the child has
// finished since its parent last started; and None otherwise.
func (ch Child) Status(c *Context) Status {
	return statusOfMark[*c.block.Byte(ch.n.result)&(markStatus|markDone)]
}

var statusOfMark = [2 * markDone]Status{
	Running: Running, Paused: Paused, markDone | Running: Running, markDone | Paused: Paused,
	markDone | Success: Success, markDone | Failure: Failure,
}

// Element returns the child's place in the graph.
func (ch Child) Element() Element { return Element(ch) }

// Condition is a handle to a compiled perception, for authors of node kinds.
type Condition struct{ n *node }

// Holds evaluates the perception, and reports whether it is true.
func (cond Condition) Holds(c *Context) bool {
	at := c.at
	holds := c.holds(cond.n)
	c.checkHalted()
	c.at = at
	return holds
}

// First evaluates conditions in order, and returns the index of the first that is true,
// or -1. It is for authors of node kinds.
func (c *Context) First(conditions []Condition) int {
	at, first := c.at, -1
	for i := range conditions {
		if c.holds(conditions[i].n) {
			first = i
			break
		}
	}
	c.checkHalted()
	c.at = at
	return first
}

func (c *Context) holds(n *node) bool {
	if n.test == nil || c.program != plainProgram {
		return c.perceive(n)
	}
	c.at, c.restless = n.index, true
	return c.has(n.source) && n.test(c, c.data)
}

// Gauge is a handle to a compiled factor, for authors of node kinds.
type Gauge struct{ n *node }

// Read returns the factor's value, unclamped.
func (g Gauge) Read(c *Context) (value float64) {
	n, at := g.n, c.at
	if c.timesNodes && c.stopwatch.node != n {
		return clocked(c, n, func() float64 { return g.Read(c) })
	}
	if c.at = n.index; n.score != nil && c.has(n.source) {
		c.restless = true
		value = n.score(c, c.data)
	} else {
		if c.checkHalted(); n.life != 0 {
			c.ensureHosted(n)
		}
		c.restless = c.restless || !n.passive
		value = n.scorer.Score(c)
	}
	c.checkHalted()
	c.at = at
	return value
}

// ReadAll reads the gauges in order, and stores each result at the same index of values.
// It is faster than calling Read on each. It is for authors of node kinds.
func (c *Context) ReadAll(gauges []Gauge, values []float64) {
	at := c.at
	for i := 0; c.timesNodes && i < len(gauges); i++ {
		values[i] = gauges[i].Read(c)
	}
	if !c.timesNodes {
		c.readAll(gauges, values)
	}
	c.checkHalted()
	c.at = at
}

func (c *Context) readAll(gauges []Gauge, values []float64) {
	values = values[:len(gauges)]
	for i := range gauges {
		if n := gauges[i].n; n.score != nil && n.source == c.source {
			c.at, c.restless = n.index, true
			values[i] = n.score(c, c.data)
		} else {
			values[i] = gauges[i].Read(c)
		}
	}
}

// Scorer returns what the factor's BuildFactor returned, so that a kind can recognise
// factors of its own and evaluate them together.
func (g Gauge) Scorer() Scorer { return g.n.scorer }

// Element returns the factor's place in the graph.
func (g Gauge) Element() Element { return Element(g) }
