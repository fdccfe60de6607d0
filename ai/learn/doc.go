// Package learn holds the learner, a node that finds out by trial which of its options
// earns the most reward in each state. It does Q-learning, in a table. An option runs any
// node, for as long as that takes. The package also holds the policy, a node that lets a
// trained neural network decide.
//
// To do this, start here:
//
//   - make a learner: [Learner], [Option]
//   - define its state: [Whether], [Binned], [Numbered]
//   - reward it: [Reward], [GiveReward], [LearnerNode.Reward]
//   - end an episode: [LearnerNode.Until], [Alternative.Final]
//   - let a kind of agent learn together: [LearnerNode.Shared], [Tables]
//   - see how it is doing: [StatsOf], [TableOf]
//   - ship what it has learned: [Table.Encode], [ReadTable], [LearnerNode.Table], [LearnerNode.Frozen]
//   - run a neural network: [Policy], with the package ai/learn/onnx
//
// docs/learning.md says when learning is the wrong tool, which is often.
package learn

import "github.com/ebimiso/ebimiso/ai"

// Kinds returns this package's kinds, for a library.
func Kinds() []ai.Part { return []ai.Part{Learner(), &giveReward{}, PolicyNode{}} }
