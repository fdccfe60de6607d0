package ai

import (
	"reflect"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// A node's byte in the block is its Status and these flags. A running node's
// byte is exactly markRunning, so the hot path tests it with one comparison.
const (
	markRunning = uint8(Running)
	markStatus  = 0b111
	markDone    = 1 << 3 // finished since its parent started
	markFrozen  = 1 << 4 // was sent Pause; its timers count from zero, not from the clock
	markHeld    = 1 << 5 // the top of a held subtree, which only its parent wakes or ends

	// markOpen is a named node whose jumps are being followed, with no leaf running
	// below it. It reads as running, and lasts no longer than the tick.
	markOpen = markRunning | 1<<6
)

// isLive reports whether a node has started and not yet stopped.
func isLive(mark uint8) bool {
	status := Status(mark & markStatus)
	return status == Running || status == Paused
}

// frame is one agent's progress through one graph.
type frame struct {
	graph *Graph
	block raw.Block
	side  *side
}

// side is the part of a frame that is made when first needed.
type side struct {
	boxes     []raw.Pointer
	subframes []*subframe
}

// subframe is a graph that runs inside a node.
type subframe struct {
	frame
	words []uint64 // kept for the next graph that runs here
	spare []spareSide
}

// spareSide is a side whose values are all zero.
type spareSide struct {
	boxTypes []reflect.Type
	*side
}

func newFrame(g *Graph) frame {
	return frame{graph: g, block: raw.BlockOf(make([]uint64, g.words))}
}

func (f *frame) ensureSide() *side {
	if f.side == nil {
		f.side = &side{boxes: make([]raw.Pointer, len(f.graph.boxTypes)), subframes: make([]*subframe, f.graph.subgraphs)}
	}
	return f.side
}

func (f *frame) box(number int32) *raw.Pointer { return &f.ensureSide().boxes[number-1] }

// address returns where a cell's value is, or nil for a box not yet made.
func (f *frame) address(c *cell) raw.Pointer {
	switch {
	case c.box == 0:
		return f.block.At(c.offset)
	case f.side == nil:
		return nil
	}
	return f.side.boxes[c.box-1]
}

// ensure is address, making the box if need be.
func (f *frame) ensure(c *cell) raw.Pointer {
	if p := f.address(c); p != nil {
		return p
	}
	p := reflect.New(c.typ).UnsafePointer()
	*f.box(c.box) = p
	return p
}

func (f *frame) zero(c *cell) {
	if c.box == 0 {
		clear(f.block.Bytes(c.offset, c.size))
	} else if p := f.address(c); p != nil {
		reflect.NewAt(c.typ, p).Elem().SetZero()
	}
}

// forget makes a stopped frame as new, keeping its storage.
func (f *frame) forget() {
	clear(f.block.Words(f.graph.words))
	if f.side == nil {
		return
	}
	for _, n := range f.graph.nodes {
		for i := range n.cells {
			f.zero(&n.cells[i])
		}
	}
	for _, sub := range f.side.subframes {
		if sub != nil && sub.graph != nil {
			sub.forget()
		}
	}
}

// inside returns the frame of the graph that runs inside n, or nil.
func (f *frame) inside(n *node) *frame {
	if sub := f.subframe(n); sub != nil && sub.graph != nil {
		return &sub.frame
	}
	return nil
}

func (f *frame) subframe(n *node) *subframe {
	if n.subgraph == 0 || f.side == nil {
		return nil
	}
	return f.side.subframes[n.subgraph-1]
}

// status reports a last result only where every way of running n records it.
func (f *frame) status(n *node, watched bool) Status {
	status := Status(*f.block.Byte(n.result) & markStatus)
	if status.Finished() && !n.named && !watched {
		return None
	}
	return status
}
