package editor

// clock is the pause of a game that has none of its own.
type clock struct {
	tick   int
	paused bool
	steps  int // to run though paused
}

func (c *clock) Tick() int             { return c.tick }
func (c *clock) Paused() bool          { return c.paused }
func (c *clock) SetPaused(paused bool) { c.paused, c.steps = paused, 0 }
func (c *clock) Step()                 { c.paused, c.steps = true, c.steps+1 }

// advance reports whether a tick is to run, and counts it.
func (c *clock) advance() bool {
	if c.paused && c.steps == 0 {
		return false
	}
	c.tick, c.steps = c.tick+1, max(0, c.steps-1)
	return true
}
