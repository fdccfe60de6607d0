package native

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
)

// A game's leaf wins over a kind of the same name. But a tool that has no catalog cannot know the game's
// leaves, so a kind that was added later would turn a file that calls such a leaf into an error.

// firstKinds are the kinds that format 1 began with. The list never changes.
var firstKinds = strings.Fields(`
	sequence selector reactive_sequence reactive_selector priority parallel random branch invert always_succeed always_fail
	loop if while guard during wait wait_ticks delay timeout cooldown keep use slot set send log succeed fail idle machine
	concurrent utility planner move_to patrol wander chase flee request and or not after linger status_of received compare
	has score_of sees hears remembers number variable linear power sigmoid step points min max product weighted distance
	freshness need offer seen remembered candidates object`)

// isOlderLeaf reports whether a bare name is better taken for a leaf of the game than for the later kind p, which cannot stand bare.
func (d *decoder) isOlderLeaf(p *prototype, key, main *yaml.Node, options []pair) bool {
	isBare := len(options) == 0 && (main == nil || document.IsNull(d.follow(main)))
	if !isBare || d.catalog.StandIns == nil || d.catalog.hasListing || !p.builtIn || p.main == nil || key.Tag == document.TagKind || slices.Contains(firstKinds, p.name) {
		return false
	}
	return p.main.Required || !d.compilesBare(p, key)
}

func (d *decoder) compilesBare(p *prototype, key *yaml.Node) bool {
	trial := *d
	trial.trial, trial.errors = true, 0
	var root ai.Node
	switch part := trial.kind(p, key, nil, nil).(type) {
	case ai.Node:
		root = part
	case ai.Factor:
		root = ai.ScoreOf(part).Above(0)
	default:
		return trial.errors == 0
	}
	_, err := ai.Compile(p.name, root)
	return err == nil && trial.errors == 0
}

func (d *decoder) olderLeaf(p *prototype, key *yaml.Node, place role) ai.Part {
	d.Warnf(document.Of(key), "%q is taken for a leaf of the game; for the kind of that name, give it %s, as in {%[1]s: ...}", p.name, withArticle(p.main.Name))
	return d.standIn(key, place, nil, nil)
}
