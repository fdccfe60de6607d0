package ai

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// These types are a save as a load reads it; docs/saving.md describes the format.
// Values stay as text until the load knows their types.

type savedState struct {
	timeline
	PlanQueue []planRequest
	Graphs    []*outline
	Agents    []savedAgent
	Sections  []savedValue
	World     *savedValue // of a host that has no sections
}

type savedAgent struct {
	Entity, Serial, Random   uint64
	Now                      time.Duration
	Status                   Status
	Stopped, Paused, RunOnce bool
	Wake                     *time.Duration
	Timing                   *savedTiming
	Frames                   []savedFrame // its graph's, then the pushed ones'
	Slots                    []savedSlot
	Keys, Queue, Heard       []savedValue
}

type savedTiming struct {
	Phase              Phase
	Every, Ticked, Due time.Duration
	Scale              float64
}

type savedFrame struct {
	Graph int
	Nodes []savedNode // in the outline's order, and only those with something to keep
}

type savedNode struct {
	Node               int
	Life, Result       Status
	Frozen, Held, Done bool
	State              [][]byte // nil for a value that is zero
	Inside             *savedFrame
}

type savedSlot struct{ Name, Graph string }

// savedValue is a key, an event or a section.
type savedValue struct {
	Name, Layout string
	Value        []byte
	Version      int    // of a section
	Target       string // of a queued order
	Result       Status // likewise
}

func (n *savedNode) marks() (life, result uint8) {
	bit := func(on bool, mark uint8) uint8 {
		if on {
			return mark
		}
		return 0
	}
	return uint8(n.Life) | bit(n.Frozen, markFrozen) | bit(n.Held, markHeld), uint8(n.Result) | bit(n.Done, markDone)
}

func (f *savedFrame) isRunning() bool {
	return slices.ContainsFunc(f.Nodes, func(n savedNode) bool { return n.Life != None })
}

// check finds whatever no runtime could have written.
func (s *savedState) check() error {
	if slices.Min(s.Elapsed[:]) < 0 {
		return errors.New("its time is negative")
	}
	for i, o := range s.Graphs {
		if o == nil || !o.isTree() {
			return fmt.Errorf("graph %d is not a tree", i)
		}
	}
	named := map[string]bool{}
	for _, section := range s.Sections {
		if named[section.Name] || section.Version < 1 {
			return fmt.Errorf("the section %q is there twice, or has no version", section.Name)
		}
		named[section.Name] = true
	}
	var serial uint64
	for i := range s.Agents {
		a := &s.Agents[i]
		if a.Serial <= serial || a.Serial > s.LastSerial {
			return fmt.Errorf("the serial of agent %d is out of order", i)
		}
		if serial = a.Serial; !a.isPossible() {
			return fmt.Errorf("agent %d has an impossible status, time or event", i)
		}
		if slices.ContainsFunc(a.Frames, func(f savedFrame) bool { return !s.fitsOutline(&f) }) {
			return fmt.Errorf("the progress of agent %d does not match its graph", i)
		}
	}
	return nil
}

func (o *outline) isTree() bool {
	depths := make([]int, len(o.Nodes))
	for i, n := range o.Nodes {
		if n.Parent >= i || n.Parent < min(0, i-1) {
			return false
		}
		if i > 0 {
			depths[i] = depths[n.Parent] + 1
		}
	}
	return o.ID != "" && len(o.Nodes) > 0 && slices.Max(depths) <= MaxDepth
}

func (a *savedAgent) isPossible() bool {
	if t := a.Timing; t != nil && (t.Phase > Manual || t.Every < 0 || !(t.Scale >= 0) || math.IsInf(t.Scale, 0) || t.Ticked > a.Now) {
		return false
	}
	badOrder := func(e savedValue) bool { return e.Result != None && (!e.Result.Finished() || e.Target == "") }
	if a.Stopped && (a.Paused || len(a.Frames) > 1 || len(a.Queue) > 0 || len(a.Frames) == 1 && a.Frames[0].isRunning()) {
		return false
	}
	return a.Now >= 0 && a.Status != Paused && len(a.Frames) <= MaxPushed+1 && len(a.Queue) <= MaxQueuedEvents && !slices.ContainsFunc(a.Queue, badOrder)
}

func (s *savedState) fitsOutline(f *savedFrame) bool {
	if f.Graph < 0 || f.Graph >= len(s.Graphs) {
		return false
	}
	nodes, previous := s.Graphs[f.Graph].Nodes, -1
	for _, n := range f.Nodes {
		switch {
		case n.Node <= previous || n.Node >= len(nodes),
			n.State != nil && len(n.State) != len(nodes[n.Node].State),
			n.Life.Finished(), (n.Frozen || n.Held) && n.Life != Paused,
			!n.Result.Finished() && (n.Result != None || n.Done),
			n.Inside != nil && !s.fitsOutline(n.Inside):
			return false
		}
		previous = n.Node
	}
	return true
}
