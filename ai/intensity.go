package ai

// Intensity returns how strongly the node is to act in this update, from 0 to 1.
// It is 1 unless a node above, such as a blend, runs it with [Child.UpdateAt].
// Read it in Start or Update; a Stop or a Pause sees the intensity of whatever caused it.
func (c *Context) Intensity() float64 { return c.intensity }

// UpdateAt is Update with the intensity multiplied by a share, which is clamped to 0..1.
func (ch Child) UpdateAt(c *Context, share float64) Status {
	outer := c.intensity
	if c.intensity *= min(share, 1); !(share > 0) {
		c.intensity = 0
	}
	status := ch.Update(c)
	c.intensity = outer
	return status
}

// Mixer is a [Service] that combines what children write when they run at once,
// each by its share. A world's movement module is one, and mixes their intents.
type Mixer interface {
	// Mix calls update for each i below count, in order. update runs that child, and
	// returns the share that it gave to [Child.UpdateAt], or 0 if the child did not run.
	Mix(c *Context, count int, update func(c *Context, i int) (share float64))
}
