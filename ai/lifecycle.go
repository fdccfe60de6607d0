package ai

import (
	"fmt"
	"time"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// This file owns the promise of one stop for every start. A node's byte is
// written before any hook of its runs, so a hook that panics, or that ends its
// own agent, can cause neither a second stop nor a lost one.

// update runs n for one tick, starting and stopping it as needed.
func (c *Context) update(n *node) Status {
	if n.role != roleNode {
		c.restless = true // it starts and finishes, as far as its parent can tell
		return Result(c.perceive(n))
	}
	if *c.block.Byte(n.life) != markRunning {
		c.begin(n)
	} else if n.named && c.program == watchedProgram && len(c.events) > 0 {
		if result := c.orderedResult(n); result != None {
			c.finish(n, result)
			return result
		}
	}
	c.at = n.index
	var status Status
	if program := n.programs[c.program]; program != nil {
		status = c.run(program)
	} else {
		if c.restless = c.restless || !n.passive; !n.passive && !n.simple {
			c.source = nil // it may change the world before it updates a child
		}
		if c.noteCall(n); c.timesNodes {
			status = c.timedUpdate(n)
		} else {
			status = n.runner.Update(c)
		}
		c.afterUserCode()
	}
	if status != Running {
		c.finish(n, status)
	}
	return status
}

// perceive asks a perception, wherever it stands.
func (c *Context) perceive(n *node) bool {
	c.checkHalted()
	c.at = n.index
	if n.life != 0 {
		c.ensureHosted(n)
	}
	c.restless = c.restless || !n.passive && n.programs[c.program] == nil
	var status Status
	if program := n.programs[c.program]; program != nil {
		status = c.run(program)
	} else if c.timesNodes {
		status = c.timedUpdate(n)
	} else {
		status = n.runner.Update(c)
	}
	if !status.Finished() {
		c.at = n.index
		panic(fmt.Sprintf("ai: a perception returned %v; return Success or Failure", status))
	}
	if mark := c.block.Byte(n.result); n.result != 0 && *mark != uint8(status)|markDone {
		*mark, c.restless = uint8(status)|markDone, true
	}
	if c.program == watchedProgram {
		c.notify(Change{Type: Perceived, Node: Element{n}, Status: status, Text: c.valuesBehind(n)})
	}
	return status == Success
}

// ensureHosted starts a perception or factor that an edit put under a running host.
func (c *Context) ensureHosted(n *node) {
	if !isLive(*c.block.Byte(n.life)) && isLive(*c.block.Byte(n.host().life)) {
		c.begin(n)
	}
}

// begin starts n, or continues it if it was held.
func (c *Context) begin(n *node) {
	c.checkHalted()
	c.stir(n)
	mark := c.block.Byte(n.life)
	if Status(*mark&markStatus) == Paused {
		c.resume(n)
		return
	}
	*mark = markRunning
	c.notifyOf(n, Started, Running)
	if n.simple {
		return
	}
	for i := range n.cells {
		if !n.cells[i].lasting {
			c.frame.zero(&n.cells[i])
		}
	}
	for _, child := range n.children {
		*c.block.Byte(child.result) &^= markDone
	}
	if n.starter != nil {
		c.at = n.index
		c.noteCall(n)
		n.starter.Start(c)
		c.afterUserCode()
	}
	for _, d := range n.dependents {
		if d.role != roleNode && !isLive(*c.block.Byte(d.life)) {
			c.begin(d)
		}
	}
}

// stir notes a start or a stop. An unwatched agent has none for a merged node
// with no name, so those must not keep a watched one awake.
func (c *Context) stir(n *node) { c.restless = c.restless || !n.inlined || n.named }

func (c *Context) finish(n *node, result Status) {
	c.checkHalted()
	c.at = n.index
	if !result.Finished() {
		panic(fmt.Sprintf("ai: an update returned %v; return Running, Success or Failure", result))
	}
	c.end(n, Outcome(result), n)
}

// interrupt ends n, if it is live, on behalf of the node by.
func (c *Context) interrupt(n, by *node) {
	if !isLive(*c.block.Byte(n.life)) {
		return
	}
	if n.keeper != nil && !c.final {
		c.at = n.index
		c.noteCall(n)
		n.keeper.Keep(c)
	}
	c.end(n, Interrupted, by)
}

// end stops n's descendants, innermost first, and then n.
func (c *Context) end(n *node, why Outcome, by *node) {
	c.stir(n)
	if !n.simple {
		for _, d := range n.dependents {
			if mark := *c.block.Byte(d.life); isLive(mark) && mark&markHeld == 0 {
				c.interrupt(d, by)
			}
		}
		if n.subgraph != 0 && *c.block.Byte(n.vacant) != vacant {
			c.vacate(n, by)
		}
	}
	mark := c.block.Byte(n.life)
	if *mark&markFrozen != 0 {
		c.shiftTimers(n, c.agent.now)
	}
	*mark = uint8(why)
	if why != Interrupted {
		*mark |= markDone
	}
	if c.program == watchedProgram && n.role == roleNode {
		change := Change{Type: Stopped, Node: Element{n}, Status: Status(why)}
		if why == Interrupted {
			change.By, change.Text = Element{by}, c.cause
		}
		c.notify(change)
	}
	if n.stopper != nil {
		c.at = n.index
		c.noteCall(n)
		n.stopper.Stop(c, why)
		c.afterUserCode()
	}
}

// vacate interrupts the graph inside n. The mark spares later stops the cache misses of looking.
func (c *Context) vacate(n, by *node) {
	if inner := c.frame.inside(n); inner != nil {
		outer := c.goInside(n, inner)
		c.interrupt(inner.graph.root, by)
		c.switchBack(outer)
	}
	if n.rare {
		Subgraph{n}.Clear(c)
	}
	*c.block.Byte(n.vacant) = vacant
}

// stopping is a node as stopFrame needs it.
type stopping struct {
	node   *node
	life   uint32
	silent bool // it has no Stop hook and no subgraph
}

// stopFrame ends everything in the current frame for good, held nodes too. It
// trusts no chain of running parents, since a tick may have been cut short.
func (c *Context) stopFrame(by *node) {
	wasFinal := c.final
	c.final = true
	for _, s := range c.frame.graph.stopOrder {
		if s.silent {
			mark := c.block.Byte(s.life)
			if *mark == uint8(None) {
				continue
			}
			if *mark == markRunning && c.program == plainProgram {
				*mark, c.restless = uint8(Interrupted), true // all that end would do, since what is below has ended
				continue
			}
		}
		if inner := c.frame.inside(s.node); inner != nil {
			outer := c.goInside(s.node, inner)
			c.stopFrame(by)
			c.switchBack(outer)
		}
		if isLive(*c.block.Byte(s.life)) {
			c.end(s.node, Interrupted, by)
		}
	}
	c.final = wasFinal
}

// hold sets a live n aside with its progress, until begin continues it.
func (c *Context) hold(n *node, freeze bool) {
	if mark := c.block.Byte(n.life); isLive(*mark) {
		c.suspend(n, freeze)
		*mark |= markHeld
	}
}

func (c *Context) suspend(n *node, freeze bool) {
	mark := c.block.Byte(n.life)
	if *mark != markRunning {
		return
	}
	for _, d := range n.dependents {
		c.suspend(d, freeze)
	}
	if inner := c.frame.inside(n); inner != nil {
		outer := c.goInside(n, inner)
		c.suspend(inner.graph.root, freeze)
		c.switchBack(outer)
	}
	if freeze && n.pauser != nil {
		c.at = n.index
		c.noteCall(n)
		n.pauser.Pause(c)
		c.afterUserCode()
	}
	*mark, c.restless = uint8(Paused), true
	if freeze {
		*mark |= markFrozen
		c.shiftTimers(n, -c.agent.now)
	}
	c.notifyOf(n, Suspended, Paused)
}

// resume undoes suspend, outermost first.
func (c *Context) resume(n *node) {
	mark := c.block.Byte(n.life)
	frozen := *mark&markFrozen != 0
	*mark = markRunning
	c.notifyOf(n, Resumed, Running)
	if frozen {
		c.shiftTimers(n, c.agent.now)
		if n.pauser != nil {
			c.at = n.index
			c.noteCall(n)
			n.pauser.Unpause(c)
			c.afterUserCode()
		}
	}
	if inner := c.frame.inside(n); inner != nil {
		outer := c.goInside(n, inner)
		c.resumeWithParent(inner.graph.root)
		c.switchBack(outer)
	}
	for _, d := range n.dependents {
		c.resumeWithParent(d)
	}
}

func (c *Context) resumeWithParent(n *node) {
	if *c.block.Byte(n.life)&(markStatus|markHeld) == uint8(Paused) {
		c.resume(n)
	}
}

func (c *Context) shiftTimers(n *node, by time.Duration) {
	for i := range n.cells {
		cell := &n.cells[i]
		for _, offset := range cell.timers {
			raw.As[Timer](raw.Offset(c.frame.ensure(cell), offset)).start += by
		}
	}
}
