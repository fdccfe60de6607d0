package ai

import (
	"github.com/ebimiso/ebimiso/internal/raw"
)

type opcode uint8

const (
	opTest      opcode = iota // call a plain perception
	opAct                     // call a plain action
	opPerceive                // ask any other perception
	opDecide                  // call a passive kind's own function
	opNode                    // update any other node
	opInterrupt               // stop the node's running child
	opOpen                    // begin a named node that is merged
	opClose                   // and end it
	opJump
	opEnd
)

// op is one step of a program. Between ticks, the merged nodes above the one
// running leaf are marked running, exactly as if each had been updated itself.
type op struct {
	code   opcode
	result Status
	writes bool   // the node's
	unless uint32 // if this byte is running, go to instead
	at     int32
	life   uint32

	source  *source
	test    func(*Context, raw.Pointer) bool
	act     func(*Context, raw.Pointer) Status
	yes, no *op
	instead *op
	node    *node
}

// run follows a program until a node keeps running or a result is reached.
func (c *Context) run(o *op) Status {
	for {
		if *c.block.Byte(o.unless) == markRunning {
			o = o.instead
			continue
		}
		if o.code == opTest {
			if c.at, c.restless = o.at, true; c.has(o.source) && o.test(c, c.data) {
				o = o.yes
			} else {
				o = o.no
			}
			continue
		}
		var status Status
		wasRunning := *c.block.Byte(o.life) == markRunning
		switch o.code {
		case opAct:
			if !wasRunning {
				c.begin(o.node)
			}
			if c.at, c.restless, status = o.at, true, Failure; c.has(o.source) {
				if o.writes {
					c.NoteWrite()
				}
				status = o.act(c, c.data)
				c.afterUserCode()
			}
			if status != Running {
				c.finish(o.node, status)
			}
		case opNode:
			status = c.update(o.node)
		default:
			if o.code == opEnd {
				return o.result
			}
			o = c.step(o)
			continue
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

// step takes one that cannot keep running, and returns the next.
func (c *Context) step(o *op) *op {
	switch o.code {
	case opOpen:
		c.checkHalted()
		*c.block.Byte(o.life), c.restless = markOpen, true
	case opClose:
		c.checkHalted()
		*c.block.Byte(o.life), c.restless = uint8(o.result)|markDone, true
	case opPerceive:
		return o.after(Result(c.perceive(o.node)))
	case opDecide:
		c.at = o.at
		return o.after(Result(o.test(c, nil)))
	case opInterrupt:
		c.interruptChildren(o.node, nil)
		c.unmark(o.node)
	}
	return o.yes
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
		if *c.block.Byte(n.life) = uint8(None); n.named {
			*c.block.Byte(n.life) = markOpen
		}
	}
}
