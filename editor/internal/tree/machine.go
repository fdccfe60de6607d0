package tree

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
)

// This file has all that the editor knows of machines. A state is a labelled
// group with transitions, and these are the parameters that say where one leads.
var (
	stateNames   = []string{"to", "push"}
	destinations = []string{"to", "push", "finish", "pop", "stay"}
)

const initial = "initial"

func (n *node) isState() bool { return n.label != "" && n.in.Item.Transitions() != nil }

func (n *node) states() []*node {
	if main := n.kind.Main(); main != nil && main.Labelled && main.Item != nil && main.Item.Transitions() != nil {
		return n.childrenIn(main)
	}
	return nil
}

func (n *node) transitions() (all []*node) {
	for _, owner := range append(n.states(), n) {
		all = append(all, owner.childrenIn(owner.kind.Transitions())...)
	}
	return all
}

// beginsIn returns the name of the state that a machine names as its initial one, or else of its first.
// It is "" for a machine whose states begin by their credits.
func (n *node) beginsIn() string {
	states := n.states()
	if name := n.setting(initial); name != "" || len(states) == 0 || slices.ContainsFunc(states, hasCredits) {
		return name
	}
	return states[0].label
}

func hasCredits(state *node) bool {
	credits, _ := strconv.Atoi(state.setting("credits"))
	return credits > 0
}

func (n *node) target() string { return cmp.Or(n.setting("to"), n.setting("push")) }

func (n *node) destination() string {
	for _, name := range []string{"pop", "stay"} {
		if n.isOn(name) {
			return name
		}
	}
	return cmp.Or(n.target(), n.setting("finish"), "?")
}

// guards words a transition for its arrow.
func (n *node) guards() string {
	words := []string{n.detail(destinations...)}
	for _, child := range n.children {
		if text := child.in.Name + " " + child.expression(); child.in.Holds == kinds.Perception {
			words = slices.Insert(words, 0, text)
		} else {
			words = append(words, text)
		}
	}
	if n.setting("push") != "" {
		words = slices.Insert(words, 0, "push")
	}
	return join(", ", words...)
}

// link tells the layout which states machines begin in, and where transitions lead.
func (d *drawing) link() {
	for _, machine := range d.all {
		states := machine.states()
		if len(states) == 0 || d.indices[states[0]] == 0 {
			continue
		}
		byName, begun := map[string]int{}, false
		for _, state := range states {
			line := &d.outline[d.indices[state]]
			byName[state.label], line.Initial = d.indices[state], hasCredits(state) || state.label == machine.setting(initial)
			begun = begun || line.Initial
		}
		if !begun {
			d.outline[d.indices[states[0]]].Initial = true
		}
		for _, t := range machine.transitions() {
			link := &inspect.Link{To: cmp.Or(byName[t.target()], -1), End: t.destination()}
			if t.parent == machine {
				link.Shared = d.indices[t]
			}
			d.outline[d.indices[t]].Link = link
		}
	}
}

// connect adds a transition from a state, or from any state of a machine, to another.
func (t *Tree) connect(from, to *node) (place, error) {
	if to == nil || !to.isState() || from != to.parent && from.parent != to.parent || from.kind.Transitions() == nil {
		return place{}, errors.New("a transition joins two states of one machine")
	}
	value, err := splice.Pair("to", splice.Text(to.label))
	if err != nil {
		return place{}, err
	}
	list := from.kind.Transitions()
	return t.insert(from, list, splice.End, piece{value, Clip{Role: kinds.Group, Kind: list.Noun}})
}

// redirect makes a change of a transition's destination take the old one away.
func redirect(values map[string]string) map[string]string {
	if !slices.ContainsFunc(destinations, func(name string) bool { return values[name] != "" }) {
		return values
	}
	all := maps.Clone(values)
	for _, name := range destinations {
		all[name] = values[name]
	}
	return all
}

// renameState makes what leads to a state use its new name.
func renameState(state *node, name string) {
	machine := state.parent
	for _, n := range append(machine.transitions(), machine) {
		for _, param := range append(stateNames, initial) {
			if n.setting(param) == state.label {
				n.doc.Set(n.placeOf(param).path, splice.Text(name))
			}
		}
	}
}

// forgetState removes what leads to a state.
func forgetState(state *node) {
	machine := state.parent
	for _, t := range slices.Backward(machine.transitions()) {
		if t.target() == state.label && t.parent != state {
			takeOut(t.doc, t.path, t.in)
		}
	}
	if machine.setting(initial) == state.label {
		machine.doc.Remove(machine.placeOf(initial).path)
	}
}
