// Package systems holds what runs each frame on a donburi world.
//
// To do this, start here:
//
//   - tick agents: [NewBehaviours], [Behaviours.Update], or [Behaviours.AddTo] for donburi's ecs package
//   - give an entity a behaviour, now or later: [Behaviours.Swap], [Behaviours.SwapID]
//   - push, pause, stop or schedule an agent, or read its keys: [Behaviours.Agent]
//   - tell agents something: [Behaviours.Send], [Behaviours.Broadcast]
//   - ask who is nearby, or add a feature of your own: [Behaviours.World], [Options.Modules]
//   - load behaviours from files: [NewLibrary]
package systems
