package learn

import "github.com/ebimiso/ebimiso/ai"

// Loader gives each [Policy] its network as the graph is compiled. It may be a reader of
// a file format, or a trainer that stands in for networks. Packages onnx and gym provide
// loaders, so a game needs to implement it only for another format or trainer.
type Loader interface {
	// Load reads spec.File with [ai.ReadFile], if it needs it. If the policy has no
	// network yet, Load returns nil and no error, and the policy fails when it runs.
	Load(b *ai.Builder, spec PolicySpec) (Network, error)
}

// PolicySpec is what one policy needs of a network. It is for authors of a [Loader].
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

// Network turns a policy's inputs into its outputs. It is for authors of a [Loader]. All
// agents share one Network, and with workers, several may use it at once.
type Network interface {
	// Size returns the lengths of Decide's lists. For a choice of child, the outputs
	// begin with a score for each child, or else with the index of the chosen child.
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

	// Reward is called with each reward that the agent of c earns while the policy runs.
	Reward(c *ai.Context, amount float64)

	// EndEpisode is called when the policy stops. terminated is true if the policy
	// finished or its agent was removed, and false if the episode was only cut short.
	EndEpisode(c *ai.Context, terminated bool)
}

// Mover is the [ai.Service] through which a policy moves its agent. Package systems
// supplies one, so only a game with no ECS needs to implement it.
type Mover interface {
	// Move moves the agent in this tick. share is its velocity as a fraction of its
	// speed, with a length of at most 1. Move returns false if the agent cannot move.
	Move(c *ai.Context, share ai.Vec2) bool
}
