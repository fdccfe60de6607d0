// Package inspect shows what a behaviour is and what an agent did, as plain data that
// encoding/json can write. It reads each kind's own description, so a kind of your own
// appears with no extra work; see [ai.Describer] and [ai.Explainer] to show more.
//
// To do this, start here:
//
//   - list a graph's nodes and settings: [Describe]
//   - see an agent as it is now: [Look]
//   - keep its history: [Record], [Recorder.At]
//   - learn why it did something: [Recorder.Why], [Recorder.Journal], [Recorder.Entries], [State.Cause]
//   - stop a game when it does something: [Recorder.Hit]
//   - print or log that: [Recorder.WriteTo], [Options.Logger]
//   - draw a graph: package diagram
//
// Call everything that takes an agent from the goroutine that ticks it. What
// is returned never changes afterwards, so any goroutine may read it.
package inspect
