package components

import (
	"reflect"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

func TestARestoredSearchKeepsPaceWhileTheGridChanges(t *testing.T) {
	const side, budget = 30, 7
	grid := nav.NewGrid(side, side, 1)
	for y := range side - 1 {
		grid.SetCost(nav.Cell{X: side / 2, Y: y}, nav.Blocked)
	}
	kept := pathsModule{grid: grid}
	search := pathSearch{Route: nav.Route{From: ai.Vec2{X: 1, Y: 1}, To: ai.Vec2{X: side - 1, Y: 1}}, Status: ai.Running}
	for update := 0; search.Status == ai.Running; update++ {
		grid.SetCost(nav.Cell{X: update % 10, Y: update % side}, float64(2+update%7))
		restored := search
		want, got := kept.work(&search, budget), (&pathsModule{grid: grid}).work(&restored, budget)
		if got != want || !reflect.DeepEqual(restored, search) || update*budget > side*side {
			t.Fatalf("update %d: %+v after %d units, but restored %+v after %d", update, search, want, restored, got)
		}
	}
	if search.Status != ai.Success || search.Spent < 20*budget {
		t.Errorf("it ended as %+v", search)
	}
}
