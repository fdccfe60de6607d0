// Package utility holds utility systems, which score their options on every
// tick and run the best. A system is a node, and an option runs any node.
//
// To do this, start here:
//
//   - make a system: [System], [Option], [Exit]
//   - put emergencies first: [Bucket]
//   - get a number: [ai.Measure], [ai.Number], [Variable]
//   - shape it: [Linear], [Power], [Sigmoid], [Step], [Points], [Curve]
//   - combine several: [Min], [Max], [Product], [Weighted]
//   - stop dithering: [SystemNode.Inertia], [Entry.Commit], [Entry.Retry]
//   - score less often: [SystemNode.Every], [Manual], [Refresh]
//   - choose a target as well: [Entry.Over]
//   - see the scores: [Scores]
//
// Scores lie in 0..1: anything outside is clamped, and NaN becomes 0. If several options
// of one system share a factor value, they get the same reading in a tick. So if each
// option needs its own random noise, give each a separate factor.
package utility

import "github.com/ebimiso/ebimiso/ai"

// Kinds returns this package's kinds, for a library.
func Kinds() []ai.Part {
	return []ai.Part{
		System(), Variable(nil, 0, 1), Linear(nil, 1, 0), Power(nil, 0, 1, 0), Sigmoid(nil, 1, 0.5), Step(nil, 0.5), Points(nil),
		Min(), Max(), Product(), Weighted(nil),
	}
}
