// Package nav finds and follows ways across a grid. It is plain geometry and
// knows nothing of agents or nodes.
//
//   - To describe a map, use [NewGrid] and [Grid.SetCost].
//   - To plan a path, use [Finder.Find]; [Grid.Revision] tells when it may be stale.
//   - To spread a search over frames, use [Finder.Begin] and [Finder.Continue].
//   - To lead any number of agents to the same goal, use a [Flow].
//   - To ask what can be seen or reached directly, use [Grid.LineOfSight] and [Grid.CanWalk].
//   - To move a body without passing through walls, use [Grid.Slide].
//
// Points and distances are in the game's own units. A body is a circle. A wall
// is a blocked cell, and everything outside the grid is wall. A body may rest
// against a wall, so one exactly as wide as a corridor gets through it; but a
// line of sight, or a body of radius 0, may not touch a blocked cell of the
// grid even at a corner.
package nav
