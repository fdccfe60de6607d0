package ai

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"unique"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// Ref refers to another graph: directly, or by an id that the referring
// definition's Lookup knows.
type Ref struct {
	Graph *Graph
	ID    string
}

// Resolve returns the definition that r refers to when r appears in from.
func (r Ref) Resolve(from *Definition) (*Definition, error) {
	switch {
	case r.Graph != nil:
		return r.Graph.def, nil
	case r.ID == "":
		return nil, errors.New("the graph to use is missing; give one")
	case from.Lookup == nil:
		return nil, errors.New("only a library can find a graph by its id; use Library.Define, or give the graph itself")
	}
	return from.Lookup(r.ID)
}

// Binding sets one key of a used graph to a constant, or makes it an alias for a key of
// the calling graph. An expression is evaluated once, when the node that uses the graph
// starts.
type Binding struct {
	Key   string     `ai:",label"`
	Value Value[any] `ai:",required"`
}

// scope is one definition within a compilation: the graph itself, or one use
// of another.
type scope struct {
	def        *Definition
	parent     *scope
	variables  map[unique.Handle[string]]*variable // nil if it adds none
	names      map[string]*node
	innerNames map[string]*node // in the top scope: the first of each label, and of each name in used graphs
}

// variable is where a key's value lives: in the cells of the node that used a
// graph, or on the agent's blackboard under key's name.
type variable struct {
	key        *params.Key // gives the type and the default
	local      bool
	value, set cell
}

func (s *scope) top() *scope {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

func (s *scope) offerName(name string, n *node) {
	if s.innerNames[name] == nil {
		s.innerNames[name] = n
	}
}

// lookup finds the innermost declaration of a name.
func (s *scope) lookup(id unique.Handle[string]) *variable {
	for ; s != nil; s = s.parent {
		if v := s.variables[id]; v != nil {
			return v
		}
	}
	return nil
}

func (s *scope) declare(id unique.Handle[string], v *variable) {
	if s.variables == nil {
		s.variables = map[unique.Handle[string]]*variable{}
	}
	s.variables[id] = v
}

// Include compiles another graph as a child of this node. A key that the graph declares
// is local to one run of this node, unless it is given a binding.
func (b *Builder) Include(ref Ref, with []Binding) Child {
	def, err := ref.Resolve(b.scope.def)
	if err != nil {
		b.Errorf(nil, "%v", err)
		return Child{&node{}}
	}
	chain := []string{def.ID}
	for s := b.scope; s != nil; s = s.parent {
		chain = append(chain, s.def.ID)
		if s.def == def {
			slices.Reverse(chain)
			b.Errorf(nil, "graphs use each other in a cycle (%s); remove one of the uses", strings.Join(chain, " → "))
			return Child{&node{}}
		}
	}
	inside := *b
	inside.scope = b.openScope(def, with)
	return inside.Child(def.Root)
}

func (b *Builder) openScope(def *Definition, with []Binding) *scope {
	s := &scope{def: def, parent: b.scope, names: map[string]*node{}}
	if s.parent == nil {
		s.innerNames = map[string]*node{}
	}
	declared := map[string]*params.Key{}
	var names []string
	for _, k := range def.Keys {
		if k == nil || k.info() == nil {
			b.Errorf(nil, "a key of %s is nil; make it with ai.NewKey", def.ID)
			continue
		}
		key := k.info()
		if declared[key.Name()] != nil {
			b.Errorf(nil, "%s declares the key $%s twice; remove one", def.ID, key.Name())
			continue
		}
		if b.checkKeyType(key, nil) {
			declared[key.Name()] = key
			names = append(names, key.Name())
		}
	}
	for i := range with {
		if key := declared[with[i].Key]; key != nil {
			b.bind(s, key, &with[i])
		} else if !b.comp.abandoned {
			b.Errorf(&with[i].Key, "%s binds $%s, which %s does not declare; %s", b.scope.def.ID, with[i].Key, def.ID,
				suggest.Remedy(with[i].Key, names, "declare it there"))
		}
	}
	for _, name := range names {
		switch key := declared[name]; {
		case s.variables[key.ID] != nil:
		case s.parent == nil:
			s.declare(key.ID, &variable{key: key})
		case key.Shared || key.Team || key.Type == sharedCooldownType: // a local cooldown would be lost at each start
			b.checkKey(key, nil)
		default:
			s.declare(key.ID, b.newLocal(key))
		}
	}
	return s
}

func (b *Builder) bind(s *scope, key *params.Key, binding *Binding) {
	caller, operand := b.scope.def.ID, binding.Value.operand
	switch {
	case s.variables[key.ID] != nil:
		b.Errorf(&binding.Key, "$%s of %s is bound twice; remove one", key.Name(), s.def.ID)
	case operand.Key != nil && operand.Key.Type != key.Type:
		b.Errorf(&binding.Value, "$%s of %s is %s, but is bound to $%s of %s, which is %s; give both one type",
			key.Name(), s.def.ID, params.TypeName(key.Type), operand.Key.Name(), caller, params.TypeName(operand.Key.Type))
	case operand.Key != nil:
		b.checkKey(operand.Key, &binding.Value)
		s.declare(key.ID, b.scope.lookup(operand.Key.ID))
	case operand.Expr != nil:
		if given := operand.Expr.Type(); given != key.Type && given != nil {
			b.Errorf(&binding.Value, "$%s of %s is %s, but %s binds it to an expression that gives %s",
				key.Name(), s.def.ID, params.TypeName(key.Type), caller, params.TypeName(given))
		}
		b.checkExpr(programOf(operand), &binding.Value)
		local := b.newLocal(key)
		b.arguments = append(b.arguments, argument{local, binding.Value})
		s.declare(key.ID, local)
	case operand.Constant != nil:
		bound := *key
		bound.Default = reflect.ValueOf(operand.Constant).Elem()
		if given := bound.Default.Type(); given != key.Type {
			b.Errorf(&binding.Value, "$%s of %s is %s, but %s binds it to %v, which is %s",
				key.Name(), s.def.ID, params.TypeName(key.Type), caller, bound.Default, params.TypeName(given))
		}
		s.declare(key.ID, b.newLocal(&bound))
	}
}

func (b *Builder) newLocal(key *params.Key) *variable {
	first := len(b.node.cells)
	v := &variable{key: key, local: true, value: b.newCell(key.Type, false), set: b.newCell(reflect.TypeFor[bool](), false)}
	for i := first; i < len(b.node.cells); i++ {
		b.node.cells[i].label = "$" + key.Name()
	}
	return v
}

// checkKey holds a key that a part mentions to the declaration in force. With
// none, the mention declares it on the agent's blackboard.
func (b *Builder) checkKey(key *params.Key, at any) {
	if key == nil {
		return
	}
	switch v := b.scope.lookup(key.ID); {
	case v == nil:
		b.checkKeyType(key, at)
		b.scope.top().declare(key.ID, &variable{key: key})
	case v.key.Type != key.Type:
		b.Errorf(at, "$%s is %s here but %s elsewhere in the graph; give it one type, or rename one",
			key.Name(), params.TypeName(key.Type), params.TypeName(v.key.Type))
	case key.Team && !v.key.Team && !v.local && v.key.ID == key.ID:
		b.Errorf(at, "$%s is the team's here but the agent's own elsewhere in the graph; make it the team's there too, or rename one", key.Name())
	}
}

func (b *Builder) checkKeyType(key *params.Key, at any) bool {
	b.comp.graph.sharesKeys = b.comp.graph.sharesKeys || key.Team
	err := plain.Check(key.Type)
	if err != nil {
		b.Errorf(at, "the key $%s %v", key.Name(), err)
	}
	return err == nil
}
