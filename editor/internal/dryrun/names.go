package dryrun

import (
	"path"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai/inspect"
)

// Filter says which nodes a name may mean.
type Filter func(i int) bool

func (c *Cast) indexNames() {
	c.byName, c.byWord = map[string][]int{}, map[string][]int{}
	for i := range c.Outline {
		if c.Outline[i].Sort == inspect.Group {
			continue
		}
		if label := c.parts[i].label; label != "" {
			c.byName[label] = append(c.byName[label], i)
		}
		for _, word := range c.wordsFor(i) {
			if list := c.byWord[word]; len(list) == 0 || list[len(list)-1] != i {
				c.byWord[word] = append(list, i)
			}
		}
	}
}

// wordsFor returns what a node is called apart from its name, from the broadest to the narrowest.
func (c *Cast) wordsFor(i int) []string {
	n := &c.Outline[i]
	if c.parts[i].label != "" {
		return []string{n.Kind}
	}
	return []string{n.Kind, n.Title, n.Expression, path.Base(n.Path)}
}

// Find returns the nodes that a name means, among those that pass a filter. A name is
// a whole path, or one that the file gave, or a kind with or without its settings.
// In "a/b", b must lie somewhere below a.
func (c *Cast) Find(name string, filter Filter) []int {
	if i, ok := c.byPath[name]; ok && filter(i) {
		return []int{i}
	}
	if found := c.findWord(name, filter); len(found) > 0 {
		return found
	}
	words := strings.Split(name, "/")
	above, last := words[:len(words)-1], words[len(words)-1]
	return c.findWord(last, func(i int) bool { return filter(i) && liesBelow(c.Outline[i].Path, above) })
}

func (c *Cast) findWord(word string, filter Filter) (found []int) {
	for _, index := range []map[string][]int{c.byName, c.byWord} {
		for _, i := range index[word] {
			if filter(i) {
				found = append(found, i)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

// liesBelow reports whether a node's path passes through some segments, in their order.
func liesBelow(nodePath string, above []string) bool {
	segments := strings.Split(nodePath, "/")
	for _, segment := range segments[:len(segments)-1] {
		if len(above) > 0 && (segment == above[0] || strings.HasPrefix(segment, above[0]+"#")) {
			above = above[1:]
		}
	}
	return len(above) == 0
}

// Suggestions returns the names to offer in place of one that means nothing: the
// plain names and kinds of the nodes that pass a filter or, for a longer name, their longer names too.
func (c *Cast) Suggestions(name string, filter Filter) (names []string) {
	for i := range c.Outline {
		if c.Outline[i].Sort == inspect.Group || !filter(i) {
			continue
		}
		switch label := c.parts[i].label; {
		case strings.ContainsAny(name, "/ ("):
			names = append(names, c.namesFor(i)...)
		case label != "":
			names = append(names, label)
		default:
			names = append(names, c.Outline[i].Kind)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// namesFor returns names that may mean a node, the most readable first. The last is its path.
func (c *Cast) namesFor(i int) []string {
	n := &c.Outline[i]
	names := []string{n.Kind, n.Title}
	if label := c.parts[i].label; label != "" {
		names = []string{label}
	}
	for up := n.Parent; up >= 0; up = c.Outline[up].Parent {
		if label := c.parts[up].label; label != "" {
			names = append(names, label+"/"+names[0])
		}
	}
	return append(names, n.Expression, n.Path)
}

// NameOf returns the most readable name for a node that means only nodes which fit, and what it means.
func (c *Cast) NameOf(i int, filter, fits Filter) (string, []int) {
	for _, name := range c.namesFor(i) {
		found := c.Find(name, filter)
		if slices.Contains(found, i) && !slices.ContainsFunc(found, func(j int) bool { return !fits(j) }) {
			return name, found
		}
	}
	return c.Outline[i].Path, []int{i}
}

// IsLeaf passes the stand-ins that can be asked.
func (c *Cast) IsLeaf(i int) bool { return c.parts[i].standIn != nil && c.parts[i].hider < 0 }

// CanRun passes the nodes that start and stop.
func (c *Cast) CanRun(i int) bool {
	return c.Outline[i].Sort == inspect.Behaviour && c.parts[i].hider < 0
}

// IsState passes the states of machines.
func (c *Cast) IsState(i int) bool {
	return c.CanRun(i) && c.Outline[i].Kind == "state" && c.parts[i].standIn == nil
}
