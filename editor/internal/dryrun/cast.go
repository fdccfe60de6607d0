// Package dryrun runs one agent with no game. Stand-ins take the place of the game's
// leaves, and of the stock kinds that need a world. The editor's dry runs and the
// test files both use it, so that a run which is saved as a test repeats.
package dryrun

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/internal/params"
)

// Build loads a graph with the stand-ins that it is given.
type Build func(library.StandIns) (*ai.Graph, error)

// Cast is a graph with its stand-ins, and all that a user can name in it.
// Its methods refer to nodes by their index in Outline.
type Cast struct {
	Graph   *ai.Graph
	Outline inspect.Outline
	Leaves  []int         // the stand-ins
	Keys    []ai.Key[any] // those on the agent's own blackboard

	// Events has the events that the graph mentions, each with the type of
	// the key that takes its payload, or nil.
	Events map[string]reflect.Type

	parts  []part
	byPath map[string]int
	byName map[string][]int // the names that the file gave
	byWord map[string][]int // kinds, titles and expressions
}

// part is what a cast knows of a node beyond its outline.
type part struct {
	standIn *standIn
	name    string // given with the option name
	label   string // that name, or a state's
	hider   int    // the stand-in above it, or -1
}

// NewCast builds a graph whose stand-ins are all unanswered.
func NewCast(build Build) (*Cast, error) {
	leaves := standIns{}
	graph, err := build(leaves)
	if err != nil {
		return nil, err
	}
	c := &Cast{Graph: graph, Outline: inspect.Describe(graph), Events: map[string]reflect.Type{}, byPath: map[string]int{}}
	c.parts = make([]part, len(c.Outline))
	for i, n := range c.Outline {
		c.byPath[n.Path], c.parts[i].hider = i, -1
	}
	for _, key := range graph.Definition().Keys {
		c.Keys = append(c.Keys, key.Any())
	}
	c.visit(graph.Root(), leaves, -1)
	c.addSharedKeys()
	c.indexNames()
	for i := range c.Outline {
		c.noteEvent(c.Outline[i].Settings)
	}
	return c, nil
}

// visit notes an element and all below it.
func (c *Cast) visit(e ai.Element, leaves standIns, hider int) {
	if i, ok := c.byPath[e.Path()]; ok {
		c.parts[i] = part{leaves.of(e), e.Name(), cmp.Or(e.Name(), e.Part().Kind().Label), hider}
		if c.parts[i].standIn != nil {
			c.Leaves, hider = append(c.Leaves, i), i
		}
	}
	for child := range e.Children() {
		c.visit(child, leaves, hider)
	}
}

// addSharedKeys adds the keys that are on the agent's blackboard only because a used graph shares them.
func (c *Cast) addSharedKeys() {
	missing := map[string]bool{}
	for _, key := range ai.NewRuntime(ai.Options{}).NewInstance(c.Graph).Keys() {
		missing[key.Name] = true
	}
	for _, key := range c.Keys {
		delete(missing, key.Name())
	}
	var search func(e ai.Element, def *ai.Definition)
	search = func(e ai.Element, def *ai.Definition) {
		if used := usedBy(e, def); used != nil {
			def = used
			for _, key := range used.Keys {
				if declared := params.KeyOf(key); missing[key.Name()] && (declared.Shared || declared.Team) {
					delete(missing, key.Name())
					c.Keys = append(c.Keys, key.Any())
				}
			}
		}
		for child := range e.Children() {
			if len(missing) > 0 {
				search(child, def)
			}
		}
	}
	search(c.Graph.Root(), c.Graph.Definition())
}

// usedBy returns the graph that an element of def uses, or nil.
func usedBy(e ai.Element, def *ai.Definition) *ai.Definition {
	fields, owner := params.Of(e.Part())
	for i := range fields {
		if ref, ok := reflect.TypeAssert[ai.Ref](fields[i].In(owner)); ok {
			used, _ := ref.Resolve(def) // the graph has compiled
			return used
		}
	}
	return nil
}

// noteEvent looks among a node's settings for an event, and for the key that takes its payload.
func (c *Cast) noteEvent(settings []inspect.Setting) {
	at := slices.IndexFunc(settings, func(s inspect.Setting) bool { return s.Name == "event" || s.Name == "the event" })
	if at < 0 {
		return
	}
	payload := c.Events[settings[at].Value]
	for _, s := range settings {
		if s.Name != "into" || payload != nil {
			continue
		}
		if key, ok := c.Key(s.Value); ok {
			payload = key.Type()
		}
	}
	c.Events[settings[at].Value] = payload
}

// Key returns the key with a name, which may have its dollar sign.
func (c *Cast) Key(name string) (ai.Key[any], bool) {
	name = strings.TrimPrefix(name, "$")
	i := slices.IndexFunc(c.Keys, func(key ai.Key[any]) bool { return key.Name() == name })
	if i < 0 {
		return ai.Key[any]{}, false
	}
	return c.Keys[i], true
}

// Hider returns the stand-in that a node lies inside, and so never runs it, or -1.
func (c *Cast) Hider(i int) int { return c.parts[i].hider }
