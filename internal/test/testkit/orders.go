package testkit

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/utility"
)

// Disturb gives about one in five of the agents an order from outside: a swap,
// push, pop, fill, pause, stop, event, key, time scale or the like. Which one
// depends only on the seed, the frame and the agent's serial. It soon unpauses
// or starts an agent that is not ticking. List the agents in order of serial.
func (k *Kit) Disturb(frame int, agents ...*ai.Instance) {
	for _, agent := range agents {
		roll := k.hash("disturb", agent.Serial(), uint64(frame))
		switch roll % 10 {
		case 0, 1:
			k.order(agent, mix(roll), agents[roll>>32%uint64(len(agents))].Entity())
		case 2, 3, 4:
			agent.Unpause()
			agent.Start()
		}
	}
}

func (k *Kit) order(agent *ai.Instance, roll uint64, peer ai.Entity) {
	n := int(roll >> 40)
	graph, result := k.Graphs[n%len(k.Graphs)], ai.Result(n&16 == 0)
	// A full queue refuses an event, which is as good a disturbance as any.
	switch roll % 24 {
	case 0:
		agent.Swap(graph)
	case 1:
		if agent.Pushed() == nil || n&48 == 0 {
			agent.Push(graph)
		}
	case 2, 3:
		agent.Pop()
	case 4, 5:
		agent.Fill(slots[n>>4%len(slots)], graph)
	case 6:
		agent.Fill(slots[n%len(slots)], nil)
	case 7, 8:
		agent.Pause()
	case 9:
		[]func(){agent.Stop, agent.Restart, func() { agent.Finish(result) }}[n%3]()
	case 10:
		agent.SetTimeScale([]float64{1, 1, 0.5, 2}[n%4])
	case 11, 12, 13:
		_ = agent.Send(ai.Event{Name: events[n%2]})
	case 14, 15:
		_ = agent.Send(Hit.With(n % 4))
	case 16:
		_ = agent.Fire(transitions[n%len(transitions)])
	case 17, 18:
		if len(k.names) > 0 {
			_ = agent.End(k.names[n%len(k.names)], result)
		}
	case 19:
		Count.Set(agent, n%4)
	case 20:
		Level.Set(agent, float64(n%5)/4)
	case 21:
		Patience.Set(agent, time.Duration(n%5)*Step)
	case 22:
		Peer.Set(agent, peer)
	case 23:
		utility.Refresh(agent)
	}
}
