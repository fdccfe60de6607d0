package tree

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// This file has all that the editor knows of fuzzy rules: where a file has them, and their sets.

// Fuzzy is what the page needs to plot and edit a factor of rules, or one of its inputs.
type Fuzzy struct {
	Rules   []string `json:"rules,omitempty"`
	Setting string   `json:"setting"` // the one that holds the sets
	Sets    []Set    `json:"sets"`
	Whole   bool     `json:"whole"` // Sets has all that the setting says, so the page may write it anew from them
}

// Set is a fuzzy set, with its values as they are spelt.
type Set struct {
	Name   string   `json:"name"`
	Shape  string   `json:"shape"`
	Values []string `json:"values"`
}

func (n *node) isRules() bool { return n != nil && n.kind.Family == "fuzzy" && n.kind.Name == "rules" }

// fuzzy returns nil for any other node.
func (n *node) fuzzy() *Fuzzy {
	f := &Fuzzy{Setting: "output", Sets: []Set{}, Whole: true}
	if !n.isRules() {
		if f.Setting = "sets"; !n.parent.isRules() {
			return nil
		}
	}
	for _, s := range n.settings {
		switch p := n.param(s.name); {
		case s.name == f.Setting:
			f.readSets(s.value)
		case p != nil && p.Is("main") && s.value.Kind == yaml.SequenceNode:
			f.Rules, _ = scalars(s.value)
		}
	}
	return f
}

// fuzzyWords counts the rules and names the sets, which in full would not fit in a box.
func (n *node) fuzzyWords() (title, detail string) {
	f := n.fuzzy()
	var names []string
	for _, s := range f.Sets {
		names = append(names, s.Name)
	}
	if title = n.kind.Name + " " + n.label; n.isRules() {
		title = fmt.Sprintf("rules (%d)", len(f.Rules))
	}
	return title, clip(join(", ", names...))
}

// readSets leaves out a set that has no one shape. The loader says what is wrong with it.
func (f *Fuzzy) readSets(mapping *yaml.Node) {
	for _, s := range pairs(resolved(mapping)) {
		if shapes := pairs(resolved(s.value)); len(shapes) == 1 {
			if values, plain := scalars(resolved(shapes[0].value)); values != nil {
				f.Sets = append(f.Sets, Set{s.name, shapes[0].name, values})
				f.Whole = f.Whole && plain && s.value.Alias == nil && shapes[0].value.Alias == nil
			}
		}
	}
	f.Whole = f.Whole && len(mapping.Content) == 2*len(f.Sets) && mapping.Alias == nil
}

// scalars returns a single value or a list's values, or nil for anything else. plain is false if an alias gives any.
func scalars(n *yaml.Node) (texts []string, plain bool) {
	items := []*yaml.Node{n}
	if plain = true; n.Kind == yaml.SequenceNode {
		items = n.Content
	}
	for _, item := range items {
		if resolved(item).Kind != yaml.ScalarNode {
			return nil, false
		}
		texts, plain = append(texts, resolved(item).Value), plain && item.Alias == nil
	}
	return texts, plain
}

func resolved(n *yaml.Node) *yaml.Node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}
