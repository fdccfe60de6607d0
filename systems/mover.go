package systems

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
)

// policyMover is the learn.Mover, through which a policy moves its agent.
type policyMover struct{}

func (policyMover) Move(c *ai.Context, share ai.Vec2) bool {
	w, ok := components.WalkerOf(c)
	if !ok {
		c.Warn("the agent has no Movement or no position, so the policy fails; give the entity both")
		return false
	}
	w.Drive(share.Scale(w.Speed))
	return true
}
