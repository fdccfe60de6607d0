package ai

import (
	"reflect"
	"time"
)

// SharedCooldown is the type of a key that holds a cooldown; files declare it as `cooldown`.
// Every node that names the key shares it, in any of the agent's graphs. Begin it with
// [StartCooldown], and reset it with [Key.Clear].
//
// It runs on the agent's clock. In a team's key it runs on the time given to
// [Runtime.Update], since the members' clocks differ.
type SharedCooldown struct {
	_        Versioned
	cooldown Cooldown
	team     bool
}

var sharedCooldownType = reflect.TypeFor[SharedCooldown]()

// StartCooldown begins a cooldown of length d in a key, unless the key's current cooldown
// has more than d left.
func StartCooldown(c *Context, key Key[SharedCooldown], d time.Duration) {
	if key.Get(c).Left(c.agent) >= d {
		return
	}
	_, board := c.agent.teamKey(c.node().scope, key.key)
	cd := SharedCooldown{team: board != nil}
	cd.cooldown = Cooldown{timer: Timer{cd.now(c.agent)}, length: d}
	key.Set(c, cd)
}

// Ready reports whether the cooldown is over, or never began. Like [Timer.Passed], it lets the agent sleep until then.
func (cd SharedCooldown) Ready(c *Context) bool {
	left := cd.Left(c.agent)
	if left == 0 {
		return true
	}
	if cd.team && (c.agent.flags&scaled != 0 || c.agent.phase != Normal) {
		c.restless = true // its own clock cannot tell when to wake it
	}
	c.patience = min(c.patience, left-tolerance(cd.cooldown.length))
	return false
}

// Left returns how long the cooldown has still to run, or 0. Pass the agent from whose
// key the cooldown was read or, for a team key, any member of the team. A passive node
// must use Ready for its decisions instead.
func (cd SharedCooldown) Left(agent *Instance) time.Duration {
	return cd.cooldown.leftAt(cd.now(agent))
}

func (cd SharedCooldown) now(agent *Instance) time.Duration {
	if cd.team {
		return agent.rt.elapsed[Normal]
	}
	return agent.Now()
}
