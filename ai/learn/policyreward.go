package learn

import "github.com/ebimiso/ebimiso/ai"

// policyEarnings is what a policy in training remembers, so as to pay each reward once.
// Unlike a learner it discounts nothing, since the training algorithm does that.
type policyEarnings struct {
	begun bool    // seen and level have been read
	owed  bool    // a decision has been acted on, and has not been settled
	seen  float64 // the value of the key given, when it was last read
	level float64 // the value of a reward factor that is read in every tick
}

func (p *policy) followsFactor() bool { return p.paid == perSecond || p.paid == onChange }

func (p *policy) earn(c *ai.Context, amount float64) {
	if amount != 0 && isFinite(amount) {
		p.trainer.Reward(c, amount)
	}
}

// collect pays what has been earned since the agent's last tick.
func (p *policy) collect(c *ai.Context, e *policyEarnings) {
	before := e.level
	if p.followsFactor() {
		e.level = readReward(c, p.rewarder, before)
	}
	switch {
	case !e.begun:
		e.begun, e.seen = true, given.Get(c)
	case p.paid == perSecond:
		p.earn(c, before*c.Delta().Seconds())
	case p.paid == onChange:
		p.earn(c, e.level-before)
	}
	p.collectGiven(c, e)
}

// collectGiven pays what Reward has given since the last call.
func (p *policy) collectGiven(c *ai.Context, e *policyEarnings) {
	if total := given.Get(c); e.begun {
		p.earn(c, total-e.seen)
		e.seen = total
	}
}

// settle pays what is due as a decision ends, including what its child has just earned.
func (p *policy) settle(c *ai.Context, e *policyEarnings) {
	p.collectGiven(c, e)
	switch {
	case p.paid == onChange:
		before := e.level
		e.level = readReward(c, p.rewarder, before)
		p.earn(c, e.level-before)
	case p.reward != nil && p.paid != perSecond && e.owed:
		p.earn(c, readReward(c, p.rewarder, 0))
	}
	e.owed = false
}
