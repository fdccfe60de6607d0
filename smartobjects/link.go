package smartobjects

import (
	"sync"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
)

// LinkRequest returns the behaviour that crosses a link which has an Object and no
// Behaviour. It requests the object's first offer, and waits in its queue for up to five
// minutes. Package systems uses it, so games do not need to.
func LinkRequest() *ai.Graph { return linkRequest() }

var linkRequest = sync.OnceValue(func() *ai.Graph {
	return ai.MustCompile("link object", RequestAction{Object: components.LinkObject, Queue: ai.Const(5 * time.Minute)})
})

// isLink reports whether an object is that of the link that the agent is taking.
// The agent uses it from where it stands, and keeps its slot until it is across.
func isLink(c *ai.Context, object ai.Entity) bool {
	link, crosses := components.LinkOf(c)
	return crosses && link.Object == object
}
