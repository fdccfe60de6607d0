package world

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sort"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/savefile"
)

// Stateful is a module whose state goes into snapshots, and into saves as a section under
// its name. A load matches the fields by name; for a version and a migration, see
// [ai.Versioned]. If a save lacks a field or the whole section, that is reset to the
// value that it had when the module joined.
type Stateful interface {
	// State returns a pointer to the module's state, which is often the module itself. It
	// must be plain data; see [ai.State]. A load or a restore overwrites the state, and
	// replaces its slices.
	State() any
}

// Capturer is the alternative to [Stateful] for a module whose state is stored elsewhere,
// such as in components.
type Capturer interface {
	// Capture returns a pointer to a copy of the state, always of the same type. reuse is
	// nil, or an earlier result whose storage may be reused. saved is nil for a snapshot.
	// For a save, include only the entities that saved accepts, sorted by [World.Order].
	Capture(w *World, reuse any, saved func(ai.Entity) bool) any
	// Reinstate restores state that Capture returned, and must keep no reference to it.
	// Anything that a save lacks is zero.
	Reinstate(w *World, state any)
}

// Restorer is a [Module] that rebuilds unsaved data after each load and restore. It is
// called once every module and agent has its state back, and before any node's
// [ai.Restorer] is called.
type Restorer interface {
	Restored(w *World)
}

// section is a module that has state to save.
type section struct {
	name  string
	blank reflect.Value // what a load begins from
	Capturer
}

func (w *World) openSections() {
	for _, module := range w.modules {
		s := section{name: module.Name()}
		switch m := module.(type) {
		case Capturer:
			s.Capturer, s.blank = m, reflect.New(stateIn(s.name, m.Capture(w, nil, func(ai.Entity) bool { return false })).Type()).Elem()
		case Stateful:
			s.Capturer, s.blank = copier{m}, mustCopy(s.name, stateIn(s.name, m.State()))
		default:
			continue
		}
		w.sections = append(w.sections, s)
	}
}

func stateIn(module string, pointer any) reflect.Value {
	v := reflect.ValueOf(pointer)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		panic(fmt.Sprintf("world: the state of the module %s is a %T; return a pointer to it", module, pointer))
	}
	if err := plain.Check(v.Type().Elem()); err != nil {
		panic(fmt.Sprintf("world: the state of the module %s %v", module, err))
	}
	return v.Elem()
}

func mustCopy(module string, state reflect.Value) reflect.Value {
	clone := reflect.New(state.Type()).Elem()
	if err := plain.Copy(clone, state); err != nil {
		panic(fmt.Errorf("world: the state of the module %s cannot be copied: %w", module, err))
	}
	return clone
}

// copier captures a Stateful module. It gives an error in place of state that its own MarshalBinary refuses.
type copier struct{ Stateful }

type copyFailure struct{ err error }

func (c copier) Capture(_ *World, reuse any, _ func(ai.Entity) bool) any {
	state := reflect.ValueOf(c.State())
	if reflect.TypeOf(reuse) != state.Type() {
		reuse = reflect.New(state.Type().Elem()).Interface()
	}
	if err := plain.CopyInPlace(reflect.ValueOf(reuse).Elem(), state.Elem()); err != nil {
		return copyFailure{err}
	}
	return reuse
}

func (c copier) Reinstate(_ *World, state any) {
	if err := plain.Copy(reflect.ValueOf(c.State()).Elem(), reflect.ValueOf(state).Elem()); err != nil {
		panic(fmt.Errorf("world: a module's state was copied into a snapshot, but cannot be copied out: %w", err))
	}
}

// Capture implements ai.Host.
func (h runtimeHost) Capture(reuse any, saved func(ai.Entity) bool) any {
	w := h.world
	list, _ := reuse.(*savefile.Sections)
	if list == nil || len(*list) != len(w.sections) {
		list = new(make(savefile.Sections, len(w.sections)))
	}
	for i, s := range w.sections {
		earlier := (*list)[i].State
		if (*list)[i].Name != s.name || reflect.TypeOf(earlier) != s.blank.Addr().Type() {
			earlier = nil // the snapshot was another world's
		}
		state := s.Capture(w, earlier, saved)
		failure, _ := state.(copyFailure)
		(*list)[i] = savefile.Section{Name: s.name, State: state, Err: failure.err}
	}
	return list
}

// BlankSections implements savefile.SectionHost.
func (h runtimeHost) BlankSections() (list savefile.Sections) {
	for _, s := range h.world.sections {
		list = append(list, savefile.Section{Name: s.name, State: mustCopy(s.name, s.blank).Addr().Interface()})
	}
	return list
}

// EachEntity implements savefile.SectionHost.
func (h runtimeHost) EachEntity(visit func(entity uint64)) {
	for _, archetype := range h.world.ECS().Archetypes() {
		for _, e := range archetype.Entities() {
			visit(uint64(e))
		}
	}
}

// Reinstate implements ai.Host.
func (h runtimeHost) Reinstate(state any) {
	w := h.world
	list, ok := state.(*savefile.Sections)
	if !ok {
		list = new(h.BlankSections())
	}
	w.Reindex()
	for i, s := range w.sections {
		s.Reinstate(w, (*list)[i].State)
	}
	for _, module := range w.modules {
		if restorer, ok := module.(Restorer); ok {
			restorer.Restored(w)
		}
	}
}

// PerEntity is a list of entities with one value each, for a [Capturer] whose state is in
// a component. [Gather] fills the list, and [Scatter] writes it back.
type PerEntity[T any] []ofEntity[T]

type ofEntity[T any] struct {
	entity ai.Entity
	value  T
}

// Gather replaces the contents of list by calling read for each entity that has the
// component. saved is as in [Capturer.Capture]. The into argument of read may hold an
// earlier value, so that its storage can be reused.
func Gather[C, T any](w *World, component *donburi.ComponentType[C], list *PerEntity[T], saved func(ai.Entity) bool, read func(into *T, data *C)) {
	all := (*list)[:0]
	if cap(all) == 0 {
		count := 0
		for e := range Each(w, component) {
			if saved == nil || saved(e) {
				count++
			}
		}
		all = slices.Grow(all, count)
	}
	for e, data := range Each(w, component) {
		if saved == nil || saved(e) {
			all = slices.Grow(all, 1)[:len(all)+1]
			all[len(all)-1].entity = e
			read(&all[len(all)-1].value, data)
		}
	}
	if *list = all; saved != nil {
		sort.Slice(all, func(i, j int) bool { return w.compareOrder(all[i].entity, all[j].entity) < 0 }) // by index, since values may be large
	}
}

// Scatter calls write for each entity of a list that still has the component.
func Scatter[C, T any](w *World, component *donburi.ComponentType[C], list PerEntity[T], write func(data *C, value T)) {
	for i := range list {
		if data := Get(w, list[i].entity, component); data != nil {
			write(data, list[i].value)
		}
	}
}

func (w *World) compareOrder(a, b ai.Entity) int { return cmp.Compare(w.Order(a), w.Order(b)) }
