package tree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
)

// Clip is a node outside any file: a copied one or, with no text, a new one.
type Clip struct {
	Role  string `json:"role"`
	Kind  string `json:"kind"`
	Label string `json:"label,omitempty"`
	Text  string `json:"text,omitempty"`

	More    []Clip   `json:"more,omitempty"`    // the other nodes that were copied with it
	Entries *Entries `json:"entries,omitempty"` // of a state that was cut
}

// Entries are the ways into a state. They are written elsewhere in its machine, and go when it does.
type Entries struct {
	Neighbours  []string   `json:"neighbours"` // the states that stayed, by which its machine is known again
	Initial     bool       `json:"initial"`
	Transitions []Incoming `json:"transitions"`
}

// Incoming is a transition into a state.
type Incoming struct {
	From  string `json:"from"`  // "" for any state
	Index int    `json:"index"` // among the transitions from there
	Text  string `json:"text"`
}

// piece is a clip with its value.
type piece struct {
	value splice.Value
	Clip
}

// Copy returns nodes as a clip, in the file's order and with their comments.
func (t *Tree) Copy(ids ...string) (*Clip, error) { return t.clip(ids, false) }

// Cut is Copy for nodes that are about to be removed. Pasting a state then brings back what led to it.
func (t *Tree) Cut(ids ...string) (*Clip, error) { return t.clip(ids, true) }

func (t *Tree) clip(ids []string, isCut bool) (*Clip, error) {
	nodes, err := t.outermost(ids)
	if err != nil || nodes[0].in == nil {
		return nil, errors.New("select a node to copy")
	}
	clips := make([]Clip, len(nodes))
	for i, n := range nodes {
		p := n.piece()
		if p.Text = p.value.Alone().String(); isCut && n.isState() {
			p.Entries = entriesOf(n, nodes)
		}
		clips[i] = p.Clip
	}
	clips[0].More = clips[1:]
	return &clips[0], nil
}

func (n *node) piece() piece {
	value := n.doc.CopyWithComments(n.path)
	if keepsKey(n.in) && !isItem(n.doc, n.path, n.in) {
		value = n.doc.Copy(n.path)
	}
	clip := Clip{Role: n.kind.Role, Kind: n.kind.Name, Label: n.label}
	if n.in.Item != nil { // even if an alias stands for it
		clip.Kind = n.in.Noun
	}
	return piece{value, clip}
}

func entriesOf(state *node, cut []*node) *Entries {
	machine := state.parent
	e := &Entries{Initial: machine.beginsIn() == state.label}
	for _, other := range machine.states() {
		if !slices.Contains(cut, other) {
			e.Neighbours = append(e.Neighbours, other.label)
		}
	}
	for _, t := range machine.transitions() {
		if t.target() != state.label || slices.Contains(cut, t.parent) {
			continue
		}
		in := Incoming{Index: slices.Index(t.parent.childrenIn(t.in), t), Text: t.piece().value.Alone().String()}
		if t.parent != machine {
			in.From = t.parent.label
		}
		e.Transitions = append(e.Transitions, in)
	}
	return e
}

// restoreEntries puts back what led to states that were cut, if they were pasted into the same machine under their own names.
func (w *work) restoreEntries(clips []Clip) error {
	var machine func() place
	var incoming []Incoming
	for i, clip := range clips {
		e := clip.Entries
		if e == nil {
			continue
		}
		state := w.node(w.placed[i]())
		if state == nil || !state.isState() || state.label != clip.Label {
			continue
		}
		isNeighbour := func(other *node) bool { return slices.Contains(e.Neighbours, other.label) }
		if len(e.Neighbours) > 0 && !slices.ContainsFunc(state.parent.states(), isNeighbour) {
			if len(e.Transitions) > 0 {
				w.notes = append(w.notes, fmt.Sprintf("The transitions into %s came from states of another machine, and are left out.", state.label))
			}
			continue
		}
		machine, incoming = w.follow(state.parent.place), append(incoming, e.Transitions...)
		if e.Initial && state.parent.setting(initial) == "" && state.parent.beginsIn() != state.label {
			if _, err := w.do(Edit{Op: "set", Node: state.parent.id, Values: map[string]string{initial: state.label}}); err != nil {
				return err
			}
		}
	}
	slices.SortStableFunc(incoming, func(a, b Incoming) int { return cmp.Compare(a.Index, b.Index) })
	for _, in := range incoming {
		if err := w.restoreTransition(machine(), in); err != nil {
			return err
		}
	}
	return nil
}

func (w *work) restoreTransition(machine place, in Incoming) error {
	from := w.node(machine)
	if from != nil && in.From != "" {
		from = w.node(from.placeOf(from.kind.Main().Name).to(in.From))
	}
	if from == nil || from.kind.Transitions() == nil {
		w.notes = append(w.notes, fmt.Sprintf("The state %s has gone, so this transition from it is left out: %s", in.From, in.Text))
		return nil
	}
	list := from.kind.Transitions()
	edit := Edit{Op: "into", Node: from.id, Slot: list.Name, Clip: &Clip{Role: kinds.Group, Kind: list.Noun, Text: in.Text}}
	if others := from.childrenIn(list); in.Index >= 0 && in.Index < len(others) {
		edit.Op, edit.Node = "before", others[in.Index].id
	}
	_, err := w.do(edit)
	return err
}
