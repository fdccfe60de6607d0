package bt

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Invert turns the child's success into failure, and its failure into success.
func Invert(child ai.Node) ai.Node {
	return &rewrite{ai.Kind{Name: "invert", Summary: "Swaps the child's success and failure."}, ai.Failure, ai.Success, child}
}

// AlwaysSucceed succeeds when the child finishes.
func AlwaysSucceed(child ai.Node) ai.Node {
	return &rewrite{ai.Kind{Name: "always_succeed", Summary: "Succeeds when the child finishes."}, ai.Success, ai.Success, child}
}

// AlwaysFail fails when the child finishes.
func AlwaysFail(child ai.Node) ai.Node {
	return &rewrite{ai.Kind{Name: "always_fail", Summary: "Fails when the child finishes."}, ai.Failure, ai.Failure, child}
}

type rewrite struct {
	kind                 ai.Kind
	onSuccess, onFailure ai.Status
	child                ai.Node `ai:"the child,main"`
}

func (n *rewrite) Kind() ai.Kind { return n.kind }

func (n *rewrite) Build(b *ai.Builder) ai.Runner {
	child := b.Child(n.child)
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label {
		exits := [...]ai.Label{ai.Success: success, ai.Failure: failure}
		return j.Run(child, exits[n.onSuccess], exits[n.onFailure])
	})
}

// Decorate makes a decorator of your own. In each tick it updates the child, passes the
// child's status to decide, and returns decide's result. If that result ends the node, a
// running child is interrupted. If it does not, a finished child starts again in the next
// tick. Register a decorator with a nil child, and files can write `{name: child}`.
func Decorate(name string, decide func(c *ai.Context, child ai.Status) ai.Status, child ai.Node) ai.Node {
	return &decorator{name, decide, child}
}

type decorator struct {
	name   string
	decide func(*ai.Context, ai.Status) ai.Status
	child  ai.Node `ai:"the child,main"`
}

func (n *decorator) Kind() ai.Kind { return ai.Kind{Name: n.name} }

func (n *decorator) Build(b *ai.Builder) ai.Runner {
	if n.decide == nil {
		b.Errorf(nil, "its function is nil; give it one")
	}
	child := b.Child(n.child)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status { return n.decide(c, child.Update(c)) })
}
