package smartobjects

import (
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/smartobjects/internal/claims"
	"github.com/ebimiso/ebimiso/world"
)

// Explain implements [ai.Explainer].
func (r *requester) Explain(c *ai.Context) []ai.Fact {
	switch p := r.state.Get(c); p.stage {
	case queueing:
		ahead := claims.Ahead(moduleOf(c).claims.Of(p.object), p.ticket)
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

// reportOutranked tells a listener of the candidates that came after the winner.
func reportOutranked(c *ai.Context, rest []candidate) {
	if !c.Watched() {
		return
	}
	for _, one := range rest[:min(len(rest), maxReported)] {
		text := fmt.Sprintf("ranked lower: offers %.2g, %.0f away", one.capability, one.distance)
		c.Report(ai.Change{Type: ai.Noted, Value: one.worth, Text: text, Entity: one.entity})
	}
}

// reportUnsuited tells a listener of the objects that offer the need but that the search left out.
func (s *searcher) reportUnsuited(c *ai.Context, found []candidate) {
	if !c.Watched() || s.object.Name() != "" || s.search != nil {
		return
	}
	m := moduleOf(c)
	var left []ai.Entity
	for e, data := range world.Each(m.world, Object) {
		if e != c.Entity() && data.Smart != nil && data.Smart.Capability(s.need) > 0 &&
			!slices.ContainsFunc(found, func(one candidate) bool { return one.entity == e }) {
			left = append(left, e)
		}
	}
	slices.SortFunc(left, func(a, b ai.Entity) int { return int(m.world.Order(a)) - int(m.world.Order(b)) })
	for _, e := range left[:min(len(left), maxReported)] {
		c.Report(ai.Change{Type: ai.Noted, Text: s.whyUnsuited(c, m, e), Entity: e})
	}
}

func (s *searcher) whyUnsuited(c *ai.Context, m *module, object ai.Entity) string {
	data := world.Get(m.world, object, Object)
	var required, excluded []string
	if filter, ok := AgentOf(c).(TagFilter); ok {
		required, excluded = filter.Tags(s.need)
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
	switch {
	case data.Disabled:
		return "disabled"
	case slices.Contains(m.claims.Chain, claims.Link{Agent: c.Entity(), Object: object}):
		return "held by a request around this one"
	case !placed:
		return "has no position"
	}
	return "too far"
}
