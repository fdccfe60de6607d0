package components

import "github.com/ebimiso/ebimiso/ai"

// MoveAs changes the agent's kind of mover, as when a guard picks up a key, and succeeds.
// The default kind is "".
func MoveAs[S ai.StringOrKey](mover S) ai.Node { return &moveAs{ai.ValueOf[string](mover)} }

type moveAs struct {
	mover ai.Value[string] `ai:"the kind of mover,main"`
}

func (*moveAs) Kind() ai.Kind {
	return ai.Kind{Name: "move_as", Summary: "Changes the agent's kind of mover, so that it has that kind's costs and links.", NeedsWorld: true}
}

func (n *moveAs) Build(b *ai.Builder) ai.Runner {
	b.Isolated()
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		body := movementData.Need(c)
		if body != nil {
			body.Mover = n.mover.Get(c)
		}
		return ai.Result(body != nil)
	})
}
