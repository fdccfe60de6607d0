package components

import (
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Do is [ai.Do] with the agent's component. If the agent does not have the component, the
// leaf fails and one warning is logged. The same is true of [Check] and [Action].
func Do[T any](name string, component *donburi.ComponentType[T], update func(c *ai.Context, data *T) ai.Status) ai.Node {
	return world.Data(component).Do(name, update)
}

// Check is [ai.Check] with the agent's component.
func Check[T any](name string, component *donburi.ComponentType[T], test func(c *ai.Context, data *T) bool) ai.Perception {
	return world.Data(component).Check(name, test)
}

// Measure is [ai.Measure] with the agent's component. Its value is 0 if the agent does
// not have the component.
func Measure[T any](name string, component *donburi.ComponentType[T], score func(c *ai.Context, data *T) float64) ai.Factor {
	return world.Data(component).Measure(name, score)
}

// Action is [ai.Action] with the agent's component. If the agent does not have the
// component, the action fails and no hook is called. The exception is Stop, which always
// follows a Start, and then gets nil data.
type Action[T, S any] struct {
	Name      string
	Summary   string
	Component *donburi.ComponentType[T]
	Start     func(c *ai.Context, data *T, state *S)
	Update    func(c *ai.Context, data *T, state *S) ai.Status
	Stop      func(c *ai.Context, data *T, state *S, why ai.Outcome)
	Pause     func(c *ai.Context, data *T, state *S)
	Unpause   func(c *ai.Context, data *T, state *S)
}

// Kind implements [ai.Part].
func (a Action[T, S]) Kind() ai.Kind { return ai.Kind{Name: a.Name, Summary: a.Summary} }

// Build implements [ai.Node].
func (a Action[T, S]) Build(b *ai.Builder) ai.Runner {
	if a.Component == nil || a.Update == nil {
		b.Errorf(nil, "its Component or its Update is nil; give it both")
		return nil
	}
	return ai.DataAction[T, S]{Data: world.Data(a.Component), Start: a.Start, Update: a.Update, Stop: a.Stop, Pause: a.Pause, Unpause: a.Unpause}.Build(b)
}
