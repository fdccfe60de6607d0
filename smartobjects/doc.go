// Package smartobjects holds entities that tell agents how to use them. An
// agent asks for a need, and runs the behaviour that the chosen object hands
// it, so a new kind of object needs no change to any agent.
//
// To do this, start here:
//
//   - make an entity an object: [Object], with [Offers] or an [ISmartObject] of your own
//   - make one from a file: [FromLibrary]
//   - use an object from any behaviour: [RequestAction]
//   - skip needs that nothing can cover: [BestOffer]
//   - weigh objects against each other in a utility system: [Candidates]
//   - teach planners a step: [Offer] with effects, or [StepOfferer]
//   - learn why a request failed: [LastFailure]
//   - see what an agent is using: [Requests], [InUse]
//   - claim several objects or none: [RequestAll]
//   - have several agents act together: [Role], [Join], [Partners]
//   - keep an object for one agent: [Owning], [SetOwner]
//   - keep needs in your own data: [Agent], [ISmartAgent]
//
// The runtime frees an agent's claim on an object, no matter how the request ends.
package smartobjects

import "github.com/ebimiso/ebimiso/ai"

// Kinds returns this package's kinds, for a library.
func Kinds() []ai.Part {
	return []ai.Part{
		RequestAction{}, RequestAll{}, &bestOffer{}, &candidates{}, &disown{},
		&join{}, &decline{}, InvitedPerception{}, &partnerIn{}, &declaration{},
	}
}
