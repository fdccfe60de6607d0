// Package nav finds and follows paths across a map. It is plain geometry and knows
// nothing of agents or nodes.
//
//   - To describe a map, use [NewGrid] or [NewGridAt], and [Grid.SetCost].
//   - For water, smoke and flyers, use [Grid.Paint] with a [Ground], and [Grid.SetMover].
//   - For crates, doors and ladders, use [Grid.SetObstacle] and [Grid.SetLink].
//   - For a map of another kind, implement [Map]; a [View] adds the queries that a map lacks.
//   - To know at once whether there is a way, use [Grid.Reaches] and [Grid.WhyNot].
//   - To plan a path, use [Finder.Find]; [Grid.Revision] tells when it may be stale.
//   - To spread a search over frames, use [Finder.Begin] and [Finder.Continue].
//   - To plan the paths of many bodies, use a [SharedFinder].
//   - To lead any number of agents to the same goal, use a [Flow].
//   - To ask what can be seen or reached directly, use [Grid.LineOfSight] and [Grid.CanWalk].
//   - To move a body without passing through walls, use [Grid.Slide]; to free one, [Grid.NearestOpen].
//
// Points and distances are in the game's own units. A body is a circle. A wall
// is a blocked cell, and everything outside the grid is wall. A body may rest
// against a wall, so one exactly as wide as a corridor gets through it; but a
// line of sight, or a body of radius 0, may not touch a blocked cell of the
// grid even at a corner.
//
// # How it searches
//
// This section is for readers of the source. A grid keeps a lattice for each size of body
// in use (lattice.go): the moves that it can make, which of them are worth making
// (turns.go, runs.go), and which nodes are connected (islands.go), by links too
// (hops.go). These are built on first use, and repaired a tile at a time (repair.go). A
// route becomes a question (route.go), with nodes to start and end at (terminals.go).
// Jump point search joins those (search.go, estimate.go), and its path is traced
// (trace.go) and pulled taut (smooth.go).
package nav
