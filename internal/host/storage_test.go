package host

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/internal/table"
)

func TestTheCheckPassesOnlyAViewThatStaysTrue(t *testing.T) {
	if !agrees(viewOf) || ReadsDirectly == PublicOnly {
		t.Error("the donburi that this module requires is not read directly")
	}
	for name, spoil := range map[string]func(*table.Table){
		"no such field":       func(t *table.Table) { t.Entities = nil },
		"entities kept apart": func(t *table.Table) { t.Entities = new(slices.Clone(*t.Entities)) },
		"another index":       func(t *table.Table) { t.Index ^= 1 },
		"no columns":          func(t *table.Table) { clear(t.Columns) },
		"columns that move": func(t *table.Table) {
			last := len(t.Columns) - 1
			t.Columns[last] = new(slices.Clone(*t.Columns[last]))
		},
	} {
		spoilt := func(world donburi.World, index int) table.Table {
			view := viewOf(world, index)
			spoil(&view)
			return view
		}
		if agrees(spoilt) {
			t.Errorf("a layout with %s passed", name)
		}
	}
}
