package tree

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/internal/document"
)

// This file has what the editor knows of who reads and sets a key. The loader
// cannot refuse a key that nothing sets, since the game may set it from Go.

// Advice is a doubt about one of a file's keys.
type Advice struct {
	Node    string   `json:"node"`            // the key or, if that is in another file, the node that uses its graph
	Users   []string `json:"users,omitempty"` // the nodes that read or set the key
	Line    int      `json:"line"`
	Message string   `json:"message"`
	Warning bool     `json:"warning,omitempty"` // otherwise it may well be as intended
	Share   bool     `json:"share,omitempty"`   // Node is a key, and declaring it shared mends it
}

func (n *node) keys() []*node { return n.childrenIn(n.kind.Param(kinds.Blackboard)) }

func (n *node) keyName() string { return strings.TrimPrefix(n.label, "$") }

// key returns a graph's key of a name, or nil.
func (n *node) key(name string) *node {
	keys := n.keys()
	if i := slices.IndexFunc(keys, func(key *node) bool { return key.keyName() == name }); i >= 0 {
		return keys[i]
	}
	return nil
}

// access is what the nodes of a graph do with one key.
type access struct {
	users       []*node
	reads, sets bool
	maySet      bool // it is given to a leaf of the game, or bound to a key of another graph
}

// accesses returns what a graph does with each key, by name, and whether it has any leaf of the game.
func (t *Tree) accesses(graph *node) (byName map[string]access, hasLeaves bool) {
	byName = map[string]access{}
	for _, n := range t.all {
		if n.prefix != "" || n.isKey() || n.scope() != graph {
			continue
		}
		isGames := n.kind.Role != kinds.Group && n.kind.Family == ""
		hasLeaves = hasLeaves || isGames
		for _, s := range n.settings {
			p, path := n.param(s.name), n.placeOf(s.name).path
			if n.doc.At(path) == nil { // it is written in a short way
				path = n.path
			}
			for _, word := range n.doc.Words(path) {
				name, isKey := strings.CutPrefix(word, "$")
				if !isKey {
					continue
				}
				a := byName[name]
				a.users = append(a.users, n)
				if !isGames && n.setsKeyIn(p) {
					a.sets, a.reads = true, a.reads || n.kind.Role == kinds.Group && p.Name == "key" // a planner also reads its facts
				} else {
					a.reads, a.maySet = true, a.maySet || p == nil || p.Type == "bindings" || isGames && p.Type == "key"
				}
				byName[name] = a
			}
		}
	}
	return byName, hasLeaves
}

// setsKeyIn reports whether a built-in kind writes the key that one of its parameters names.
func (n *node) setsKeyIn(p *kinds.Param) bool {
	if p == nil || strings.TrimPrefix(p.Type, "list of ") != "key" {
		return false
	}
	switch p.Name {
	case "into", "source", "index", "turret":
		return true
	case "list":
		return n.kind.Name == "add_to"
	}
	return p.Name == "key" && n.kind.Role != kinds.Perception
}

// graphs returns the file and its inner graphs: the nodes that declare keys.
func (t *Tree) graphs() []*node {
	return append([]*node{t.top}, t.top.childrenIn(t.top.kind.Param(kinds.Graphs))...)
}

// mentioning returns the trees of the files whose text holds a word.
func (t *Tree) mentioning(word string) (trees []*Tree) {
	for _, file := range t.files.Mentioning(word) {
		if other, err := Read(t.files, file, Marks{}); err == nil {
			trees = append(trees, other)
		}
	}
	return trees
}

// callers returns the nodes, in any native file, that use one of the file's graphs.
func (t *Tree) callers(graph *node) (users []*node) {
	id := graph.label
	if graph == t.top {
		id = t.files.ID(graph.file)
	}
	if id == "" {
		return nil
	}
	for _, other := range t.mentioning(id) {
		for _, n := range other.all {
			if n.uses() != id {
				continue
			}
			if file, root, _ := t.files.Find(n.file, id); file == graph.file && slices.Equal(root, graph.path.To(kinds.Root)) {
				users = append(users, n)
			}
		}
	}
	return users
}

// binds reports whether a node that uses a graph binds one of that graph's keys.
func (n *node) binds(name string) bool {
	p := n.kind.First(func(p *kinds.Param) bool { return p.Type == "bindings" })
	return p != nil && (n.doc.At(n.placeOf(p.Name).path.To(name)) != nil || n.doc.At(n.placeOf(p.Name).path.To("$"+name)) != nil)
}

// CallersKeys returns, for the file and each inner graph by node id, the types of the keys that its callers declare.
func (t *Tree) CallersKeys() map[string]map[string]string {
	all := map[string]map[string]string{}
	for _, graph := range t.graphs() {
		all[graph.id] = map[string]string{}
		for _, user := range t.callers(graph) {
			for _, key := range user.scope().keys() {
				all[graph.id][key.keyName()] = key.setting("type")
			}
		}
	}
	return all
}

// Advise finds the keys that are read but never set, and those that are cut off from a caller's key
// of the same name, here or in a file that this one uses. It marks the nodes that it warns of.
func (t *Tree) Advise() (advice []Advice) {
	for _, graph := range t.graphs() {
		if len(graph.keys()) > 0 {
			advice = append(advice, t.adviseOn(graph, t.callers(graph))...)
		}
	}
	for _, user := range t.all {
		if user.prefix == "" && user.uses() != "" && len(user.scope().keys()) > 0 {
			advice = append(advice, t.adviseOnUse(user)...)
		}
	}
	for _, a := range advice {
		for _, id := range append(a.Users, a.Node) {
			if n := t.byID[id]; a.Warning {
				n.problems = append(n.problems, ai.Problem{Warning: true, Message: a.Message})
			}
		}
	}
	return advice
}

func (t *Tree) adviseOn(graph *node, callers []*node) (advice []Advice) {
	uses, hasLeaves := t.accesses(graph)
	for _, key := range graph.keys() {
		use := uses[key.keyName()]
		if a := t.advise(key, use, callers, hasLeaves); a.Message != "" {
			a.Node, a.Line = key.id, key.value.Line
			for _, n := range use.users {
				a.Users = append(a.Users, n.id)
			}
			advice = append(advice, a)
		}
	}
	return advice
}

// adviseOnUse finds the keys of a graph in another file that are cut off from those of a node that uses it.
func (t *Tree) adviseOnUse(user *node) (advice []Advice) {
	file, root, ok := t.files.Find(user.file, user.uses())
	if !ok || file == user.file || document.FormatOf(file) != document.Native {
		return nil
	}
	other, err := Read(t.files, file, Marks{})
	if err != nil {
		return nil
	}
	if graph := other.byID[other.top.to(root.Parent()...).nodeID()]; graph != nil {
		for _, a := range other.adviseOn(graph, []*node{user}) {
			if a.Share {
				advice = append(advice, Advice{Node: user.id, Line: user.value.Line, Warning: a.Warning, Message: "in " + file + ", " + a.Message})
			}
		}
	}
	return advice
}

func (t *Tree) advise(key *node, use access, callers []*node, hasLeaves bool) Advice {
	name := key.keyName()
	unbound := slices.DeleteFunc(slices.Clone(callers), func(user *node) bool { return user.binds(name) })
	if key.isOn("team") || len(callers) > 0 && (len(unbound) == 0 || key.isOn("shared")) {
		return Advice{}
	}
	if i := slices.IndexFunc(unbound, func(user *node) bool { return user.scope().key(name) != nil }); i >= 0 {
		fault := "is this graph's own" // which may be meant
		if use.reads && !use.sets {
			fault = "is read but never set"
		} else if use.sets && !use.reads {
			fault = "is set but never read"
		}
		return Advice{Warning: use.reads != use.sets, Share: true,
			Message: fmt.Sprintf("$%s %s, and is not the $%[1]s of its caller in %[3]s; to make it so, declare it shared or bind it", name, fault, unbound[i].file)}
	}
	switch {
	case !use.reads || use.sets || use.maySet || key.setting("default") != "" || key.isOn("shared") || t.isSetThroughSharing(name):
		return Advice{}
	case hasLeaves:
		return Advice{Message: fmt.Sprintf("$%s is read, but no file sets it; the game or one of its leaves must", name)}
	}
	return Advice{Warning: true, Message: fmt.Sprintf("$%s is read but never set, unless the game sets it; set it, bind it or give it a default", name)}
}

// isSetThroughSharing reports whether any graph in the folder may set its caller's key of a name.
func (t *Tree) isSetThroughSharing(name string) bool {
	for _, other := range t.mentioning("$" + name) {
		for _, graph := range other.graphs() {
			if key := graph.key(name); key == nil || !key.isOn("shared") {
				continue
			}
			if uses, _ := other.accesses(graph); uses[name].sets || uses[name].maySet {
				return true
			}
		}
	}
	return false
}
