package learn

import (
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// Stats describe how well one agent's learner has done. They are saved with the agent,
// and are updated even while the learner is frozen. The rewards in them are not
// discounted.
type Stats struct {
	_           ai.Versioned
	Reward      float64 // the total
	Episode     float64 // the reward of the episode that is under way
	LastEpisode float64 // the reward of the latest one that ended
	Episodes    int     // how many have ended; an episode is one run of the learner, however it stops
	Choices     int
	Trials      int // the choices that were made to explore
}

// StatsOf returns the stats of one of an agent's learners. name is its name or
// path, or "" for the first. It reports false if there is no such learner.
func StatsOf(agent *ai.Instance, name string) (stats Stats, ok bool) {
	ok = visit(agent, name, func(l *learner, c *ai.Context) { stats = *l.stats.Get(c) })
	return stats, ok
}

// TableOf returns a copy of the table that one of an agent's learners uses, its
// own or a shared one. name is as for [StatsOf]. It returns nil if there is no such learner.
func TableOf(agent *ai.Instance, name string) (t *Table) {
	visit(agent, name, func(l *learner, c *ai.Context) { t = l.peek(c).clone() })
	return t
}

func visit(agent *ai.Instance, name string, read func(*learner, *ai.Context)) (found bool) {
	agent.Walk(func(e ai.Element, c *ai.Context) bool {
		if l, ok := e.Runner().(*learner); ok && !found {
			_, withoutID, _ := strings.Cut(l.path, "/")
			if found = name == "" || name == e.Name() || name == l.path || name == withoutID; found {
				read(l, c)
			}
		}
		return !found
	})
	return found
}
