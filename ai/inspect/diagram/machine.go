package diagram

import (
	"strings"

	"github.com/ebimiso/ebimiso/ai/inspect"
)

const framePad = 14

// machine lays out a frame, and its states and transitions inside.
func (l *layout) machine(i, in int, children []int) block {
	n, b := &l.outline[i], l.begin()
	details, states := []string{n.Detail}, []int{}
	for _, child := range children {
		if c := &l.outline[child]; c.Role == "" {
			states = append(states, child)
		} else if c.Link == nil {
			details = append(details, c.Role+": "+c.Expression)
		}
	}
	frame := l.box(Box{Path: n.Path, In: in, Summary: n.Summary, Style: Machine}, n.Title, details...)
	inside := l.begin()
	net := network{layout: l}
	start := net.add(l.mark(frame, Start, ""))
	vertices := map[int]*vertex{}
	for _, state := range states {
		if vertices[state] = net.add(l.state(state, frame)); l.outline[state].Initial {
			net.link(start, vertices[state], "", "")
		}
	}
	var anyState *vertex
	for _, state := range append(states, i) { // the machine's own transitions are from any state
		for t := range l.outline.Children(state) {
			transition, from := &l.outline[t], vertices[state]
			link := transition.Link
			if link == nil || l.isToldInState(link, state) || link.Shared != 0 && link.Shared != t {
				continue
			}
			to := vertices[link.To]
			if link.Shared != 0 {
				if anyState == nil {
					anyState = net.add(l.mark(frame, Terminal, "any state"))
				}
				from = anyState
			}
			if isLoop(link, state) {
				to = net.add(l.mark(frame, Terminal, transition.Title))
			} else if to == nil {
				to = net.add(l.mark(frame, Terminal, link.End))
			}
			net.link(from, to, transition.Path, guards(transition))
		}
	}
	inside.width, inside.height = net.arrange(start, anyState)
	return l.enclose(b, l.end(inside))
}

func isLoop(link *inspect.Link, state int) bool { return link.To == state }

func (l *layout) isToldInState(link *inspect.Link, state int) bool {
	return isLoop(link, state) && link.Shared == 0 && !l.unfolded
}

// guards words a transition for its arrow, which already shows where it leads.
func guards(t *inspect.Node) string {
	verb, _, _ := strings.Cut(t.Title, " ")
	if verb == "→" || verb == "stay" {
		return t.Detail
	}
	return strings.TrimSuffix(verb+", "+t.Detail, ", ")
}

// state writes what is short inside the state's box, and draws the rest there.
func (l *layout) state(i, machine int) block {
	n, b := &l.outline[i], l.begin()
	details, drawn := []string{n.Detail}, []int{}
	for child := range l.outline.Children(i) {
		switch c := &l.outline[child]; {
		case c.Link != nil && l.isToldInState(c.Link, i):
			verb := c.Title
			if strings.HasPrefix(verb, "→") {
				verb = "again"
			}
			details = append(details, strings.TrimSuffix(verb+": "+c.Detail, ": "))
		case c.Link != nil:
		case c.End == child+1 && !l.unfolded || c.Role != "do" && l.isWhole(child):
			details = append(details, c.Role+" "+c.Expression)
		default:
			drawn = append(drawn, child)
		}
	}
	box := l.box(Box{Path: n.Path, In: machine, Summary: n.Summary, Style: State}, n.Title, details...)
	inside := l.begin()
	for _, child := range drawn {
		part := l.node(child, box)
		if len(drawn) > 1 || l.outline[child].Role != "do" {
			part = l.captioned(part, l.outline[child].Role, box)
		}
		if inside.height > 0 {
			inside.height += siblingGap
		}
		l.move(part, 0, inside.height)
		inside.width, inside.height = max(inside.width, part.width), inside.height+part.height
	}
	return l.enclose(b, l.end(inside))
}

// captioned puts a word before a block.
func (l *layout) captioned(part block, word string, in int) block {
	caption := l.mark(in, Terminal, word)
	lower := max(0, caption.anchor-part.anchor)
	y := part.anchor + lower
	l.move(caption, 0, y-caption.anchor)
	l.move(part, caption.width+trunkGap, lower)
	l.Edges = append(l.Edges, Edge{From: caption.boxes[0], To: part.boxes[0], Points: path{{X: caption.width, Y: y}}.lineTo(caption.width+trunkGap, y)})
	part.width, part.height = part.width+caption.width+trunkGap, max(part.height+lower, y+caption.anchor)
	return l.end(part)
}

// enclose grows the block's first box to hold another block, below its text.
func (l *layout) enclose(b, inside block) block {
	frame := &l.Boxes[b.boxes[0]]
	if b.anchor = frame.H / 2; inside.height > 0 {
		frame.W = max(frame.W, inside.width+2*framePad)
		l.move(inside, (frame.W-inside.width)/2, frame.H)
		frame.H += inside.height + framePad
	}
	b.width, b.height = frame.W, frame.H
	return l.end(b)
}

// mark makes a box that stands for no node.
func (l *layout) mark(in int, style Style, text string) block {
	b := l.begin()
	box := &l.Boxes[l.box(Box{In: in, Style: style}, "", text)]
	if style == Start {
		box.W, box.H = 12, 12
	}
	for i := range box.Lines {
		box.Lines[i].At.Y++
	}
	b.width, b.height, b.anchor = box.W, box.H, box.H/2
	return l.end(b)
}
