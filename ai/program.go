package ai

import (
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

type opcode uint8

const (
	opTest      opcode = iota // call a plain perception
	opAct                     // call a plain action
	opPerceive                // ask any other perception
	opDecide                  // call a passive kind's own function
	opNode                    // update any other node
	opInterrupt               // stop the node's running child
	opJump
	opEnd
)

// op is one step of a program. Between ticks, the merged nodes above the one
// running leaf are marked running, exactly as if each had been updated itself.
type op struct {
	code   opcode
	result Status
	unless uint32 // if this byte is running, go to instead
	at     int32
	life   uint32

	// ready is the source of a plain perception, and for other steps one that no
	// Context has. So the commonest step is known by one comparison.
	ready, acting *source
	test          func(*Context, raw.Pointer) bool
	yes, no       *op

	instead *op
	source  *source
	act     func(*Context, raw.Pointer) Status
	node    *node
}

var neverReady = &source{column: table.NoColumn}

// run follows a program until a node keeps running or a result is reached.
func (c *Context) run(o *op) Status {
	for {
		for o.ready == c.source && *c.block.Byte(o.unless) != markRunning {
			if c.at, c.restless = o.at, true; o.test(c, c.data) {
				o = o.yes
			} else {
				o = o.no
			}
		}
		if *c.block.Byte(o.unless) == markRunning {
			o = o.instead
			continue
		}
		var status Status
		if c.at = o.at; o.acting == c.source && *c.block.Byte(o.life) == markRunning {
			// What follows comes to this for the commonest end of a tick.
			c.restless = true
			status = o.act(c, c.data)
			if c.afterUserCode(); status == Running {
				return Running
			}
			o = c.afterAction(o, status)
			continue
		}
		wasRunning := *c.block.Byte(o.life) == markRunning
		switch o.code {
		case opTest:
			c.restless = true
			status = Result(c.has(o.source) && o.test(c, c.data))
		case opAct:
			if !wasRunning {
				c.checkHalted()
				*c.block.Byte(o.life) = markRunning
			}
			if c.restless, status = true, Failure; c.has(o.source) {
				status = o.act(c, c.data)
				c.afterUserCode()
			}
			if status != Running {
				c.finish(o.node, status)
			}
		case opNode:
			status = c.update(o.node)
		case opPerceive:
			status, wasRunning = Result(c.perceive(o.node)), false
		case opDecide:
			status = Result(o.test(c, nil))
		case opInterrupt:
			c.interruptChildren(o.node, nil)
			c.unmark(o.node)
			status = Success
		case opJump:
			status = Success
		case opEnd:
			return o.result
		}
		switch {
		case status == Running:
			if !wasRunning {
				c.takeOver(o.node)
			}
			return Running
		case wasRunning:
			c.unmark(o.node.parent)
		}
		o = o.after(status)
	}
}

// afterAction ends the action of a step, which was running, and returns the next step.
func (c *Context) afterAction(o *op, result Status) *op {
	c.finish(o.node, result)
	c.unmark(o.node.parent)
	return o.after(result)
}

func (o *op) after(result Status) *op {
	if result == Success {
		return o.yes
	}
	return o.no
}

// takeOver marks the merged nodes above a leaf that has begun to run, up to
// the first that was running already, and interrupts what ran there before.
func (c *Context) takeOver(n *node) {
	for *c.block.Byte(n.parent.life) != markRunning {
		n = n.parent
		*c.block.Byte(n.life) = markRunning
	}
	c.interruptChildren(n.parent, n)
}

func (c *Context) interruptChildren(parent, except *node) {
	by := parent
	if except != nil {
		by = except
	}
	for _, child := range parent.children {
		if child != except && child.role == roleNode && *c.block.Byte(child.life) == markRunning {
			c.interrupt(child, by)
		}
	}
}

// unmark clears n and the merged nodes above it, whose running leaf has ended.
func (c *Context) unmark(n *node) {
	for ; n.inlined && c.program == plainProgram; n = n.parent {
		*c.block.Byte(n.life) = uint8(None)
	}
}
