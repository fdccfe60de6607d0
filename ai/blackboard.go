package ai

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// entry is one value on an agent's blackboard. Boards are short, so a list
// beats a map, and keeps an order.
type entry struct {
	key   *params.Key
	value raw.Pointer
	set   bool
}

// locate returns where a key's value is for the running node. To read, value
// is nil if there is neither a value nor a default. To write, the caller then
// stores through both results.
func (c *Context) locate(key *params.Key, write bool) (value raw.Pointer, set *bool) {
	checkMade(key)
	c.restless = c.restless || write
	s := c.node().scope
	if key.Team || c.frame.graph.sharesKeys {
		if key, board := c.agent.teamKey(s, key); board != nil {
			return c.locateOn(board, key, write)
		}
	}
	if s.parent == nil {
		return c.agent.locateIn(s, key, write)
	}
	v := s.lookup(key.ID)
	if v == nil {
		return c.agent.locateIn(nil, key, write)
	}
	checkSameType(key, v.key)
	if !v.local {
		return c.agent.locateIn(nil, withDefaultOf(v.key, key), write)
	}
	value, set = c.frame.ensure(&v.value), raw.As[bool](c.frame.ensure(&v.set))
	if write || *set {
		return value, set
	}
	return readDefault(withDefaultOf(v.key, key), func() (raw.Pointer, *bool) { return value, set }), nil
}

func (in *Instance) locate(key *params.Key, write bool) (raw.Pointer, *bool) {
	checkMade(key)
	if write {
		in.rouse()
	}
	var top *scope
	if in.graph != nil {
		top = in.graph.root.scope
	}
	if key.Team || in.sharesKeys() {
		if key, board := in.teamKey(top, key); board != nil {
			return board.locate(key, write)
		}
	}
	return in.locateIn(top, key, write)
}

// locateIn finds a key on the agent's own board. The graph's declarations in
// top are consulted only when it is not there.
func (in *Instance) locateIn(top *scope, key *params.Key, write bool) (raw.Pointer, *bool) {
	found := in.entryFor(key)
	if found != nil && (write || found.set) {
		return found.value, &found.set
	}
	if v := top.lookup(key.ID); v != nil {
		checkSameType(key, v.key)
		key = withDefaultOf(v.key, key)
	}
	room := func() (raw.Pointer, *bool) {
		if found == nil {
			found = in.addEntry(key)
		}
		return found.value, &found.set
	}
	if write {
		return room()
	}
	return readDefault(key, room), nil
}

func (in *Instance) entryFor(key *params.Key) *entry {
	if in.extra == nil {
		return nil
	}
	loaded := false
	for i := range in.extra.board {
		if e := &in.extra.board[i]; e.key.ID == key.ID && e.key.Type == key.Type {
			return e
		} else if e.key.ID == key.ID && e.key.Type == looseType {
			loaded = true
		}
	}
	if loaded {
		return in.adoptLoaded(key)
	}
	return nil
}

// looseType is the type of a loaded key or payload until something uses it.
var looseType = reflect.TypeFor[plain.Loose]()

func (in *Instance) adoptLoaded(key *params.Key) *entry {
	for i := range in.extra.board {
		if e := &in.extra.board[i]; e.key.ID == key.ID && e.adopt(key) {
			return e
		}
	}
	if in.rt.firstWarning(warning{message: "$" + key.Name()}) {
		in.rt.logger().Warn("a key's saved type differs from the type that it is used with, so it has no value", "key", key.Name())
	}
	return nil
}

// adopt gives a loaded value the key's type, if it is laid out as one.
func (e *entry) adopt(key *params.Key) bool {
	if e.key.Type != looseType {
		return false
	}
	value := raw.As[plain.Loose](e.value).As(key.Type)
	if value != nil {
		e.key, e.value = key, reflect.ValueOf(value).UnsafePointer()
	}
	return value != nil
}

func (e *entry) reflect() reflect.Value { return reflect.NewAt(e.key.Type, e.value).Elem() }

// shownTypes are the types that a loaded value is shown as, until something uses it with its own.
var shownTypes = []reflect.Type{
	reflect.TypeFor[Entity](), reflect.TypeFor[Vec2](), reflect.TypeFor[float64](), reflect.TypeFor[int](), reflect.TypeFor[bool](), reflect.TypeFor[string](),
	reflect.TypeFor[[]Entity](), reflect.TypeFor[[]Vec2](),
}

// shown returns the value for [Instance.Keys]. It leaves a loaded value free to take another type later.
func (e *entry) shown() reflect.Value {
	if e.key.Type == looseType {
		loaded := raw.As[plain.Loose](e.value)
		if i := slices.IndexFunc(shownTypes, func(t reflect.Type) bool { return plain.Layout(t) == loaded.Layout }); i >= 0 {
			if value := loaded.As(shownTypes[i]); value != nil {
				return reflect.ValueOf(value).Elem()
			}
		}
	}
	return e.reflect()
}

func checkPlain(key *params.Key) {
	if err := plain.Check(key.Type); err != nil {
		panic(fmt.Sprintf("ai: the key $%s %v", key.Name(), err))
	}
}

func (in *Instance) addEntry(key *params.Key) *entry {
	checkPlain(key)
	extra := in.ensureExtra()
	if extra.board == nil {
		extra.board = make([]entry, 0, 2)
	}
	extra.board = append(extra.board, entry{key: key, value: reflect.New(key.Type).UnsafePointer()})
	return &extra.board[len(extra.board)-1]
}

// readDefault returns a key's default. One that could be changed in place,
// such as a slice, first becomes the agent's own copy.
func readDefault(key *params.Key, room func() (raw.Pointer, *bool)) raw.Pointer {
	switch {
	case !key.Default.IsValid():
		return nil
	case key.Type.Kind() == reflect.String || plain.Flat(key.Type):
		return key.Default.Addr().UnsafePointer()
	}
	value, set := room()
	mustCopy(reflect.NewAt(key.Type, value).Elem(), key.Default)
	*set = true
	return value
}

// withDefaultOf returns the declared key, unless only the one in hand has a default.
func withDefaultOf(declared, inHand *params.Key) *params.Key {
	if !declared.Default.IsValid() && declared.ID == inHand.ID {
		return inHand
	}
	return declared
}

// assign copies value into a key, or clears the key if value is not valid.
func (c *Context) assign(key *params.Key, value reflect.Value) {
	p, set := c.locate(key, true)
	if *set = value.IsValid(); *set && p != value.Addr().UnsafePointer() {
		mustCopy(reflect.NewAt(key.Type, p).Elem(), value)
	}
}

func mustCopy(dst, src reflect.Value) {
	if err := plain.Copy(dst, src); err != nil {
		panic(err)
	}
}

func checkMade(key *params.Key) {
	if key == nil {
		panic("ai: a zero Key was used; make it with ai.NewKey")
	}
}

func checkSameType(used, declared *params.Key) {
	if used.Type != declared.Type {
		panic(fmt.Sprintf("ai: the key $%s is used as %s, but the graph declares it as %s",
			used.Name(), params.TypeName(used.Type), params.TypeName(declared.Type)))
	}
}
