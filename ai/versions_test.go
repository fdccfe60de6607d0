package ai_test

import (
	"fmt"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

type stop struct {
	Name  string
	Wait  int8
	Later []stop
}

type tour struct {
	Stops []stop
	Laps  int
	Guide ai.Entity
}

type longerStop struct {
	Later []longerStop
	Wait  float64
	View  bool
	Name  string
}

// longerTour has lost a field, gained one, and changed a struct within it.
type longerTour struct {
	_     ai.Versioned
	Fare  int
	Guide ai.Entity
	Stops []longerStop
}

// namedTour has a field of another type, which only a migration can fill.
type namedTour struct {
	_     ai.Versioned `version:"3"`
	Laps  string
	Guide ai.Entity
}

func (t *namedTour) Migrate(version int, read func(old any) error) error {
	var old struct{ Laps int }
	err := read(&old)
	t.Laps = fmt.Sprint(old.Laps, " in version ", version)
	return err
}

// counter was a bare number.
type counter struct {
	_ ai.Versioned `version:"2"`
	N int
}

func (c *counter) Migrate(_ int, read func(old any) error) error { return read(&c.N) }

// reopened saves a value as an action's state and as a key, and loads both as a Now.
func reopened[Now, Was any](t *testing.T, was Was) (state, key Now, restarts string) {
	rt := ai.NewRuntime(ai.Options{})
	agent := rt.NewInstance(ai.MustCompile("g", ai.Action[Was]{Name: "A", Update: func(_ *ai.Context, s *Was) ai.Status { *s = was; return ai.Running }}))
	ai.NewKey[Was]("k").Set(agent, was)
	rt.Update(tick)
	k := ai.NewKey[Now]("k")
	now := ai.MustCompile("g", ai.Action[Now]{Name: "A", Update: func(_ *ai.Context, s *Now) ai.Status { state = *s; return ai.Running }}, k)
	loaded, lost := loadInto(t, ai.NewRuntime(ai.Options{}), saveOf(t, rt), lookupAmong(now))
	loaded.Update(tick)
	return state, k.Get(loaded.Find(1)), fmt.Sprint(lost)
}

func TestAVersionedStructIsMatchedByFieldName(t *testing.T) {
	was := tour{Stops: []stop{{"inn", 2, []stop{{Name: "mill", Wait: 3}}}}, Laps: 4, Guide: 1}
	state, key, restarts := reopened[longerTour](t, was)
	assertEqual(t, "the restarts", restarts, "[]")
	for _, got := range []longerTour{state, key} {
		assertEqual(t, "the tour", fmt.Sprint(got.Fare, got.Guide, got.Stops), "0 1 [{[{[] 3 false mill}] 2 false inn}]")
	}

	type holder[T any] struct{ Inner []T }
	inner, _, restarts := reopened[holder[namedTour]](t, holder[tour]{[]tour{was}})
	assertEqual(t, "within a struct that is not versioned", fmt.Sprint(inner.Inner[0].Laps, ", ", inner.Inner[0].Guide, restarts), "4 in version 1, 1[]")
	count, _, restarts := reopened[counter](t, 7)
	assertEqual(t, "a number that became a struct", fmt.Sprint(count.N, restarts), "7[]")
}

func TestStateThatCannotBeMatchedRestartsItsNode(t *testing.T) {
	type unversioned struct {
		Laps, Fare int
	}
	type retyped struct {
		_    ai.Versioned
		Laps string
	}
	type narrowed struct {
		_    ai.Versioned
		Laps int8
	}
	was := struct{ Laps int }{300}
	_, _, restarts := reopened[unversioned](t, was)
	assertContains(t, restarts, "g/A: its state is laid out differently now", "$k: it now has another type")
	_, _, restarts = reopened[retyped](t, was)
	assertContains(t, restarts, "g/A: its state is laid out differently now")
	state, _, restarts := reopened[narrowed](t, was)
	assertContains(t, restarts, "g/A: its state cannot be read: the field Laps: 300 is not a valid int8")
	assertEqual(t, "its state", state.Laps, 0)
	_, _, restarts = reopened[retyped](t, namedTour{Laps: "from a later release"})
	assertContains(t, restarts, "g/A: its state is laid out differently now")
}
