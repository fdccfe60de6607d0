package gaia

import (
	"path"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

type machineType uint8

const (
	classic machineType = iota
	inertial
	stackBased
	concurrent
)

var machineTypes = map[string]machineType{
	"CLASSIC": classic, "INERTIAL": inertial, "STACK_BASED": stackBased, "CONCURRENT_STATES": concurrent, "CONCURRENT": concurrent,
}

type machine struct {
	reader
	sort          machineType
	probabilistic bool
	states        *yaml.Node
	byName        map[string]*state
	initial       *yaml.Node
}

type state struct {
	transitions *yaml.Node
	latency     float64 // in milliseconds
	priority    float64
}

func (r reader) machine(root *element) {
	file := r.fields(root, "FSMtype", "FSMid", "Fsm")
	body := r.fields(file["Fsm"], "MaxConcurrent", "Callback", "States", "Transitions")
	m := &machine{reader: r, states: body["States"].at.Map(), byName: map[string]*state{}}
	m.readType(file["FSMtype"])
	states := r.each(body["States"], "State")
	for _, e := range states {
		m.state(e)
	}
	for _, e := range r.each(body["Transitions"], "Transition") {
		m.transition(e)
	}
	if m.sort == stackBased {
		for _, s := range m.byName {
			at := document.Of(s.transitions)
			s.transitions.Content = append(s.transitions.Content, document.Put(at.Map(), "pop", at.Word("true")))
		}
	}

	r.Body = root.at.Map()
	r.setID(file["FSMid"])
	switch {
	case len(states) == 0:
		r.Errorf(body["States"].at, "the machine has no state; add a <State> under <Fsm><States>")
	case m.initial == nil && m.sort == concurrent && len(m.byName) == len(states):
		r.Errorf(body["States"].at, `no state is active at the start; give one Initial="YES" or S_Credits`)
	case m.initial == nil && len(m.byName) == len(states):
		r.Errorf(body["States"].at, `no state is the initial one; give one Initial="YES"`)
	case m.initial != nil:
		document.Put(r.Body, "root", m.node(root.at, body["MaxConcurrent"]))
	}
}

func (m *machine) node(at document.At, maxConcurrent *element) *yaml.Node {
	if m.sort != concurrent {
		return document.Put(document.Put(at.Kind("machine", m.states), "initial", m.initial), "check", at.Word("before"))
	}
	n := document.Put(at.Kind("concurrent", m.states), "check", at.Word("before"))
	if limit := 0; m.read(maxConcurrent, &limit) {
		document.Put(n, "max_active", maxConcurrent.at.Word(strconv.Itoa(limit)))
	}
	return n
}

func (m *machine) readType(e *element) {
	m.probabilistic = m.flag(m.fields(e, "Probabilistic")["Probabilistic"])
	name, filled := m.name(e)
	sort, known := machineTypes[strings.ToUpper(name)]
	if m.sort = sort; filled && !known {
		m.Errorf(e.at, "FSMtype is %q; %s", name, suggest.Remedy(name, suggest.Keys(machineTypes), ""))
	}
}

func (m *machine) state(e *element) {
	f := m.fields(e, "Initial", "S_Name", "S_Action", "S_inAction", "S_outAction", "S_Fsm", "S_Latency", "S_Priority", "S_Credits")
	name, ok := m.name(f["S_Name"])
	if !ok {
		return
	}
	s, n, label := &state{transitions: e.at.List()}, e.at.Map(), f["S_Name"].at.Text(name)
	document.Put(n, "do", m.work(f["S_Action"], f["S_Fsm"]))
	document.Put(n, "enter", action(f["S_inAction"]))
	document.Put(n, "exit", action(f["S_outAction"]))
	document.Put(n, "transitions", s.transitions)

	initial, credits := m.flag(f["Initial"]), 0
	switch m.sort {
	case inertial:
		if m.read(f["S_Latency"], &s.latency) && s.latency < 0 {
			m.Errorf(f["S_Latency"].at, "S_Latency is %v; use zero or more milliseconds", s.latency)
		}
	case stackBased:
		m.read(f["S_Priority"], &s.priority)
	case concurrent:
		if m.read(f["S_Credits"], &credits); initial && credits == 0 {
			credits = 1
		}
		document.Put(n, "credits", f["S_Credits"].at.Word(strconv.Itoa(credits)))
	}
	if initial && m.initial != nil && m.sort != concurrent {
		m.Errorf(e.at, `both %s and %s are initial; keep Initial="YES" on one`, m.initial.Value, name)
	} else if initial || credits != 0 {
		m.initial = f["S_Name"].at.Text(document.Escape(name))
	}
	m.byName[name] = s
	m.states.Content = append(m.states.Content, label, n)
}

func isNone(e *element) bool { return e.text == "" || strings.EqualFold(e.text, "NULL") }

func action(e *element) *yaml.Node {
	if isNone(e) {
		return nil
	}
	return e.at.Tagged(document.TagLeaf, e.text)
}

// work returns what runs in a state: its action over and over, then its machine.
func (m *machine) work(repeated, inner *element) *yaml.Node {
	var nodes []*yaml.Node
	if !isNone(repeated) {
		nodes = append(nodes, repeated.at.Kind("loop", action(repeated)))
	}
	if !isNone(inner) {
		ref := inner.at.Text(inner.text)
		if strings.EqualFold(path.Ext(inner.text), ".xml") || strings.ContainsAny(inner.text, `/\`) {
			m.Includes = append(m.Includes, ref)
		}
		nodes = append(nodes, inner.at.Kind("use", ref))
	}
	switch len(nodes) {
	case 0:
		return nil
	case 1:
		return nodes[0]
	}
	return repeated.at.Kind("parallel", repeated.at.List(nodes...))
}
