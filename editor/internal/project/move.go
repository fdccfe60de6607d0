package project

import (
	"fmt"
	"html"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/editor/internal/tree"
	"github.com/ebimiso/ebimiso/internal/document"
)

// Move returns the files that change when one gets another path: itself, at the new path, and those that refer to it.
func (p *Project) Move(from, to string) (changed map[string][]byte, err error) {
	data, ok := p.files[from]
	_, taken := p.files[to]
	isJSON := func(file string) bool { return strings.EqualFold(path.Ext(file), ".json") }
	switch {
	case !ok:
		return nil, fmt.Errorf("the folder has no %s", from)
	case taken:
		return nil, fmt.Errorf("%s is there already; use another name", to)
	case document.FormatOf(from) != document.FormatOf(to) || isJSON(from) != isJSON(to):
		return nil, fmt.Errorf("%s would be read in another format; end its name in %s", to, path.Ext(from))
	}
	oldID, newID := p.IDs(from, to)
	if _, _, taken := p.Find(to, newID); taken && newID != oldID {
		return nil, fmt.Errorf("a graph has the id %q already; use another name", newID)
	}
	if changed, err = p.redirect(oldID, newID, from, to); err != nil {
		return nil, err
	}
	if own, ok := changed[from]; ok {
		data = own
	}
	changed[from], changed[to] = nil, append([]byte{}, data...) // even an empty file is not nil
	err = p.CheckNoWorse(changed)
	delete(changed, from)
	return changed, err
}

// IDs returns a file's id, and the one that it would have at another path.
func (p *Project) IDs(from, to string) (oldID, newID string) {
	return p.ID(from), p.with(map[string][]byte{from: nil, to: p.files[from]}).ID(to)
}

// FollowID adds to some edited files those that must change because one of them now has another id.
func (p *Project) FollowID(file string, edited map[string][]byte) error {
	next := p.with(edited)
	oldID, newID := p.ID(file), next.ID(file)
	if _, _, taken := p.Find(file, newID); taken && newID != oldID {
		return fmt.Errorf("a graph has the id %q already; use another", newID)
	}
	following, err := next.redirect(oldID, newID, "", "")
	maps.Copy(edited, following)
	return err
}

// redirect makes what refers to a graph follow its id, and its file from one path to another.
func (p *Project) redirect(oldID, newID, from, to string) (map[string][]byte, error) {
	rename := func(id string) string {
		if rest, ok := strings.CutPrefix(id, oldID); ok && oldID != "" && newID != "" && (rest == "" || rest[0] == '/') { // an object's offers have ids below its own
			return newID + rest
		}
		return id
	}
	next := p.with(nil)
	for _, file := range p.Mentioning(oldID) {
		t, err := tree.Read(next, file, tree.Marks{})
		if err != nil {
			continue // its YAML is broken, which the loader reports
		}
		if err := t.Redirect(rename); err != nil {
			return nil, fmt.Errorf("%s cannot follow: %w", file, err)
		}
	}
	changed := next.Edited()
	for file, data := range p.files {
		text := p.replaceInnerMachines(file, func(ref string) string {
			if strings.EqualFold(path.Ext(ref), ".xml") || strings.ContainsAny(ref, `/\`) {
				return p.repath(file, ref, from, to)
			}
			return rename(ref)
		})
		if text != p.Text(file) {
			changed[file] = splice.Rewrite(data, text)
		}
	}
	return changed, nil
}

var innerMachine = regexp.MustCompile(`(?i)(<S_Fsm>\s*)([^<]*?)(\s*</S_Fsm>)`)

// replaceInnerMachines returns a file's text with each reference of a GAIA state to an inner machine replaced.
func (p *Project) replaceInnerMachines(file string, replace func(ref string) string) string {
	if document.FormatOf(file) != document.GAIA {
		return p.Text(file)
	}
	return innerMachine.ReplaceAllStringFunc(p.Text(file), func(element string) string {
		parts := innerMachine.FindStringSubmatch(element)
		if ref := html.UnescapeString(parts[2]); replace(ref) != ref {
			return parts[1] + html.EscapeString(replace(ref)) + parts[3]
		}
		return element
	})
}

// repath returns a path that a GAIA file gives, as it must be once a file has moved from one place to another.
func (p *Project) repath(file, ref, from, to string) string {
	given := strings.ReplaceAll(ref, `\`, "/")
	target := path.Join(path.Dir(file), given)
	if _, isRelative := p.files[target]; !isRelative { // it starts at the Unity project, which may be above the folder or in it
		rooted := path.Join("/", given)
		if from == "" || !strings.HasSuffix(rooted, "/"+from) && !strings.HasSuffix("/"+from, rooted) {
			return ref
		}
		target = from
	}
	switch {
	case target != from && file != from:
		return ref
	case target == from && path.Dir(from) == path.Dir(to):
		return strings.TrimSuffix(ref, path.Base(from)) + path.Base(to)
	case target == from:
		target = to
	}
	if file == from {
		file = to
	}
	relative, _ := filepath.Rel(path.Dir(file), target) // both are inside the folder
	return filepath.ToSlash(relative)
}

// Users returns the other files that would no longer load without one, sorted.
func (p *Project) Users(file string) []string {
	errorCounts := func(p *Project) map[string]int {
		counts := map[string]int{}
		for _, problem := range p.Report().Problems {
			if !problem.Warning {
				counts[problem.Place.File]++
			}
		}
		return counts
	}
	before, after := errorCounts(p), errorCounts(p.with(map[string][]byte{file: nil}))
	maps.DeleteFunc(after, func(other string, count int) bool { return count <= before[other] })
	return slices.Sorted(maps.Keys(after))
}
