package server

import (
	"bytes"
	"context"
	"fmt"

	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/project"
	"github.com/ebimiso/ebimiso/editor/internal/scene"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/editor/internal/tree"
	"github.com/ebimiso/ebimiso/internal/document"
)

type viewRequest struct {
	desk
	Marks tree.Marks `json:"marks"`
	Edit  *tree.Edit `json:"edit"`
	Text  *string    `json:"text"` // to put in the place of the file's
}

type viewResponse struct {
	Changes map[string]change `json:"changes"`
	tree.Outcome
	Files map[string]*draft `json:"files"` // those that are drawn, as the disk has them; nil for one that the request gave

	Native   bool              `json:"native"`
	Text     string            `json:"text"`
	Scene    *scene.Scene      `json:"scene"` // nil if the file cannot be read as nodes
	Why      string            `json:"why"`   // it cannot
	Kinds    []*kinds.Kind     `json:"kinds"`
	Palette  []paletteItem     `json:"palette"`
	Trusting bool              `json:"trusting"`
	Problems []problem         `json:"problems"`
	Graphs   map[string]string `json:"graphs"` // the file of each id; "" for a graph from Go

	Advice      []tree.Advice                `json:"advice,omitempty"`
	CallersKeys map[string]map[string]string `json:"callersKeys,omitempty"`
	Guess       string                       `json:"guess,omitempty"` // what was assumed in reading the file
}

// change is a file before and after an edit.
type change struct {
	Before draft  `json:"before"`
	After  []byte `json:"after"`
	Text   string `json:"text"` // what After reads as
}

type paletteItem struct {
	Name    string   `json:"name"`
	Role    string   `json:"role"`
	Family  string   `json:"family,omitempty"`
	Summary string   `json:"summary,omitempty"`
	Takes   []string `json:"takes,omitempty"` // the roles that it can hold
}

type problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
	Warning bool   `json:"warning,omitempty"`
	Node    string `json:"node,omitempty"`
}

// view makes an edit, if there is one, and draws the file.
func (s *Server) view(_ context.Context, r viewRequest) (*viewResponse, error) {
	s.working.Lock()
	defer s.working.Unlock()
	o, err := s.open(r.desk)
	if err != nil {
		return nil, err
	}
	if why := o.skipped[r.File]; why != nil {
		return nil, fmt.Errorf("%s cannot be opened: %w", r.File, why)
	}
	v := &viewResponse{Changes: map[string]change{}, Outcome: tree.Outcome{Marks: r.Marks}, Files: map[string]*draft{}, Native: document.FormatOf(r.File) == document.Native}
	if err := v.edit(o, r); err != nil {
		return nil, err
	}
	v.draw(o)
	return v, nil
}

func (v *viewResponse) edit(o *opened, r viewRequest) error {
	edited := map[string][]byte{}
	switch {
	case r.Text != nil && v.Native:
		edited[r.File] = splice.Rewrite(o.files[r.File], *r.Text)
	case r.Edit != nil:
		var err error
		if edited, err = v.apply(o, *r.Edit); err != nil {
			return err
		}
	}
	for name, data := range edited {
		before, drafted := o.Drafts[name]
		if !drafted {
			before = o.onDisk(name)
		}
		if !bytes.Equal(o.files[name], data) {
			v.Changes[name], o.files[name] = change{before, data, project.Text(data)}, data
		}
	}
	o.Project = o.projectOf(o.Language, o.files)
	return nil
}

// apply makes an edit of nodes, and returns the files that it changes.
func (v *viewResponse) apply(o *opened, edit tree.Edit) (edited map[string][]byte, err error) {
	t, err := tree.Read(o, o.File, v.Marks)
	if err == nil && edit.Op == "extract" {
		err = o.checkFree(edit.Name)
	}
	if err == nil {
		v.Outcome, err = t.Apply(edit)
	}
	if err != nil {
		return nil, err
	}
	_, setsID := edit.Values["id"]
	switch edited = o.Edited(); {
	case edit.Op == "extract":
		err = o.CheckNoWorse(edited)
	case edit.Op == "set" && edit.Node == "/" && setsID:
		err = o.FollowID(o.File, edited)
	}
	return edited, err
}

func (v *viewResponse) draw(o *opened) {
	report := o.Report()
	blamed := make([]string, len(report.Problems))
	drawn := []string{o.File}
	v.Text, v.Guess = o.Text(o.File), o.Guess(o.File)
	if t, err := tree.Read(o, o.File, v.Marks); err != nil {
		v.Why = err.Error()
	} else {
		blamed = t.Blame(report.Problems)
		if drawn = t.Files(); v.Native {
			v.Advice, v.CallersKeys = t.Advise(), t.CallersKeys()
		}
		v.Scene, v.Kinds = t.Draw()
	}
	for _, name := range drawn {
		if _, drafted := o.Drafts[name]; drafted {
			v.Files[name] = nil
		} else if data, ok := o.disk[name]; ok {
			v.Files[name] = new(snapshotOf(data))
		}
	}
	v.Problems, v.Graphs, v.Trusting = []problem{}, map[string]string{}, o.Trusting()
	for i, p := range report.Problems {
		v.Problems = append(v.Problems, problem{p.Place.File, p.Place.Line, p.Place.Col, p.Message, p.Warning, blamed[i]})
	}
	for _, id := range o.Kinds().Graphs {
		v.Graphs[id] = ""
	}
	for _, f := range report.Files {
		if f.ID != "" {
			v.Graphs[f.ID] = f.Path
		}
	}
	for _, k := range o.Palette() {
		item := paletteItem{Name: k.Name, Role: k.Role, Family: k.Family, Summary: k.Summary}
		for _, p := range k.Params {
			item.Takes = append(item.Takes, p.Takes...)
		}
		v.Palette = append(v.Palette, item)
	}
}

type copyRequest struct {
	desk
	Marks tree.Marks `json:"marks"`
	Node  string     `json:"node"`
	More  []string   `json:"more"` // nodes to copy with it
	Cut   bool       `json:"cut"`  // they are about to be removed
}

func (s *Server) copy(_ context.Context, r copyRequest) (*tree.Clip, error) {
	s.working.Lock()
	defer s.working.Unlock()
	o, err := s.open(r.desk)
	if err != nil {
		return nil, err
	}
	t, err := tree.Read(o, r.File, r.Marks)
	if err != nil {
		return nil, err
	}
	if r.Cut {
		return t.Cut(append(r.More, r.Node)...)
	}
	return t.Copy(append(r.More, r.Node)...)
}
