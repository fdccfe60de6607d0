package ai

// Exists is true when the key holds an entity that is still in the world; see [Context.Exists].
func Exists(key Key[Entity]) Perception { return &exists{key} }

type exists struct {
	key Key[Entity] `ai:"key,main"`
}

func (*exists) IsPerception() {}

func (*exists) Kind() Kind {
	return Kind{Name: "exists", Summary: "True when the key holds an entity that is still in the world."}
}

func (p *exists) Build(b *Builder) Runner {
	b.Observes()
	return Check("", func(c *Context) bool { return c.Exists(p.key.Get(c)) }).Build(b)
}

// Exists reports whether an entity is in the world. The zero Entity never is. A runtime
// with no [Host] knows only its agents, so it assumes that an entity exists unless it was
// an agent that has been removed, or a load could not find it.
func (c *Context) Exists(e Entity) bool {
	switch rt := c.rt; {
	case e == 0:
		return false
	case rt.options.Host != nil:
		return rt.options.Host.Exists(e)
	case uint64(e) <= rt.lastSerial:
		return rt.find(e, false) != nil
	}
	return e < firstGone || e >= 2*firstGone
}
