package world_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// larder is a module as a game's first release had it.
type larder struct {
	Loaves []int32
	Keeper ai.Entity
	Temp   float64
}

func (*larder) Name() string { return "larder" }
func (l *larder) State() any { return l }

// pantry is that module in its second version, in which Temp has become Chill.
type pantry struct {
	_       ai.Versioned `version:"2"`
	Loaves  []int64
	Keeper  ai.Entity
	Chill   float64
	Shelves int
}

func (*pantry) Name() string { return "larder" }
func (p *pantry) State() any { return p }

func (p *pantry) Migrate(version int, read func(old any) error) error {
	var old struct{ Temp float64 }
	err := read(&old)
	p.Chill = -old.Temp
	return err
}

// burnt cannot be migrated to.
type burnt struct {
	_      ai.Versioned `version:"2"`
	Loaves []int32
}

func (*burnt) Migrate(int, func(any) error) error { return errors.New("it is on fire") }

func saved(t *testing.T, w *wt.World) []byte {
	save, err := w.Save(nil)
	if err != nil {
		t.Fatal(err)
	}
	return save
}

func loaded(t *testing.T, w *wt.World, save []byte) string {
	restarts, err := w.Load(save, nil)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(restarts)
}

func TestAModuleIsSavedAndRestoredWithItsEntitiesMapped(t *testing.T) {
	l := &larder{Loaves: []int32{1, 2}}
	w := withModules(t, l)
	first, second := w.Thing(nowhere), w.Thing(nowhere)
	l.Keeper = first
	save := saved(t, w)
	requireText(t, string(save), `{"name":"larder","layout":"{Loaves:[]int32,Keeper:entity,Temp:float64}","value":[[1,2],{"entity":`)
	var snapshot systems.Snapshot
	wt.Equal(t, "the error", w.Snapshot(&snapshot), nil)
	for range 2 {
		l.Loaves[0], l.Temp = 9, 9
		restarts, err := w.Restore(&snapshot, func(donburi.Entity) (donburi.Entity, bool) { return donburi.Entity(second), true })
		wt.Equal(t, "the restore", fmt.Sprint(*l, restarts, err), fmt.Sprint(larder{[]int32{1, 2}, second, 0}, " [] <nil>"))
	}
	wt.Equal(t, "the restarts", loaded(t, w, save), "[]")
	wt.Equal(t, "the keeper", l.Keeper, first)
	wt.Equal(t, "the allocations of a snapshot", testing.AllocsPerRun(3, func() { _ = w.Snapshot(&snapshot) }), 0)
}

func TestASectionAndItsModuleMayEachBeAbsent(t *testing.T) {
	with, without := withModules(t, &larder{Temp: 4}), withModules(t)
	const report = "[larder: no module has this name now, so its state is dropped; add it to the Modules in the options]"
	wt.Equal(t, "the restarts", loaded(t, without, saved(t, with)), report)
	var snapshot systems.Snapshot
	wt.Equal(t, "the error", with.Snapshot(&snapshot), nil)
	restarts, err := without.Restore(&snapshot, nil)
	wt.Equal(t, "the restore", fmt.Sprint(restarts, err), report+" <nil>")

	l := &larder{Loaves: []int32{3}}
	newer := withModules(t, l)
	l.Loaves[0] = 7
	wt.Equal(t, "the restarts", loaded(t, newer, saved(t, without)), "[]")
	wt.Equal(t, "a module that the save lacks", fmt.Sprint(l.Loaves), "[3]")
}

func TestASectionIsMigratedOrElseReported(t *testing.T) {
	p := &pantry{Shelves: 5}
	w := withModules(t, p)
	p.Shelves = 1
	wt.Equal(t, "the restarts", loaded(t, w, saved(t, withModules(t, &larder{Loaves: []int32{1, 2}, Temp: 4}))), "[]")
	wt.Equal(t, "the state", fmt.Sprint(p.Loaves, p.Chill, p.Shelves), "[1 2] -4 5")

	newer := saved(t, w)
	requireText(t, string(newer), `"layout":"{Loaves:[]int64,Keeper:entity,Chill:float64,Shelves:int}","value":[[1,2],0,-4,5],"version":2}`)
	wt.Equal(t, "the restarts of its own version", loaded(t, w, newer), "[]")
	wt.Equal(t, "the chill", p.Chill, -4)
	l := &larder{Temp: 8}
	_, err := withModules(t, l).Load(newer, nil)
	requireText(t, fmt.Sprint(err), `its section "larder" has version 2, and this program reads up to 1`)
	wt.Equal(t, "the state after that", l.Temp, 8)

	ashes := &burnt{}
	restarts := loaded(t, withModules(t, named{"larder", ashes}), saved(t, withModules(t, &larder{Loaves: []int32{1}})))
	requireText(t, restarts, "larder: its state cannot be read, so the module starts afresh: it is on fire")
	wt.Equal(t, "the loaves", len(ashes.Loaves), 0)
	retyped := withModules(t, named{"larder", &struct{ Temp string }{}})
	requireText(t, loaded(t, retyped, saved(t, withModules(t, l))), "the field Temp: it was saved as float64, and is now string")
}

type socket struct{ open *bool }

func (s socket) MarshalBinary() ([]byte, error) {
	if s.open != nil {
		return nil, errors.New("it is open")
	}
	return nil, nil
}

func (*socket) UnmarshalBinary([]byte) error { return nil }

func TestStateThatCannotBeCopiedIsAnErrorThatNamesItsModule(t *testing.T) {
	state := &struct{ Line socket }{}
	w := withModules(t, named{"phone", state})
	state.Line.open = new(true)
	var snapshot systems.Snapshot
	_, saveErr := w.Save(nil)
	for _, err := range []error{saveErr, w.Snapshot(&snapshot)} {
		if text := fmt.Sprint(err); !strings.Contains(text, "the module phone") || !strings.Contains(text, "it is open") {
			t.Errorf("the error is %v", err)
		}
	}
	_, err := w.Restore(&snapshot, nil)
	requireText(t, fmt.Sprint(err), "the snapshot is empty")
	state.Line.open = nil
	wt.Equal(t, "the next snapshot's error", w.Snapshot(&snapshot), nil)
}
