package testkit

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
)

var sharedCooldown = ai.NewKey[ai.SharedCooldown]("rest")

// locked puts a cooldown, a limit or a once round child. Often it also asks about that, and resets it.
func (p *place) locked(child ai.Node) ai.Node {
	options := bt.CooldownOptions{From: pick(p, bt.FromSuccess, bt.FromStart, bt.FromEnd)}
	if p.oneIn(2) {
		options.Key = sharedCooldown
	}
	cooldown, limit := bt.CooldownWith(p.duration(), child, options), bt.Limit(1+p.IntN(4), child)
	lock := pick[ai.Node](p, cooldown, cooldown, cooldown, limit, limit.Key(Count), bt.Once(child))
	name := p.name + "_lock"
	named := ai.Named(name, lock)
	return pick[ai.Node](p, lock,
		bt.Selector(named, bt.Sequence(bt.Wait(p.duration()), ai.Reset(name))),
		bt.Priority(bt.When(ai.Ready(name), named), bt.Otherwise(bt.Delay(p.duration(), ai.Reset(name)))),
		bt.ReactiveSelector(lock, bt.Idle()),
	)
}

// dealt gives a random some of its options.
func (p *place) dealt(children []ai.Node) ai.Node {
	random := bt.Random(children...).Redraw(pick(p, "", bt.WhenLocked, bt.OnFailure))
	bag := random.Bag().Weights([]float64{2, 1, 1}[:len(children)]...)
	return pick(p, random.AvoidLast(len(children)-1), random.AvoidLastFrom(Count), bag, bag.AvoidLast(len(children)/2))
}
