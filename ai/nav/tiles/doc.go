// Package tiles moves and sees tile by tile, over a [nav.Grid]. It is plain geometry, and knows nothing of agents.
//
//   - To choose four or eight directions, make a [Board] with [New].
//   - To find a path in cells, use a [Finder].
//   - To find the cells in reach of so many movement points, use a [Range].
//   - To find what can be seen, use [Board.FieldOfView] and [Board.Sees].
//
// A Board is also a [nav.Map], on which stock nodes take one step a turn; see docs/tiles.md.
package tiles
