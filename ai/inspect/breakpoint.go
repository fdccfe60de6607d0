package inspect

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Breakpoint is a point at which to pause: when a node starts, or when it fails.
// [Outline.Breaks] says what those mean for each node.
type Breakpoint struct {
	Path   string
	OnFail bool
}

// Breaks describes what triggers a breakpoint on node i, such as "starts" and "fails", or
// "is taken" for a transition. It returns "" for a breakpoint that could never be hit.
func (o Outline) Breaks(i int) (start, fail string) {
	switch n := &o[i]; {
	case n.Sort == Behaviour:
		return "starts", "fails"
	case n.Sort == Perception:
		return "becomes true", "becomes false"
	case n.Sort != Group:
		return "", ""
	case n.Link != nil:
		return "is taken", ""
	case n.Kind == "option":
		start = "is chosen"
	}
	for child := range o.Children(i) {
		if o.doneBy(child) == i {
			return "starts", "fails"
		}
		if o[child].Sort != Group {
			continue
		}
		if innerStart, innerFail := o.Breaks(child); innerFail != "" {
			return innerStart, innerFail
		} else if innerStart != "" {
			start = innerStart
		}
	}
	return start, ""
}

// trigger is a breakpoint on a group, and the index of the entry that hits it.
type trigger struct {
	Breakpoint
	entry int
}

// breakpointOf returns the breakpoint on its own node that a change hits.
func breakpointOf(path string, what ai.ChangeType, status ai.Status) (Breakpoint, bool) {
	failed := (what == ai.Stopped || what == ai.Perceived) && status == ai.Failure
	return Breakpoint{path, failed}, failed || what == ai.Started || what == ai.Perceived
}

// noteTriggers is for the step whose entry comes next.
func (m *moment) noteTriggers(s *step) {
	o, group, onFail := s.board.outline, s.group, false
	if own, ok := breakpointOf("", s.Type, s.Status); ok {
		group, onFail = o.doneBy(s.node), own.OnFail
	}
	if group >= 0 && o[group].Link != nil && o[group].Link.Shared != 0 {
		for i := range o {
			if link := o[i].Link; link != nil && link.Shared == o[group].Link.Shared {
				m.triggers = append(m.triggers, trigger{Breakpoint{Path: o[i].Path}, len(m.entries)})
			}
		}
		return
	}
	for ; group >= 0 && o[group].Sort == Group; group = o[group].Parent {
		m.triggers = append(m.triggers, trigger{Breakpoint{o[group].Path, onFail}, len(m.entries)})
	}
}

// Hit returns the first entry since the last call of Hit that triggers a breakpoint in
// set, together with that breakpoint. Call it after every tick, even if set is empty.
func (r *Recorder) Hit(set map[Breakpoint]bool) (Entry, Breakpoint, bool) {
	r.Flush()
	unchecked := r.history.since(r.checked)
	r.checked = r.history.added
	for i := 0; len(set) > 0 && i < len(unchecked); i++ {
		m := &unchecked[i]
		triggers := m.triggers
		for k, e := range m.entries {
			if own, ok := breakpointOf(e.Path, e.Type, e.Status); ok && set[own] {
				return e, own, true
			}
			for ; len(triggers) > 0 && triggers[0].entry == k; triggers = triggers[1:] {
				if set[triggers[0].Breakpoint] {
					return e, triggers[0].Breakpoint, true
				}
			}
		}
	}
	return Entry{}, Breakpoint{}, false
}
