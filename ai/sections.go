package ai

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/savefile"
)

// This file saves, loads and restores a host's own state. That of package world
// is a section for each module, and that of any other host is one value.

func (w *saver) world(state any) {
	sections, ok := state.(*savefile.Sections)
	if !ok {
		w.openValue(`,"world":`, "", plain.LayoutAt(state))
		w.value(state, "the world", "")
		w.put("}")
		return
	}
	if w.Err = sections.Err(); w.Err != nil {
		return
	}
	list := w.list(`,"sections":[`)
	for _, s := range *sections {
		version := plain.Version(reflect.TypeOf(s.State).Elem())
		w.openValue(list.next(), s.Name, strings.TrimPrefix(plain.LayoutAt(s.State), plain.VersionPrefix(version)))
		w.value(s.State, "the module ", s.Name)
		w.int(`,"version":`, int64(version))
		w.put("}")
	}
	list.close()
}

var errOtherHost = errors.New("it is damaged, or from another kind of host: its world is not laid out as this one's")

// readWorld returns what to give the host's Reinstate.
func (m *mover) readWorld(host Host) (state any, err error) {
	sectioned, hasSections := host.(savefile.SectionHost)
	switch saved := m.save.World; {
	case host == nil:
		return nil, nil
	case hasSections && saved == nil:
		return m.readSections(sectioned)
	case hasSections, len(m.save.Sections) > 0:
		return nil, errOtherHost
	case saved == nil:
		return nil, nil
	}
	empty := host.Capture(nil, func(Entity) bool { return false })
	if state = m.values.Loose(m.save.World.Layout, m.save.World.Value).As(reflect.TypeOf(empty).Elem()); state == nil {
		return nil, errOtherHost
	}
	return state, nil
}

const noModule = "no module has this name now, so its state is dropped; add it to the Modules in the options"

// readSections leaves blank a section that the save lacks, or that cannot be read.
func (m *mover) readSections(host savefile.SectionHost) (*savefile.Sections, error) {
	sections := host.BlankSections()
	for _, saved := range m.save.Sections {
		i := indexOfSection(sections, saved.Name)
		if i < 0 {
			m.report(0, saved.Name, noModule)
			continue
		}
		state := reflect.ValueOf(sections[i].State).Elem()
		if newest := plain.Version(state.Type()); saved.Version > newest {
			return nil, fmt.Errorf("its section %q has version %d, and this program reads up to %d; update it", saved.Name, saved.Version, newest)
		}
		if saved.Layout == "" {
			continue
		}
		if err := m.values.ReadByName(state, plain.VersionPrefix(saved.Version)+saved.Layout, saved.Value); err != nil {
			m.report(0, saved.Name, "its state cannot be read, so the module starts afresh: "+err.Error())
			sections[i] = host.BlankSections()[i]
		}
	}
	return &sections, sections.Err()
}

// fitSections gives a host what it can take of the sections in another's snapshot.
func (m *mover) fitSections(given savefile.Sections, host Host) any {
	sectioned, ok := host.(savefile.SectionHost)
	if !ok {
		return nil
	}
	sections := sectioned.BlankSections()
	for _, s := range given {
		if i := indexOfSection(sections, s.Name); i >= 0 && reflect.TypeOf(s.State) == reflect.TypeOf(sections[i].State) {
			sections[i] = s
		} else {
			m.report(0, s.Name, noModule)
		}
	}
	return &sections
}

func indexOfSection(sections savefile.Sections, name string) int {
	return slices.IndexFunc(sections, func(s savefile.Section) bool { return s.Name == name })
}

// mapWorld returns a copy of a host's state with its entities replaced.
func mapWorld(state any, mapping *entityMap) any {
	switch state := state.(type) {
	case nil:
		return nil
	case *savefile.Sections:
		sections := slices.Clone(*state)
		for i := range sections {
			sections[i].State = mapWorld(sections[i].State, mapping)
		}
		return &sections
	}
	mapped := clonePayload(reflect.ValueOf(state).Elem())
	plain.MapEntities(reflect.ValueOf(mapped).Elem(), mapping.plain)
	return mapped
}
