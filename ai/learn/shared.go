package learn

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Tables holds the tables that learners share. The zero value is ready.
//
// systems.Behaviours has one among its modules, which is saved and snapshotted
// with the agents; world.Find gives it. For a runtime with no ECS, put a *Tables
// in [ai.Options.Services]. It is then saved only if the runtime's [ai.Host] captures [Tables.State].
type Tables struct {
	shared []sharedTable
}

// sharedTable is the table of the learners with one name and one layout. Learners
// whose layouts differ get a table each, so that they do not refit one in turn.
type sharedTable struct {
	name  string
	users []string // the paths of the learners
	table Table
}

// Name returns the module's name, so that Tables implements world.Module.
func (*Tables) Name() string { return "learned tables" }

// State returns what is to be saved, as plain data.
func (ts *Tables) State() any { return ts }

// Table returns a copy of the table with that name, or nil if no learner has used it yet.
func (ts *Tables) Table(name string) *Table {
	for i := len(ts.shared) - 1; i >= 0; i-- {
		if ts.shared[i].name == name {
			return ts.shared[i].table.clone()
		}
	}
	return nil
}

func (l *learner) sharedIn(c *ai.Context) (*Tables, bool) {
	if l.shared == "" {
		return nil, false
	}
	return ai.Service[*Tables](c)
}

// find returns the places of the table that fits l, of the one that it used
// last, and of the one to fit a new table from. Each is -1 if there is none.
func (ts *Tables) find(l *learner) (fitting, used, source int) {
	fitting, used, source = -1, -1, -1
	for i := range ts.shared {
		s := &ts.shared[i]
		if s.name != l.shared {
			continue
		}
		if l.fits(&s.table) {
			fitting = i
		}
		if slices.Contains(s.users, l.path) {
			used = i
		}
		if used < 0 || used == i {
			source = i
		}
	}
	return fitting, used, source
}

// peek returns the table that l would use or fit, and changes nothing.
func (ts *Tables) peek(l *learner) *Table {
	switch fitting, _, source := ts.find(l); {
	case fitting >= 0:
		return &ts.shared[fitting].table
	case source >= 0:
		return &ts.shared[source].table
	}
	return &Table{}
}

// open returns the table of l, which it makes if need be. A table that its last user has left is dropped.
func (ts *Tables) open(l *learner) *Table {
	fitting, used, _ := ts.find(l)
	if fitting >= 0 && fitting == used {
		return &ts.shared[fitting].table
	}
	if fitting < 0 {
		fitting, ts.shared = len(ts.shared), append(ts.shared, sharedTable{name: l.shared, table: l.refit(ts.peek(l))})
	}
	ts.shared[fitting].users = append(ts.shared[fitting].users, l.path)
	if used >= 0 {
		left := &ts.shared[used]
		if left.users = slices.DeleteFunc(left.users, func(path string) bool { return path == l.path }); len(left.users) == 0 {
			ts.shared = slices.Delete(ts.shared, used, used+1)
		}
	}
	return ts.peek(l)
}
