package ownkind_test

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Rota gives each of its jobs a shift in turn, for ever.
type Rota struct {
	Jobs  []ai.Node               `ai:"jobs,main"`
	Shift ai.Value[time.Duration] `ai:"shift,required" min:"0" doc:"How long each job lasts at most."`
}

func (Rota) Kind() ai.Kind {
	return ai.Kind{Name: "rota", Summary: "Gives each job a shift in turn."}
}

// duty is what one agent remembers.
type duty struct {
	Job   ai.Pick
	Began ai.Timer
}

type rotaRunner struct {
	Rota
	jobs []ai.Child
	duty ai.State[duty]
}

func (r Rota) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	if len(r.Jobs) == 1 {
		b.Warnf("jobs", "a rota of one job only restarts it; add another")
	}
	return &rotaRunner{r, b.Children(r.Jobs), ai.NewState[duty](b)}
}

func (r *rotaRunner) Start(c *ai.Context) { r.assign(c, 0) }

func (r *rotaRunner) Update(c *ai.Context) ai.Status {
	d := r.duty.Get(c)
	if d.Began.Passed(c, r.Shift.Get(c)) {
		c.Report(ai.Change{Type: ai.Noted, Text: "the shift is over"})
		r.jobs[d.Job.Index()].Interrupt(c)
		r.assign(c, d.Job.Index()+1)
	}
	if r.jobs[d.Job.Index()].Update(c) != ai.Running {
		r.assign(c, d.Job.Index()+1)
	}
	return ai.Running
}

func (r *rotaRunner) assign(c *ai.Context, job int) {
	d := r.duty.Get(c)
	d.Job = ai.PickOf(job % len(r.jobs))
	d.Began.Start(c)
}

func (r *rotaRunner) Explain(c *ai.Context) []ai.Fact {
	return []ai.Fact{{Name: "on duty for", Value: r.duty.Get(c).Began.Elapsed(c)}}
}
