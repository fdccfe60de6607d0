package host

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

// This file is all that knows how donburi stores components.

// ReadsDirectly says whether new hosts read donburi's storage, or ask its
// public API. It is settled before main begins, since making a world to try
// writes to donburi's own variables.
var ReadsDirectly = !PublicOnly && agrees(viewOf)

// viewOf returns a live view of an archetype. It finds donburi's fields by their
// types, so another layout gives a nil field or a wrong answer, and never touches memory wrongly.
func viewOf(world donburi.World, index int) table.Table {
	archetype := world.Archetypes()[index]
	t := table.Table{Index: index, Entities: raw.Words(raw.FieldOf[[]donburi.Entity](archetype))}
	for _, component := range archetype.ComponentTypes() {
		id := int(component.Id())
		t.Columns = append(t.Columns, make([]*[][]raw.Pointer, max(0, id+1-len(t.Columns)))...)
		t.Columns[id] = raw.FieldOf[[][]raw.Pointer](world.StorageAccessor().Components.Storage(component))
	}
	return t
}

// agrees puts a small world through every change that moves components, and
// reports whether views that were taken early go on showing what the public API does.
func agrees(view func(donburi.World, int) table.Table) (ok bool) {
	defer func() { ok = recover() == nil && ok }()
	first, second := donburi.NewComponentType[int]().SetName("ebimiso probe"), donburi.NewComponentType[int]().SetName("ebimiso probe")
	world := donburi.NewWorld()
	entities := slices.Concat(world.CreateMany(3, first), world.CreateMany(3, first, second))
	views := []table.Table{view(world, 0), view(world, 1)}
	for _, change := range []func(){
		func() {},
		func() { world.CreateMany(300, first, second) }, // more than donburi first makes room for
		func() { world.Remove(entities[0]) },
		func() { world.Entry(entities[1]).AddComponent(second) },
		func() { world.Entry(entities[3]).RemoveComponent(second) },
		func() { first.Set(world.Entry(entities[4]), new(int)) },
	} {
		change()
		for i := range views {
			if !showsTruly(&views[i], world) {
				return false
			}
		}
	}
	return true
}

func showsTruly(view *table.Table, world donburi.World) bool {
	archetype := world.Archetypes()[view.Index]
	for number, e := range archetype.Entities() {
		for _, component := range archetype.ComponentTypes() {
			if row := (table.Row{Table: view, Number: number}); row.Find(uint64(e), columnOf(component)) != world.Entry(e).Component(component) {
				return false
			}
		}
	}
	return len(*view.Entities) == len(archetype.Entities())
}
