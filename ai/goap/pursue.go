package goap

import (
	"github.com/ebimiso/ebimiso/ai"
)

// tick is one update of one agent's planner.
type tick struct {
	*planner
	*workspace
	c *ai.Context
	m *mind
}

type workspace struct {
	now     []int64 // the facts
	view    []int64 // the same, less what the running step has done to them so far
	future  []int64
	urgency []float64
	found   []planned
	room    terms

	posed     problem // of a search that begins in this tick
	posedRoom terms
	offers    []ai.Step
	idle      *search
	bears     []bool
}

// Update borrows a workspace, since a step or its hooks may run another planner.
func (p *planner) Update(c *ai.Context) ai.Status {
	t, spare := tick{planner: p, c: c, m: p.mind.Get(c)}, ai.Scratch[[]*workspace](c)
	if last := len(*spare) - 1; last >= 0 {
		t.workspace, *spare = (*spare)[last], (*spare)[:last]
	} else {
		t.workspace = new(workspace)
	}
	status := t.pursue()
	*spare = append(*spare, t.workspace)
	return status
}

func (t *tick) pursue() ai.Status {
	t.m.forgive(t.c)
	t.sense()
	if i, pursuing := t.goalNamed[t.m.Goal]; pursuing && firstUnmet(t.goals[i].bounds, t.view) < 0 {
		return t.succeed()
	}
	t.review()
	if status := t.deliberate(); status != ai.Running {
		return status
	}
	t.act()
	return ai.Running
}

func (t *tick) sense() {
	t.now = t.now[:0]
	for i := range t.facts {
		t.now = append(t.now, t.facts[i].read(t.c))
	}
	t.view = append(t.view[:0], t.now...)
	for _, was := range t.m.Before {
		if i, known := t.factNamed[was.Fact]; known {
			t.view[i] = was.Value
		}
	}
}

// review stops a step that cannot go on, and drops a plan that no longer leads to its goal.
func (t *tick) review() {
	if running := t.m.Running; running.Name != "" {
		if _, f := t.check(running, t.view); f != (flaw{}) {
			t.reportFlaw(f)
			t.interrupt()
			t.m.dropPlan()
		}
	}
	if i, pursuing := t.goalNamed[t.m.Goal]; pursuing && len(t.m.Plan) > 0 {
		if f, flawed := t.rehearse(t.m.ahead(), &t.goals[i]); flawed {
			t.reportFlaw(f)
			t.m.dropPlan()
		}
	}
}

// flaw is why a plan would not work: a step that is gone, or else a bound that
// would not hold for a step or, with no step, for the goal.
type flaw struct {
	step  task
	gone  bool
	unmet bound
}

// check returns a step, and why it could not run on values or else the zero flaw.
func (t *tick) check(what task, values []int64) (move, flaw) {
	m, ok := t.lookUp(what)
	if !ok || t.m.isBarred(what) {
		return m, flaw{step: what, gone: true}
	}
	if i := firstUnmet(m.Requires, values); i >= 0 {
		return m, flaw{step: what, unmet: m.Requires[i]}
	}
	return m, flaw{}
}

// lookUp returns a step as it is now. An offered one is good until the next call.
func (t *tick) lookUp(what task) (move, bool) {
	if what.By == 0 {
		if i, ok := t.stepNamed[what.Name]; ok {
			return t.steps[i].move, true
		}
	} else if source := t.source(t.c); source != nil {
		offer, ok := source.Step(t.c, what.By, what.Name)
		if t.c.AbandonIfDetached(); ok {
			t.room.reset()
			return t.resolve(t.c, offer, &t.room)
		}
	}
	return move{}, false
}

// rehearse goes through steps in thought, and returns the first flaw.
func (t *tick) rehearse(steps []planned, g *goal) (flaw, bool) {
	t.future = append(t.future[:0], t.view...)
	for _, s := range steps {
		m, f := t.check(s.Task, t.future)
		if f != (flaw{}) {
			return f, true
		}
		for _, e := range m.Effects {
			t.future[e.Fact] = e.on(t.future[e.Fact])
		}
	}
	if i := firstUnmet(g.bounds, t.future); i >= 0 {
		return flaw{unmet: g.bounds[i]}, true
	}
	return flaw{}, false
}

// act updates the running step, or else starts the next.
func (t *tick) act() {
	m, what := t.m, t.m.Running
	starts := what.Name == ""
	if starts {
		if len(m.ahead()) == 0 {
			return
		}
		what = m.ahead()[0].Task
	}
	// The plan may have been made for the view of a step that it has just replaced.
	step, f := t.check(what, t.view)
	if f != (flaw{}) {
		t.interrupt()
		m.dropPlan()
		return
	}
	if starts {
		t.start(step)
	}
	status := t.run(what)
	if status == ai.Running {
		return
	}
	if t.forgetStep(t.c, t.m); status == ai.Failure {
		m.Barred = append(m.Barred, bar{Task: what, Goal: m.Goal})
		m.Barred[len(m.Barred)-1].Rest.Start(t.c, t.def.retry.Get(t.c))
		m.dropPlan()
		return
	}
	for _, e := range step.Effects {
		t.facts[e.Fact].write(t.c, e)
	}
	m.Next = min(m.Next+1, len(m.Plan))
}

func (t *tick) start(step move) {
	t.m.Running = step.Task
	for _, e := range step.Effects {
		if f := &t.facts[e.Fact]; !f.isKept() {
			t.m.Before = append(t.m.Before, reading{f.name, t.now[e.Fact]})
		}
	}
	if step.Task.By != 0 {
		ai.OfferedBy.Set(t.c.Agent(), step.Task.By)
	}
}

func (t *tick) run(what task) ai.Status {
	if what.By == 0 {
		return t.steps[t.stepNamed[what.Name]].child.Update(t.c)
	}
	return t.offered.Update(t.c, t.source(t.c).Behaviour(what.Name))
}

// interrupt stops the running step, if there is one.
func (t *tick) interrupt() {
	if i, own := t.stepNamed[t.m.Running.Name]; own && t.m.Running.By == 0 {
		t.steps[i].child.Interrupt(t.c)
	}
	t.forgetStep(t.c, t.m)
	copy(t.view, t.now)
}
