package ai

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// These types are the present version of the save format, which docs/saving.md
// describes. Package savefile brings earlier versions up to it.

type savedState struct {
	timeline
	PlanQueue []planRequest  `json:"plan_queue,omitempty"`
	Graphs    []*outline     `json:"graphs"`
	Agents    []savedAgent   `json:"agents"`
	Sections  []savedSection `json:"sections,omitempty"`
	World     *savedValue    `json:"world,omitempty"` // of a host that has no sections
}

type savedSection struct {
	savedValue
	Version int `json:"version"`
}

type savedAgent struct {
	Entity  uint64         `json:"entity"`
	Serial  uint64         `json:"serial"`
	Random  uint64         `json:"random"`
	Now     time.Duration  `json:"now"`
	Status  Status         `json:"status,omitempty"`
	Stopped bool           `json:"stopped,omitempty"`
	Paused  bool           `json:"paused,omitempty"`
	RunOnce bool           `json:"run_once,omitempty"`
	Wake    *time.Duration `json:"wake,omitempty"`
	Timing  *savedTiming   `json:"timing,omitempty"`
	Frames  []*savedFrame  `json:"frames,omitempty"` // its graph's, then the pushed ones'
	Slots   []savedSlot    `json:"slots,omitempty"`
	Keys    []savedValue   `json:"keys,omitempty"`
	Queue   []savedEvent   `json:"queue,omitempty"`
	Heard   []savedValue   `json:"heard,omitempty"`
}

type savedTiming struct {
	Phase  Phase         `json:"phase,omitempty"`
	Every  time.Duration `json:"every,omitempty"`
	Scale  float64       `json:"scale"`
	Ticked time.Duration `json:"ticked"`
	Due    time.Duration `json:"due"`
}

type savedFrame struct {
	Graph int         `json:"graph"`
	Nodes []savedNode `json:"nodes,omitempty"` // in the outline's order, and only those with something to keep
}

type savedNode struct {
	Node   int         `json:"node"`
	Life   Status      `json:"life,omitempty"`
	Frozen bool        `json:"frozen,omitempty"`
	Held   bool        `json:"held,omitempty"`
	Result Status      `json:"result,omitempty"`
	Done   bool        `json:"done,omitempty"`
	State  []any       `json:"state,omitempty"` // nil for a value that is zero
	Inside *savedFrame `json:"inside,omitempty"`
}

type savedSlot struct {
	Name  string `json:"name"`
	Graph string `json:"graph"`
}

type savedValue struct {
	Name   string `json:"name,omitempty"`
	Layout string `json:"layout,omitempty"`
	Value  any    `json:"value,omitempty"`
}

type savedEvent struct {
	savedValue
	Target string `json:"target,omitempty"`
	Result Status `json:"result,omitempty"`
}

func (n *savedNode) setMarks(life, result uint8) {
	n.Life, n.Frozen, n.Held = Status(life&markStatus), life&markFrozen != 0, life&markHeld != 0
	n.Result, n.Done = Status(result&markStatus), result&markDone != 0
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
			return fmt.Errorf("graph %d is no tree", i)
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
			return fmt.Errorf("agent %d has a status, a time or an event that none can have", i)
		}
		if slices.ContainsFunc(a.Frames, func(f *savedFrame) bool { return !s.fitsOutline(f, 0) }) {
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
	if t := a.Timing; t != nil && (t.Phase > Manual || t.Every < 0 || t.Scale < 0 || math.IsInf(t.Scale, 0) || t.Ticked > a.Now) {
		return false
	}
	badOrder := func(e savedEvent) bool { return e.Result != None && (!e.Result.Finished() || e.Target == "") }
	if a.Stopped && (a.Paused || len(a.Frames) > 1 || len(a.Queue) > 0 || len(a.Frames) == 1 && a.Frames[0] != nil && a.Frames[0].isRunning()) {
		return false
	}
	return a.Now >= 0 && a.Status != Paused && len(a.Frames) <= MaxPushed+1 && len(a.Queue) <= MaxQueuedEvents && !slices.ContainsFunc(a.Queue, badOrder)
}

func (s *savedState) fitsOutline(f *savedFrame, depth int) bool {
	if f == nil || f.Graph < 0 || f.Graph >= len(s.Graphs) || depth > maxSubgraphDepth {
		return false
	}
	nodes, previous := s.Graphs[f.Graph].Nodes, -1
	for _, n := range f.Nodes {
		switch {
		case n.Node <= previous || n.Node >= len(nodes),
			n.State != nil && len(n.State) != len(nodes[n.Node].State),
			n.Life.Finished(), (n.Frozen || n.Held) && n.Life != Paused,
			!n.Result.Finished() && (n.Result != None || n.Done),
			n.Inside != nil && !s.fitsOutline(n.Inside, depth+1):
			return false
		}
		previous = n.Node
	}
	return true
}
