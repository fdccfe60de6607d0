package learn

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Policy is a node that lets a neural network decide. The network's inputs are factors,
// and its outputs are a choice of child, values for keys, or a movement. The loader reads
// the network from the file. Most games call onnx.Policy instead, which supplies the
// loader.
//
// A policy reads its inputs at the end of one tick and acts on the outputs in
// the next, so that a trainer can answer for all agents between two frames.
// It keeps running until its parent stops it, unless it has [PolicyNode.Do], [PolicyNode.Final] or [PolicyNode.Until].
//
// To let behaviour files use a loader, register Policy(loader, ai.File{}) with their library.
func Policy(loader Loader, file ai.File) PolicyNode { return PolicyNode{loader: loader, file: file} }

// PolicyNode is what [Policy] returns.
type PolicyNode struct {
	loader Loader

	file   ai.File     `ai:"the network's file,main,optional" doc:"An ONNX file. It can be left out until there is one."`
	inputs []ai.Factor `ai:"inputs,required" doc:"What the network is given, in its order."`
	output string      `ai:"output" doc:"The name of the network's output to use; the first if left out."`

	options []ai.Node     `ai:"choose" doc:"The children to choose from. The network gives a score for each, or the index of one, from 0."`
	into    []ai.Key[any] `ai:"into" doc:"Keys for the outputs that follow those for choose. Each is a float, an int, a bool, or a vec2, which takes two outputs."`
	move    bool          `ai:"move" doc:"The last two outputs are a velocity, as a share of the agent's speed."`
	do      ai.Node       `ai:"do" doc:"A child that runs while the policy sets keys or moves. The policy ends when the child does."`

	between   []float64               `ai:"between" doc:"The smallest and the largest value that is written to a key."`
	sample    bool                    `ai:"sample" doc:"Draw the child by the softmax of the scores, and not always the best."`
	every     ai.Value[time.Duration] `ai:"every" min:"0" doc:"The time between decisions, unless the chosen child finishes sooner; one tick if left out."`
	final     bool                    `ai:"final" doc:"Decide once, and end with the child's result, or with success if there is no child."`
	immediate bool                    `ai:"immediate" doc:"Act in the tick in which the inputs are read, and not in the next."`

	reward ai.Factor     `ai:"reward" doc:"A source of reward for training, besides give_reward and learn.Reward. It is not read in play."`
	paid   string        `ai:"paid" choices:"at_end per_second on_change" doc:"What the reward factor pays: its value when a decision ends, its value for each second, or each change in it; at_end if left out."`
	until  ai.Perception `ai:"until" doc:"Ends the episode, and the policy succeeds."`
}

// Inputs are what the network is given, in its order. Curves take their own inputs unclamped here.
func (n PolicyNode) Inputs(factors ...ai.Factor) PolicyNode {
	n.inputs = factors
	return n
}

// Output names the network's output to use, if it is not the first.
func (n PolicyNode) Output(name string) PolicyNode {
	n.output = name
	return n
}

// Choose runs the child that the network scores highest, or whose number it gives.
// A child that is no longer the choice is interrupted. When one finishes, the policy decides again.
func (n PolicyNode) Choose(children ...ai.Node) PolicyNode {
	n.options = children
	return n
}

// Into writes the outputs after those of Choose to keys. An int is rounded, a
// bool is true above zero, and an [ai.Vec2] takes two outputs.
func (n PolicyNode) Into(keys ...ai.AnyKey) PolicyNode {
	n.into = make([]ai.Key[any], len(keys))
	for i, key := range keys {
		n.into[i] = key.Any()
	}
	return n
}

// Move uses the last two outputs as a velocity. A length of 1 is the agent's full speed,
// and longer vectors are limited to that.
func (n PolicyNode) Move() PolicyNode {
	n.move = true
	return n
}

// Do runs a child from the first decision on, and ends the policy with its result. It
// cannot be combined with Choose.
func (n PolicyNode) Do(child ai.Node) PolicyNode {
	n.do = child
	return n
}

// Between clamps the values that are written to keys, as a trainer clamps actions to its
// action space.
func (n PolicyNode) Between(least, most float64) PolicyNode {
	n.between = []float64{least, most}
	return n
}

// Sample picks the child at random, with probabilities from the softmax of the scores. It
// uses the agent's random stream.
func (n PolicyNode) Sample() PolicyNode {
	n.sample = true
	return n
}

// Every makes the policy decide only once every d, or sooner if the chosen child
// finishes.
func (n PolicyNode) Every(d time.Duration) PolicyNode {
	n.every = ai.Const(d)
	return n
}

// EveryFrom is Every with the interval from a key.
func (n PolicyNode) EveryFrom(d ai.Key[time.Duration]) PolicyNode {
	n.every = d.Value()
	return n
}

// Final makes one decision, and ends with the child's result, or with success if there is no child.
func (n PolicyNode) Final() PolicyNode {
	n.final = true
	return n
}

// Immediate makes the policy act in the same tick in which it reads the inputs, which
// suits a turn-based game. A trainer must then answer within that tick.
func (n PolicyNode) Immediate() PolicyNode {
	n.immediate = true
	return n
}

// Reward gives a trainer the value of f as a reward when each decision ends. A policy has
// one reward factor, so this replaces any other. It is read only in training.
func (n PolicyNode) Reward(f ai.Factor) PolicyNode { return n.pay(f, "") }

// RewardPerSecond is like Reward, for a level such as closeness. The reward is f for each
// second.
func (n PolicyNode) RewardPerSecond(f ai.Factor) PolicyNode { return n.pay(f, perSecond) }

// RewardOnChange is like Reward, for a total such as health or a score. The reward is
// each rise or fall in f.
func (n PolicyNode) RewardOnChange(f ai.Factor) PolicyNode { return n.pay(f, onChange) }

func (n PolicyNode) pay(f ai.Factor, paid string) PolicyNode {
	n.reward, n.paid = f, paid
	return n
}

// Until makes the policy succeed as soon as p holds. In training, that terminates the episode.
func (n PolicyNode) Until(p ai.Perception) PolicyNode {
	n.until = p
	return n
}

// Kind implements [ai.Part].
func (PolicyNode) Kind() ai.Kind {
	return ai.Kind{Name: "policy", Summary: "Lets a neural network choose a child, set keys, or move the agent."}
}
