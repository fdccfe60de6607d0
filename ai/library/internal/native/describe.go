package native

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
)

// StandsFor tells ai/inspect what the file said: the leaf's arguments by name,
// which is empty for those given in order, or that its one child is the real kind.
func (t *trusted) StandsFor() (arguments [][2]string, child bool) {
	switch {
	case t.args == nil || t.args.Tag == "!!null":
	case t.args.Kind == yaml.MappingNode:
		for i := 0; i+1 < len(t.args.Content); i += 2 {
			arguments = append(arguments, [2]string{t.args.Content[i].Value, flowText(t.args.Content[i+1])})
		}
	case t.args.Kind == yaml.SequenceNode:
		for _, item := range t.args.Content {
			arguments = append(arguments, [2]string{"", flowText(item)})
		}
	default:
		arguments = [][2]string{{"", t.args.Value}}
	}
	return arguments, t.replaced != nil
}

// StandIn tells a tool which of its stand-ins the leaf runs.
func (t *trusted) StandIn() ai.Part { return t.standIn }

func flowText(n *yaml.Node) string {
	items := make([]string, len(n.Content))
	for i, item := range n.Content {
		items[i] = flowText(item)
	}
	switch n.Kind {
	case yaml.SequenceNode:
		return "[" + strings.Join(items, ", ") + "]"
	case yaml.MappingNode:
		return "{" + strings.Join(items, " ") + "}"
	}
	return n.Value
}
