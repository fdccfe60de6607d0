package gaia

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// run is consecutive events of a transition that lead to the same sort of move.
type run struct {
	push   bool
	events []*yaml.Node
}

func (m *machine) transition(e *element) {
	f := m.fields(e, "T_Name", "T_Origin", "T_Destination", "T_Action", "Events", "Probability")
	from, to := m.stateNamed(f["T_Origin"]), m.stateNamed(f["T_Destination"])
	runs := m.runs(f["Events"], from != nil && to != nil && m.sort == stackBased && to.priority > from.priority)
	chance := m.chance(f["Probability"])
	if from == nil || to == nil {
		return
	}
	var earlier []*yaml.Node
	for _, run := range runs {
		t := e.at.Map()
		if name := f["T_Name"]; name.text != "" {
			document.Put(t, "name", name.at.Text(document.Escape(name.text)))
		}
		switch target := f["T_Destination"].at.Text(document.Escape(f["T_Destination"].text)); {
		case from == to:
			document.Put(t, "stay", e.at.Word("true"))
		case run.push:
			document.Put(t, "push", target)
		default:
			document.Put(t, "to", target)
		}
		if from != to {
			document.Put(t, "do", action(f["T_Action"]))
			if from.latency > 0 {
				document.Put(t, "hold", e.at.Word(strconv.FormatFloat(from.latency, 'f', -1, 64)+"ms"))
			}
		}
		switch when := anyOf(e.at, run.events); {
		case when == nil:
			document.Put(t, "status", e.at.Word("never"))
		case chance != nil && earlier != nil:
			// The transition has one draw, however many of its events hold.
			document.Put(t, "when", e.at.Kind("and", e.at.List(e.at.Kind("not", anyOf(e.at, earlier)), when)))
		default:
			document.Put(t, "when", when)
		}
		earlier = slices.Concat(earlier, run.events)
		from.transitions.Content = append(from.transitions.Content, document.Put(t, "chance", chance))
	}
}

func (m *machine) stateNamed(e *element) *state {
	name, filled := m.name(e)
	s := m.byName[name]
	if filled && s == nil && !m.Full() {
		m.Errorf(e.at, "%s is %q, which is not a state; %s", e.name, name, suggest.Remedy(name, suggest.Keys(m.byName), "check its spelling"))
	}
	return s
}

// maxEvents bounds what splitting one transition into runs can cost.
const maxEvents = 256

// runs reads a transition's events. There is always at least one run.
func (m *machine) runs(list *element, mayPush bool) []run {
	runs := []run{{}}
	events := m.each(list, "Event")
	if len(events) > maxEvents {
		m.Errorf(list.at, "a transition has more than %d events; split it", maxEvents)
		return runs
	}
	for _, e := range events {
		f := m.fields(e, "ID", "Type")
		sort := strings.ToUpper(f["Type"].text)
		if sort != "" && sort != "BASIC" && sort != "STACKABLE" {
			m.Errorf(f["Type"].at, "Type is %q; use BASIC or STACKABLE", f["Type"].text)
		}
		id, ok := m.name(f["ID"])
		if !ok {
			continue
		}
		push, at := mayPush && sort == "STACKABLE", f["ID"].at
		if last := runs[len(runs)-1]; last.push != push && last.events != nil {
			runs = append(runs, run{})
		}
		event := at.Tagged(document.TagLeaf, id)
		if !m.leaves.HasPerception(id) {
			event = at.Kind("received", at.Text(document.Escape(id)))
		}
		last := &runs[len(runs)-1]
		last.push, last.events = push, append(last.events, event)
	}
	return runs
}

func anyOf(at document.At, events []*yaml.Node) *yaml.Node {
	switch len(events) {
	case 0:
		return nil
	case 1:
		return events[0]
	}
	return at.Kind("or", at.List(events...))
}

// chance returns a transition's probability, or nil if it is certain.
func (m *machine) chance(e *element) *yaml.Node {
	percent, field := 0.0, *e
	field.text = strings.TrimSuffix(e.text, "%")
	switch {
	case !m.probabilistic || !m.read(&field, &percent) || percent == 100:
		return nil
	case percent < 0 || percent > 100:
		m.Errorf(e.at, "Probability is %v; use 0 to 100", percent)
		return nil
	}
	return e.at.Number(percent / 100)
}
