package testkit

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
)

// place generates one part. Each has a random stream of its own, so that an
// edit to one leaves the others as they were.
type place struct {
	*Kit
	*rand.Rand
	name  string    // of its leaf: the graph's id, then its number at each level
	known *[]string // the names given so far in this graph
	depth int       // how many levels may still come below
	below int       // how many places it has made
	edit  edit
}

type edit uint64

const (
	replaced edit = iota + 1
	retimed
	reordered
)

func (k *Kit) at(name string, known *[]string, depth int) *place {
	p := &place{Kit: k, name: name, known: known, depth: depth}
	if k.config.Edit != 0 {
		p.edit = edit(k.hash(name, k.config.Edit) % 12)
	}
	stream := uint64(0)
	if p.edit == replaced {
		stream = k.config.Edit
	}
	p.Rand = rand.New(rand.NewPCG(k.hash(name), stream))
	return p
}

func (p *place) next() *place {
	p.below++
	return p.at(fmt.Sprint(p.name, "_", p.below), p.known, p.depth-1)
}

func (p *place) oneIn(n int) bool { return p.IntN(n) == 0 }

func pick[T any](p *place, from ...T) T { return from[p.IntN(len(from))] }

// several makes from least to most parts below p.
func several[T any](p *place, least, most int, part func(*place) T) []T {
	parts := make([]T, least+p.IntN(most-least+1))
	for i := range parts {
		parts[i] = part(p.next())
	}
	if p.edit == reordered {
		slices.Reverse(parts)
	}
	return parts
}

func (p *place) duration() time.Duration {
	d := time.Duration(p.IntN(12)) * Step / 2
	if p.config.Sleepy {
		d *= 2
	}
	if p.edit == retimed {
		d += Step
	}
	return d
}

// promised makes a leaf isolated if the config asks for that.
func promised[L ai.Part](p *place, leaf L) L {
	if p.config.Isolated {
		return ai.Isolated(leaf)
	}
	return leaf
}

// lively reports whether to make a leaf that keeps its agent awake.
func (p *place) lively() bool { return !p.config.Sleepy || p.oneIn(8) }

func (p *place) node() ai.Node {
	var n ai.Node
	if p.depth <= 0 || p.oneIn(5) {
		n = p.leaf()
	} else {
		n = p.composite()
	}
	if !p.oneIn(6) {
		return n
	}
	name := "n" + p.name
	*p.known, p.names = append(*p.known, name), append(p.names, name)
	return ai.Named(name, n)
}

func (p *place) composite() ai.Node {
	switch paradigm := p.IntN(7); {
	case p.config.TreesOnly || paradigm > 2:
		return p.tree()
	case paradigm == 0:
		return p.machine()
	case paradigm == 1:
		return p.planner()
	}
	return p.utility()
}

func (p *place) leaf() ai.Node {
	if !p.oneIn(3) {
		if !p.lively() {
			return p.rest(p.name, p.duration())
		}
		action := pick(p, p.Action, p.Action, p.Action, p.Action, p.Do, p.Do, p.reader, p.reader, p.reader, p.meddler)
		return promised(p, action(p.name))
	}
	switch p.IntN(10) {
	case 0, 1:
		return p.next().perception()
	case 2:
		return pick(p, bt.Wait(p.duration()), bt.Wait(Patience), bt.WaitBetween(Step, Step+p.duration()))
	case 3:
		return pick(p, bt.Succeed(), bt.Fail(), bt.Idle(), bt.WaitTicks(2), bt.WaitTicks(Count))
	case 4:
		if p.oneIn(2) {
			return p.keyStep()
		}
		return pick(p, bt.Set(Count, ai.Const(p.IntN(4))), bt.Set(Words, ai.Const([]string{p.name})), bt.Set(Patience, ai.Const(p.duration())))
	case 5:
		send := bt.Send(pick(p, events[:2]...))
		return pick(p, send, send, send.To(Peer), bt.Send(Hit.Name()).PayloadFrom(Count))
	case 6, 7:
		if slot := bt.Slot(pick(p, slots...)); !p.config.Isolated {
			return slot
		}
	case 8:
		if len(p.Graphs) > 0 {
			return p.use()
		}
	}
	return p.rest(p.name, p.duration())
}

func (p *place) use() ai.Node {
	graph := pick(p, p.Graphs...)
	if len(graph.Definition().Keys) == 0 || p.oneIn(3) {
		return bt.Use(graph)
	}
	return bt.Use(graph, bt.Bind(Count, pick(p, Count.Value(), ai.Const(2))), bt.Bind(Patience, pick(p, Patience.Value(), ai.Const(Step))))
}

func (p *place) perception() ai.Perception {
	if p.depth >= -1 && p.oneIn(4) {
		switch p.IntN(5) {
		case 0:
			return ai.And(several(p, 1, 3, (*place).perception)...)
		case 1:
			return ai.Or(several(p, 1, 3, (*place).perception)...)
		case 2:
			return ai.Not(p.next().perception())
		case 3:
			return ai.ScoreOf(p.next().factor()).Above(0.4)
		}
		return ai.Linger(p.next().perception(), p.duration())
	}
	if p.lively() && !p.oneIn(3) {
		return promised(p, pick(p, p.Check, p.Check, p.sensor)(p.name))
	}
	if p.oneIn(6) && len(*p.known) > 0 {
		return ai.StatusOf(pick(p, *p.known...), pick(p, ai.None, ai.Running), pick(p, ai.Success, ai.Failure, ai.Paused))
	}
	if p.oneIn(3) {
		return p.keyPerception()
	}
	return pick[ai.Perception](p, ai.After(p.duration()), ai.Not(ai.After(p.duration())), ai.After(Patience),
		ai.Received(pick(p, events...)), ai.Received(Hit.Name()).Into(Count),
		ai.Equals(Count, ai.Const(0)), ai.Below(Count, ai.Const(2)), ai.Above(Level, ai.Const(0.3)), ai.Has(Words))
}
