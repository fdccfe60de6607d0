package inspect_test

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

// timeline plays one agent of random graphs, and rewinds, loads and reloads it at random.
// Beside the recorder it keeps every change that led to the agent's present state.
type timeline struct {
	*testing.T
	*rand.Rand
	seed     uint64
	kit      *testkit.Kit
	rt       *ai.Runtime
	agent    *ai.Instance
	recorder *inspect.Recorder // nil until the agent is picked

	tick     int
	facts    []fact
	listed   []fact // the facts that the history may list: after a load, also those from before it that are not later than the save
	moments  []keptMoment
	saved    *keptMoment
	edits    uint64
	versions versions
	copies   bool // a graph has been pushed over itself, whose changes a listener cannot tell apart
}

type keptMoment struct {
	tick     int
	time     time.Duration
	snapshot *ai.Snapshot
	save     []byte
	facts    []fact
	listed   []fact
}

func newTimeline(t *testing.T, seed uint64) *timeline {
	l := &timeline{T: t, Rand: rand.New(rand.NewPCG(seed, 1)), seed: seed, kit: testkit.New(testkit.Config{Seed: seed}), versions: versions{}}
	l.rt = l.newRuntime()
	l.listenTo(l.rt.NewInstance(l.kit.Main()))
	return l
}

func (l *timeline) newRuntime() *ai.Runtime {
	return ai.NewRuntime(ai.Options{Seed: l.seed, Logger: slog.New(slog.DiscardHandler)})
}

func (l *timeline) listenTo(agent *ai.Instance) {
	l.agent = agent
	agent.Watch(func(change ai.Change) {
		f := fact{change, l.tick, l.versions.place(change.Inside, change.Node)}
		l.facts, l.listed = append(l.facts, f), append(l.listed, f)
		if change.Type == ai.Started && f.at.index == 0 && change.Inside == "" && agent.Pushed() != nil {
			l.noteCopies(change.Node)
		}
	})
}

func (l *timeline) noteCopies(root ai.Element) {
	roots := 0
	for _, n := range inspect.Look(l.agent, inspect.Options{}).Outline {
		if n.Parent < 0 && n.Graph == root.Graph().ID() {
			roots++
		}
	}
	l.copies = l.copies || roots > 1
}

func (l *timeline) graph(id string) *ai.Graph {
	return l.kit.Graphs[slices.IndexFunc(l.kit.Graphs, func(g *ai.Graph) bool { return g.ID() == id })]
}

func (l *timeline) must(_ []ai.Restart, err error) {
	if err != nil {
		l.Fatal(err)
	}
}

func (l *timeline) present() keptMoment {
	return keptMoment{tick: l.tick, time: l.agent.Now(), facts: slices.Clip(l.facts), listed: slices.Clip(l.listed)}
}

// play runs a tick. The frame never goes back, so that a second pass over a tick brings other orders.
func (l *timeline) play(frame int) {
	l.tick++
	l.kit.Disturb(frame, l.agent)
	l.rt.Update(testkit.Step)
	l.kit.Take()
}

// disrupt may do one thing to the game, and returns its name.
func (l *timeline) disrupt() string {
	m := l.present()
	m.snapshot = new(ai.Snapshot)
	l.must(nil, l.rt.Snapshot(m.snapshot))
	l.moments = append(l.moments, m)
	switch roll := l.IntN(40); {
	case roll < 8 && l.recorder == nil:
		l.recorder = inspect.Record(l.agent, inspect.Options{Clock: func() int { return l.tick }})
		return "pick"
	case roll == 8 || roll == 9:
		save, err := l.rt.Save(nil)
		l.must(nil, err)
		l.saved, m.save = &m, save
	case roll == 10 && len(l.moments) > 1:
		l.rewind(l.IntN(len(l.moments) - 1))
		return "rewind"
	case roll == 11 && l.saved != nil:
		l.load(l.IntN(2) == 0)
		return "load"
	case roll == 12:
		l.edits++
		l.kit = testkit.New(testkit.Config{Seed: l.seed, Edit: l.edits / 2})
		l.rt.Reload(l.graph)
		l.moments = nil // their graphs are the old ones
		return "reload"
	}
	return ""
}

// rewind goes back as the overlay does, which tells the recorder, or as the editor sees it, by the clock alone.
func (l *timeline) rewind(to int) {
	m, tells := l.moments[to], l.recorder != nil && l.IntN(2) == 0
	if tells {
		l.recorder.Stop()
	}
	l.must(l.rt.Restore(m.snapshot, nil))
	l.tick, l.facts, l.listed, l.moments = m.tick, m.facts, m.listed, l.moments[:to+1]
	if tells {
		l.recorder.Rewind(l.tick)
		l.recorder.Follow(l.agent)
	}
}

func (l *timeline) load(newWorld bool) {
	if newWorld {
		l.rt, l.moments = l.newRuntime(), nil
	}
	listed := slices.DeleteFunc(slices.Clone(l.listed), func(f fact) bool { return f.Time > l.saved.time })
	l.must(l.rt.Load(l.saved.save, nil, l.graph))
	if l.facts, l.listed = l.saved.facts, listed; !newWorld {
		return
	}
	for agent := range l.rt.Agents() {
		if l.listenTo(agent); l.recorder != nil {
			l.recorder.Follow(agent)
		}
	}
}
