package kinds

import (
	"slices"
	"strings"
)

// The parameters of a file, and of a graph inside one.
const (
	Root       = "root"
	Blackboard = "blackboard"
	Graphs     = "graphs"
)

// describeFile makes File, and moves the declarations there from All.
func (s *Set) describeFile(gameTypes []string) {
	types := []string{"bool", "int", "float", "string", "duration", "entity", "vec2", "cooldown"}
	for _, t := range gameTypes {
		if !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	for _, t := range slices.Clone(types) {
		if list := "list of " + t; !strings.HasPrefix(t, "list of ") && !slices.Contains(types, list) {
			types = append(types, list)
		}
	}
	key := &Kind{Name: "key", Role: Group, Summary: "A value that each agent keeps. Parameters read it as $name.", Short: "type", Params: []*Param{
		{Name: "type", Type: "string", Flags: []string{"required"}, Default: "float", Choices: types},
		{Name: "default", Type: "any", Doc: "Its value until it is set."},
		{Name: "shared", Type: "bool", Doc: "In a graph that another uses, it is the caller's key of this name."},
		{Name: "team", Type: "bool", Doc: "It has one value for the agent's whole team."},
	}}
	keys := &Param{Name: Blackboard, Holds: Group, Many: true, Labelled: true, Item: key, Noun: key.Name}
	root := &Param{Name: Root, Holds: Node}
	root.settle()
	graph := &Kind{Name: "graph", Role: Group, Summary: "A graph that this file can run with use.", Params: []*Param{root, keys}}
	s.File = &Kind{Name: "file", Role: Group, Params: []*Param{
		{Name: "id", Type: "string", Doc: "What the game and other files call it; the file's name by default."}, root, keys,
		{Name: Graphs, Holds: Group, Many: true, Labelled: true, Item: graph, Noun: graph.Name},
	}}
	s.All = slices.DeleteFunc(s.All, func(k *Kind) bool {
		if k.Role != declaration {
			return false
		}
		k.Role = Group
		s.File.Params = append(s.File.Params, &Param{Name: k.Name, Doc: "In place of a root. " + k.Summary, Holds: Group, Item: k, Noun: k.Name})
		return true
	})
}
