// Package table is a view of where an ECS keeps its components, through which
// the runtime reads an agent's with no call into its host.
package table

import "github.com/ebimiso/ebimiso/internal/raw"

// Column is a component's id. As the ID of an ai.Data, it says where the data is.
type Column int

// NoColumn is in no table.
const NoColumn Column = -1

// Table is a live view of one archetype.
type Table struct {
	Entities *[]uint64
	Columns  []*[][]raw.Pointer // each by archetype and then by row; nil for those that it lacks
	Index    int                // of the archetype
	Prepares bool               // ai.Body.Prepare has work to do even for an entity that is in its row
}

// Cells returns a component that the archetype has, by row, or nil if the table holds no entity.
func (t *Table) Cells(column Column) []raw.Pointer {
	if len(*t.Entities) == 0 {
		return nil // a column may not reach an archetype until it has had an entity
	}
	return (*t.Columns[column])[t.Index]
}

// Row is where an entity was last seen. The zero Row is nowhere.
type Row struct {
	Table  *Table
	Number int
}

// Of returns the row of an ai.Instance, which keeps it as its first field.
func Of[Instance any](in *Instance) *Row { return raw.As[Row](raw.Pointer(in)) }

// Holds reports whether the entity is still there.
func (r *Row) Holds(entity uint64) bool {
	if r.Table == nil {
		return false
	}
	entities := *r.Table.Entities
	return uint(r.Number) < uint(len(entities)) && entities[r.Number] == entity
}

// Find returns a component of the entity, or nil if it lacks that or has left the row.
// It spells out Holds so as to be inlined.
func (r *Row) Find(entity uint64, column Column) raw.Pointer {
	if t := r.Table; t != nil && uint(r.Number) < uint(len(*t.Entities)) && (*t.Entities)[r.Number] == entity &&
		uint(column) < uint(len(t.Columns)) && t.Columns[column] != nil {
		return (*t.Columns[column])[t.Index][r.Number]
	}
	return nil
}
