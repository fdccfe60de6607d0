package learn

import "github.com/ebimiso/ebimiso/ai"

// Loader gives each [Policy] its network as the graph is compiled. It may be a
// reader of a file format, or a trainer that stands in for networks.
type Loader interface {
	// Load reads spec.File with [ai.ReadFile], if it needs it. It returns a nil
	// network and no error for a policy that has none yet, which fails when it is run.
	Load(b *ai.Builder, spec PolicySpec) (Network, error)
}

// PolicySpec is what one policy needs of a network.
type PolicySpec struct {
	_      [0]func() // keeps it from being compared, so that any field can be added
	File   ai.File   // its Path is empty if the policy names none
	Output string    // empty for the first

	Inputs  int  // how many factors go in
	Choices int  // how many children there are to choose from
	Values  int  // how many outputs go to keys, after those for the choice
	Moves   bool // two more outputs are a velocity, each from -1 to 1

	Least, Most float64 // of the values for keys; infinite unless the policy bounds them
	Immediate   bool    // the policy acts on what Decide gives, and never calls Answer
}

// Network turns a policy's inputs into its outputs. All agents share it, and
// with workers several use it at once.
type Network interface {
	// Size returns the lengths of Decide's lists. For a choice of child, the
	// outputs begin with a score for each child, or else with the number of one.
	Size() (inputs, outputs int)

	// Decide fills outputs for the agent of c. It must not keep either list.
	Decide(c *ai.Context, inputs, outputs []float32)
}

// Trainer is a [Network] that answers between ticks. Its Decide only takes note
// of the inputs. It is never called on a worker. Package ai/learn/gym has one.
type Trainer interface {
	Network

	// Answer fills outputs in the agent's next tick, which is when a policy acts
	// on any network's outputs. If it returns false, the policy keeps to its last
	// decision, gives Decide fresh inputs, and calls Answer again in the tick after.
	Answer(c *ai.Context, outputs []float32) bool

	// Reward is told of each reward that the agent of c earns while the policy runs.
	Reward(c *ai.Context, amount float64)

	// EndEpisode is told when the policy stops. The episode is terminated if the
	// policy finished or its agent was removed. Otherwise it was only cut short.
	EndEpisode(c *ai.Context, terminated bool)
}

// Mover is the [ai.Service] through which a policy moves its agent. Package systems supplies one.
type Mover interface {
	// Move makes the agent go at a share of its speed in this tick. The share's
	// length is at most 1. It returns false if the agent cannot move.
	Move(c *ai.Context, share ai.Vec2) bool
}
