// Package native turns documents into definitions and back, by reading the
// descriptions of the parts in a catalog. It knows no kind by name.
package native

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

// role is the sort of place that a part can stand in.
type role uint8

const (
	asNode role = iota
	asPerception
	asFactor
	asTargets
	asPoints
	asDeclaration // at the top of a file, in place of root
)

var roleNames = [...]string{"node", "perception", "factor", "list of targets", "source of points", "declaration"}

func roleOf(part ai.Part) role {
	switch part.(type) {
	case ai.Perception:
		return asPerception
	case ai.Node:
		return asNode
	case ai.Factor:
		return asFactor
	case ai.Targets:
		return asTargets
	case ai.Points:
		return asPoints
	}
	return asDeclaration
}

func roleOfType(t reflect.Type) (role, bool) {
	i := slices.Index([]reflect.Type{reflect.TypeFor[ai.Node](), reflect.TypeFor[ai.Perception](), reflect.TypeFor[ai.Factor](), reflect.TypeFor[ai.Targets](), reflect.TypeFor[ai.Points]()}, t)
	return role(max(i, 0)), i >= 0
}

// accepts reports whether a part of role other can stand in r's place.
func (r role) accepts(other role) bool { return r == other || r == asNode && other == asPerception }

// prototype is a registered part. Its parameters are the defaults.
type prototype struct {
	part    ai.Part
	name    string
	role    role
	fields  []params.Field
	main    *params.Field
	builtIn bool
}

// StandIns supply the leaves of a game that is not there.
type StandIns interface {
	Action(name string) ai.Node
	Perception(name string) ai.Perception
	Factor(name string) ai.Factor
}

// Catalog is what files can name.
type Catalog struct {
	StandIns   StandIns // nil unless unknown leaves are taken on trust
	parts      map[string][]*prototype
	types      map[string]reflect.Type
	stockTypes map[string]reflect.Type
	hasListing bool // a catalog file has been read

	// What files said of the game's own types, for the writer.
	trustedTypes  map[*params.Key]string
	trustedValues map[gameValue]*yaml.Node
}

// NewCatalog returns a catalog of built-in kinds.
func NewCatalog(kinds []ai.Part) *Catalog {
	c := &Catalog{parts: map[string][]*prototype{}, types: map[string]reflect.Type{}, trustedTypes: map[*params.Key]string{}, trustedValues: map[gameValue]*yaml.Node{}}
	for _, example := range []any{false, 0, 0.0, "", time.Second, ai.Entity(0), ai.Vec2{}, ai.SharedCooldown{}} {
		c.AddType(reflect.TypeOf(example))
	}
	for _, kind := range kinds {
		c.add(kind, true)
	}
	c.stockTypes = maps.Clone(c.types)
	return c
}

// Clone returns a copy that later additions to c leave as it is.
func (c *Catalog) Clone() *Catalog {
	clone := *c
	clone.parts, clone.types = maps.Clone(c.parts), maps.Clone(c.types)
	return &clone
}

// Register adds a game's part. It panics for one that files could not tell from another.
func (c *Catalog) Register(part ai.Part) { c.add(part, false) }

func (c *Catalog) add(part ai.Part, builtIn bool) {
	if part == nil {
		panic("library: a nil part was registered")
	}
	p := &prototype{part: part, name: part.Kind().Name, role: roleOf(part), builtIn: builtIn}
	if !isLeafName(p.name) {
		panic(fmt.Sprintf("library: a %T was registered under the name %q; give it another", part, p.name))
	}
	p.fields, _ = params.Of(part)
	p.main = params.Main(p.fields)
	others := c.parts[p.name]
	if _, ok := part.(listedPart); ok { // its types are not the game's, so they neither clash nor have names
		c.parts[p.name] = append(others, p)
		return
	}
	for _, other := range others {
		if other.builtIn == builtIn && other.role == p.role && slices.EqualFunc(other.fields, p.fields, sameType) {
			panic(fmt.Sprintf("library: the %s %s is registered twice with the same parameters", roleNames[p.role], p.name))
		}
	}
	c.parts[p.name] = append(others, p)
	for _, field := range p.fields {
		for _, elemOf := range []func(reflect.Type) (reflect.Type, bool){params.KeyElem, params.ValueElem} {
			if t, ok := elemOf(field.Type); ok && t.Kind() != reflect.Interface {
				c.AddType(t)
			}
		}
	}
}

func isLeafName(name string) bool { return name != "" && name != "name" && name[0] != '$' }

func sameType(a, b params.Field) bool { return a.Type == b.Type }

// AddType lets files declare keys of a type.
func (c *Catalog) AddType(t reflect.Type) { c.types[params.TypeName(t)] = t }

func (c *Catalog) typeName(key *params.Key) string {
	return cmp.Or(c.trustedTypes[key], params.TypeName(key.Type))
}

func (c *Catalog) keyType(name string) (reflect.Type, bool) {
	elem, isList := strings.CutPrefix(name, "list of ")
	t, ok := c.types[elem]
	if !ok {
		t, ok = c.types[strings.ToLower(elem)]
	}
	if ok && isList {
		t = reflect.SliceOf(t)
	}
	return t, ok
}

// find returns what a name can mean in a place: the game's parts, or else the
// built-in one. A tag narrows that to one of the two.
func (c *Catalog) find(name, tag string, place role) []*prototype {
	var game, builtIn []*prototype
	for _, p := range c.parts[name] {
		switch {
		case !place.accepts(p.role):
		case p.builtIn:
			builtIn = append(builtIn, p)
		default:
			game = append(game, p)
		}
	}
	if tag == document.TagLeaf || len(game) > 0 && tag != document.TagKind {
		return game
	}
	return builtIn
}

// names lists what can stand in a place.
func (c *Catalog) names(place role, keep func(*prototype) bool) []string {
	var names []string
	for name, parts := range c.parts {
		if slices.ContainsFunc(parts, func(p *prototype) bool { return place.accepts(p.role) && keep(p) }) {
			names = append(names, name)
		}
	}
	return names
}

// HasLeaf reports whether the game registered a node with that name.
func (c *Catalog) HasLeaf(name string) bool { return len(c.find(name, document.TagLeaf, asNode)) > 0 }

// HasPerception reports whether the name means a perception of the game's.
func (c *Catalog) HasPerception(name string) bool {
	return c.StandIns != nil || len(c.find(name, document.TagLeaf, asPerception)) > 0
}

// Shadowed returns the built-in kinds that a game's part hides, sorted.
func (c *Catalog) Shadowed() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.parts)), func(name string) bool {
		parts := c.parts[name]
		return !parts[0].builtIn || !slices.ContainsFunc(parts, func(p *prototype) bool {
			return !p.builtIn && (p.role.accepts(parts[0].role) || parts[0].role.accepts(p.role))
		})
	})
}
