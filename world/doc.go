// Package world holds what all features on a donburi world share: access to entities,
// searches for neighbours, and the modules that run in each frame. Needs, senses, noises,
// paths, movement and smart objects are all modules, and they use only the API that a
// game's own modules can use. docs/modules.md shows how to write one.
//
// To do this, start here:
//
//   - reach the world from a leaf: [Of]; from outside, systems.Behaviours.World
//   - find who is nearby: [World.Nearest], [World.Within]
//   - read entities: [Get], [Own], [Each], [World.Position]
//   - add a feature: [Module], and the interfaces that it lists
//   - reach a module from a leaf: [Use]; from anywhere, [Find]
//   - save its state: [Stateful], or [Capturer] for state that lies in components
//
// Package systems puts the stock modules together and runs them, through a [Driver].
package world
