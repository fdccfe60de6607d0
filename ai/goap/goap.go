// Package goap holds planners, which are told what is wanted and what can be
// done, and find the cheapest order of steps themselves. A planner is a node,
// and a step runs any node.
//
// To do this, start here:
//
//   - make a planner: [Planner], [Goal], [Step]
//   - give it facts about the world: [Sensed], [Counted], [Kept]
//   - write what a step needs and does: [ai.Requirement], [ai.Effect]
//   - let the world offer steps: [ai.StepSource], or a smart object's offers
//   - bound its work: [PlannerNode.Budget], [PlannerNode.Limit], and for all planners [ai.Options.PlanBudget]
//   - see its plan, or why it has none: [PlanOf], [LastFailure]
package goap

import "github.com/ebimiso/ebimiso/ai"

// Kinds returns this package's kinds, for a library.
func Kinds() []ai.Part { return []ai.Part{Planner()} }
