// Package steer is the geometry of moving bodies, with no ECS.
//
//   - keep round bodies from meeting each other and walls: [Crowd], [Body]
//   - accelerate and turn like a tank or a car: [Limits]
//
// Games on donburi get all of it from components.MovementData.
package steer
