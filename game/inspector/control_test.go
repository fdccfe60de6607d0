package inspector

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/systems"
)

// guard flees from tick 5.
func guard() ai.Node {
	return bt.Priority(bt.When(from("Hurt", 5), busy("Flee")), bt.Otherwise(busy("Patrol")))
}

func (u *user) isAt(tick, shown int) {
	u.t.Helper()
	if !u.Paused() || u.Tick() != tick || u.Shown() != shown {
		u.t.Fatalf("paused: %v, at tick %d, showing %d; want a pause at %d, showing %d", u.Paused(), u.Tick(), u.Shown(), tick, shown)
	}
}

func TestPickByClickOrFromTheList(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.options.ToScreen = func(p ai.Vec2) ai.Vec2 { return p.Scale(2) }
	ada := u.spawn("Ada", ai.Vec2{X: 100, Y: 100}, ai.MustCompile("guard", guard()))
	bram := u.spawn("Bram", ai.Vec2{X: 500, Y: 100}, ai.MustCompile("cook", bt.Idle()))
	u.SetPaused(true)
	u.wait(1)
	for _, c := range []struct {
		at    ai.Vec2
		want  donburi.Entity
		taken bool
	}{
		{ai.Vec2{X: 100, Y: 100}, donburi.Null, false},
		{ai.Vec2{X: 1000, Y: 200}, donburi.Null, true}, // Bram is behind the panel
		{ai.Vec2{X: 205, Y: 195}, ada, true},
	} {
		u.frame(input{clicked: true, pointer: c.at})
		if got, _ := u.Picked(); got != c.want || u.HasMouse() != c.taken {
			t.Errorf("a click at %v picked %v, and was taken: %v", c.at, got, u.HasMouse())
		}
	}
	u.SetPaused(false)
	u.key(ebiten.KeySlash)
	u.enter("COO")
	if got, _ := u.Picked(); got != bram || !u.HasKeys() {
		t.Errorf("the filter picked %v, and the keys were taken: %v", got, u.HasKeys())
	}
	u.wait(5)
	for range 2 {
		u.click("Agents")
		u.click("Ada")
		u.sees("Ada guard", "Patrol interrupted") // she was recorded all along
	}
}

func TestStepAndScrubThroughTheHistory(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.watch(guard())
	u.wait(4)
	u.key(ebiten.KeyF8)
	u.wait(3)
	u.isAt(4, 4)
	u.key(ebiten.KeyPeriod)
	u.isAt(5, 5)
	u.sees("Doing Flee", "Because Hurt is true", "Patrol interrupted by priority: Hurt became true")
	u.key(ebiten.KeyComma)
	u.isAt(5, 4)
	u.sees("Doing Patrol", "Ruled out Hurt is false", "the game has not moved")
	u.misses("interrupted")
	u.frame(input{keys: []ebiten.Key{ebiten.KeyComma}, shift: true})
	u.isAt(5, 0)
	u.click("Play")
	if u.Shown() != 6 {
		t.Errorf("play went on to tick %d", u.Shown())
	}
	u.click("History")
	u.click("Patrol started")
	u.isAt(7, 1)
}

func TestBreakpoints(t *testing.T) {
	trip := ai.Do("Trip", func(c *ai.Context) ai.Status {
		if c.Now() < 8*step {
			return ai.Running
		}
		return ai.Failure
	})
	u := newUser(t, systems.Options{})
	u.watch(bt.Sequence(bt.Wait(2*step), trip))
	u.wait(1)
	u.click("break Trip")
	u.SetOpen(false)
	u.wait(20)
	u.isAt(3, 3)
	u.sees("Breakpoint: Trip started")
	u.click("break Trip")
	u.click("Play")
	u.wait(20)
	u.isAt(8, 8)
	u.sees("Breakpoint: Trip failed")
	u.click("Fail")
	u.click("Play")
	if u.wait(20); u.Paused() {
		t.Error("a cleared breakpoint paused the game")
	}
}

func TestSendAnEventAndSwap(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.spawn("Bram", ai.Vec2{}, ai.MustCompile("cook", busy("Stir")))
	u.watch(fsm.Machine(fsm.State("work", nil, fsm.Push("chat").Event("hello")), fsm.State("chat", nil)))
	u.wait(1)
	u.click("Send event")
	u.click("hello")
	u.sees("state: chat · stack: [work]", "last: work → chat: push, event hello")
	u.click("Swap")
	u.enter("cook")
	u.sees("Ada cook", "Doing Stir")
}

func TestRewindMovesTheGameAndForgetsItsFuture(t *testing.T) {
	u := newUser(t, systems.Options{})
	u.watch(guard())
	past := map[int]*systems.Snapshot{}
	u.afterTick = func() {
		past[u.Tick()] = new(systems.Snapshot)
		if err := u.brains.Snapshot(past[u.Tick()]); err != nil {
			t.Fatal(err)
		}
	}
	u.options.Rewind = func(tick int) (int, error) {
		if past[tick] == nil {
			return 0, errors.New("too far")
		}
		_, err := u.brains.Restore(past[tick], nil)
		return tick, err
	}
	u.wait(8)
	before := fmt.Sprint(u.Recorder().Entries(0, 8))
	u.Scrub(3)
	u.wait(1)
	u.isAt(3, 3)
	u.sees("Doing Patrol", "tick 3 of 8")
	u.click("Forget what follows")
	if late := u.Recorder().Entries(4, 8); len(late) > 0 {
		t.Errorf("the future stays: %v", late)
	}
	u.click("Play")
	if u.wait(4); fmt.Sprint(u.Recorder().Entries(0, 8)) != before {
		t.Errorf("the second time gave %v, the first %s", u.Recorder().Entries(0, 8), before)
	}
	u.Scrub(0)
	u.wait(1)
	u.sees("The game cannot rewind: too far")
	if u.Tick() != 8 {
		t.Errorf("a rewind that failed left the game at tick %d", u.Tick())
	}
}

func TestNobodyIsRecordedUntilPickedOrAfterRelease(t *testing.T) {
	watched := map[ai.Entity]bool{}
	u := newUser(t, systems.Options{})
	g := ai.MustCompile("g", ai.Do("Tell", func(c *ai.Context) ai.Status {
		if c.Watched() {
			watched[c.Entity()] = true
		}
		return ai.Running
	}))
	count := func(want int) {
		t.Helper()
		clear(watched)
		if u.wait(1); len(watched) != want {
			t.Errorf("%d agents are watched, want %d", len(watched), want)
		}
	}
	var all []donburi.Entity
	for range 10 {
		all = append(all, u.spawn("", ai.Vec2{}, g))
	}
	count(0)
	for _, e := range all {
		if err := u.Pick(e); err != nil {
			t.Fatal(err)
		}
	}
	count(maxSubjects)
	u.click("Release")
	count(0)
	u.SetOpen(false)
	if allocs := testing.AllocsPerRun(20, func() { u.wait(1) }); allocs != 0 {
		t.Errorf("a frame under a closed overlay allocates %v times", allocs)
	}
}

func TestRetargetKeepsThePickAndItsHistory(t *testing.T) {
	u, next := newUser(t, systems.Options{}), newUser(t, systems.Options{})
	u.watch(guard())
	u.wait(6)
	next.spawn("Bram", ai.Vec2{}, ai.MustCompile("cook", busy("Stir")))
	ada := next.spawn("Ada", ai.Vec2{}, ai.MustCompile("smith", busy("Forge")))
	u.Retarget(next.brains, next.options, func(donburi.Entity) (donburi.Entity, bool) { return ada, true })
	u.wait(1)
	u.sees("Ada smith", "Doing Forge", "Patrol interrupted")
	u.Retarget(next.brains, next.options, func(donburi.Entity) (donburi.Entity, bool) { return donburi.Null, false })
	u.wait(1)
	u.sees("Ada despawned")
}

func TestRetargetCallsAnUnnamedAgentByItsNewNumber(t *testing.T) {
	u, next := newUser(t, systems.Options{}), newUser(t, systems.Options{})
	u.watch(guard())
	next.spawn("Bram", ai.Vec2{}, ai.MustCompile("cook", busy("Stir")))
	smith := next.spawn("Ada", ai.Vec2{}, ai.MustCompile("smith", busy("Forge")))
	u.Retarget(next.brains, Options{}, func(donburi.Entity) (donburi.Entity, bool) { return smith, true })
	u.wait(1)
	u.sees("entity 2 smith")
}
