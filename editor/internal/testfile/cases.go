package testfile

import (
	"slices"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
)

// Limits on a file, which bound how long it runs. Each tick is recorded, at a cost for each node.
const (
	maxSteps     = 10_000
	maxCaseTicks = 100_000
	maxFileTicks = 1_000_000
	maxNodeTicks = 50_000_000 // ticks times the behaviour's nodes
	ticksToStart = 20         // what starting a case counts for
	ticksToCheck = 1          // and each thing that a step does or expects
)

// Case is one test, ready to run.
type Case struct {
	Name string

	file        *File
	cast        *dryrun.Cast
	clock       clock
	before, own []step // the first is shared by the file's cases
}

func (c *Case) steps() []step { return slices.Concat(c.before, c.own) }

// binder reads cases, and holds their names to a behaviour.
type binder struct {
	reader
	cast  *dryrun.Cast
	steps int
	found map[search][]int
}

// Bind reads the cases for a behaviour. It returns none if the file's Problems then have an error.
func (f *File) Bind(cast *dryrun.Cast) (cases []*Case) {
	b := &binder{reader: f.reader, cast: cast, found: map[search][]int{}}
	var before []step
	if f.before != nil {
		before = b.readSteps(f.before, "before")
	}
	ticks, work := 0, 0
	for _, p := range f.cases {
		c := &Case{Name: p.key.Value, file: f, cast: cast, clock: f.clock, before: before}
		problems := len(f.Problems)
		c.own = b.readCase(c, p.value)
		if len(f.Problems) == problems && !slices.ContainsFunc(c.own, func(s step) bool { return len(s.checks) > 0 }) {
			f.errorf(p.key, "%s expects nothing, so it cannot fail; add a step with expect", quote(c.Name))
		}
		if len(f.Problems) > 0 {
			continue // a step that was refused would make the rest misleading
		}
		caseTicks, caseWork := b.measure(c)
		switch ticks, work = ticks+caseTicks, work+caseWork; {
		case caseTicks > maxCaseTicks:
			f.errorf(p.key, "%s runs more than %d ticks; shorten it, or give it a longer tick", quote(c.Name), maxCaseTicks)
		case ticks > maxFileTicks:
			f.errorf(p.key, "the file runs more than %d ticks by the end of this case; split it", maxFileTicks)
		case work > maxNodeTicks/len(cast.Outline):
			f.errorf(p.key, "the file runs too long by the end of this case, for a behaviour of %d nodes; split it, or run fewer ticks", len(cast.Outline))
		}
		cases = append(cases, c)
	}
	if f.Problems.Err() != nil {
		return nil
	}
	return cases
}

// readCase reads a list of steps, or a mapping that has one beside the case's own clock.
func (b *binder) readCase(c *Case, n *yaml.Node) []step {
	if n.Kind != yaml.MappingNode {
		return b.readSteps(n, "the case")
	}
	if len(n.Content) > 0 && slices.Contains(verbs, n.Content[0].Value) {
		b.errorf(n, "a case is a list of steps; begin each with a dash")
		return nil
	}
	options := b.options(n, "the case", "seed", "tick", "steps")
	if c.clock = b.readClock(options, c.clock); options["steps"] == nil {
		return nil
	}
	return b.readSteps(options["steps"], "steps")
}

// measure returns how many ticks a case runs, and what it all costs, counted in ticks.
// It also refuses to expect anything of nodes before the first tick.
func (b *binder) measure(c *Case) (ticks, work int) {
	for _, s := range c.steps() {
		ticks, work = min(ticks+s.length(c.clock.tick), maxCaseTicks+1), work+ticksToCheck*(len(s.acts)+len(s.checks))
		if i := slices.IndexFunc(s.checks, func(c check) bool { return !c.ofKey }); i >= 0 && ticks == 0 {
			b.Errorf(s.checks[i].at, "nothing has run yet; put ticks or wait before this")
		}
	}
	return ticks, work + ticks + ticksToStart
}

// length returns how many ticks a step runs: enough for its time to have passed.
func (s *step) length(tick time.Duration) int {
	if s.wait > 0 {
		return int(min((s.wait-1)/tick, maxCaseTicks)) + 1
	}
	return min(s.ticks, maxCaseTicks+1)
}
