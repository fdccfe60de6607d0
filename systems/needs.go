package systems

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/components"
)

func (b *Behaviours) raiseNeeds(dt time.Duration) {
	b.host.Group(components.Needs).Each(func(entry *donburi.Entry) {
		components.Needs.Get(entry).Raise(dt.Seconds() * b.pace(entry))
	})
}
