package learn

import (
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// The defaults for a learner's settings.
const (
	defaultDiscount = 0.9
	defaultRate     = 0.02
	defaultExplore  = 0.1
)

// Learner observes its state, runs the option that has earned the most reward in that
// state, and learns from the reward that follows. Now and then it explores another
// option. It chooses again in the tick after an option ends, whatever the result. While
// every option's guard is false, nothing runs and the learner stays Running.
func Learner(options ...Alternative) LearnerNode { return LearnerNode{options: options} }

// LearnerNode is what [Learner] returns.
type LearnerNode struct {
	observe  []Observation           `ai:"observe" doc:"The observations, by name. A state is one bin of each observation."`
	reward   ai.Factor               `ai:"reward" doc:"A source of reward, besides give_reward and learn.Reward."`
	paid     string                  `ai:"paid" choices:"at_end per_second on_change" doc:"What the reward factor pays: its value when a choice ends, its value for each second, or each change in it; at_end if left out."`
	until    ai.Perception           `ai:"until" doc:"Ends the episode, and the learner succeeds."`
	every    ai.Value[time.Duration] `ai:"every" min:"0" doc:"The longest time before it chooses again. If left out, it chooses when the option ends."`
	discount ai.Value[float64]       `ai:"discount" min:"0" max:"1" doc:"What a reward of 1 is worth if it comes a second later; 0.9 if left out."`
	rate     ai.Value[float64]       `ai:"rate" min:"0" max:"1" doc:"The minimum learning rate: the share of an error that one try corrects; 0.02 if left out. Early tries correct more."`
	explore  ai.Value[float64]       `ai:"explore" min:"0" max:"1" doc:"The chance that a choice is made at random, to explore; 0.1 if left out."`
	frozen   ai.Value[bool]          `ai:"frozen" doc:"If true, it takes the best option that it knows, and learns nothing."`
	shared   string                  `ai:"shared" doc:"The name of a table that agents share. Each has its own if left out."`
	table    ai.File                 `ai:"table" doc:"A file from Table.Encode, which holds the starting values."`
	options  []Alternative           `ai:"the list,main"`
}

// Alternative is one option of a learner.
type Alternative struct {
	when  ai.Perception `ai:"when" doc:"The option can be chosen only while this holds. It is asked at each choice, and not in between."`
	do    ai.Node       `ai:"do,required" doc:"What the option runs. The table knows the option by this node's name."`
	final bool          `ai:"final" doc:"End the episode when do finishes, with its result."`
}

// Option returns an option that runs do. Tables identify the option by the name of do, or
// by its kind if it has no name.
func Option(do ai.Node) Alternative { return Alternative{do: do} }

// When lets the option be chosen only while guard holds. An option that has begun goes on regardless.
func (e Alternative) When(guard ai.Perception) Alternative {
	e.when = guard
	return e
}

// Final ends the episode when the option finishes. The learner then ends with the
// option's result.
func (e Alternative) Final() Alternative {
	e.final = true
	return e
}

// Observe sets the observations that make up the learner's state. With no observations,
// it has only one state.
func (n LearnerNode) Observe(observations ...Observation) LearnerNode {
	n.observe = observations
	return n
}

// Reward gives the learner the value of f as a reward when each choice ends. A learner
// has one reward factor, so this replaces any other.
func (n LearnerNode) Reward(f ai.Factor) LearnerNode { return n.pay(f, "") }

// RewardPerSecond is like Reward, for a level such as closeness. The reward is f for each
// second.
func (n LearnerNode) RewardPerSecond(f ai.Factor) LearnerNode { return n.pay(f, perSecond) }

// RewardOnChange is like Reward, for a total such as health or a score. The reward is
// each rise or fall in f.
func (n LearnerNode) RewardOnChange(f ai.Factor) LearnerNode { return n.pay(f, onChange) }

func (n LearnerNode) pay(f ai.Factor, paid string) LearnerNode {
	n.reward, n.paid = f, paid
	return n
}

// Until ends the episode as soon as p holds: no more reward is expected, and the learner succeeds.
func (n LearnerNode) Until(p ai.Perception) LearnerNode {
	n.until = p
	return n
}

// Every makes the learner choose again after at most d. An option that is chosen again
// keeps running.
func (n LearnerNode) Every(d time.Duration) LearnerNode {
	n.every = ai.Const(d)
	return n
}

// EveryFrom is Every with the interval from a key.
func (n LearnerNode) EveryFrom(d ai.Key[time.Duration]) LearnerNode {
	n.every = d.Value()
	return n
}

// Discount is what a reward of 1 is worth if it comes one second later, on the
// agent's clock. It is 0.9 if not given.
func (n LearnerNode) Discount(perSecond float64) LearnerNode {
	n.discount = ai.Const(perSecond)
	return n
}

// DiscountFrom is Discount with the number from a key.
func (n LearnerNode) DiscountFrom(perSecond ai.Key[float64]) LearnerNode {
	n.discount = perSecond.Value()
	return n
}

// Rate sets the minimum learning rate: the share of an error that one try corrects. The
// default is 0.02. The nth try of an option in a state uses 10/(n+9) instead, if that is
// higher.
func (n LearnerNode) Rate(least float64) LearnerNode {
	n.rate = ai.Const(least)
	return n
}

// RateFrom is Rate with the share from a key.
func (n LearnerNode) RateFrom(least ai.Key[float64]) LearnerNode {
	n.rate = least.Value()
	return n
}

// Explore sets the chance that a choice is made at random, to explore. The default is
// 0.1. Unless the chance is 0, an option that has never been tried in a state is also
// tried first.
func (n LearnerNode) Explore(chance float64) LearnerNode {
	n.explore = ai.Const(chance)
	return n
}

// ExploreFrom is Explore with the chance from a key, so that a game can lower it over time.
func (n LearnerNode) ExploreFrom(chance ai.Key[float64]) LearnerNode {
	n.explore = chance.Value()
	return n
}

// Frozen makes the learner take the best option that has been tried in its
// state, or the first if none has. It learns nothing and draws no random number.
func (n LearnerNode) Frozen() LearnerNode {
	n.frozen = ai.Const(true)
	return n
}

// FrozenFrom is Frozen while a key is true.
func (n LearnerNode) FrozenFrom(frozen ai.Key[bool]) LearnerNode {
	n.frozen = frozen.Value()
	return n
}

// Shared makes all learners that give this name use one table, which is stored in
// [Tables]. Their agents tick in order, never on workers, and do not sleep.
func (n LearnerNode) Shared(name string) LearnerNode {
	n.shared = name
	return n
}

// Table names a file, written by [Table.Encode], that holds the starting values for the
// learner's tables. If it was learned with other options or observations, the values that
// still match are kept, as in a reload.
func (n LearnerNode) Table(file ai.File) LearnerNode {
	n.table = file
	return n
}

// Kind implements [ai.Part].
func (LearnerNode) Kind() ai.Kind {
	return ai.Kind{Name: "learner", Summary: "Learns by trial which option pays best in each state, and runs it."}
}

// learner is a compiled LearnerNode.
type learner struct {
	LearnerNode
	children []ai.Child
	guards   []ai.Condition // by option; unset where it has none
	sensors  []sensor       // by observation
	rewarder ai.Gauge
	ended    ai.Condition

	layout layout
	text   string        // of the layout, as tables hold it
	stamp  uint64        // a hash of text and paid, which give a choice its meaning; never 0
	path   string        // of this node
	first  func() *Table // what is known before anything is learned

	choice ai.State[choice]
	stats  ai.State[Stats]
	own    ai.State[Table]
}

// Build implements [ai.Node].
func (n LearnerNode) Build(b *ai.Builder) ai.Runner {
	if n.shared == "" {
		b.Passive()
	} else {
		b.Confined()
	}
	l := &learner{LearnerNode: n, choice: ai.NewState[choice](b), stats: ai.NewMemory[Stats](b), own: ai.NewMemory[Table](b)}
	l.buildOptions(b)
	for i := range n.observe {
		o := &n.observe[i]
		l.sensors, l.layout.Observe = append(l.sensors, o.build(b)), append(l.layout.Observe, o.axis())
	}
	if err := l.layout.check(); err != nil && len(n.options) > 0 {
		b.Errorf(nil, "%v", err)
	}
	if n.reward != nil {
		l.rewarder = b.RawGauge(n.reward)
	} else if n.paid != "" {
		b.Errorf("paid", "paid is %s, but there is no reward factor to pay; give reward, or remove paid", n.paid)
	}
	if n.until != nil {
		l.ended = b.Condition(n.until)
	}
	if discount, ok := n.discount.Constant(); ok && discount == 0 {
		b.Errorf("discount", "discount is 0, so no reward that takes time would count; use more, or make the options final")
	}
	l.text = l.layout.String()
	l.stamp = hashOf(l.text+n.paid, nil)
	shipped := l.readShipped(b)
	// Fitting waits for the first use, so that a load takes no more memory than its files do.
	l.first = sync.OnceValue(func() *Table { return l.fitShipped(shipped) })
	return l
}

// readShipped returns the table in the learner's file, or nil.
func (l *learner) readShipped(b *ai.Builder) *Table {
	if l.table.Path == "" && l.table.FS == nil {
		return nil
	}
	shipped, err := ai.ReadFile(b, l.table, readTable)
	if err != nil {
		b.Errorf("table", "cannot read the table %s: %v", l.table, err)
	} else if shipped.layout != l.text {
		b.Warnf("table", "the table %s was learned with other options or observations, so only what still fits is kept; write it again", l.table)
	}
	return shipped
}

func (l *learner) buildOptions(b *ai.Builder) {
	l.guards = make([]ai.Condition, len(l.options))
	for i := range l.options {
		child := b.Child(l.options[i].do)
		name := strconv.Itoa(i) // stands in for a missing node, which has been reported
		if e := child.Element(); e.Graph() != nil {
			path := e.Path()
			slash := strings.LastIndexByte(path, '/')
			l.path, name = path[:slash], path[slash+1:]
		}
		if kind, _, numbered := strings.Cut(name, "#"); numbered {
			b.Warnf(&l.options[i], "several options are called %s, so an edit that reorders them mixes up what they have learned; give each a name", kind)
		}
		l.children, l.layout.Options = append(l.children, child), append(l.layout.Options, name)
	}
	// The guards come second, so that none of them changes the number in an option's name.
	for i, o := range l.options {
		if o.when != nil {
			l.guards[i] = b.Condition(o.when)
		}
	}
}
