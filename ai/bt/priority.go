package bt

import (
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Priority checks its rules from the top in every tick, runs the first whose condition is
// true, and returns that rule's status. When the choice changes, the old rule stops
// before the new one starts. Priority fails if no rule can run.
func Priority(rules ...Rule) ai.Node { return &priority{rules} }

// Rule is one item of a [Priority]: what to do, and when.
type Rule struct {
	when  ai.Perception           `ai:"when" doc:"The rule's condition. A rule with none can always run."`
	do    ai.Node                 `ai:"do,required"`
	retry ai.Value[time.Duration] `ai:"retry" min:"0" doc:"How long to skip the rule after it fails."`
}

// When is the rule that runs do while p is true.
func When(p ai.Perception, do ai.Node) Rule {
	if p == nil {
		p = ai.Not(nil) // so that Compile reports it, rather than the rule always holding
	}
	return Rule{when: p, do: do}
}

// Otherwise is the rule whose condition is always true.
func Otherwise(do ai.Node) Rule { return Rule{do: do} }

// Retry makes the Priority skip the rule for d after each failure.
func (r Rule) Retry(d time.Duration) Rule {
	r.retry = ai.Const(d)
	return r
}

// RetryFrom is Retry with the duration from a key.
func (r Rule) RetryFrom(d ai.Key[time.Duration]) Rule {
	r.retry = d.Value()
	return r
}

type priority struct {
	rules []Rule `ai:"the list,main"`
}

func (*priority) Kind() ai.Kind {
	return ai.Kind{Name: "priority", Summary: "On every tick, runs the first rule whose condition is true, and interrupts any other."}
}

type builtRule struct {
	Rule
	cond  ai.Condition
	child ai.Child
	rest  rest
}

func (n *priority) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	rules := make([]builtRule, len(n.rules))
	for i, rule := range n.rules {
		rules[i].Rule = rule
		if rule.when != nil {
			rules[i].cond = b.Condition(rule.when)
		} else if i < len(n.rules)-1 && !rule.retry.IsSet() {
			b.Warnf(&n.rules[i], "rule %d always applies, so the rules after it never run; give it a when, or put it last", i+1)
		}
		rules[i].child = b.Child(rule.do)
		if rule.retry.IsSet() {
			rules[i].rest = newRest(b, rule.retry)
		}
	}
	return b.Lower(func(j *ai.Jumps, success, failure ai.Label) ai.Label {
		next := j.Interrupt(failure)
		for _, rule := range slices.Backward(rules) {
			next = rule.lower(j, success, failure, next)
		}
		return next
	})
}

func (r builtRule) lower(j *ai.Jumps, success, failure, otherwise ai.Label) ai.Label {
	if r.retry.IsSet() {
		failure = r.rest.begin(j, failure)
	}
	entry := j.Run(r.child, success, failure)
	entry = j.IfRunning(r.child, entry, j.Interrupt(entry))
	if r.when != nil {
		entry = j.Test(r.cond, entry, otherwise)
	}
	if r.retry.IsSet() {
		entry = r.rest.ifOver(j, entry, otherwise)
	}
	return entry
}
