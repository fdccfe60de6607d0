package bt

import (
	"github.com/ebimiso/ebimiso/ai"
)

// If runs do, provided that p is true as it starts, and otherwise fails.
func If(p ai.Perception, do ai.Node) ai.Node { return &ifNode{conditional{p, do}} }

// While runs do, and checks p before each update. Once p is false, it interrupts do and
// fails. It is not a loop: it never repeats do.
func While(p ai.Perception, do ai.Node) ai.Node { return &while{conditional{p, do}} }

type conditional struct {
	when ai.Perception `ai:"perception,main"`
	do   ai.Node       `ai:"do,required"`
}

type ifNode struct{ conditional }

func (*ifNode) Kind() ai.Kind {
	return ai.Kind{Name: "if", Summary: "Checks the perception once, at the start. Runs the child if it is true, and otherwise fails."}
}

func (n *ifNode) Build(b *ai.Builder) ai.Runner {
	cond, child := b.Condition(n.when), b.Child(n.do)
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label {
		run := j.Run(child, success, failure)
		return j.IfRunning(child, run, j.Test(cond, run, failure))
	})
}

type while struct{ conditional }

func (*while) Kind() ai.Kind {
	return ai.Kind{Name: "while", Summary: "Runs the child once, but interrupts it and fails as soon as the perception is false."}
}

func (n *while) Build(b *ai.Builder) ai.Runner {
	cond, child := b.Condition(n.when), b.Child(n.do)
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label {
		return j.Test(cond, j.Run(child, success, failure), j.Interrupt(failure))
	})
}

// Guard is a [While] whose condition is a node, which may take several ticks. The do node
// starts only after the condition's first success. After each success the condition runs
// again from the next tick, and do keeps running meanwhile.
func Guard(condition, do ai.Node) ai.Node { return &guard{condition, do} }

type guard struct {
	condition ai.Node `ai:"condition,main"`
	do        ai.Node `ai:"do,required"`
}

func (*guard) Kind() ai.Kind {
	return ai.Kind{Name: "guard", Summary: "Like while, but its condition is any node, and may take several ticks."}
}

func (n *guard) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	if p, ok := n.condition.(ai.Perception); ok {
		return While(p, n.do).Build(b)
	}
	condition, child, state := b.Child(n.condition), b.Child(n.do), ai.NewState[bool](b)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		passed := state.Get(c)
		switch status := condition.Update(c); {
		case status == ai.Success:
			*passed = true
		case status == ai.Failure || !*passed:
			return status
		}
		return child.Update(c)
	})
}
