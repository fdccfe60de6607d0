package testkit

import (
	"errors"
	"fmt"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// ErrPlanted is what leaves panic with under [Config.Panics].
var ErrPlanted = errors.New("a planted panic")

// Status is what the action with that name returns to an agent at a time.
func (k *Kit) Status(name string, serial uint64, now time.Duration) ai.Status {
	roll := k.hash(name, serial, uint64(now))
	if busy := k.hash(name) % 4 * 28; roll%100 < busy {
		return ai.Running
	}
	return ai.Result(roll>>32%3 > 0)
}

// Holds is what the perception with that name answers. It changes at most every third step.
func (k *Kit) Holds(name string, serial uint64, now time.Duration) bool {
	offset := time.Duration(k.hash(name)%3) * Step
	return k.hash(name, serial, uint64((now+offset)/(3*Step)))%5 < 3
}

// memory is a leaf's state. It has no pointers, so it lies in the agent's block.
type memory struct {
	Last    uint8 // an index into hooks
	Began   time.Duration
	Updates int
	Timer   ai.Timer
}

var hooks = [...]Hook{"", Start, Update, Stop, Pause, Unpause}

// diary is state that lies beside the block.
type diary struct {
	Memory memory
	Seen   []int
}

func (k *Kit) called(c *ai.Context, name string, hook Hook, m *memory, note string) {
	serial := c.Agent().Serial()
	entry := Entry{Serial: serial, Time: c.Now(), Leaf: name, Hook: hook, Note: note}
	if m != nil {
		if hook == Start {
			m.Began = c.Now()
			m.Timer.Start(c)
		}
		entry.After, entry.Began = hooks[m.Last], m.Began
		for m.Last = 0; hooks[m.Last] != hook; {
			m.Last++
		}
	}
	k.record(entry)
	if k.config.Panics && k.hash(name+string(hook), serial, uint64(c.Now()))%150 == 0 {
		panic(ErrPlanted)
	}
}

// traced gives an action every hook but Update.
func traced[S any](k *Kit, name string, of func(*S) *memory, update func(*ai.Context, *S) ai.Status) ai.Action[S] {
	hook := func(hook Hook) func(*ai.Context, *S) {
		return func(c *ai.Context, s *S) { k.called(c, name, hook, of(s), "") }
	}
	return ai.Action[S]{
		Name: name, Update: update, Start: hook(Start), Pause: hook(Pause), Unpause: hook(Unpause),
		Stop: func(c *ai.Context, s *S, why ai.Outcome) { k.called(c, name, Stop, of(s), why.String()) },
	}
}

func itself(m *memory) *memory { return m }

func (k *Kit) answer(c *ai.Context, name string) ai.Status {
	return k.Status(name, c.Agent().Serial(), c.Now())
}

// Action returns an action with every hook, which follows [Kit.Status].
func (k *Kit) Action(name string) ai.Node {
	return traced(k, name, itself, func(c *ai.Context, m *memory) ai.Status {
		m.Updates++
		k.called(c, name, Update, m, fmt.Sprint(m.Updates, m.Timer.Elapsed(c), c.Delta()))
		return k.answer(c, name)
	})
}

// Do returns an action of one function, which follows [Kit.Status].
func (k *Kit) Do(name string) ai.Node {
	return ai.Do(name, func(c *ai.Context) ai.Status {
		k.called(c, name, Call, nil, "")
		return k.answer(c, name)
	})
}

// Check returns a perception of one function, which follows [Kit.Holds].
func (k *Kit) Check(name string) ai.Perception {
	return ai.Check(name, func(c *ai.Context) bool {
		k.called(c, name, Call, nil, "")
		return k.Holds(name, c.Agent().Serial(), c.Now())
	})
}

// reader traces all that an agent knows, so that a difference there shows.
func (k *Kit) reader(name string) ai.Node {
	return traced(k, name, func(d *diary) *memory { return &d.Memory }, func(c *ai.Context, d *diary) ai.Status {
		d.Seen = append(d.Seen[:min(len(d.Seen), 2)], Count.Get(c))
		hit, _ := Hit.Payload(c)
		k.called(c, name, Update, &d.Memory, fmt.Sprint(d.Seen, Level.Get(c), Patience.Get(c), Words.Get(c),
			Target.Get(c) == c.Entity(), hit, len(c.Events()), c.Rand().IntN(100)))
		Count.Set(c, (Count.Get(c)+1)%4)
		return k.answer(c, name)
	})
}

// meddler gives orders to its own agent.
func (k *Kit) meddler(name string) ai.Node {
	return ai.Do(name, func(c *ai.Context) ai.Status {
		k.called(c, name, Call, nil, "")
		if roll := k.hash(name+"order", c.Agent().Serial(), uint64(c.Now())); roll%4 == 0 {
			k.order(c.Agent(), mix(roll), c.Entity())
		}
		return k.answer(c, name)
	})
}

// rest only waits, so its updates are not traced.
func (k *Kit) rest(name string, d time.Duration) ai.Node {
	return ai.Passive[ai.Node](traced(k, name, itself, func(c *ai.Context, m *memory) ai.Status {
		if !m.Timer.Passed(c, d) {
			return ai.Running
		}
		return ai.Result(k.hash(name)%3 > 0)
	}))
}

func (k *Kit) sensor(name string) ai.Perception {
	action := traced(k, name, itself, nil)
	return ai.Sensor[memory]{
		Name: name, Init: action.Start, Pause: action.Pause, Unpause: action.Unpause,
		Reset: func(c *ai.Context, m *memory) { k.called(c, name, Stop, m, "") },
		Test: func(c *ai.Context, m *memory) bool {
			m.Updates++
			k.called(c, name, Update, m, fmt.Sprint(m.Updates))
			return k.Holds(name, c.Agent().Serial(), c.Now())
		},
	}
}

func (k *Kit) measure(name string) ai.Factor {
	return ai.Measure(name, func(c *ai.Context) float64 {
		k.called(c, name, Call, nil, "")
		period := uint64(c.Now() / (2 * Step))
		if Target.Get(c) == c.Entity() {
			period = ^period
		}
		return float64(k.hash(name, c.Agent().Serial(), period)%13)/10 - 0.1
	})
}

func selfAndPeer(c *ai.Context, list []ai.Entity) []ai.Entity {
	if peer := Peer.Get(c); peer != 0 {
		list = append(list, peer)
	}
	return append(list, c.Entity())
}
