package ai

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/ebimiso/ebimiso/internal/jsonscan"
)

// saveParser splits the JSON of a save into a savedState.
type saveParser struct {
	jsonscan.Reader
	strings map[string]string // names and layouts, which agents share
	depth   int               // of frames within frames

	frames arena[savedFrame]
	nodes  arena[savedNode]
	cells  arena[[]byte]
	values arena[savedValue]
}

// arena cuts many short lists from a few large allocations.
type arena[T any] struct {
	open []T // the items of lists that are still being read, innermost last
	room []T
}

// list reads a list, each item with read.
func (a *arena[T]) list(p *saveParser, read func(*saveParser) T) []T {
	start := len(a.open)
	for p.Expect('['); p.More(']'); {
		item := read(p)
		a.open = append(a.open, item)
	}
	items := a.open[start:]
	if a.open = a.open[:start]; cap(a.room)-len(a.room) < len(items) {
		a.room = make([]T, 0, max(len(items), min(2*cap(a.room), 4096)))
	}
	a.room = append(a.room, items...)
	return slices.Clip(a.room[len(a.room)-len(items):])
}

func (s *savedState) parse(text []byte) error {
	p := &saveParser{Reader: jsonscan.Reader{Text: text}, strings: map[string]string{}}
	p.Expect('{')
	for name := p.Field(); name != nil; name = p.Field() {
		switch string(name) {
		case "seed":
			s.Seed = p.Uint()
		case "last_serial":
			s.LastSerial = p.Uint()
		case "elapsed":
			p.Decode(&s.Elapsed)
		case "next_turn":
			p.Decode(&s.Resume)
		case "lap_end":
			p.Decode(&s.LapEnd)
		case "plan_queue":
			p.Decode(&s.PlanQueue)
		case "graphs":
			p.Decode(&s.Graphs)
		case "agents":
			for p.Expect('['); p.More(']'); {
				if len(s.Agents) == cap(s.Agents) {
					s.Agents = slices.Grow(s.Agents, len(s.Agents))
				}
				s.Agents = append(s.Agents, p.agent())
			}
		case "sections":
			s.Sections = p.values.list(p, (*saveParser).section)
		case "world":
			s.World = new(p.value())
		default:
			p.unknown(name)
		}
	}
	return p.End()
}

func (p *saveParser) unknown(field []byte) {
	p.Fail(fmt.Errorf("it has the unknown field %.60q", field))
}

func (p *saveParser) duration() time.Duration { return time.Duration(p.Int()) }

func (p *saveParser) int() int {
	n := p.Int()
	if n != int64(int32(n)) {
		p.Fail(fmt.Errorf("the number %d is out of range", n))
	}
	return int(n)
}

func (p *saveParser) string() string {
	text := p.String()
	s, met := p.strings[string(text)]
	if !met {
		s = string(text)
		p.strings[s] = s
	}
	return s
}

func (p *saveParser) status() (s Status) {
	text := p.String()
	for i, name := range statusNames {
		if string(text) == name {
			return Status(i)
		}
	}
	p.Fail(s.UnmarshalText(text))
	return s
}

func (p *saveParser) agent() (a savedAgent) {
	p.Expect('{')
	for name := p.Field(); name != nil; name = p.Field() {
		switch string(name) {
		case "entity":
			a.Entity = p.Uint()
		case "serial":
			a.Serial = p.Uint()
		case "random":
			a.Random = p.Uint()
		case "now":
			a.Now = p.duration()
		case "status":
			a.Status = p.status()
		case "stopped":
			a.Stopped = p.Bool()
		case "paused":
			a.Paused = p.Bool()
		case "run_once":
			a.RunOnce = p.Bool()
		case "wake":
			a.Wake = new(p.duration())
		case "timing":
			a.Timing = new(p.timing())
		case "frames":
			a.Frames = p.frames.list(p, (*saveParser).frame)
		case "slots":
			var slots []savedSlot
			p.Decode(&slots)
			a.Slots = slots
		case "keys":
			a.Keys = p.values.list(p, (*saveParser).value)
		case "queue":
			a.Queue = p.values.list(p, (*saveParser).value)
		case "heard":
			a.Heard = p.values.list(p, (*saveParser).value)
		default:
			p.unknown(name)
		}
	}
	return a
}

func (p *saveParser) timing() (t savedTiming) {
	p.Expect('{')
	for name := p.Field(); name != nil; name = p.Field() {
		switch string(name) {
		case "phase":
			t.Phase = Phase(min(p.Uint(), uint64(Manual+1))) // check refuses that
		case "every":
			t.Every = p.duration()
		case "scale":
			var err error
			t.Scale, err = strconv.ParseFloat(string(p.Word()), 64)
			p.Fail(err)
		case "ticked":
			t.Ticked = p.duration()
		case "due":
			t.Due = p.duration()
		default:
			p.unknown(name)
		}
	}
	return t
}

func (p *saveParser) frame() (f savedFrame) {
	if p.depth > maxSubgraphDepth {
		p.Fail(errors.New("its graphs are nested too deeply"))
	}
	p.depth++
	p.Expect('{')
	for name := p.Field(); name != nil; name = p.Field() {
		switch string(name) {
		case "graph":
			f.Graph = p.int()
		case "nodes":
			f.Nodes = p.nodes.list(p, (*saveParser).node)
		default:
			p.unknown(name)
		}
	}
	p.depth--
	return f
}

func (p *saveParser) node() (n savedNode) {
	p.Expect('{')
	for name := p.Field(); name != nil; name = p.Field() {
		switch string(name) {
		case "node":
			n.Node = p.int()
		case "life":
			n.Life = p.status()
		case "frozen":
			n.Frozen = p.Bool()
		case "held":
			n.Held = p.Bool()
		case "result":
			n.Result = p.status()
		case "done":
			n.Done = p.Bool()
		case "state":
			n.State = p.cells.list(p, (*saveParser).cell)
		case "inside":
			n.Inside = new(p.frame())
		default:
			p.unknown(name)
		}
	}
	return n
}

func (p *saveParser) cell() []byte {
	if p.TakeText("null") {
		return nil
	}
	return p.Value()
}

// value checks its text, which an agent may keep unread and write into a later save.
func (p *saveParser) value() savedValue {
	v := p.section()
	if v.Value != nil && !json.Valid(v.Value) {
		p.Fail(fmt.Errorf("the value of %q is not JSON", v.Name))
	}
	return v
}

func (p *saveParser) section() (v savedValue) {
	p.Expect('{')
	for name := p.Field(); name != nil; name = p.Field() {
		switch string(name) {
		case "name":
			v.Name = p.string()
		case "layout":
			v.Layout = p.string()
		case "value":
			v.Value = p.Value()
		case "version":
			v.Version = p.int()
		case "target":
			v.Target = p.string()
		case "result":
			v.Result = p.status()
		default:
			p.unknown(name)
		}
	}
	return v
}
