package ai

import "github.com/ebimiso/ebimiso/internal/raw"

// trail is the rest of a tick in which nothing changes: some plain perceptions
// answer as they did, and a plain action goes on. That the action is running
// settles every other jump on the way, so a trail leaves those out.
type trail struct {
	life   uint32  // the action's; in the zero trail, a byte that is never running
	at     int32   // the leaf that comes now
	source *source // of the data that the leaves get

	test  func(*Context, raw.Pointer) bool
	holds bool   // the answer that keeps to the trail
	rest  *trail // nil at the action
	act   func(*Context, raw.Pointer) Status
	step  *op // the leaf's in the program, for going on from there
}

// onTrail reports whether the agent is running the action of the trail at its place.
func (in *Instance) onTrail() bool {
	trails, i := in.graph.opening.trails, uint(in.place)
	return i < uint(len(trails)) && *in.block.Byte(trails[i].life) == markRunning
}

// runRoot goes on with the root's program, and notes where it ends, which is the next tick's trail.
func (c *Context) runRoot(o *op) Status {
	status := c.run(o)
	c.agent.place = c.at
	return status
}

// findTrails returns, by node, a trail to each action that a program reaches with no data but that of s.
func (g *Graph) findTrails(program *op, s *source) []trail {
	trails := make([]trail, min(len(g.nodes), maxTrails))
	for i, n := range g.nodes[:len(trails)] {
		if _, plain := n.runner.(*actRunner); !plain {
			continue
		}
		if t := (&trailSearch{action: n, source: s}).from(program); t != nil {
			trails[i] = *t
		}
	}
	return trails
}

type trailSearch struct {
	action *node
	source *source
	steps  int
}

// These keep compiling quick. An action beyond them is reached by the jumps.
const (
	maxTrails      = 1024
	maxTrailSearch = 64 // steps for one action; the ways can double with each rule
)

func (s *trailSearch) from(o *op) *trail {
	switch s.steps++; {
	case s.steps > maxTrailSearch:
	case s.action.isWithin(o.unless):
		return s.from(o.instead)
	case o.code == opJump:
		return s.from(o.yes)
	case o.at > s.action.index: // programs run in the order of their nodes, as a rule
	case o.ready == s.source || o.ready == nil:
		for _, answer := range []Status{Failure, Success} {
			if rest := s.from(o.after(answer)); rest != nil {
				return &trail{life: rest.life, at: o.at, source: s.source, test: o.test, holds: answer == Success, rest: rest, step: o}
			}
		}
	case o.node == s.action && (o.acting == s.source || o.acting == nil):
		return &trail{life: o.life, at: o.at, source: s.source, act: o.act, step: o}
	}
	return nil
}

// isWithin reports whether life is the byte of n or of a node above it.
func (n *node) isWithin(life uint32) bool {
	for ; n != nil && life != 0; n = n.parent {
		if n.life == life {
			return true
		}
	}
	return false
}
