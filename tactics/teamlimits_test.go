package tactics_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

const grenadier = `
blackboard: {grenade: {type: cooldown, team: true}}
root: {reactive_selector: [{cooldown: 1s, key: $grenade, from: start, do: Throw}, idle]}`

func TestATeamSharesACooldownWhateverItsMembersClocksSay(t *testing.T) {
	w, trace := wt.New(t, systems.Options{}), wt.Trace{}
	g := graphOf(t, grenadier, ai.Instant("Throw", func(c *ai.Context) { trace.Add("%d", c.Agent().Serial()) }))
	veteran := enrol(w, g, "red", ai.Vec2{})
	w.Run(25)
	trace.Take()
	recruit := enrol(w, g, "red", ai.Vec2{})
	expect := func(ticks int, want string) {
		t.Helper()
		w.Run(ticks - 1)
		trace.Expect(t, "")
		w.Run(1)
		trace.Expect(t, want)
	}
	expect(6, "1")
	veteran.Pause()
	expect(10, "2")
	w.Run(4)
	wt.Equal(t, "whether the recruit sleeps", recruit.Asleep(), true)

	save, err := w.Save(nil)
	wt.Equal(t, "the error", err, nil)
	expect(6, "2")
	restarts, err := w.Load(save, nil)
	wt.Equal(t, "whether the load kept all", err == nil && len(restarts) == 0, true)
	expect(6, "2")

	recruit.SetTimeScale(0.25)
	expect(10, "2")
	command(w, graphOf(t, "blackboard: {grenade: {type: cooldown, team: true}}\nroot: {once: {reset: $grenade}}"), "red")
	expect(2, "2")
	enrol(w, g, "blue", ai.Vec2{})
	expect(1, "4")
}

func TestATeamSharesALimit(t *testing.T) {
	w, calls := wt.New(t, systems.Options{}), 0
	g := graphOf(t, "blackboard: {calls: {type: int, team: true}}\nroot: {limit: 2, key: $calls, do: Call}", ai.Instant("Call", func(*ai.Context) { calls++ }))
	for _, team := range []string{"red", "red", "red", "blue"} {
		enrol(w, g, team, ai.Vec2{})
	}
	w.Run(5)
	wt.Equal(t, "the calls of two teams", calls, 4)
}

func TestATeamsCooldownAllocatesNothing(t *testing.T) {
	w, g := wt.New(t, systems.Options{}), graphOf(t, grenadier, ai.Instant("Throw", func(*ai.Context) {}))
	enrol(w, g, "red", ai.Vec2{})
	enrol(w, g, "red", ai.Vec2{})
	wt.Equal(t, "the allocations", allocs.Steady(func() { w.Run(30) }), 0)
}
