package bt

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Parallel updates each child once in every tick, in order, until that child finishes. It
// ends as soon as [ParallelNode.Successes] or [ParallelNode.Failures] decides its result,
// even partway through a tick. Otherwise it ends when all its children have finished. It
// then succeeds if Failures is set, and otherwise has the result of the last child to
// finish.
func Parallel(children ...ai.Node) ParallelNode { return ParallelNode{children: children} }

// ParallelNode is what [Parallel] returns.
type ParallelNode struct {
	children  []ai.Node     `ai:"the list,main"`
	successes ai.Value[int] `ai:"successes" min:"1" doc:"Succeed once this many children have succeeded, and fail once that is no longer possible."`
	failures  ai.Value[int] `ai:"failures" min:"1" doc:"Fail once this many children have failed."`
}

// Successes makes the node succeed once count children have succeeded, and fail once that
// is no longer possible.
func (n ParallelNode) Successes(count int) ParallelNode {
	n.successes = ai.Const(count)
	return n
}

// SuccessesFrom is Successes with the count from a key.
func (n ParallelNode) SuccessesFrom(count ai.Key[int]) ParallelNode {
	n.successes = count.Value()
	return n
}

// Failures makes the node fail once count children have failed.
func (n ParallelNode) Failures(count int) ParallelNode {
	n.failures = ai.Const(count)
	return n
}

// FailuresFrom is Failures with the count from a key.
func (n ParallelNode) FailuresFrom(count ai.Key[int]) ParallelNode {
	n.failures = count.Value()
	return n
}

// Kind implements [ai.Part].
func (ParallelNode) Kind() ai.Kind {
	return ai.Kind{Name: "parallel", Summary: "Runs all children at once, until enough have succeeded or failed."}
}

// Build implements [ai.Node].
func (n ParallelNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	if count, _ := n.successes.Constant(); count > len(n.children) && len(n.children) > 0 {
		b.Errorf("successes", "successes is %d, but there are %d children; use %[2]d or less", count, len(n.children))
	}
	return &parallelRunner{n, b.Children(n.children)}
}

type parallelRunner struct {
	ParallelNode
	running []ai.Child
}

func (r *parallelRunner) Update(c *ai.Context) ai.Status {
	var count [ai.Paused + 1]int
	for _, child := range r.running {
		count[child.Status(c)]++
	}
	last := ai.Success
	for _, child := range r.running {
		if child.Status(c).Finished() {
			continue
		}
		if status := child.Update(c); status != ai.Running {
			last = status
			count[status]++
		}
		if result := r.decide(c, count[ai.Success], count[ai.Failure]); result != ai.Running {
			return result
		}
	}
	switch {
	case count[ai.Success]+count[ai.Failure] < len(r.running):
		return ai.Running
	case r.failures.IsSet():
		return ai.Success
	}
	return last
}

func (r *parallelRunner) decide(c *ai.Context, succeeded, failed int) ai.Status {
	if r.successes.IsSet() {
		switch needed := r.successes.Get(c); {
		case succeeded >= needed:
			return ai.Success
		case len(r.running)-failed < needed:
			return ai.Failure
		}
	}
	if r.failures.IsSet() && failed >= r.failures.Get(c) {
		return ai.Failure
	}
	return ai.Running
}
