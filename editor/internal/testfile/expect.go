package testfile

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/internal/document"
)

// expectations are the keys under expect.
var expectations = []string{"running", "not_running", "never_ran", "started", "stopped", "succeeded", "failed", "interrupted", "state", "keys", "status"}

// check is one thing that is expected.
type check struct {
	at    document.At
	nodes []int // that it is about
	ofKey bool
	// miss returns what was expected and what happened, or "" if they agree.
	miss func(a *dryrun.Agent) string
}

// counted is an expectation of how often something has happened to a node.
type counted struct {
	wanted, happened string
	of               func(dryrun.Counts) int
}

var counts = map[string]counted{
	"started":     {"start", "started", func(c dryrun.Counts) int { return c.Started }},
	"stopped":     {"stop", "stopped", func(c dryrun.Counts) int { return c.Succeeded + c.Failed + c.Interrupted }},
	"succeeded":   {"succeed", "succeeded", func(c dryrun.Counts) int { return c.Succeeded }},
	"failed":      {"fail", "failed", func(c dryrun.Counts) int { return c.Failed }},
	"interrupted": {"be interrupted", "was interrupted", func(c dryrun.Counts) int { return c.Interrupted }},
}

func (b *binder) readChecks(n *yaml.Node) (checks []check) {
	for _, p := range b.someOf(n, "expect", "say what to expect, as in {running: Flee}") {
		switch what := p.key.Value; {
		case slices.Contains(verbs, what):
			b.errorf(p.key, "%s does not belong under expect; begin a new step with a dash", what)
		case !b.known(p.key, "expect", expectations):
		case what == "status":
			checks = append(checks, b.expectStatus(p.value))
		case what == "keys":
			for _, entry := range b.someOf(p.value, "keys", "give keys and values, as in {$ammo: 3}") {
				checks = append(checks, b.expectKey(entry))
			}
		case counts[what].of != nil:
			for _, entry := range b.namesOrPairs(p.value, what) {
				checks = append(checks, b.expectCount(entry, counts[what]))
			}
		default:
			for _, item := range b.items(p.value, what) {
				if _, ok := b.name(item, "a name under "+what); ok {
					checks = append(checks, b.expectOfNode(item, what))
				}
			}
		}
	}
	return checks
}

func (b *binder) expectStatus(n *yaml.Node) check {
	var want ai.Status
	if text, ok := b.name(n, "status"); ok && (want.UnmarshalText([]byte(text)) != nil || want != ai.Running && !want.Finished()) {
		b.errorf(n, "status is %s; use running, success or failure", quote(text))
	}
	return check{at: document.Of(n), miss: func(a *dryrun.Agent) string {
		return unless(a.Instance.Status() == want, "expected the status to be %v, but it is %v", want, a.Instance.Status())
	}}
}

func (b *binder) expectKey(p pair) check {
	key, want := b.readKeyValue(p)
	return check{at: document.Of(p.key), ofKey: true, miss: func(a *dryrun.Agent) string {
		got := a.Get(key)
		if dryrun.Equal(got, want) {
			return ""
		}
		wanted := "not set"
		if want.IsValid() {
			wanted = clip(dryrun.Flow(p.value))
		}
		return fmt.Sprintf("expected $%s to be %s, but it is %s", key.Name(), wanted, show(got))
	}}
}

func show(v reflect.Value) string {
	switch {
	case !v.IsValid():
		return "not set"
	case dryrun.IsGameType(v.Type()) && v.Float() != math.Trunc(v.Float()):
		return "another value" // only its hash is known
	}
	return clip(dryrun.Flow(dryrun.Spell(v)))
}

// expectCount reads a name, which must have happened at least once, or a name with an exact number.
func (b *binder) expectCount(p pair, what counted) check {
	name, nodes, want := clip(p.key.Value), b.find(p.key, node), 0
	if p.value != nil && b.scalar(p.value, "the count of "+name, &want) && want < 0 {
		b.errorf(p.value, "the count of %s is %d; use zero or more", name, want)
	}
	return check{at: document.Of(p.key), nodes: nodes, miss: func(a *dryrun.Agent) string {
		got := 0
		for _, i := range nodes {
			got += what.of(a.Tally(i).Counts)
		}
		switch {
		case p.value == nil:
			return unless(got > 0, "expected %s to %s, but it %s", name, what.wanted, didNot(what))
		case want == 0:
			return unless(got == 0, "expected %s not to %s, but it %s %s", name, what.wanted, what.happened, times(got))
		}
		return unless(got == want, "expected %s to %s %s, but it %s %s", name, what.wanted, times(want), what.happened, times(got))
	}}
}

func didNot(what counted) string {
	if strings.HasPrefix(what.happened, "was ") {
		return "was not"
	}
	return "did not"
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprintf("%d times", n)
}

// expectOfNode reads a name under running, not_running, never_ran or state.
func (b *binder) expectOfNode(n *yaml.Node, what string) check {
	wanted := node
	if what == "state" {
		wanted = state
	}
	name, nodes := clip(n.Value), b.find(n, wanted)
	return check{at: document.Of(n), nodes: nodes, miss: func(a *dryrun.Agent) string {
		running, lastStart := false, 0
		for _, i := range nodes {
			running, lastStart = running || a.Tally(i).Running, max(lastStart, a.Tally(i).LastStart)
		}
		switch {
		case what == "never_ran":
			return unless(lastStart == 0, "expected %s never to run, but it started in tick %d", name, lastStart)
		case what == "not_running":
			return unless(!running, "expected %s not to be running, but it is", name)
		case running:
			return ""
		case what == "state":
			return fmt.Sprintf("expected the state to be %s, but %s", name, stateBeside(a, nodes))
		case lastStart == 0:
			return fmt.Sprintf("expected %s to be running, but it has never started", name)
		}
		return fmt.Sprintf("expected %s to be running, but it is not", name)
	}}
}

// stateBeside says which state the machines of some states are in.
func stateBeside(a *dryrun.Agent, states []int) string {
	var current []string
	for _, i := range states {
		for sibling := range a.Outline.Children(a.Outline[i].Parent) {
			if title := a.Outline[sibling].Title; a.IsState(sibling) && a.Tally(sibling).Running && !slices.Contains(current, title) {
				current = append(current, title)
			}
		}
	}
	if len(current) == 0 {
		return "its machine is not running"
	}
	return "it is " + strings.Join(current, " and ")
}

func unless(holds bool, format string, args ...any) string {
	if holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}
