// Package kinds describes, for palettes and forms, all that a file can hold:
// the library's kinds, the game's leaves, and the file's own outline. It reads
// the same descriptions as a catalog does.
package kinds

import (
	"bytes"
	"encoding/json"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

// The roles that a [Kind] can have.
const (
	Node       = "node"
	Perception = "perception"
	Factor     = "factor"
	Targets    = "targets"
	Points     = "points"
	Group      = "group" // a mapping with no kind of its own: a rule, a state, the file
)

// Kind is a kind, a leaf or a sort of group.
type Kind struct {
	Name    string   `json:"name"`
	Role    string   `json:"role"`
	Summary string   `json:"summary,omitempty"`
	Params  []*Param `json:"parameters,omitempty"`

	Family  string `json:"family,omitempty"`  // the package of a built-in kind
	Trusted bool   `json:"trusted,omitempty"` // nothing is known of its parameters
	Arrow   bool   `json:"arrow,omitempty"`   // it is a transition
	Short   string `json:"-"`                 // the parameter that a single value in place of the group gives
}

// Param is a setting, or a place for other parts.
type Param struct {
	Name    string      `json:"name"`
	Type    string      `json:"type"`
	Key     string      `json:"key,omitempty"` // the type of a key that is given for it
	Flags   []string    `json:"flags,omitempty"`
	Default string      `json:"default,omitempty"`
	Min     json.Number `json:"min,omitempty"`
	Max     json.Number `json:"max,omitempty"`
	Choices []string    `json:"choices,omitempty"`
	Like    string      `json:"like,omitempty"` // the parameter whose key gives this one its type
	Unit    string      `json:"unit,omitempty"`
	Doc     string      `json:"doc,omitempty"`
	Fields  []*Param    `json:"fields,omitempty"`

	Holds    string   `json:"holds,omitempty"` // the role of what stands in it; "" for a setting
	Many     bool     `json:"many,omitempty"`
	Labelled bool     `json:"labelled,omitempty"` // its groups stand in a mapping, by name
	Noun     string   `json:"noun,omitempty"`     // the name of Item
	Takes    []string `json:"takes,omitempty"`    // the roles that can be put in it, or in a new Item there
	Item     *Kind    `json:"-"`
}

// Is reports whether the parameter has a flag, such as "main" or "required".
func (p *Param) Is(flag string) bool { return slices.Contains(p.Flags, flag) }

// Param returns the parameter with a name, or nil.
func (k *Kind) Param(name string) *Param {
	return k.First(func(p *Param) bool { return p.Name == name })
}

// Main returns the parameter that the kind's own key holds, or nil.
func (k *Kind) Main() *Param { return k.First(func(p *Param) bool { return p.Is("main") }) }

// First returns the first parameter that matches, or nil.
func (k *Kind) First(match func(*Param) bool) *Param {
	if i := slices.IndexFunc(k.Params, match); i >= 0 {
		return k.Params[i]
	}
	return nil
}

// Transitions returns the parameter that holds the kind's transitions, or nil.
func (k *Kind) Transitions() *Param {
	return k.First(func(p *Param) bool { return p.Item != nil && p.Item.Arrow })
}

// Accepts reports whether a part of one role can stand in a place for another.
func Accepts(place, role string) bool { return place == role || place == Node && role == Perception }

// Set is all that a file can hold.
type Set struct {
	All    []*Kind  // the game's leaves, then the built-in kinds
	File   *Kind    // the top of a file
	Graphs []string // the ids of the game's graphs from Go
}

type catalog struct {
	Leaves []*Kind
	Types  []string
	Graphs []struct{ ID string }
}

// Of describes built-in kinds and, unless it is nil, what a game's catalog lists.
func Of(builtIn []ai.Part, gameCatalog []byte) (*Set, error) {
	// A catalog leaves built-in kinds out, so they are listed as if they were a game's.
	lister := library.New()
	lister.Register(builtIn...)
	var listing bytes.Buffer
	if err := lister.WriteCatalog(&listing); err != nil {
		return nil, err
	}
	var stock, game catalog
	if err := json.Unmarshal(listing.Bytes(), &stock); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(gameCatalog, &game); err != nil && gameCatalog != nil {
		return nil, err
	}
	s := &Set{All: game.Leaves}
	for _, k := range game.Leaves {
		arrange(k, nil, nil, k.Role == declaration)
	}
	for _, part := range builtIn {
		i := slices.IndexFunc(stock.Leaves, func(k *Kind) bool { return k.Name == part.Kind().Name && k.Family == "" })
		fields, owner := params.Of(part)
		k := stock.Leaves[i]
		k.Family = path.Base(owner.Type().PkgPath())
		arrange(k, fields, nil, k.Role == declaration)
		s.All = append(s.All, k)
	}
	for _, graph := range game.Graphs {
		s.Graphs = append(s.Graphs, graph.ID)
	}
	s.describeFile(slices.Concat(stock.Types, game.Types))
	return s, nil
}

const declaration = "declaration"

// arrange works out which of a kind's parameters hold parts. The Go fields, if
// known, name its groups. outer is the parameter that holds the kind, if it is a group.
func arrange(k *Kind, fields []params.Field, outer *Param, declared bool) {
	k.Params = slices.DeleteFunc(k.Params, func(p *Param) bool { return p.Is("label") || p.Type == "none" })
	for _, p := range k.Params {
		elem, many := strings.CutPrefix(p.Type, "list of ")
		switch {
		case elem == Node, elem == Perception, elem == Factor, elem == Targets, elem == Points:
			p.Holds, p.Many = elem, many
		case elem == "graph" && declared:
			p.Holds = Node
		case elem == "unchecked" && outer != nil: // the list that the group is in, inside itself
			p.Holds, p.Many, p.Item = Group, outer.Many, k
		case elem == "mapping":
			noun, inner := nounOf(params.Find(fields, p.Name))
			item := &Kind{Name: noun, Role: Group, Summary: p.Doc, Params: slices.Clone(p.Fields)}
			p.Many, p.Labelled = many, many && item.First(func(p *Param) bool { return p.Is("label") }) != nil
			if arrange(item, inner, p, declared); item.First(func(p *Param) bool { return p.Holds != "" }) != nil {
				p.Holds, p.Item = Group, item
				item.Arrow = many && !p.Labelled && item.Param("to") != nil && item.Param("when") != nil
			}
		}
		p.Fields = nil
	}
	for _, p := range k.Params {
		p.settle()
	}
}

// settle fills in what follows from Holds and Item.
func (p *Param) settle() {
	places := []*Param{p}
	if p.Item != nil {
		p.Noun, places = p.Item.Name, p.Item.Params
	}
	for _, role := range []string{Node, Perception, Factor, Targets, Points} {
		if slices.ContainsFunc(places, func(place *Param) bool { return Accepts(place.Holds, role) }) {
			p.Takes = append(p.Takes, role)
		}
	}
}

// nounOf calls the items of a []fsm.StateDef "state", and returns their fields.
func nounOf(field *params.Field) (string, []params.Field) {
	if field == nil {
		return "item", nil
	}
	t := field.Type
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return strings.ToLower(strings.TrimSuffix(t.Name(), "Def")), params.OfStruct(t)
}

// Find returns what a name can mean in a place, as the loader sees it.
func (s *Set) Find(name, tag, place string) (found []*Kind) {
	for _, k := range s.All {
		isLeaf := k.Family == ""
		switch {
		case k.Name != name || !Accepts(place, k.Role):
		case isLeaf && tag != document.TagKind, !isLeaf && tag != document.TagLeaf && found == nil:
			found = append(found, k)
		}
	}
	return found
}
