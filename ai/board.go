package ai

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// ForTeam returns a version of the key that has one value for a whole team. Files declare
// such a key with `team: true`. An agent with no team has a value of its own. Graphs that
// use a team key do not tick on workers.
func (k Key[T]) ForTeam() Key[T] {
	key := *k.key
	key.Team = true
	return Key[T]{key: &key}
}

// Teams is the [Service] through which agents find their team's keys. Package tactics
// provides one, so a game that uses it need not implement Teams.
type Teams interface {
	// BoardOf returns the board of an entity's team, or nil if it has no team.
	BoardOf(e Entity) *Board
}

// Board is a [Blackboard] that several agents share. It is plain data, so a module can
// save it. The zero Board is empty, and writing to it wakes no agent. Board is for
// authors of modules; a game gets a team's keys from tactics.KeysOf.
type Board struct {
	keys    []boardKey
	sharers Transient[sharers]
}

type boardKey struct {
	name  string
	set   bool
	value plain.Dynamic
}

type sharers struct {
	agents iter.Seq[*Instance]

	// The latest update in which they were woken. Those who read the board stay
	// awake for the rest of it, so that many writes need only one waking.
	wokenIn uint64
}

// NewBoard returns an empty board for the given agents. Writing to the board wakes each
// of them whose graph has team keys.
func NewBoard(agents iter.Seq[*Instance]) *Board {
	b := &Board{}
	b.sharers.Value.agents = agents
	return b
}

// IsEmpty reports whether no key has ever been written.
func (b *Board) IsEmpty() bool { return len(b.keys) == 0 }

// CopyFrom replaces the board's keys with copies of another's, for a snapshot or a
// restore. It wakes no agent.
func (b *Board) CopyFrom(other *Board) {
	b.sharers.Value.wokenIn = 0
	copyKeys := plain.CopyInPlace
	if b.sharers.Value.agents != nil {
		copyKeys = plain.Copy // a list in a live key may be the game's own
	}
	if err := copyKeys(reflect.ValueOf(&b.keys).Elem(), reflect.ValueOf(&other.keys).Elem()); err != nil {
		panic(fmt.Errorf("ai: a team's keys cannot be copied: %w", err))
	}
}

func (b *Board) locate(key *params.Key, write bool) (raw.Pointer, *bool) {
	if checkMade(key); write {
		b.wake()
	}
	return b.place(key, write)
}

func (b *Board) wake() {
	if agents := b.sharers.Value.agents; agents != nil {
		agents(wakeIfSharing)
	}
}

func wakeIfSharing(in *Instance) bool {
	if in.sharesKeys() {
		in.rouse()
	}
	return true
}

func (in *Instance) sharesKeys() bool { return in.graph != nil && in.graph.sharesKeys }

// place is locate that wakes nobody.
func (b *Board) place(key *params.Key, write bool) (raw.Pointer, *bool) {
	found := b.find(key)
	room := func() (raw.Pointer, *bool) {
		if found == nil {
			checkPlain(key)
			b.keys = append(b.keys, boardKey{name: key.Name(), value: plain.Dynamic{Pointer: reflect.New(key.Type).Interface()}})
			found = &b.keys[len(b.keys)-1]
		}
		return reflect.ValueOf(found.value.Pointer).UnsafePointer(), &found.set
	}
	if write || found != nil && found.set {
		return room()
	}
	return readDefault(key, room), nil
}

// find returns the entry with the key's name and type. A loaded value takes the type if it fits.
func (b *Board) find(key *params.Key) *boardKey {
	for i, name := 0, key.Name(); i < len(b.keys); i++ {
		k := &b.keys[i]
		if k.name != name || k.value.Pointer == nil {
			continue
		}
		if loaded, ok := k.value.Pointer.(*plain.Loose); ok {
			if k.value.Pointer = loaded.As(key.Type); k.value.Pointer == nil {
				continue // it was saved with another type, so it is dropped
			}
		}
		if reflect.TypeOf(k.value.Pointer).Elem() == key.Type {
			return k
		}
	}
	return nil
}

// teamKey returns the team key that a key stands for in a scope, and the agent's
// team's board. That is nil if there is no such key, or no team.
func (in *Instance) teamKey(s *scope, key *params.Key) (*params.Key, *Board) {
	if v := s.lookup(key.ID); v != nil {
		if checkSameType(key, v.key); v.local || !v.key.Team {
			return nil, nil
		}
		key = withDefaultOf(v.key, key)
	} else if !key.Team {
		return nil, nil
	}
	for _, service := range in.rt.options.Services {
		if teams, ok := service.(Teams); ok {
			return key, teams.BoardOf(in.entity)
		}
	}
	return nil, nil
}

// locateOn is [Context.locate] for a key on a team's board.
func (c *Context) locateOn(b *Board, key *params.Key, write bool) (raw.Pointer, *bool) {
	if c.worker != nil {
		panic(fmt.Sprintf("ai: a leaf on a worker used the team's key $%s; list the key in Compile, or do not mark the leaf as isolated", key.Name()))
	}
	wokenIn := &b.sharers.Value.wokenIn
	if write && *wokenIn != c.rt.updates {
		*wokenIn = c.rt.updates
		b.wake()
	}
	c.restless = c.restless || *wokenIn == c.rt.updates || !c.agent.sharesKeys()
	return b.place(key, write)
}
