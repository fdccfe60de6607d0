package systems

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/host"
	"github.com/ebimiso/ebimiso/smartobjects"
)

func (b *Behaviours) raiseNeeds(dt time.Duration) {
	host.Each(b.host, components.Needs, func(entry *donburi.Entry, needs *components.NeedsData) {
		needs.Raise(dt.Seconds() * b.pace(entry))
	})
}

func ownNeeds(c *ai.Context) interface{ Level(string) float64 } {
	if own := host.Own(c, smartobjects.Agent); own != nil && own.Smart != nil {
		return own.Smart
	}
	return nil
}
