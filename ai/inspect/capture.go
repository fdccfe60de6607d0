package inspect

import (
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/internal/wording"
)

// capture turns an agent's changes and its state into a moment. Its lists are reused.
type capture struct {
	frames  []frame
	samples []sample
	states  []State
	scoring scoring

	tickTime, previousTickTime time.Duration // of the agent's two latest ticks
}

// sample is what the agent says of one element, if it says anything.
type sample struct {
	frame   int
	visit   int // how many elements a walk meets before it
	element ai.Element
	status  ai.Status
	facts   []ai.Fact // of a live element, or of a lock at any time
}

// board is a shape with the states that are being worked out for it.
type board struct {
	*shape
	states []State
}

func (s *shape) graph() *ai.Graph {
	if len(s.frames) == 0 {
		return nil
	}
	return s.frames[0].graph
}

func (c *capture) run(r *Recorder, m *moment) (*shape, []State) {
	agent, name := r.agent, r.options.Name
	c.walk(agent)
	c.states = append(c.states[:0], r.history.states...)
	before := &board{r.history.shape, c.states}
	now := before
	if !slices.Equal(c.frames, before.frames) && (!agent.Detached() || len(before.frames) == 0) {
		now = before.carriedTo(newShape(slices.Clone(c.frames)), r.pending)
	}
	c.replay(r.pending, now, before)
	now.observe(c.samples, m, name)
	now.survey(agent, c.samples, name)
	m.tell(r.pending)

	m.status, m.gone = agent.Status(), agent.Detached()
	if g := now.graph(); g != nil {
		m.graph = g.ID()
	}
	for _, key := range agent.Keys() {
		if key.Team {
			key.Name += " of the team"
		}
		if cooldown, ok := key.Value.(ai.SharedCooldown); ok {
			key.Value = wording.Cooldown(cooldown.Left(agent))
		}
		m.keys = append(m.keys, newFact(join(" in ", key.Name, key.Graph), key.Value, name))
	}
	if r.options.Facts != nil && !m.gone {
		for _, fact := range r.options.Facts() {
			m.facts = append(m.facts, newFact(fact.Name, fact.Value, name))
		}
	}
	return now.shape, now.states
}

// walk finds the agent's frames, and samples its elements.
func (c *capture) walk(agent *ai.Instance) {
	clear(c.samples)
	c.frames, c.samples = c.frames[:0], c.samples[:0]
	if agent.Detached() {
		return
	}
	type visit struct{ frame, left int } // left counts the elements of the frame still to come
	var open []visit
	visits := -1
	var hosts []frame // subgraphs that are yet to be walked; the innermost comes first
	agent.Walk(func(e ai.Element, ctx *ai.Context) bool {
		visits++
		if g := e.Graph(); e == g.Root() {
			f := frame{graph: g}
			if last := len(hosts) - 1; last >= 0 {
				f, hosts = hosts[last], hosts[:last]
			}
			open, c.frames = append(open, visit{len(c.frames), 1}), append(c.frames, f)
		}
		for open[len(open)-1].left == 0 {
			open = open[:len(open)-1]
		}
		at := &open[len(open)-1]
		at.left--
		for range e.Children() {
			at.left++
		}
		if g := e.Inside(ctx); g != nil {
			hosts = append(hosts, frame{g, at.frame, e})
		}
		s := sample{frame: at.frame, visit: visits, element: e, status: e.Status(ctx)}
		if lock := e.Lock(); lock != nil {
			s.facts = lock.Explain(ctx)
		} else if s.status != ai.None && !s.status.Finished() {
			s.facts = e.Explain(ctx)
		}
		if s.status != ai.None || s.facts != nil {
			c.samples = append(c.samples, s)
		}
		return true
	})
}

// carriedTo keeps what is known of the nodes whose paths are in both shapes. In a graph
// that has been edited, a path may now mean another node, so only the time of what runs is kept.
func (b *board) carriedTo(s *shape, pending []step) *board {
	indices := make(map[string]int, len(b.outline))
	for i := range b.outline {
		indices[b.outline[i].Path] = i
	}
	// Changes in a graph that has since been replaced will not reach the new board.
	missed, incomplete := map[int]bool{}, map[int]bool{}
	next := &board{s, make([]State, len(s.outline))}
	for k := range pending {
		if i := b.find(&pending[k].Change); i >= 0 && next.find(&pending[k].Change) < 0 {
			missed[i], incomplete[b.frameOf[i]] = true, true
		}
	}
	before, after := b.fingerprints(), s.fingerprints()
	for i := range s.outline {
		was, ok := indices[s.outline[i].Path]
		if !ok || missed[was] || b.outline[was].Kind != s.outline[i].Kind {
			continue
		}
		if state, frame := &b.states[was], b.frameOf[was]; before[frame] == after[s.frameOf[i]] && !incomplete[frame] {
			next.states[i] = *state
		} else if state.Live() {
			next.states[i] = State{Status: state.Status, Since: state.Since, Earlier: state.Earlier, unheard: true}
		}
	}
	return next
}

// fingerprints returns a number for each frame, which any edit of its graph changes.
func (s *shape) fingerprints() []uint64 {
	sums := make([]uint64, len(s.frames))
	for i := range s.outline {
		n, sum, hash := &s.outline[i], &sums[s.frameOf[i]], fnv.New64a()
		fmt.Fprintln(hash, *sum, n.Path, n.Title, n.Detail)
		*sum = hash.Sum64()
	}
	return sums
}

// observe makes the states agree with the agent, which may have done things while it was not recorded.
func (b *board) observe(samples []sample, m *moment, name func(ai.Entity) string) {
	wasLive := map[int]bool{}
	for i := range b.states {
		if s := &b.states[i]; s.Live() {
			s.Status, wasLive[i] = ai.None, true
		}
		b.states[i].Facts = nil
	}
	for _, sample := range samples {
		i := b.indices[sample.frame][sample.element]
		s := &b.states[i]
		if b.explain(i, sample.facts, name); sample.status == ai.None || sample.status.Finished() && (s.Status != ai.None || s.Interrupted) {
			continue
		}
		if s.Status, s.Interrupted = sample.status, false; !s.Live() {
			s.Since, s.Earlier, s.unheard, s.old = m.time, true, true, true
			continue
		}
		if s.old = false; !wasLive[i] {
			s.Since, s.Earlier, s.unheard = m.time, true, true
		}
		for up := b.outline[i].Parent; up >= 0 && b.outline[up].Sort == Group && b.states[up].Status != ai.Running; up = b.outline[up].Parent {
			group := &b.states[up]
			group.Status, group.Since, group.Earlier, group.Interrupted = s.Status, s.Since, s.Earlier, false
		}
	}
}

// surveyor is a request, which can list the objects around it when its search was not heard.
type surveyor interface {
	Survey(c *ai.Context) []ai.Change
}

// survey gives notes, once, to each running surveyor whose start was not recorded.
func (b *board) survey(agent *ai.Instance, samples []sample, name func(ai.Entity) string) {
	for _, sample := range samples {
		runner, ok := sample.element.Runner().(surveyor)
		s := &b.states[b.indices[sample.frame][sample.element]]
		if !ok || !s.Live() || !s.unheard || s.Notes != nil {
			continue
		}
		visits := -1
		agent.Walk(func(_ ai.Element, c *ai.Context) bool {
			if visits++; visits != sample.visit {
				return visits < sample.visit
			}
			for _, note := range runner.Survey(c) {
				fact := Fact{Text: note.Text, Status: note.Status}
				if note.Entity != 0 {
					fact.Name = name(note.Entity)
				}
				s.Notes = append(s.Notes, fact)
			}
			return false
		})
	}
}

// explain gives facts to node i and its groups. A group's level is its value.
func (b *board) explain(i int, facts []ai.Fact, name func(ai.Entity) string) {
	if slices.ContainsFunc(facts, func(fact ai.Fact) bool { return fact.Item != "" }) {
		for j := range b.outline.groups(i) {
			if group := &b.states[j]; !group.judged {
				group.Value, group.Scored = 0, false
			}
		}
	}
	for _, fact := range facts {
		s := &b.states[i]
		group, inGroup := b.items[itemID{i, fact.Item}]
		if inGroup {
			s = &b.states[group]
		}
		switch level, isLevel := fact.Value.(ai.Level); {
		case s.judged && fact.Name == "score": // the report stays known after a rewind, and this does not
		case isLevel && inGroup && !s.Scored:
			s.Value, s.Scored = finite(float64(level)), true
		default:
			s.Facts = append(s.Facts, newFact(fact.Name, fact.Value, name))
		}
	}
}

func newFact(label string, value any, name func(ai.Entity) string) Fact {
	level, isLevel := value.(ai.Level)
	return Fact{Name: label, Text: format(reflect.ValueOf(value), name), IsLevel: isLevel, Level: finite(float64(level))}
}
