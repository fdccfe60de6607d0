package claims

import "github.com/ebimiso/ebimiso/ai"

// changes is the objects whose claims changed most recently.
type changes struct {
	objects [1024]ai.Entity // a ring
	count   uint64
}

func (c *changes) add(object ai.Entity) {
	c.objects[c.count%uint64(len(c.objects))] = object
	c.count++
}

// forget puts every earlier count out of the ring's reach.
func (c *changes) forget() { c.count += uint64(len(c.objects)) + 1 }

// Changes counts the changes to the claims so far.
func (r *Registry) Changes() uint64 { return r.changes.count }

// Changed returns the object of a change, counting from 0. It reports false for one that is
// no longer known: then any object may have changed.
func (r *Registry) Changed(number uint64) (object ai.Entity, known bool) {
	c, size := &r.changes, uint64(len(r.changes.objects))
	return c.objects[number%size], c.count-number <= size
}
