package testfile

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// sort is what a name in a test must stand for.
type sort string

const (
	leaf  sort = "leaf"
	node  sort = "node"
	state sort = "state"
)

func (s sort) filter(c *dryrun.Cast) dryrun.Filter {
	switch s {
	case leaf:
		return c.IsLeaf
	case state:
		return c.IsState
	}
	return c.CanRun
}

type search struct {
	name string
	sort sort
}

// find returns the nodes that a name means. If there are none it reports why, so that no check passes for a slip.
func (b *binder) find(n *yaml.Node, wanted sort) []int {
	key := search{n.Value, wanted}
	if b.found[key] == nil && !b.Full() {
		if b.found[key] = b.cast.Find(n.Value, wanted.filter(b.cast)); b.found[key] == nil {
			b.errorf(n, "%s", b.whyNone(n.Value, wanted))
		}
	}
	return b.found[key]
}

func (b *binder) whyNone(name string, wanted sort) string {
	others := b.cast.Find(name, func(int) bool { return true })
	switch {
	case len(others) == 0 || wanted == state:
		remedy := suggest.Remedy(name, b.cast.Suggestions(name, wanted.filter(b.cast)), "use a name that the editor shows")
		return fmt.Sprintf("the behaviour has no %s %s; %s", wanted, quote(name), remedy)
	case b.cast.Hider(others[0]) >= 0:
		hider := b.cast.Outline[b.cast.Hider(others[0])].Kind
		return fmt.Sprintf("%s lies inside %s, which needs a world and so runs nothing in a test; name %[2]s itself", quote(name), hider)
	case wanted == leaf:
		return fmt.Sprintf("%s runs as it does in a game, and takes no answer; answer the leaves or set the keys that it depends on", quote(name))
	case b.cast.Outline[others[0]].Sort == inspect.Perception:
		return fmt.Sprintf("%s is a condition, which is asked and never runs; expect the action that it leads to", quote(name))
	}
	return fmt.Sprintf("%s is read and never runs; expect the action that it leads to", quote(name))
}

func (b *binder) findKey(n *yaml.Node) (ai.Key[any], bool) {
	name, ok := b.name(n, "a key")
	if !ok || b.Full() {
		return ai.Key[any]{}, false
	}
	key, ok := b.cast.Key(name)
	if !ok {
		var names []string
		for _, key := range b.cast.Keys {
			names = append(names, "$"+key.Name())
		}
		if name[0] != '$' {
			name = "$" + name
		}
		b.errorf(n, "the behaviour has no key %s; %s", clip(name), suggest.Remedy(name, names, "declare it under blackboard"))
	}
	return key, ok
}
