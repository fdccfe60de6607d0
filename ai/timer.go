package ai

import "time"

// Timer measures time on the agent's clock. A Timer in a node's [State] stops while the
// node is paused. A Timer in state from [NewMemory] keeps running.
type Timer struct{ start time.Duration }

// Start starts the timer from now.
func (t *Timer) Start(c *Context) { t.start, c.restless = c.agent.now, true }

// Elapsed returns the time since Start.
func (t *Timer) Elapsed(c *Context) time.Duration {
	c.restless = true
	return c.agent.now - t.start
}

// Peek is like Elapsed, but does not keep the agent awake. Use it only for reports to a
// listener, never for decisions.
func (t *Timer) Peek(c *Context) time.Duration { return c.agent.now - t.start }

// Passed reports whether d has passed since Start. It has a tolerance of one part in a
// million, so that one second is exactly 60 ticks of time.Second / 60.
func (t *Timer) Passed(c *Context, d time.Duration) bool {
	elapsed := c.agent.now - t.start
	if d -= tolerance(d); elapsed >= d {
		return true
	}
	c.patience = min(c.patience, d-elapsed)
	return false
}

func tolerance(d time.Duration) time.Duration { return d / 1e6 }

// Cooldown is a timer that is ready until it is first started, and again once its time is
// up. It is meant for state from [NewMemory].
type Cooldown struct {
	_      Versioned
	timer  Timer
	length time.Duration
}

// Start begins a cooldown of length d.
func (cd *Cooldown) Start(c *Context, d time.Duration) {
	cd.timer.Start(c)
	cd.length = d
}

// Ready reports whether the cooldown is over, or never began.
func (cd *Cooldown) Ready(c *Context) bool { return cd.timer.Passed(c, cd.length) }

// Left returns how long the cooldown has still to run, or 0. A passive node must use
// Ready for its decisions instead.
func (cd *Cooldown) Left(c *Context) time.Duration { return cd.leftAt(c.agent.now) }

func (cd *Cooldown) leftAt(now time.Duration) time.Duration {
	if elapsed := now - cd.timer.start; elapsed < cd.length-tolerance(cd.length) {
		return cd.length - elapsed
	}
	return 0
}
