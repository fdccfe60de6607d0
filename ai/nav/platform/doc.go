// Package platform finds ways through the level of a platformer, seen from the
// side with Y down. From a [nav.Grid] and a [Body] it works out where the body
// can walk, climb, fall and jump.
//
// A blocked cell is solid. Ground named "platform" supports a body from above only, and
// ground named "ladder" can be climbed, and stood on at its top. The grid's sides are
// walls, the sky above it is open, and below it is a pit.
//
// A [Map] is a [nav.Map], so every stock node works over it. Games that use
// the package alone follow its paths with a [Pilot].
package platform
