package systems

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/host"
)

func (b *Behaviours) raiseNeeds(dt time.Duration) {
	host.Each(b.host, components.Needs, func(entry *donburi.Entry, needs *components.NeedsData) {
		needs.Raise(dt.Seconds() * b.pace(entry))
	})
}
