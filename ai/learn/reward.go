package learn

import (
	"fmt"
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// The ways to pay a reward factor, besides at the end of each choice.
const (
	perSecond = "per_second"
	onChange  = "on_change"
)

// given is the sum of all that Reward has given an agent. Each learner notes how much of it it has seen.
var given = ai.NewKey[float64]("learn.rewards")

// Reward rewards the present choice of each of an agent's running learners, and of
// its policies in training. A negative amount is a penalty. Pass the Context in a
// leaf, or the Instance elsewhere. It panics if amount is not finite.
func Reward(agent ai.Blackboard, amount float64) {
	if !isFinite(amount) {
		panic(fmt.Sprintf("learn: the reward is %v; give a finite number", amount))
	}
	given.Set(agent, given.Get(agent)+amount)
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// GiveReward is an action that calls [Reward] with the value of a factor, and succeeds.
func GiveReward(amount ai.Factor) ai.Node { return &giveReward{amount} }

type giveReward struct {
	amount ai.Factor `ai:"amount,main"`
}

func (*giveReward) Kind() ai.Kind {
	return ai.Kind{Name: "give_reward", Summary: "Rewards the agent's running learners and policies with a factor's value, and succeeds."}
}

func (n *giveReward) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	amount := b.RawGauge(n.amount)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		Reward(c, readReward(c, amount, 0))
		return ai.Success
	})
}

// readReward gives otherwise in place of a value that would spoil a table.
func readReward(c *ai.Context, g ai.Gauge, otherwise float64) float64 {
	value := g.Read(c)
	if !isFinite(value) {
		c.Warn("a reward is not a finite number, so it is left out")
		return otherwise
	}
	c.Report(ai.Change{Type: ai.Scored, Node: g.Element(), Value: value})
	return value
}

// earnings is the reward that has followed one choice.
type earnings struct {
	sum        float64       // discounted to the moment of the choice
	any        bool          // some reward has come, though the sum may be 0
	seen       float64       // the value of the key given, when it was last read
	level      float64       // the value of a reward factor that is read in every tick
	levelSince time.Duration // how long after the choice a level that pays per second was last paid
}

func (l *learner) followsFactor() bool {
	return l.reward != nil && (l.paid == perSecond || l.paid == onChange)
}

// discounted returns what a reward of 1 is worth if it comes after d.
func (l *learner) discounted(c *ai.Context, d time.Duration) float64 {
	return math.Pow(share(c, l.discount, defaultDiscount), d.Seconds())
}

// earn counts an amount for the stats, and its discounted worth for the choice.
func (l *learner) earn(c *ai.Context, ch *choice, amount, worth float64) {
	if amount != 0 {
		stats := l.stats.Get(c)
		stats.Reward, stats.Episode = stats.Reward+amount, stats.Episode+amount
		ch.earned.sum, ch.earned.any = ch.earned.sum+worth, true
	}
}

func (l *learner) earnNow(c *ai.Context, ch *choice, amount float64) {
	l.earn(c, ch, amount, amount*l.discounted(c, ch.made.Elapsed(c)))
}

// collectGiven takes up what Reward has given since the last call.
func (l *learner) collectGiven(c *ai.Context, ch *choice) {
	if total := given.Get(c); total != ch.earned.seen && isFinite(total) {
		l.earnNow(c, ch, total-ch.earned.seen)
		ch.earned.seen = total
	}
}

// collectFactor acts only when the factor has changed, so that an agent may sleep while it stays the same.
func (l *learner) collectFactor(c *ai.Context, ch *choice) {
	if !l.followsFactor() {
		return
	}
	level := readReward(c, l.rewarder, ch.earned.level)
	if level == ch.earned.level {
		return
	}
	if l.paid == onChange {
		l.earnNow(c, ch, level-ch.earned.level)
	}
	l.payLevel(c, ch)
	ch.earned.level = level
}

// payLevel pays a factor that counts per second for the time since it was last paid.
func (l *learner) payLevel(c *ai.Context, ch *choice) {
	if l.paid != perSecond {
		return
	}
	from, to := ch.earned.levelSince, ch.made.Elapsed(c)
	seconds := (to - from).Seconds()
	weighted := seconds // the integral of the discount over that time
	if decay := math.Log(share(c, l.discount, defaultDiscount)); decay != 0 && seconds > 0 {
		weighted = l.discounted(c, from) * math.Expm1(decay*seconds) / decay
	}
	l.earn(c, ch, ch.earned.level*seconds, ch.earned.level*weighted)
	ch.earned.levelSince = to
}

// settle pays what is due as a choice ends.
func (l *learner) settle(c *ai.Context, ch *choice) {
	if l.payLevel(c, ch); l.reward != nil && !l.followsFactor() {
		l.earnNow(c, ch, readReward(c, l.rewarder, 0))
	}
}
