package bt

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/internal/wording"
)

// Cooldown runs do, and locks it for d each time it succeeds. The node fails while it is
// locked. The time counts down whatever the agent is doing, even if the root starts
// again. To use [ai.Reset] or [ai.Ready] on it, give it a name with [ai.Named].
func Cooldown[D ai.DurationOrKey](d D, do ai.Node) ai.Node {
	return CooldownWith(d, do, CooldownOptions{})
}

// CooldownWith is [Cooldown] with options.
func CooldownWith[D ai.DurationOrKey](d D, do ai.Node, options CooldownOptions) ai.Node {
	return &cooldown{timed{ai.ValueOf[time.Duration](d), do}, options}
}

// CooldownOptions are the options of [CooldownWith]. The zero value gives a plain [Cooldown].
type CooldownOptions struct {
	// From is when the lock begins.
	From CooldownFrom `ai:"from" default:"success" choices:"success start end" doc:"When the lock begins: when the child succeeds, when it starts, or when it ends in any way, including an interruption."`

	// Key stores the lock in a key instead of in the node, so that other nodes or a team
	// can share it.
	Key ai.Key[ai.SharedCooldown] `ai:"key" doc:"Holds the lock, so that other nodes or a team can share it."`
}

// CooldownFrom is the moment from which a cooldown counts.
type CooldownFrom string

// The moments from which a cooldown can count.
const (
	FromSuccess CooldownFrom = "success" // the child succeeds
	FromStart   CooldownFrom = "start"   // the child starts
	FromEnd     CooldownFrom = "end"     // the child succeeds, fails or is interrupted
)

type cooldown struct {
	timed
	options CooldownOptions `ai:",inline"`
}

func (*cooldown) Kind() ai.Kind {
	return ai.Kind{Name: "cooldown", Summary: "Locks the child for the duration, by default after each success, and fails while it is locked."}
}

func (n *cooldown) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	child, lock := b.Child(n.do), &cooldownLock{length: n.duration, key: n.options.Key}
	if !lock.isShared() {
		lock.own = ai.NewMemory[ai.Cooldown](b)
	}
	if b.Lock(lock); n.options.From == FromEnd {
		return &cooldownFromEnd{child, lock, ai.NewState[bool](b)}
	}
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label {
		if n.options.From == FromStart {
			run := j.Run(child, success, failure)
			return j.IfRunning(child, run, j.If(lock.admits, then(j, lock.start, run), failure))
		}
		run := j.Run(child, then(j, lock.start, success), failure)
		return j.IfRunning(child, run, j.If(lock.admits, run, failure))
	})
}

// then is a step of a program that calls do and goes on to next.
func then(j *ai.Jumps, do func(*ai.Context), next ai.Label) ai.Label {
	return j.If(func(c *ai.Context) bool {
		do(c)
		return true
	}, next, next)
}

// cooldownFromEnd needs a Stop hook to hear of interruptions, so it cannot be jumps.
type cooldownFromEnd struct {
	child    ai.Child
	lock     *cooldownLock
	admitted ai.State[bool]
}

func (r *cooldownFromEnd) Update(c *ai.Context) ai.Status {
	admitted := r.admitted.Get(c)
	if *admitted = *admitted || r.lock.admits(c); !*admitted {
		return ai.Failure
	}
	return r.child.Update(c)
}

func (r *cooldownFromEnd) Stop(c *ai.Context, _ ai.Outcome) {
	if *r.admitted.Get(c) {
		r.lock.start(c)
	}
}

// cooldownLock is kept in the key if there is one, and otherwise in the node's memory.
type cooldownLock struct {
	length ai.Value[time.Duration]
	key    ai.Key[ai.SharedCooldown]
	own    ai.State[ai.Cooldown]
}

func (l *cooldownLock) isShared() bool { return l.key.Name() != "" }

func (l *cooldownLock) start(c *ai.Context) {
	if l.isShared() {
		ai.StartCooldown(c, l.key, l.length.Get(c))
	} else {
		l.own.Get(c).Start(c, l.length.Get(c))
	}
}

// admits reports whether the child may start, and tells a listener why not.
func (l *cooldownLock) admits(c *ai.Context) bool {
	ready := l.Ready(c)
	if !ready && c.Watched() {
		c.Report(ai.Change{Type: ai.Noted, Status: ai.Failure, Text: wording.Cooldown(l.left(c))})
	}
	return ready
}

func (l *cooldownLock) left(c *ai.Context) time.Duration {
	if l.isShared() {
		return l.key.Get(c).Left(c.Agent())
	}
	return l.own.Get(c).Left(c)
}

func (l *cooldownLock) Ready(c *ai.Context) bool {
	if l.isShared() {
		return l.key.Get(c).Ready(c)
	}
	return l.own.Get(c).Ready(c)
}

func (l *cooldownLock) Reset(c *ai.Context) {
	if l.isShared() {
		l.key.Clear(c)
	} else {
		*l.own.Get(c) = ai.Cooldown{}
	}
}

func (l *cooldownLock) Explain(c *ai.Context) []ai.Fact {
	if left := l.left(c); left > 0 {
		return []ai.Fact{{Value: wording.Cooldown(left)}}
	}
	return nil
}

// rest is a time for which something is passed over, as steps of a program.
type rest struct {
	length ai.Value[time.Duration]
	memory ai.State[ai.Cooldown]
}

func newRest(b *ai.Builder, length ai.Value[time.Duration]) rest {
	return rest{length, ai.NewMemory[ai.Cooldown](b)}
}

func (r rest) begin(j *ai.Jumps, next ai.Label) ai.Label {
	return then(j, func(c *ai.Context) { r.memory.Get(c).Start(c, r.length.Get(c)) }, next)
}

func (r rest) ifOver(j *ai.Jumps, yes, no ai.Label) ai.Label {
	return j.If(func(c *ai.Context) bool { return r.memory.Get(c).Ready(c) }, yes, no)
}
