package ai

import (
	"reflect"

	"github.com/ebimiso/ebimiso/internal/plain"
)

// Restart describes progress that a load, a restore or a reload could not keep.
type Restart struct {
	Entity Entity // zero if the agent's entity is gone, and for a module
	Path   string // of the node that starts afresh; or a graph's id, a $key, or a module's name
	Why    string
}

func (r Restart) String() string { return r.Path + ": " + r.Why }

// mover moves progress from one version of its graphs to another. This file
// has the rule of kept progress, which loads and reloads share:
//
//   - A node fits if the same path has the same kind, its state can be read, and every
//     child that it has picked is still there.
//   - Memory is kept if its node fits. All else is kept only if every node above fits too.
type mover struct {
	graph    func(id string) *Graph // the present version, or nil
	hooks    bool                   // what does not fit is stopped, and not only forgotten
	matches  map[matchKey]*match
	outlines map[*Graph]*outline
	save     *savedState
	values   *plain.Decoder            // of the save
	fitting  fitting                   // the latest that a load used
	waiting  map[*subframe]*savedFrame // in a load, until their graphs are known
	restarts []Restart
}

type matchKey struct {
	from *outline
	to   *Graph
}

func (m *mover) report(e Entity, path, why string) {
	m.restarts = append(m.restarts, Restart{e, path, why})
}

// fitting applies the rule to one frame of one agent.
type fitting struct {
	*match
	mover    *mover
	entity   Entity
	refused  map[int]string // nodes whose values do not fit, though their layout does
	reported map[int]bool
}

func (m *mover) fit(e Entity, from *outline, to *Graph) *fitting {
	return &fitting{match: m.match(from, to), mover: m, entity: e, refused: map[int]string{}, reported: map[int]bool{}}
}

// refit is fit for one frame at a time: it reuses the storage of the last.
func (m *mover) refit(e Entity, from *outline, to *Graph) *fitting {
	f := &m.fitting
	if f.match == nil || f.from != from || f.to != to || len(f.refused)+len(f.reported) > 0 {
		*f = *m.fit(e, from, to)
	}
	f.entity = e
	return f
}

func (m *mover) match(from *outline, to *Graph) *match {
	if m.matches == nil {
		m.matches = map[matchKey]*match{}
	}
	key := matchKey{from, to}
	if m.matches[key] == nil {
		m.matches[key] = newMatch(from, to)
	}
	return m.matches[key]
}

// target returns the node that takes over node i's memory, or nil.
func (f *fitting) target(i int) *node {
	if f.refused[i] != "" {
		return nil
	}
	return f.nodes[i]
}

// obstacle says why node i's progress cannot be kept, or is "" if it can.
func (f *fitting) obstacle(i int) string {
	for ; i >= 0; i = f.from.Nodes[i].Parent {
		if f.target(i) == nil {
			return f.refused[i] + f.why[i]
		}
	}
	return ""
}

// account reports what node i loses, unless a node above has been reported. Call it parents first.
func (f *fitting) account(i int, live, remembers bool) {
	why, removed := f.obstacle(i), f.why[i] == nodeRemoved
	lostProgress := live && why != "" && (!removed || f.from.Nodes[i].Role == "")
	if lostMemory := remembers && f.target(i) == nil && !removed; !lostProgress && !lostMemory {
		return
	}
	for above := i; above >= 0; above = f.from.Nodes[above].Parent {
		if f.reported[above] {
			return
		}
	}
	f.reported[i] = true
	f.mover.report(f.entity, f.from.path(i), why)
}

// marks returns n's bytes, less whatever differs between a watched agent and
// another: results that nothing will read.
func (f *frame) marks(n *node) (life, result uint8) {
	if life = *f.block.Byte(n.life); !isLive(life) {
		life = 0
	}
	result = *f.block.Byte(n.result)
	if parent := n.parent; parent == nil || parent.lowered() || !f.live(parent) {
		result &^= markDone
	}
	if !Status(result&markStatus).Finished() || !n.named && result&markDone == 0 {
		result = 0
	}
	return life, result
}

func (f *frame) setMarks(n *node, life, result uint8) {
	if n.result != 0 {
		*f.block.Byte(n.result) = result
	}
	if n.life != 0 && life != 0 {
		*f.block.Byte(n.life) = life
	}
}

func (f *frame) live(n *node) bool { return isLive(*f.block.Byte(n.life)) }

// value returns what a cell holds that still matters. It is not valid for a
// box never made, or for state that the node's next start will zero.
func (f *frame) value(n *node, c *cell) reflect.Value {
	if p := f.address(c); p != nil && (c.lasting || f.live(n)) {
		return reflect.NewAt(c.typ, p).Elem()
	}
	return reflect.Value{}
}

func (f *frame) room(c *cell) reflect.Value { return reflect.NewAt(c.typ, f.ensure(c)).Elem() }
