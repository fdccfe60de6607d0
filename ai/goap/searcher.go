package goap

import (
	"sync"

	"github.com/ebimiso/ebimiso/ai"
)

// searcher does one agent's searches. A snapshot shares it with the agent and
// does not rewind it, so after a restore it already knows how the search under
// way goes on, and has no work to repeat. It only saves time: a new searcher
// gives the same answers.
type searcher struct {
	agent *ai.Instance // a snapshot may be restored to others, which must not share it

	live     *search // borrowed from the planner's pool while under way
	identity digest  // of its problem

	past [pastSearches]pastSearch // a ring
	next int
}

// pastSearches is how many searches of more than one tick a restore can go back over at no cost.
const pastSearches = 8

// pastSearch is how far a search had come when its memory was given back.
type pastSearch struct {
	identity digest
	outcome
}

func (p *planner) searcherOf(c *ai.Context) *searcher {
	kept := &p.searcher.Get(c).Value
	if *kept == nil || (*kept).agent != c.Agent() {
		*kept = &searcher{agent: c.Agent()}
	}
	return *kept
}

// resume returns the outcome of a search that has ended or has examined at least that many states.
func (r *searcher) resume(pool *sync.Pool, q *problem, examined int) *outcome {
	identity := q.identity()
	if r.live == nil || r.identity != identity {
		for i := range r.past {
			if p := &r.past[i]; p.identity == identity && (p.status.Finished() || p.examined >= examined) {
				return &p.outcome
			}
		}
		r.hold(pool, borrowSearch(pool), identity)
	}
	r.live.advanceTo(q, examined)
	return &r.live.outcome
}

func borrowSearch(pool *sync.Pool) *search {
	s := pool.Get().(*search)
	s.status = ai.None
	return s
}

// hold makes s the search under way.
func (r *searcher) hold(pool *sync.Pool, s *search, identity digest) {
	r.release(pool)
	r.live, r.identity = s, identity
}

// release gives back the memory of the search under way, and keeps its outcome.
func (r *searcher) release(pool *sync.Pool) {
	if r.live == nil {
		return
	}
	p := &r.past[r.next]
	room := p.plan[:0]
	p.identity, p.outcome, r.next = r.identity, r.live.outcome, (r.next+1)%pastSearches
	room = append(room, p.plan...)
	p.plan = room
	pool.Put(r.live)
	r.live = nil
}
