package bt

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
)

// Limit lets do start that many times, and then fails. The count is kept through
// interruptions and new runs of the graph, until an [ai.Reset].
func Limit[N ai.IntOrKey](starts N, do ai.Node) LimitNode {
	return LimitNode{starts: ai.ValueOf[int](starts), do: do}
}

// LimitNode is what [Limit] returns.
type LimitNode struct {
	starts ai.Value[int] `ai:"the count,main" min:"0" doc:"How many times the child may start."`
	do     ai.Node       `ai:"do,required"`
	key    ai.Key[int]   `ai:"key" doc:"Holds the number of starts so far, so that other nodes or a team can share it."`
}

// Key counts the starts in a key, so that other nodes or a team can share them.
func (n LimitNode) Key(key ai.Key[int]) LimitNode {
	n.key = key
	return n
}

// Kind implements [ai.Part].
func (LimitNode) Kind() ai.Kind {
	return ai.Kind{Name: "limit", Summary: "Lets the child start that many times, and then fails until it is reset."}
}

// Build implements [ai.Node].
func (n LimitNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	child, lock := b.Child(n.do), &limitLock{starts: n.starts, key: n.key}
	if !lock.isShared() {
		lock.own = ai.NewMemory[int64](b)
	}
	b.Lock(lock)
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label {
		run := j.Run(child, success, failure)
		return j.IfRunning(child, run, j.If(lock.take, run, failure))
	})
}

// limitLock counts in the key if there is one, and otherwise in the node's memory.
type limitLock struct {
	starts ai.Value[int]
	key    ai.Key[int]
	own    ai.State[int64]
}

func (l *limitLock) isShared() bool { return l.key.Name() != "" }

func (l *limitLock) used(c *ai.Context) int {
	if l.isShared() {
		return l.key.Get(c)
	}
	return int(*l.own.Get(c))
}

// take uses up one start, if there is one left.
func (l *limitLock) take(c *ai.Context) bool {
	if starts := l.starts.Get(c); l.used(c) >= starts {
		if c.Watched() {
			c.Report(ai.Change{Type: ai.Noted, Status: ai.Failure, Text: l.standing(c, starts)})
		}
		return false
	}
	if c.StayAwake(); l.isShared() {
		l.key.Set(c, l.key.Get(c)+1)
	} else {
		*l.own.Get(c)++
	}
	return true
}

func (l *limitLock) standing(c *ai.Context, starts int) string {
	return fmt.Sprintf("%d of %d starts used", l.used(c), starts)
}

func (l *limitLock) Ready(c *ai.Context) bool { return l.used(c) < l.starts.Get(c) }

func (l *limitLock) Reset(c *ai.Context) {
	if l.isShared() {
		l.key.Clear(c)
	} else {
		*l.own.Get(c) = 0
	}
}

func (l *limitLock) Explain(c *ai.Context) []ai.Fact {
	if l.used(c) == 0 {
		return nil
	}
	return []ai.Fact{{Value: l.standing(c, l.starts.Get(c))}}
}

// Once runs the child to its end once, and from then on returns the same result
// immediately, until an [ai.Reset]. A child that is interrupted starts again the next
// time.
func Once(child ai.Node) ai.Node { return &once{child} }

type once struct {
	child ai.Node `ai:"the child,main"`
}

func (*once) Kind() ai.Kind {
	return ai.Kind{Name: "once", Summary: "Runs the child to its end once, and then keeps giving that result until it is reset."}
}

func (n *once) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	child, lock := b.Child(n.child), onceLock{ai.NewMemory[ai.Status](b)}
	b.Lock(lock)
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label {
		run := j.Run(child, then(j, lock.keep(ai.Success), success), then(j, lock.keep(ai.Failure), failure))
		return j.If(lock.Ready, run, j.If(lock.succeeded, success, failure))
	})
}

// onceLock remembers the child's result, which is None until it has one.
type onceLock struct{ result ai.State[ai.Status] }

func (l onceLock) keep(result ai.Status) func(*ai.Context) {
	return func(c *ai.Context) {
		*l.result.Get(c) = result
		c.StayAwake()
	}
}

// succeeded reports whether the kept result is a success, and tells a listener of a failure.
func (l onceLock) succeeded(c *ai.Context) bool {
	if *l.result.Get(c) == ai.Success {
		return true
	}
	c.Report(ai.Change{Type: ai.Noted, Status: ai.Failure, Text: "its one run failed"})
	return false
}

func (l onceLock) Ready(c *ai.Context) bool { return !l.result.Get(c).Finished() }
func (l onceLock) Reset(c *ai.Context)      { *l.result.Get(c) = ai.None }

func (l onceLock) Explain(c *ai.Context) []ai.Fact {
	if l.Ready(c) {
		return nil
	}
	return []ai.Fact{{Value: "its one run " + ai.Outcome(*l.result.Get(c)).String()}}
}
