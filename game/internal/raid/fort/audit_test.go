package fort

import (
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/tactics"
)

func TestTheAuditFindsAWalkerThatGainsNoGroundAndDoesNotFail(t *testing.T) {
	f := staged(t, yard, nobody)
	f.Body(f.enlist(Goblin, cell(60, 18))).Speed = 0.5
	f.enlist(Swordsman, cell(20, 14))      // one that stands guard is no walker
	held := f.enlist(Goblin, cell(60, 14)) // and one that is held fails as blocked
	f.until(t, "the audit", 11, func() bool {
		f.Get(held).At = cell(60, 14)
		return f.Counts.Stuck > 0
	})
	if f.Frame < stuckTicks || f.Counts.Stuck != 1 {
		t.Errorf("%d were stuck at frame %d", f.Counts.Stuck, f.Frame)
	}
}

func TestTheAuditFindsBodiesMoreThanATenthInsideEachOther(t *testing.T) {
	for gap, want := range map[float64]int{22: 0, 20: 0, 19.5: 1, 0: 1} {
		f := staged(t, yard, nobody)
		f.enlist(Sleeper, yard.Add(ai.Vec2{X: gap}))
		if f.audit(); f.Counts.Overlaps != want {
			t.Errorf("%g apart: %d overlaps, want %d", gap, f.Counts.Overlaps, want)
		}
	}
}

func TestTheAuditFindsEachKindOfLeak(t *testing.T) {
	f := surrounded(t)
	idle := ai.Entity(f.enlist(Sleeper, cell(29, 2)))
	f.until(t, "two attackers", 5, func() bool { return f.posing("strike") == 2 })
	claims := f.Brains.Claims()
	user := slices.IndexFunc(claims, func(c smartobjects.Claim) bool { return !c.Queued })
	waiter := slices.IndexFunc(claims, func(c smartobjects.Claim) bool { return c.Queued })
	for name, spoil := range map[string]func([]smartobjects.Claim){
		"":                        func([]smartobjects.Claim) {},
		"a holder that is gone":   func(c []smartobjects.Claim) { c[user].Agent = 0 },
		"a holder with no wish":   func(c []smartobjects.Claim) { c[waiter].Agent = idle },
		"a slot that is not":      func(c []smartobjects.Claim) { c[user].Slot = 2 },
		"two in one slot":         func(c []smartobjects.Claim) { c[waiter].Queued, c[waiter].Slot = false, c[user].Slot },
		"two claims of one agent": func(c []smartobjects.Claim) { c[waiter].Agent = c[user].Agent },
		"an object that is gone":  func(c []smartobjects.Claim) { c[waiter].Object = 0 },
	} {
		spoilt := slices.Clone(claims)
		if spoil(spoilt); f.leaks(spoilt, nil) != min(len(name), 1) {
			t.Errorf("%q: %d leaks", name, f.leaks(spoilt, nil))
		}
	}
	if got := f.leaks(nil, []tactics.Reservation{{Agent: idle}, {}}); got != 1 {
		t.Errorf("%d leaks among the reservations of a live foe and of nobody", got)
	}

	// The game forgets a foe without removing its entity, so that the claim stays.
	f.Fighters = slices.Delete(f.Fighters, 1, 2)
	f.until(t, "the audit", 1, func() bool { return f.Counts.LeakedClaims > 0 })
}
