package inspector

import (
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
)

// row is one line of the outline: a node, or a note on the node above.
type row struct {
	index    int
	node     *inspect.Node
	depth    int
	note     string
	status   ai.Status // of a note
	foldable bool
	open     bool // some of what is below it shows
	whole    bool // all of it does
}

func (r *row) height() float64 {
	switch {
	case r.note != "":
		return 17
	case r.node.Curve != nil:
		return 46
	}
	return 21
}

// roomyRows is the most nodes for which the outline also opens what is not running.
const roomyRows = 16

// lister lists the rows that show. Unless the user has said otherwise, a node
// is open if it leads to what is running or selected.
type lister struct {
	*inspect.View
	unfolded map[string]bool
	selected int
	roomy    bool
	rows     []row
}

func (in *Inspector) listRows(view *inspect.View) {
	l := lister{View: view, unfolded: in.unfolded, selected: indexOf(view, in.selected), rows: in.rows[:0]}
	if in.revealing && l.selected >= 0 {
		for up := view.Outline[l.selected].Parent; up >= 0; up = view.Outline[up].Parent {
			if path := view.Outline[up].Path; !in.unfolded[path] {
				delete(in.unfolded, path)
			}
		}
	}
	count := 0
	for i := 0; i < len(view.Outline); i++ {
		// What runs inside a node comes and goes, and must not rearrange the rest.
		if n := &view.Outline[i]; n.Inline || n.Graph != "" && n.Parent >= 0 {
			i = n.End - 1
		} else {
			count++
		}
	}
	l.roomy = count <= roomyRows
	for root := range view.Outline.Children(-1) {
		l.list(root, 0)
	}
	in.rows = l.rows
}

func indexOf(view *inspect.View, path string) int {
	if path == "" {
		return -1
	}
	return view.Outline.Find(path)
}

func (l *lister) leadsToSelected(i int) bool { return l.selected > i && l.selected < l.Outline[i].End }

func (l *lister) list(i, depth int) {
	n, s := &l.Outline[i], &l.States[i]
	open, told := l.unfolded[n.Path]
	if !told {
		open = l.opensByItself(i)
	}
	at := len(l.rows)
	l.rows = append(l.rows, row{index: i, node: n, depth: depth, foldable: n.End > i+1 || len(s.Notes) > 0, whole: open})
	if !open {
		return
	}
	l.rows[at].whole = l.listNotes(i, depth+1, told)
	for child := range l.Outline.Children(i) {
		if told || l.worthARow(child) {
			l.list(child, depth+1)
		} else {
			l.rows[at].whole = false
		}
	}
	l.rows[at].open = len(l.rows) > at+1
}

func (l *lister) opensByItself(i int) bool {
	n, s := &l.Outline[i], &l.States[i]
	switch {
	case s.Live() || l.leadsToSelected(i):
		return true
	case n.Sort == inspect.Factor:
		// The user has opened the option, to see what its score is made of.
		return n.Inline || l.Outline[n.Parent].Sort == inspect.Factor
	case n.Sort == inspect.Group && n.End > i+1 && l.Outline[i+1].Sort == inspect.Group:
		return true
	}
	return l.roomy && n.Sort != inspect.Perception
}

// worthARow leaves out what a group's own line tells, and graphs that no longer run.
func (l *lister) worthARow(i int) bool {
	n, s := &l.Outline[i], &l.States[i]
	switch {
	case i == l.selected || l.leadsToSelected(i):
		return true
	case n.Inline:
		return s.Live() && (len(s.Facts)+len(s.Notes) > 0 || n.End > i+1)
	}
	return n.Graph == "" || s.Live()
}

const (
	fewNotes  = 3  // show until the user opens their node
	shortNote = 56 // bytes, within which a node's facts share a row
)

// listNotes reports whether it has listed them all.
func (l *lister) listNotes(i, depth int, all bool) bool {
	n, s := &l.Outline[i], &l.States[i]
	add := func(note string, status ai.Status) {
		if note != "" {
			l.rows = append(l.rows, row{index: i, node: n, depth: depth, note: note, status: status})
		}
	}
	if n.Sort == inspect.Group {
		return true
	}
	if facts := joinFacts(s.Facts); len(facts) <= shortNote {
		// A locked cooldown gives the same words as a fact and as its reason for failing.
		if len(s.Notes) == 0 || s.Notes[0].String() != facts {
			add(facts, ai.None)
		}
	} else {
		for _, fact := range s.Facts {
			add(fact.String(), ai.None)
		}
	}
	// A choice among options shows in their bars.
	if s.Decision != "" && (n.End == i+1 || l.Outline[i+1].Sort != inspect.Group) {
		add("last: "+s.Decision, ai.None)
	}
	for k, note := range s.Notes {
		if left := len(s.Notes) - k; !all && k >= fewNotes && left > 1 {
			add("and "+strconv.Itoa(left)+" more", ai.None)
			return false
		}
		add(note.String(), note.Status)
	}
	return true
}

func joinFacts(facts []inspect.Fact) string {
	texts := make([]string, len(facts))
	for i, fact := range facts {
		texts[i] = fact.String()
	}
	return strings.Join(texts, " · ")
}

// actor returns the node that stands for a group: its behaviour, or else its condition.
func actor(view *inspect.View, i int) int {
	if view.Outline[i].Sort != inspect.Group {
		return i
	}
	if child := childOf(view, i, inspect.Behaviour); child >= 0 && view.Outline[i].Link == nil {
		return child
	}
	return max(i, childOf(view, i, inspect.Perception))
}

// breakTarget returns the node that a row's breakpoint is on. A rule or an option shares that of its behaviour.
func breakTarget(view *inspect.View, i int) int {
	if acting := actor(view, i); view.Outline[acting].Sort == inspect.Behaviour {
		return acting
	}
	if start, _ := view.Outline.Breaks(i); start != "" {
		return i
	}
	return actor(view, i)
}

// childOf returns the first child of a sort, or -1.
func childOf(view *inspect.View, i int, sort inspect.Sort) int {
	for child := range view.Outline.Children(i) {
		if view.Outline[child].Sort == sort {
			return child
		}
	}
	return -1
}
