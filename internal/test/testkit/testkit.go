// Package testkit makes random behaviours for property tests, and traces what
// their leaves do. It belongs to no runtime: give its graphs to any agents.
//
// A leaf's answer depends only on the seed, its name, the agent's serial and
// the agent's clock, so an agent that is saved and restored gives the same trace.
//
//	kit := testkit.New(testkit.Config{Seed: seed})
//	// Give each agent one of kit.Graphs, then:
//	for frame := range 200 {
//		kit.Disturb(frame, agents...)
//		runtime.Update(testkit.Step)
//	}
//	// Stop every agent, then:
//	err := kit.Take().Balanced()
package testkit

import (
	"fmt"
	"sync"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Step is the time step that the graphs' durations suit.
const Step = 100 * time.Millisecond

// Config says what to generate. Equal configs give equal kits.
type Config struct {
	Seed uint64

	// Edit, if not 0, changes some numbers, replaces some subtrees and reorders
	// some lists in the graphs that Seed gives, as a designer would. Ids stay.
	Edit uint64

	TreesOnly bool // no machines, utility systems or planners
	Panics    bool // now and then a leaf or a hook panics with ErrPlanted
	Sleepy    bool // most leaves are passive, so that agents often sleep
	Isolated  bool // every leaf is isolated and there are no slots, so that agents tick on workers
}

// Kit is a set of random graphs, and the trace of their leaves.
type Kit struct {
	// Graphs have the ids g0, g1 and so on. Each may use those before it.
	Graphs []*ai.Graph

	config Config
	names  []string // of the named nodes
	lock   sync.Mutex
	trace  Trace
}

// The keys and the event with a payload that the graphs use.
var (
	Count    = ai.NewKey[int]("count")
	Level    = ai.NewKey[float64]("level").WithDefault(0.5)
	Patience = ai.NewKey[time.Duration]("patience").WithDefault(2 * Step)
	Words    = ai.NewKey[[]string]("words")
	Peer     = ai.NewKey[ai.Entity]("peer")
	Target   = ai.NewKey[ai.Entity]("target")
	Hit      = ai.NewEvent[int]("hit")
)

var (
	events      = []string{"ping", "pong", Hit.Name()}
	slots       = []string{"job", "hobby"}
	transitions = []string{"t0", "t1"}
)

const graphCount = 4

// New generates a kit.
func New(config Config) *Kit {
	k := &Kit{config: config}
	for i := range graphCount {
		id := fmt.Sprint("g", i)
		var declared []ai.AnyKey
		if i%2 == 0 {
			declared = []ai.AnyKey{Count, Patience}
		}
		root := k.at(id, new([]string), min(2+i, 4))
		k.Graphs = append(k.Graphs, ai.MustCompile(id, root.composite(), declared...))
	}
	return k
}

// Main returns the largest of the graphs.
func (k *Kit) Main() *ai.Graph { return k.Graphs[len(k.Graphs)-1] }

func (k *Kit) hash(name string, numbers ...uint64) uint64 {
	h := mix(k.config.Seed)
	for i := range len(name) {
		h = (h ^ uint64(name[i])) * 0x100000001b3
	}
	for _, n := range numbers {
		h = mix(h) + n
	}
	return mix(h)
}

func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
