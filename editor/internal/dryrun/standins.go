package dryrun

import (
	"reflect"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
)

// standIns makes leaves that read inputs. Which input each reads may change once they are in a graph.
type standIns map[ai.Part]*standIn

type standIn struct{ *Input }

func newStandIn(role, name string) *standIn {
	return &standIn{&Input{Role: role, Name: name, Status: Unanswered.Status, Value: Unanswered.Value}}
}

func (s standIns) Action(name string) ai.Node {
	in := newStandIn(kinds.Node, name)
	leaf := ai.Do(name, func(*ai.Context) ai.Status { return in.Status })
	s[leaf] = in
	return leaf
}

func (s standIns) Perception(name string) ai.Perception {
	in := newStandIn(kinds.Perception, name)
	leaf := ai.Check(name, func(*ai.Context) bool { return in.Value != 0 })
	s[leaf] = in
	return leaf
}

func (s standIns) Factor(name string) ai.Factor {
	in := newStandIn(kinds.Factor, name)
	leaf := ai.Measure(name, func(*ai.Context) float64 { return in.Value })
	s[leaf] = in
	return leaf
}

// Spares tells the library which stock kinds to keep although they need a world.
// For an agent with no body, avoid only runs its child, which a stand-in would hide.
func (standIns) Spares(kind string) bool { return kind == "avoid" }

// of returns the stand-in that an element runs, or nil.
func (s standIns) of(e ai.Element) *standIn {
	part := e.Part()
	if trusted, ok := part.(interface{ StandIn() ai.Part }); ok {
		part = trusted.StandIn()
	}
	if part == nil || !reflect.ValueOf(part).Comparable() {
		return nil
	}
	return s[part]
}

// Answer is what a stand-in gives: Status if it is an action, and otherwise
// Value, which for a perception is 0 or 1.
type Answer struct {
	Status ai.Status
	Value  float64
}

// Unanswered is what every stand-in begins with: an action runs, a perception is false, and a factor is 0.
var Unanswered = Answer{Status: ai.Running}

// Role returns what the stand-in at index i of the outline is, as package kinds has it, or "" for any other node.
func (c *Cast) Role(i int) string {
	if leaf := c.parts[i].standIn; leaf != nil {
		return leaf.Role
	}
	return ""
}

// AnswerOf returns what the stand-in at i gives now.
func (c *Cast) AnswerOf(i int) Answer {
	leaf := c.parts[i].standIn
	if leaf.Role == kinds.Node {
		return Answer{Status: leaf.Status}
	}
	return Answer{Unanswered.Status, leaf.Value}
}

// SetAnswer changes what the stand-in at i gives.
func (c *Cast) SetAnswer(i int, a Answer) {
	leaf := c.parts[i].standIn
	leaf.Status, leaf.Value = a.Status, a.Value
}
