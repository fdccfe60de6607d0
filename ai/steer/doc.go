// Package steer is the geometry of moving bodies, with no ECS.
//
//   - keep round bodies from meeting each other and walls: [Crowd], [Body]
//   - accelerate and turn like a tank or a car: [Limits]
//   - turn toward a direction, and aim at a moving target: [Turn], [Lead]
//   - move with neighbours: [Flock]
//
// Games on donburi get all of it from components.MovementData.
package steer
