package bt

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Loop starts the child again on the tick after it finishes: for ever, unless
// Times or Until ends it. It then returns the child's last result.
func Loop(child ai.Node) LoopNode { return LoopNode{child: child} }

// LoopNode is what [Loop] returns.
type LoopNode struct {
	child ai.Node       `ai:"the child,main"`
	times ai.Value[int] `ai:"times" min:"1" doc:"End after this many runs."`
	until ai.Status     `ai:"until" choices:"success failure" doc:"End when the child has this result."`
}

// Times ends the loop after count runs.
func (n LoopNode) Times(count int) LoopNode {
	n.times = ai.Const(count)
	return n
}

// TimesFrom is Times with the count from a key. The child runs at least once.
func (n LoopNode) TimesFrom(count ai.Key[int]) LoopNode {
	n.times = count.Value()
	return n
}

// Until ends the loop when the child's result is this one.
func (n LoopNode) Until(result ai.Status) LoopNode {
	n.until = result
	return n
}

// Kind implements [ai.Part].
func (LoopNode) Kind() ai.Kind {
	return ai.Kind{Name: "loop", Summary: "Starts the child again on the tick after it finishes."}
}

// Build implements [ai.Node].
func (n LoopNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	child, state := b.Child(n.child), ai.NewState[int64](b)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		status := child.Update(c)
		if status == ai.Running || status == n.until {
			return status
		}
		runs := state.Get(c)
		if *runs++; n.times.IsSet() && *runs >= int64(n.times.Get(c)) {
			return status
		}
		return ai.Running
	})
}
