package smartobjects

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
	"github.com/ebimiso/ebimiso/world"
)

// Explain implements [ai.Explainer].
func (r *requester) Explain(c *ai.Context) []ai.Fact {
	p := r.state.Get(c)
	switch {
	case p.phase != alone:
		return moduleOf(c).meetings.explain(c, p)
	case p.stage > queueing && p.stage.holds() && (p.finished || p.cue == cueHold):
		return []ai.Fact{{Name: "holding", Value: p.object}, {Name: "slot", Value: p.slot}}
	}
	switch p.stage {
	case queueing:
		ahead := moduleOf(c).claims.Ahead(p.object, p.ticket)
		return []ai.Fact{{Name: "queueing at", Value: p.object}, {Name: "place in line", Value: ahead + 1}}
	case approaching:
		return []ai.Fact{{Name: "walking to", Value: p.object}, {Name: "slot", Value: p.slot}}
	case using:
		return []ai.Fact{{Name: "using", Value: p.object}, {Name: "slot", Value: p.slot}}
	}
	return nil
}

// maxReported bounds each sort of loser that one search tells a listener of.
const maxReported = 12

// figures words what a candidate is ranked by.
func (r *requester) figures(one candidate) string {
	text := one.terms()
	switch {
	case r.Rank != nil:
		return fmt.Sprintf("%s, rank %.3g", text, one.worth)
	case r.Pick == Random:
		return fmt.Sprintf("%s, drew %.3g", text, one.worth)
	case r.Pick == Nearest:
		return text
	}
	return fmt.Sprintf("%s, worth %.3g", text, one.worth)
}

func (one candidate) terms() string {
	return fmt.Sprintf("offers %.2g, %.0f away", one.capability, one.distance)
}

// reportCandidate tells a listener that a candidate was claimed, or why not.
func (r *requester) reportCandidate(c *ai.Context, one candidate, refusal Reason) {
	if !c.Watched() {
		return
	}
	text := cmp.Or(string(refusal), "claimed: "+r.figures(one))
	c.Report(ai.Change{Type: ai.Noted, Status: ai.Result(refusal == ""), Value: one.worth, Entity: one.entity, Text: text})
}

// reportOutranked tells a listener of the candidates that came after the winner.
func (r *requester) reportOutranked(c *ai.Context, rest []candidate) {
	if !c.Watched() {
		return
	}
	reported := 0
	for one := range moduleOf(c).bestFirst(rest) {
		c.Report(ai.Change{Type: ai.Noted, Value: one.worth, Text: "ranked lower: " + r.figures(one), Entity: one.entity})
		if reported++; reported == maxReported {
			return
		}
	}
}

// Survey is what package inspect shows in place of the reports of a search that it did not
// hear: the objects that offer the need, as they stand now. It changes nothing, so it asks no
// object whether it accepts the agent, and reads neither a rank nor a list of targets.
func (r *requester) Survey(c *ai.Context) []ai.Change {
	m, s, held := moduleOf(c), r.searcher, r.state.Get(c).object
	here, placed := m.world.Position(c.Entity())
	var found []candidate
	for e, data := range world.Each(m.world, Object) {
		if data.Smart != nil && (e == held || s.usesIndex() && e != c.Entity() && data.Smart.Capability(s.need) > 0) {
			one := candidate{entity: e, data: data, capability: data.Smart.Capability(s.need)}
			if there, ok := m.world.Position(e); ok && placed {
				one.distance = here.Dist(there)
			}
			found = append(found, one)
		}
	}
	// The one that it has comes first, and then the nearest.
	rank := func(one candidate) float64 {
		if one.entity == held {
			return -1
		}
		return one.distance
	}
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), m.compareAge(a, b)) })
	notes := []ai.Change{{Text: "its search was not recorded; these are as first seen"}}
	for _, one := range found[:min(len(found), maxReported)] {
		note := ai.Change{Entity: one.entity, Text: one.terms()}
		switch why := s.whyBarred(c, m, one.entity); {
		case one.entity == held:
			note.Status, note.Text = ai.Success, "chosen: "+note.Text
		case why != "":
			note.Text = why
		case s.within.IsSet() && one.distance > s.within.Get(c):
			note.Text += ", too far"
		case !hasRoom(m, one.entity, one.data, newcomer):
			note.Text += ", busy"
		}
		notes = append(notes, note)
	}
	return notes
}

// reportUnsuited tells a listener of the objects that offer the need but that the search left out.
func (s *searcher) reportUnsuited(c *ai.Context, found []candidate) {
	if !c.Watched() || !s.usesIndex() {
		return
	}
	m := moduleOf(c)
	var left []ai.Entity
	suited := make(map[ai.Entity]bool, len(found))
	for _, one := range found {
		suited[one.entity] = true
	}
	for e, data := range world.Each(m.world, Object) {
		if e != c.Entity() && data.Smart != nil && data.Smart.Capability(s.need) > 0 && !suited[e] {
			left = append(left, e)
		}
		c.AbandonIfDetached()
	}
	slices.SortFunc(left, func(a, b ai.Entity) int { return int(m.world.Order(a)) - int(m.world.Order(b)) })
	for _, e := range left[:min(len(left), maxReported)] {
		c.Report(ai.Change{Type: ai.Noted, Text: cmp.Or(s.whyBarred(c, m, e), "too far"), Entity: e})
	}
}

// whyBarred returns why a search would leave an object out however near it was, or "".
func (s *searcher) whyBarred(c *ai.Context, m *module, object ai.Entity) string {
	data := world.Get(m.world, object, Object)
	var required, excluded []string
	if filter, ok := AgentOf(c).(TagFilter); ok {
		required, excluded = filter.Tags(s.need)
		c.AbandonIfDetached()
	}
	for _, tag := range slices.Concat(s.tags, required) {
		if !slices.Contains(data.Tags, tag) {
			return "lacks the tag " + tag
		}
	}
	for _, tag := range slices.Concat(s.without, excluded) {
		if slices.Contains(data.Tags, tag) {
			return "has the tag " + tag
		}
	}
	_, placed := m.world.Position(object)
	_, agentPlaced := m.world.Position(c.Entity())
	switch {
	case data.Disabled:
		return "disabled"
	case m.owners.bar(object, c.Entity()):
		return string(OwnedByAnother)
	case m.owners.owner[object] == 0 && s.insistsOnOwn(c):
		return "not its own"
	case slices.Contains(m.claims.Chain, claims.Link{Agent: c.Entity(), Object: object}):
		return "held by a request around this one"
	case agentPlaced && !placed:
		return "has no position"
	}
	return ""
}
